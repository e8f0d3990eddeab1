"""The calling convention: what a function owes its caller, and how it may use the stack."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from mslib.arm64.registers import CALLEE_SAVED, VIEWS
from mslib.asm.program import Program
from mslib.base import plural
from mslib.machine import limits
from mslib.machine.checks.ending import jump_for_call
from mslib.machine.decode import instructions
from mslib.machine.finding import Finding, blame
from mslib.machine.history import Step
from mslib.machine.libc.library import misaligned
from mslib.machine.outcome import Outcome
from mslib.machine.setup import Setup

_KEPT = {name: VIEWS[name] for name in CALLEE_SAVED}


class _Entered(NamedTuple):
    """A call that has not returned. `kept` is empty for a private helper, which owes only sp."""

    step: Step
    sp: int
    kept: dict[str, int]

    @property
    def way_back(self) -> int:
        return self.step.instruction.address + 4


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


class CallWatch:
    """Every function must restore sp. One that is exported or called back owes the rest too."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        self._program = program = outcome.setup.program
        self._public = {program.symbols.get(name) for name in program.exported}
        self._calls: list[_Entered] = []
        self._leaked = 0
        self._judged: set[Hashable] = set()
        self.found: dict[Hashable, Finding] = {}

    def follow(self, step: Step, before: Mapping[str, int]) -> None:
        flow, calls = step.instruction.flow, self._calls
        if flow == "call":
            self._enter(step, before)
        elif flow in ("return", "indirect") and calls and step.next_address == calls[-1].way_back:
            self._leave(calls.pop(), step, before)

    def _enter(self, step: Step, before: Mapping[str, int]) -> None:
        sp, is_exported = before["sp"], step.next_address in self._public
        owes = _KEPT.values() if is_exported or step.library else ()
        self._calls.append(
            _Entered(step, sp, {each.register: before[each.register] for each in owes})
        )
        if sp % 16 and is_exported and not step.library and step.address not in self.found:
            did, advice = misaligned(sp % 16)
            finding = blame(self._program, step.address, "stack-alignment", did, advice, step.index)
            self.found[step.address] = finding

    def _leave(self, call: _Entered, step: Step, now: Mapping[str, int]) -> None:
        address, moved = step.library.site if step.library else step.address, now["sp"] - call.sp
        # The callers of a function that leaks are not to blame for it.
        if moved not in (0, self._leaked) and address not in self.found:
            self.found[address] = _unbalanced(self._program, address, moved, step.index)
        self._leaked = moved
        changes = _changes(call.kept, now) if call.kept else {}
        if changes and (key := (call.step.next_address, *changes)) not in self._judged:
            self._judged.add(key)
            steps = range(call.step.index, step.index)
            for finding in _unrestored(self._outcome, changes, call.kept, steps):
                self.found[key, finding.line] = finding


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


class StackWatch:
    """sp must be a multiple of 16 when it is used, and nothing may be kept below it."""

    def __init__(self, setup: Setup) -> None:
        self._program, self._stack = setup.program, setup.stack
        self._moved_on: int | None = None
        self.found: dict[Hashable, Finding] = {}

    def follow(self, step: Step, before: Mapping[str, int]) -> None:
        sp = before["sp"]
        if step.accesses and step.address not in self.found and not step.library:
            self._check(step, sp)
        if "sp" in step.writes and not sp % 16:
            self._moved_on = step.line

    def _check(self, step: Step, sp: int) -> None:
        program, access = self._program, step.accesses[0]
        below = min(sp, step.writes.get("sp", sp)) - access.address
        if sp % 16 and "[sp" in step.instruction.text:
            since = f", since {program.where(self._moved_on)} moved it" if self._moved_on else ""
            kind, did = (
                "stack-alignment",
                f"used sp while it was {sp % 16} off a multiple of 16{since}",
            )
            advice = (
                "A real processor stops the program here. Move sp in steps of 16, "
                "even to keep a single register."
            )
        elif below > 0 and self._stack.holds(access.address, 1):
            kind = "below-stack"
            did = f"{'wrote' if access.is_write else 'read'} {plural(below, 'byte')} below sp"
            advice = (
                "The system may overwrite anything there at any moment. "
                "Move sp down first, and back up only when you are done."
            )
            if access.is_write and "[sp" in step.instruction.text:
                advice += " If this is a push, it needs a `!` after the `]`."
        else:
            return
        self.found[step.address] = blame(program, step.address, kind, did, advice, step.index)
