"""The calling convention: what a function owes its caller, and how it may use the stack."""

from collections.abc import Iterator

from mslib.arm64.registers import CALLEE_SAVED, VIEWS
from mslib.base import plural
from mslib.machine.decode import instruction_at, instructions
from mslib.machine.finding import Finding, blame
from mslib.machine.outcome import Outcome


def broken_promises(outcome: Outcome) -> Iterator[Finding]:
    """Saved registers and sp must be as the caller left them."""
    if not outcome.owes_convention:
        return
    program, initial = outcome.setup.program, outcome.setup.initial
    if moved := outcome.register("sp") - initial["sp"]:
        last = outcome.tail[1][-1]
        advice = (
            "Every push needs its pop, and every `sub sp` its `add sp`, on each path to `ret`."
            if moved < 0
            else "More was taken off the stack than was put on it."
        )
        did = (
            f"returned with sp {plural(abs(moved), 'byte')} "
            f"{'lower' if moved < 0 else 'higher'} than it was at the start"
        )
        yield blame(program, last, "stack-balance", did, advice, outcome.last_step)

    spoilt: dict[tuple[int, int | None], dict[str, int]] = {}
    for name in CALLEE_SAVED:
        part = VIEWS[name]
        if changed := (outcome.register(part.register) ^ initial[part.register]) & part.mask:
            spoilt.setdefault(_first_writer(outcome, part.register), {})[name] = changed
    for (address, step), changes in spoilt.items():
        did = (
            f"changed {' and '.join(changes)}, and the caller's value was "
            "not back in place at `ret`"
        )
        advice = _how_to_keep(*next(iter(changes.items())))
        yield blame(program, address, "callee-saved", did, advice, step)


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


def _first_writer(outcome: Outcome, register: str) -> tuple[int, int | None]:
    """The instruction after which a register never again held the caller's value."""
    setup = outcome.setup
    found: tuple[int, int | None] = (setup.entry, None)
    if outcome.history:
        original, mask = setup.initial[register], (1 << 64) - 1
        for step, before in outcome.history.walk():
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
        if step.accesses and step.address not in seen:
            access = step.accesses[0]
            below = min(sp, step.writes.get("sp", sp)) - access.address
            if sp % 16 and "[sp" in instruction.text:
                seen.add(step.address)
                since = f", since line {moved_on} moved it" if moved_on else ""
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
