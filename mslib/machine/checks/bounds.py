"""Reads and writes that miss their buffer."""

from collections.abc import Iterator

from mslib.arm64.registers import VIEWS
from mslib.asm import c_library
from mslib.base import plural
from mslib.machine.decode import instruction_at, instructions, named_registers
from mslib.machine.finding import Finding, blame, cite, quote
from mslib.machine.heap import Block
from mslib.machine.memory import PAGE, Region, locate
from mslib.machine.outcome import Outcome
from mslib.machine.setup import Setup
from mslib.machine.space import Stray
from mslib.machine.suspects import last_writer, loads_from_label


def stray_accesses(outcome: Outcome) -> Iterator[Finding]:
    for stray in outcome.strays:
        yield blame(outcome.setup.program, stray.pc, *_describe(outcome.setup, stray), stray.step)


def _describe(setup: Setup, stray: Stray) -> tuple[str, str, str]:
    """The kind of mistake, what the instruction did, and the advice."""
    instruction = instruction_at(setup.program, stray.pc)
    size = instruction.access_size or stray.size
    kind = "out-of-bounds-write" if stray.is_write else "out-of-bounds-read"
    did = f"{'wrote' if stray.is_write else 'read'} {plural(size, 'byte')}"
    place = locate(setup.regions, stray.address)
    if stray.passed and stray.passed[0]:
        if place is None and stray.block is None:
            return _bad_argument(setup, stray, kind, *stray.passed)
        did += f" through {stray.passed[0]}"
    if stray.block:
        return _in_the_heap(setup, stray, stray.block, kind, did)
    if place is None:
        nowhere = f"at address {stray.address:#x}, where there is no memory"
        operands = instruction.operands[instruction.address_operand :] if instruction.memory else ()
        base = next(iter(named_registers(*operands)), "")
        return kind, f"{did} {nowhere}", _wild_advice(setup, stray, base)
    region, offset = place
    past = stray.address + stray.size - region.end
    if region.kind == "stack":
        if offset < 0:
            return (
                "stack-overflow",
                f"ran out of stack: all {plural(region.size, 'byte')} are in use",
                "Either calls go too deep, or a loop keeps pushing and never pops.",
            )
        return (
            kind,
            f"{did} above the top of the stack, in memory that belongs to the caller",
            _advice_for_call(setup, stray)
            or "Make room first by subtracting from sp, and pop no more than you pushed.",
        )
    if offset < 0:
        before = f"{-offset:,} before the start of `{region.name}`"
        return kind, f"{did}, {before}", _advice_before(region, offset)
    if past > 0:
        after = f"{'reaching ' * (size > 1)}{past:,} past the end of `{region.name}`"
        return (
            kind,
            f"{did}, {after}, which holds {plural(region.size, 'byte')}",
            _advice_for_call(setup, stray) or _advice_after(setup, region, size, past),
        )
    advice = (
        "Keep data that changes in `.data` or `.bss`, or on the stack."
        if region.kind == "section"
        else "The caller still needs it as it was. Check which address this store uses."
    )
    return "read-only-write", f"{did} into `{region.name}`, which may only be read", advice


def _bad_argument(
    setup: Setup, stray: Stray, kind: str, register: str, value: int
) -> tuple[str, str, str]:
    shown = f"{value}" if value < 1 << 16 else f"{value:#x}"
    if 32 < value < 127:
        shown += f" ('{chr(value)}')"
    did = f"was given {shown} in {register}, where an address belongs"
    advice = _wild_advice(setup, stray, register)
    if 0 < value < 1 << 16 or (not value and stray.is_write and not _null_giver(setup)):
        advice = _mistaken_load(setup, stray.pc, register) or (
            f"It {'stores to' if stray.is_write else 'reads from'} memory. Pass the address of a "
            f"label or of room on the stack, as in `ldr {register}, =name`, and not the value."
        )
    is_system_call = instruction_at(setup.program, stray.pc).mnemonic == "svc"
    return kind if is_system_call else "library-call", did, advice


def _in_the_heap(
    setup: Setup, stray: Stray, block: Block, kind: str, did: str
) -> tuple[str, str, str]:
    program, offset = setup.program, stray.address - block.address
    made = f"the block of {plural(block.size, 'byte')} from {cite(program, block.site)}"
    if block.freed_by is not None and 0 <= offset < max(block.size, 1):
        freed = cite(program, block.freed_by)
        advice = "Take what you need from a block before you free it."
        if instruction_at(program, block.freed_by).target == c_library.ADDRESSES["realloc"]:
            advice = (
                "`realloc` may move a block. Use the address that it gives, and not the old one."
            )
        return "use-after-free", f"{did} in {made}, which {freed} had freed", advice
    if offset < 0:
        advice = "Check the offset, and compare the address with the start before you use it."
        return kind, f"{did}, {-offset:,} before the start of {made}", advice
    past = stray.address + stray.size - block.end
    advice = _advice_for_call(setup, stray) or (
        "Sizes are in bytes: ask for the number of items times the size of one, and one more for "
        "a string's NUL. The last offset is one less than the size."
    )
    return kind, f"{did}, {'reaching ' * (stray.size > 1)}{past:,} past the end of {made}", advice


