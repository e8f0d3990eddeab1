"""Operands of the wrong kind, width or number."""

import re
from collections.abc import Iterator

from mslib.arm64 import conditions
from mslib.asm.advice.directives import MISALIGNED_TARGET, TOO_FAR
from mslib.asm.advice.mistake import Advice, Mistake
from mslib.asm.advice.vocabulary import EXAMPLES

TAKES_LAST_NUMBER = (
    *("mov", "add", "adds", "sub", "subs", "cmp", "cmn", "and", "ands", "orr", "eor", "tst"),
    *("bic", "lsl", "lsr", "asr", "ror"),
)


def is_access(mistake: Mistake) -> bool:
    return mistake.name.startswith(("ld", "st"))


def branches(mistake: Mistake) -> Iterator[Advice]:
    name, operands = mistake.name, mistake.operands
    if "not sufficiently aligned" in mistake.complaint:
        yield Advice(MISALIGNED_TARGET)
    if mistake.complaint == "fixup value out of range":
        yield Advice(TOO_FAR)
    for operand in operands:
        if operand in mistake.source.labels and mistake.register(operand):
            yield Advice(f"`{operand}` is the name of a register, so the label needs another name.")
    if len(operands) == 1 and name in ("b", "bl") and mistake.register(operands[0]):
        other = "br" if name == "b" else "blr"
        yield Advice(
            f"`{name}` goes to a label, and `{other}` to the address in a register.",
            mistake.rewritten([mistake.resized(operands[0], "x")], other),
        )
    if len(operands) == 1 and name in ("br", "blr") and not mistake.register(operands[0]):
        yield Advice(
            f"`{name}` needs a register, not a label.", mistake.rewritten(operands, name[:-1])
        )
    if name == "ret" and operands:
        yield Advice("`ret` takes no value. Put the result in x0 first, then write `ret` alone.")
    if name[:1] == "b" and name[1:].lstrip(".") in conditions.BY_NAME and len(operands) > 1:
        yield Advice(
            f"`{name}` takes only a label: it reads the flags. "
            f"Compare first with `cmp`, then write `{name} {operands[-1]}`."
        )


def addresses(mistake: Mistake) -> Iterator[Advice]:
    name, operands, labels = mistake.name, mistake.operands, mistake.source.labels
    position = next((i for i, each in enumerate(operands) if each.startswith("[")), None)
    if not is_access(mistake):
        if position is not None:
            yield Advice(
                f"`{name}` cannot reach memory: only loads and stores can. Load the value into a "
                "register with `ldr` (`ldrb` for a byte), and store a result with `str`."
            )
        return
    if "unpredictable" in mistake.complaint:
        yield Advice(
            "This uses one register for two jobs, and Arm leaves the result undefined. "
            "Give each value, and an address that is updated, a register of its own."
        )
    if position == 0:
        yield Advice(
            "The register comes first and the address last, for a store too.",
            mistake.rewritten([*operands[1:], operands[0]]),
        )
    label = next((each for each in mistake.statement.names if each in labels), None)
    if label and ":" not in mistake.statement.rest:
        yield Advice(
            f"`{name}` needs the address in a register. Put `adr x9, {label}` before it, "
            "and then use `[x9]`."
        )
    if position is None:
        count = 2 if name in ("ldp", "stp") else 1
        if len(operands) > count and mistake.register(operands[count]):
            inside = ", ".join([mistake.resized(operands[count], "x"), *operands[count + 1 :]])
            yield Advice(
                "An address goes in square brackets.",
                mistake.rewritten([*operands[:count], f"[{inside}]"]),
            )
    else:
        yield from _inside_brackets(mistake, position)


