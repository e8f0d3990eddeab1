"""The calling convention: what a function owes its caller, and how it may use the stack."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mslib.arm64.registers import CALLEE_SAVED, VIEWS
from mslib.asm import c_library
from mslib.asm.program import Program
from mslib.base import plural
from mslib.machine import limits
from mslib.machine.checks.ending import jump_for_call
from mslib.machine.decode import instruction_at, instructions
from mslib.machine.finding import Finding, blame
from mslib.machine.history import History, Step
from mslib.machine.libc.library import misaligned
from mslib.machine.outcome import Outcome

_KEPT = {name: VIEWS[name] for name in CALLEE_SAVED}


class _Entered(NamedTuple):
    """A call that has not returned. `kept` is empty for a private helper, which owes only sp."""

    step: Step
    sp: int
    kept: dict[str, int]


def broken_promises(outcome: Outcome) -> Iterator[Finding]:
    """Saved registers and sp must be as the run's own caller left them."""
    if not outcome.owes_convention:
        return
    program, initial = outcome.setup.program, outcome.setup.initial
    if moved := outcome.register("sp") - initial["sp"]:
        if jump := jump_for_call(outcome):
            yield jump
            return
        yield _unbalanced(program, outcome.last_line_address, moved, outcome.last_step)
    final = {part.register: outcome.register(part.register) for part in _KEPT.values()}
    yield from _unrestored(outcome, _changes(initial, final), initial, range(limits.STEPS))


def inner_promises(outcome: Outcome) -> Iterator[Finding]:
    """Every function must restore sp. One that is exported or called back owes the rest too."""
    history, setup = outcome.history, outcome.setup
    if history is None or not _has_own_calls(history):
        return
    program = setup.program
    public = {program.symbols.get(name) for name in program.exported}
    calls: list[_Entered] = []
    seen: set[tuple[object, ...]] = set()
    leaked = 0
    for step, before in history.walk():
        flow, sp = step.instruction.flow, before["sp"]
        if flow == "call":
            is_public = step.next_address in public or step.library is not None
            kept = {part.register: before[part.register] for part in _KEPT.values() if is_public}
            calls.append(_Entered(step, sp, kept))
            if sp % 16 and step.next_address in public and (step.address, "sp") not in seen:
                seen.add((step.address, "sp"))
                yield blame(
                    program, step.address, "stack-alignment", *misaligned(sp % 16), step.index
                )
        elif flow in ("return", "indirect") and calls:
            if step.next_address != calls[-1].step.instruction.address + 4:
                continue
            call, start, kept = calls.pop()
            address = step.library.site if step.library else step.address
            if sp != start and sp - start != leaked and (address, "") not in seen:
                seen.add((address, ""))
                yield _unbalanced(program, address, sp - start, step.index)
            leaked = sp - start  # the callers of a function that leaks are not to blame for it
            changes = _changes(kept, before) if kept else {}
            if changes and (call.next_address, *changes) not in seen:
                seen.add((call.next_address, *changes))
                yield from _unrestored(outcome, changes, kept, range(call.index, step.index))


def _has_own_calls(history: History) -> bool:
    every = (instruction_at(history.setup.program, at) for at in {*history.recording.addresses})
    return any(
        (each.flow == "call" and (each.target or 0) not in c_library.CODE)
        or each.mnemonic in ("qsort", "bsearch", "atexit")
        for each in every
    )


def _unbalanced(program: Program, address: int, moved: int, step: int | None) -> Finding:
    advice = (
        "Every push needs its pop, and every `sub sp` its `add sp`, on each path to `ret`."
        if moved < 0
        else "More was taken off the stack than was put on it."
    )
    did = (
        f"returned with sp {plural(abs(moved), 'byte')} "
        f"{'lower' if moved < 0 else 'higher'} than it was at the start"
    )
    return blame(program, address, "stack-balance", did, advice, step)


def _changes(start: Mapping[str, int], end: Mapping[str, int]) -> dict[str, int]:
    """The bits that differ, in each saved register that has any."""
    each = (
        (name, (start[part.register] ^ end[part.register]) & part.mask)
        for name, part in _KEPT.items()
    )
    return {name: bits for name, bits in each if bits}


def _unrestored(
    outcome: Outcome, changes: Mapping[str, int], start: Mapping[str, int], steps: range
) -> Iterator[Finding]:
    spoilt: dict[tuple[int, int | None], dict[str, int]] = {}
    for name, bits in changes.items():
        register = _KEPT[name].register
        spoilt.setdefault(_first_writer(outcome, register, start[register], steps), {})[name] = bits
    for (address, step), together in spoilt.items():
        did = (
            f"changed {' and '.join(together)}, and the caller's value was "
            "not back in place at `ret`"
        )
        advice = _how_to_keep(*next(iter(together.items())))
        yield blame(outcome.setup.program, address, "callee-saved", did, advice, step)


def _how_to_keep(name: str, changed_bits: int) -> str:
    is_vector = name[0] == "d"
    if not changed_bits & 0xFFFF_FFFF:
        half = ("s" if is_vector else "w") + name[1:]
        return (
            f"Only its low half came back. {half} is 32 of its 64 bits: "
            f"save and load all of {name}."
        )
    group, free = ("d8 to d15", "v16 to v31") if is_vector else ("x19 to x29", "x9 to x15")
    return (
        f"A function must leave {group} as it found them. Save what you use on the stack and load "
        f"it back from the same place. A value that need not outlast a call can go in {free} "
        "instead."
    )


def _first_writer(
    outcome: Outcome, register: str, original: int, steps: range
) -> tuple[int, int | None]:
    """The instruction after which a register never again held the caller's value."""
    setup = outcome.setup
    found: tuple[int, int | None] = (setup.entry, None)
    if outcome.history:
        mask = (1 << 64) - 1
        for _, (step, before) in zip(steps, outcome.history.walk(steps.start), strict=False):
            if register in step.writes and not (before[register] ^ original) & mask:
                found = (step.address, step.index)
        return found
    writers = [a for a, each in instructions(setup.program).items() if register in each.writes]
    return next((a for a in writers if a >= setup.entry), min(writers, default=setup.entry)), None


def stack_misuse(outcome: Outcome) -> Iterator[Finding]:
    """sp must be a multiple of 16 when it is used, and nothing may be kept below it."""
    history, program, stack = outcome.history, outcome.setup.program, outcome.setup.stack
    if history is None or not any(
        "sp" in instruction_at(program, address).reads for address in {*history.recording.addresses}
    ):
        return
    moved_on = None
    seen: set[int] = set()
    for step, before in history.walk():
        sp, instruction = before["sp"], step.instruction
        if step.accesses and step.address not in seen and not step.library:
            access = step.accesses[0]
            below = min(sp, step.writes.get("sp", sp)) - access.address
            if sp % 16 and "[sp" in instruction.text:
                seen.add(step.address)
                since = f", since {program.where(moved_on)} moved it" if moved_on else ""
                did = f"used sp while it was {sp % 16} off a multiple of 16{since}"
                advice = (
                    "A real processor stops the program here. Move sp in steps of 16, "
                    "even to keep a single register."
                )
                yield blame(program, step.address, "stack-alignment", did, advice, step.index)
            elif below > 0 and stack.holds(access.address, 1):
                seen.add(step.address)
                did = f"{'wrote' if access.is_write else 'read'} {plural(below, 'byte')} below sp"
                advice = (
                    "The system may overwrite anything there at any moment. "
                    "Move sp down first, and back up only when you are done."
                )
                yield blame(program, step.address, "below-stack", did, advice, step.index)
        if "sp" in step.writes and not sp % 16:
            moved_on = step.line