def _advice_for_call(setup: Setup, stray: Stray) -> str:
    if not stray.length:
        return "Make more room there. A string needs one more byte, for its NUL." * bool(
            stray.passed and stray.is_write
        )
    register, length = stray.length
    advice = f"The length in {register} is {length:,}"
    writer = last_writer(setup.program, stray.pc, register)
    if any(section.holds(length, 1) for section in setup.sections):
        return f"{register} holds an address, {length:#x}, where the length belongs."
    if length >> 32 and writer and writer.memory == "load" and writer.access_size == 8:
        return f"{advice}. A `.word` has only 4 bytes: load it into w{register[1:]}."
    return f"{advice}, which is more than there is room for."


def _mistaken_load(setup: Setup, address: int, register: str) -> str:
    program = setup.program
    writer = last_writer(program, address, register) if register in VIEWS else None
    label = writer and loads_from_label(program, writer)
    if not writer or not label or any(r.kind == "pointer" for r in program.declared.get(label, ())):
        return ""
    return (
        f"{quote(program, writer.address)} loads what is stored at `{label}`. "
        f"For its address, write `ldr {register}, ={label}`."
    )


def _stride(region: Region) -> int:
    """The length of a row, if the region looks like a board; else 0."""
    if region.grid:
        # A board inside a border has rows beyond its own, so they are not what is missing.
        return 0 if region.grid.offset >= region.grid.stride else region.grid.stride
    return region.initial.find(b"\n") + 1 if region.kind == "buffer" else 0


def _advice_before(region: Region, offset: int) -> str:
    # One byte before the start is the cell to the left, on any board.
    if 1 < -offset <= _stride(region) + 1:
        return "Row 0 has no row above it. Compare the address with the start of the board first."
    return "Check the offset, and compare the address with the start before you use it."


def _advice_after(setup: Setup, region: Region, size: int, past: int) -> str:
    if past < size and region.kind == "section":
        return "It is too wide for what is left. Move fewer bytes, or pad your data with `.space`."
    if past < size:
        return "It is too wide for what is left. Move fewer bytes at once, or start earlier."
    if 1 < past <= _stride(region) and _decides(setup):
        return "The last row has no row below it. Compare the address with the end first."
    if _has_loop(setup):
        return "Check where the loop stops, and compare the address with the end before you use it."
    return "Offsets count from 0, so the last is one less than the size. Check the offset first."


def _decides(setup: Setup) -> bool:
    every = instructions(setup.program).values()
    return any(each.flow == "branch" or "nzcv" in each.writes for each in every)


def _has_loop(setup: Setup) -> bool:
    every = instructions(setup.program).values()
    return any(each.target is not None and each.target <= each.address for each in every)


def _null_giver(setup: Setup) -> str:
    """The name of a function that the program calls, and that gives 0 when it fails."""
    names = ("malloc", "calloc", "realloc", "fopen")
    return next((name for name in names if name in setup.program.imports), "")


def _small_address_advice(setup: Setup, address: int) -> str:
    if name := _null_giver(setup):
        return (
            f"That is 0, or a small number. `{name}` gives 0 when it fails, and 0 often marks "
            "the end of a list: check for 0 before you use a pointer."
        )
    if address == 0:
        return "0 points at nothing, and often marks the end of a list: check for it first."
    return "That is a small number, not an address. Look at what last wrote to the register."


def _wild_advice(setup: Setup, stray: Stray, register: str) -> str:
    address = stray.address
    if advice := _mistaken_load(setup, stray.pc, register):
        return advice
    if address >> 56 and any(each.holds(address % (1 << 56), 1) for each in setup.areas):
        return (
            "Its top byte is not 0. Linux ignores a tag there, and this machine does not: "
            "clear the top 8 bits first."
        )
    if address < PAGE and setup.program.imports:
        return _small_address_advice(setup, address)
    if address >> 48 == 0xBAD0:
        return "That is the rubbish that a register starts with. Put an address in it first."
    if address >> 32 == 0 and (setup.buffers or setup.is_process and address >= PAGE):
        return (
            "That looks like a plain number, or an address cut short by a w register. "
            "An address needs all 64 bits of an x register."
        )
    if any((address - (1 << 32)) in region.mapped for region in setup.buffers.values()):
        return "A negative offset in a w register may have been read as unsigned. Try `sxtw`."
    return "Check each instruction that works out the address."