def _inside_brackets(mistake: Mistake, position: int) -> Iterator[Advice]:
    inside, _, after = mistake.operands[position][1:].partition("]")
    base, *others = (part.strip() for part in inside.split(","))

    def fixed(*parts: str) -> str:
        return mistake.replacing(position, f"[{', '.join(parts)}]{after}")

    if total := re.fullmatch(r"(\w+)\s*([-+])\s*#?(.+)", base):
        offset = total[3] if mistake.register(total[3]) else f"#{total[2].strip('+')}{total[3]}"
        cause = "Inside an address, a comma does the adding."
        yield Advice(cause, fixed(total[1], offset))
        yield Advice(f"{cause} Write `[x1, #8]`, `[x1, x2]` or `[x1, x2, lsl #3]`.")
    if mistake.kind(base) == "w":
        yield Advice(
            f"An address has 64 bits, and {mistake.described(base)} holds only 32. "
            f"Use `{mistake.resized(base, 'x')}`."
        )
    if mistake.is_number(base) or mistake.register(base) == "xzr":
        yield Advice("An address starts with an x register or sp, as in `[x1]` or `[x1, #8]`.")
    if others and mistake.kind(others[0]) == "w" and "xt" not in "".join(others[1:]).lower():
        shift = re.sub(r"(?i)lsl", "", "".join(others[1:]))
        yield Advice(
            f"The index {mistake.described(others[0])} has 32 bits, so say how to widen it: "
            "`sxtw` if it is signed, `uxtw` if not.",
            fixed(base, others[0], f"sxtw{shift}"),
        )
    if others and (mistake.kind(others[0].lstrip("-")) or len(others) > 1):
        extras = [*others[1:], *mistake.operands[position + 1 :]]
        if (
            others[0].startswith("-")
            or after
            or any(not each[:1].isalpha() or mistake.kind(each) for each in extras)
        ):
            yield Advice(
                "An address is a register plus one thing: a number or another register. Work out "
                "anything more with `add` or `sub` first."
            )
    later = mistake.operands[position + 1 :]
    if later and mistake.kind(later[0]) and not mistake.operands[0].startswith("{"):
        yield Advice(
            f"After the brackets, only a number can step the address. Step it by a register with "
            f"`add {base}, {base}, {later[0]}`, or index with `[{base}, {later[0]}]`."
        )
    if after == "!" and not others:
        yield Advice("`!` moves the address by an offset, so it needs one, as in `[x1, #8]!`.")


def widths(mistake: Mistake) -> Iterator[Advice]:
    name, operands = mistake.name, mistake.operands
    narrow = [each for each in operands if mistake.kind(each) == "w"]
    wide = [
        each for each in operands if mistake.kind(each) == "x" or mistake.register(each) == "sp"
    ]
    if re.fullmatch(r"(ld|st)u?r[bh]", name) and operands and mistake.kind(operands[0]) == "x":
        small = mistake.resized(operands[0], "w")
        clears = " Loading it clears the rest of the x register." if name[0] == "l" else ""
        yield Advice(f"`{name}` takes a w register: write `{small}` for `{operands[0]}`.{clears}")
    if narrow and wide:
        cause = (
            f"{mistake.described(wide[0])} has 64 bits and {mistake.described(narrow[0])} has 32, "
            f"and `{name}` needs one width."
        )
        if name == "mov" and operands[0] in wide:
            yield Advice(
                f"{cause} `mov {mistake.resized(wide[0], 'w')}, {narrow[0]}` copies an unsigned "
                f"number and clears the upper half; `sxtw {wide[0]}, {narrow[0]}` keeps a sign."
            )
        if narrow == [operands[-1]]:
            yield Advice(
                f"{cause} Say how to widen it: `sxtw` if it is signed, `uxtw` if not.",
                mistake.rewritten([*operands, "sxtw"]),
            )
        for kind in ("w", "x") if operands[0] in narrow else ("x", "w"):
            yield Advice(cause, mistake.rewritten([mistake.resized(op, kind) for op in operands]))
    example = EXAMPLES.get(name, "").removeprefix(name).strip().split(", ")
    if len(example) == len(operands):
        pairs = zip(operands, example, strict=True)
        fitted = [
            mistake.resized(ours, its[0]) if its[:1] in ("x", "w") else ours for ours, its in pairs
        ]
        if tuple(fitted) != operands and not any(map(mistake.is_number, operands)):
            yield Advice(
                f"`{name}` needs other widths here: x registers have 64 bits, and w registers 32.",
                mistake.rewritten(fitted),
            )


