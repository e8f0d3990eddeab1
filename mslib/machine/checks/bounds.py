"""Reads and writes that miss their buffer."""

from collections.abc import Iterator

from mslib.base import plural
from mslib.machine.decode import instruction_at, instructions
from mslib.machine.emulator import Stray
from mslib.machine.finding import Finding, blame
from mslib.machine.memory import Region, locate
from mslib.machine.outcome import Outcome
from mslib.machine.setup import Setup


def stray_accesses(outcome: Outcome) -> Iterator[Finding]:
    for stray in outcome.strays:
        yield blame(outcome.setup.program, stray.pc, *_describe(outcome.setup, stray), stray.step)


def _describe(setup: Setup, stray: Stray) -> tuple[str, str, str]:
    """The kind of mistake, what the instruction did, and the advice."""
    size = instruction_at(setup.program, stray.pc).access_size or stray.size
    kind = "out-of-bounds-write" if stray.is_write else "out-of-bounds-read"
    did = f"{'wrote' if stray.is_write else 'read'} {plural(size, 'byte')}"
    place = locate(setup.regions, stray.address)
    if place is None:
        where = f"at address {stray.address:#x}, where there is no memory"
        return kind, f"{did} {where}", _wild_advice(setup, stray.address)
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
            "Make room first by subtracting from sp, and pop no more than you pushed.",
        )
    if offset < 0:
        where = f"{-offset:,} before the start of `{region.name}`"
        return kind, f"{did}, {where}", _advice_before(region, offset)
    if past > 0:
        where = f"{'reaching ' * (size > 1)}{past:,} past the end of `{region.name}`"
        return (
            kind,
            f"{did}, {where}, which holds {plural(region.size, 'byte')}",
            _advice_after(setup, region, size, past),
        )
    advice = (
        "Keep data that changes in `.data` or `.bss`, or on the stack."
        if region.kind == "section"
        else "The caller still needs it as it was. Check which address this store uses."
    )
    return "read-only-write", f"{did} into `{region.name}`, which may only be read", advice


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
        return "It is too wide for what is left. Pad your data with `.skip`, or move fewer bytes."
    if past < size:
        return "It is too wide for what is left. Move fewer bytes at once, or start earlier."
    if 1 < past <= _stride(region):
        return "The last row has no row below it. Compare the address with the end first."
    if _has_loop(setup):
        return "Check where the loop stops, and compare the address with the end before you use it."
    return "Offsets count from 0, so the last is one less than the size. Check the offset first."


def _has_loop(setup: Setup) -> bool:
    every = instructions(setup.program).values()
    return any(each.target is not None and each.target <= each.address for each in every)


def _wild_advice(setup: Setup, address: int) -> str:
    if address >> 48 == 0xBAD0:
        return "That is the rubbish that a register starts with. Put an address in it first."
    if address >> 32 == 0 and setup.buffers:
        return (
            "That looks like a plain number, or an address cut short by a w register. "
            "An address needs all 64 bits of an x register."
        )
    if any((address - (1 << 32)) in region.mapped for region in setup.buffers.values()):
        return "A negative offset in a w register may have been read as unsigned. Try `sxtw`."
    return "Check each instruction that works out the address."
