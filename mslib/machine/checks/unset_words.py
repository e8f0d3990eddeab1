"""The words for an unset value: what was done wrong, and what to try."""

from mslib.arm64.registers import SAVED_VECTORS, VECTOR
from mslib.asm.program import Program
from mslib.base import plural
from mslib.machine.calls import LibraryCall, Passed, Use
from mslib.machine.checks.shadow import Origin
from mslib.machine.finding import cite


def explain(program: Program, origin: Origin, name: str) -> tuple[str, str]:
    """`name` is how the instruction that first relied on it spells the register."""
    if origin.cause == "stack":
        return "used stack bytes that were never set", (
            "New stack space holds whatever was there before. Store to it before you load from it, "
            "at the same offset and width."
        )
    if origin.cause == "upper-half" and not origin.name:
        return "loaded all 8 bytes of an argument's slot, of which the caller set only 4", (
            "The argument has 32 bits. Load it into a w register, or with `ldrsw` if it is signed."
        )
    if origin.cause == "upper-half":
        narrow = "w" + origin.name[1:]
        return f"used all of {origin.name}, whose upper half the caller never set", (
            f"The argument has 32 bits. Use {narrow}, or widen it first: `mov {narrow}, {narrow}` "
            f"if it is unsigned, `sxtw {origin.name}, {narrow}` if it is signed."
        )
    if origin.call is not None:
        return _after_call(origin, name, cite(program, origin.call))
    if name == "nzcv":
        return "used the flags before anything set them", (
            "Set them first, with `cmp`, `adds` or `subs`. `add` and `sub` leave them alone."
        )
    return f"used {name} before anything set it", (
        "A register starts with whatever was left in it, not with zero. Give it a value first."
    )


def _after_call(origin: Origin, name: str, call: str) -> tuple[str, str]:
    if origin.cause == "heap":
        return f"used bytes that were never set, in the block from {call}", (
            "A new block holds whatever was there before. Store to it first, or use `calloc`, "
            "which gives zeros."
        )
    if origin.cause == "result":
        return f"used all of x0, though {call} gave a negative `int`, which fills only w0", (
            "Use w0, or widen it first with `sxtw x0, w0`."
        )
    if name == "nzcv":
        return f"trusted the flags after {call}", "A call may change them. Compare after it."
    did = "overwrote" if origin.cause == "overwritten" else "is free to overwrite"
    if origin.name in SAVED_VECTORS:
        return f"trusted the upper half of {origin.name}, which {call} {did}", (
            f"A call keeps only its low 64 bits, d{origin.name[1:]}. "
            f"Save q{origin.name[1:]} on the stack to keep all 128."
        )
    lost, kept = "x0 to x18", "x19 to x28"
    if origin.name in VECTOR:
        lost, kept = "v0 to v7 or v16 to v31", "d8 to d15, if it fits in 64 bits"
    return f"trusted {name}, which {call} {did}", (
        f"A call need not keep {lost}. Put what must outlive it in {kept}, "
        "saving those first, or on the stack."
    )


def explain_argument(
    program: Program, origin: Origin, call: LibraryCall, argument: Passed
) -> tuple[str, str]:
    """For an argument that nothing set for this call."""
    is_field = argument.name[0] in "%*"
    what = f"the {'address' if argument.is_pointer else 'value'} for" if is_field else "its"
    takes = f"takes {what} `{argument.name}` from {argument.register}"
    if origin.cause in ("result", "upper-half"):
        return f"{takes}, whose upper half is not set", explain(program, origin, "")[1]
    if origin.call is not None and origin.cause != "heap":
        takes += f", which has not been set since {cite(program, origin.call)}"
    else:
        takes += ", which nothing has set"
    if not is_field:
        listed = ", ".join(f"`{each.name}` in {each.register}" for each in call.function.parameters)
        return (
            takes,
            f"Set each argument for each call, as a call may spoil them. It takes {listed}.",
        )
    first = f"x{len(call.function.parameters)}"
    if "scanf" in call.name:
        return takes, f"Each % needs an address. They go in {first} to x7, and then on the stack."
    return takes, (
        f"Each % needs a value. Whole numbers and addresses go in {first} to x7 in their order, "
        "doubles in d0 to d7 in theirs, and the rest on the stack."
    )


def explain_string(use: Use, offset: int) -> tuple[str, str]:
    given = f" in {use.argument.register}" if use.argument and use.argument.register else ""
    if not offset:
        return f"was given a string{given} whose bytes were never set", (
            "New stack and heap bytes hold whatever was there before. "
            "Even an empty string needs its NUL."
        )
    return (
        f"was given a string{given} with no NUL: after {plural(offset, 'byte')} it runs into "
        "bytes that were never set",
        "A string ends at a zero byte. Store one after the last character, with `strb wzr`.",
    )