def kinds(mistake: Mistake) -> Iterator[Advice]:
    name, operands = mistake.name, mistake.operands
    if not operands:
        return
    last = operands[-1].lstrip("#=")
    if name == "mov" and last in mistake.source.labels:
        yield Advice(
            f"`{last}` is a label, and `mov` cannot take its address.",
            mistake.rewritten([mistake.resized(operands[0], "x"), last], "adr"),
        )
    if operands[-1].startswith("=") and name != "ldr":
        yield Advice("Only `ldr` takes `=`. Put the value in a register first, as in `ldr x9, =5`.")
    if not name.startswith(("adr", "b", "cb", "tb", "ldr")) and last in mistake.source.labels:
        yield Advice(f"`{last}` is a label. Put its address in a register first: `adr x9, {last}`.")
    example = EXAMPLES.get(name, "").removeprefix(name).strip().split(", ")
    for position, (operand, model) in enumerate(zip(operands, example, strict=False)):
        is_last = position == len(operands) - 1 and position > 0
        wants_register = model[:1] in ("x", "w", "v") and not (
            is_last and name in TAKES_LAST_NUMBER
        )
        if wants_register and mistake.is_number(operand) and not (name == "ccmp" and position):
            if position == 0 and name == "mov":
                yield Advice("The destination comes first.", mistake.rewritten(operands[::-1]))
            letter = next(filter(None, map(mistake.kind, operands)), model[0])
            letter = "v" if re.search(r"\.\d+[bhsd]\b", operands[0]) else letter
            if letter == "v":
                yield Advice(
                    f"`{name}` needs a register here. Fill one first: `movi v16.16b, {operand}`."
                )
            fix = f"Put the number in one first: `mov {letter}9, {operand}`."
            if mistake.source.number(operand) == 0 and position + name.startswith("st"):
                fix = f"For zero, use the register `{letter}zr`."
            yield Advice(f"`{name}` needs a register where you have `{operand}`. {fix}")
    for operand in operands:
        if re.fullmatch(r"\w+\s*[-+*/&|<>]+.*", operand) and any(
            map(mistake.register, re.findall(r"\w+", operand))
        ):
            yield Advice(
                f"The assembler cannot work out `{operand}`, since a register has no value until "
                "the program runs. Use an instruction for each step, such as `add x0, x1, #1`."
            )
        found = re.fullmatch(r"(lsl|lsr|asr|ror)\s+(\w+)", operand, re.IGNORECASE)
        if found and mistake.register(found[2]):
            shifted = operands[operands.index(operand) - 1]
            kind = mistake.kind(shifted) or "x"
            yield Advice(
                "A shift by a register is an instruction of its own. Do it first, with "
                f"`{found[1]} {kind}9, {shifted}, {mistake.resized(found[2], kind)}`."
            )
    if name == "add" and len(operands) == 3 and mistake.register(operands[1]) in ("xzr", "wzr"):
        move = f"mov {operands[0]}, {operands[2]}"
        yield Advice(f"`add` cannot use `{operands[1]}` there. Write `{move}`.", move)
    for special, instead in (("sp", "mov x9, sp"), ("xzr", "mov x9, #0"), ("wzr", "mov w9, #0")):
        ordinary = [instead[4:6] if mistake.register(op) == special else op for op in operands]
        if tuple(ordinary) != operands:
            yield Advice(
                f"`{name}` cannot use `{special}` there. Go through an ordinary register "
                f"(`{instead}` fills one).",
                mistake.rewritten(ordinary),
            )


def shape(mistake: Mistake) -> Iterator[Advice]:
    name, operands = mistake.name, mistake.operands
    if len(operands) == 2 and not is_access(mistake):
        yield Advice(
            f"`{name}` takes three operands, the first of them its destination.",
            mistake.rewritten([operands[0], *operands]),
        )
    if name in EXAMPLES:
        cause = (
            "is missing an operand"
            if "too few" in mistake.complaint
            else "cannot take these operands"
        )
        yield Advice(f"`{name}` {cause}. It is written like `{EXAMPLES[name]}`.")
