"""What a run leaves behind. Every picture and every verdict is worked out from it."""

import builtins
import hashlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, overload

from mslib.arm64 import registers
from mslib.asm.readonly import ReadOnlyDict
from mslib.base import plural
from mslib.machine import limits
from mslib.machine.arguments import Buffer, unpack
from mslib.machine.calls import ConsoleText
from mslib.machine.checks import Review, find_mistakes
from mslib.machine.depths import run_again
from mslib.machine.finding import Finding, with_remedy
from mslib.machine.heap import Block
from mslib.machine.history import Access, History, State, Step, float_in
from mslib.machine.lanes import LaneHistory, LaneSource
from mslib.machine.memory import STACK_TOP, Region, locate
from mslib.machine.outcome import Outcome


class Trace:
    """A finished run. It never changes, and any step of a full recording can be looked at."""

    def __init__(self, outcome: Outcome) -> None:
        setup = outcome.setup
        self._outcome = outcome
        self.program = setup.program
        self.regions = setup.regions
        self.entry = setup.entry
        self.given = setup.given
        """The registers that the caller set."""
        self.narrow = frozenset(setup.narrow)
        """Those of them that hold a 32-bit argument."""
        self.fragment = setup.fragment
        self.is_process = setup.is_process
        """Whether it ran as a whole program, from `_start` or `main`."""
        self.has_caller = setup.has_caller and not setup.fragment
        """Whether there is anywhere for it to return to. `_start` has no caller, and `main` has."""
        self.foreign = frozenset(setup.foreign)
        """The addresses of the functions that count as someone else's."""
        self.recorded = outcome.history is not None
        self.finished = outcome.finished
        """Whether it returned or exited, and was not stopped."""
        self.ran_out = outcome.ran_out
        """Whether the limit on steps, or on calls, stopped it."""
        self.stdout, self.stderr = outcome.stdout, outcome.stderr
        self.exit_code = outcome.exit_code
        self.files = ReadOnlyDict(outcome.files)
        """The files in memory at the end."""
        self.calls = outcome.calls
        """How much of `max_calls` it used."""
        self.called = outcome.called
        """The names of the C library's functions that it called."""
        self.strayed = bool(outcome.strays)
        """Whether an access went outside its memory. It is known sooner than `findings`."""

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """The mistakes that this run revealed, earliest first."""
        return tuple(each for each in self._mistakes if each not in self.warnings)

    @cached_property
    def warnings(self) -> tuple[Finding, ...]:
        """The mistakes of the kinds in `warn`. After a crash, any may be its cause: none."""
        lowered = self._outcome.setup.warn - {"step-limit"}
        if not lowered or not (self.finished or self.ran_out):
            return ()
        return tuple(each for each in self._mistakes if each.kind in lowered)

    @cached_property
    def _mistakes(self) -> tuple[Finding, ...]:
        return find_mistakes(self._outcome, self._review if self.recorded else None)

    def replay(self, max_steps: int = limits.REPLAYED_STEPS) -> "Trace":
        """The start of the same run, recorded. It touches no stream or real file a second time."""
        limits.check_steps(max_steps, recorded=True)
        return Trace(run_again(self._outcome, max_steps))

    @cached_property
    def _review(self) -> Review:
        return Review(self._outcome, self._history)

    @cached_property
    def _lanes(self) -> LaneHistory:
        return LaneHistory(self._history)

    def unset(self, name: str, steps: int = -1) -> int:
        """The bits of a register that hold nothing the program put there, after so many steps."""
        part = registers.view(name)
        return (
            self._review.masks.at(part.register, self._position(steps, len(self) + 1)) & part.mask
        )

    def lanes(self, name: str, steps: int = -1) -> frozenset[LaneSource]:
        """The wide loads that a register's value was made from, after so many steps."""
        return self._lanes.at(registers.view(name).register, self._position(steps, len(self) + 1))

    @property
    def result(self) -> int:
        """x0 at the end, unsigned."""
        return self.register("x0")

    def register(self, name: str, signed: bool = False) -> int:
        """A register at the end, by any of its names: x0, w0, sp, v1, d8."""
        part = registers.view(name).register
        return registers.read({part: self._outcome.register(part)}, name, signed)

    def float(self, name: str = "d0") -> builtins.float:
        """A register at the end, as a floating-point number: d0, s1."""
        part = registers.view(name).register
        return float_in({part: self._outcome.register(part)}, name)

    def values(self, which: str | Buffer | list[Any]) -> list[int] | list[builtins.float]:
        """The items of an `Array` or a list at the end. Any other buffer gives its bytes."""
        return unpack(self.buffer(which), self.region(which).element or "uint8")

    def buffer(self, which: str | Buffer | list[Any]) -> bytes:
        """A buffer's bytes at the end."""
        region = self.region(which)
        return self.read(region.address, region.size)

    def read(self, address: int, size: int) -> bytes:
        return self._outcome.memory.read(address, size)

    def region(self, which: str | Buffer | list[Any]) -> Region:
        return self._outcome.setup.region(which)

    def locate(self, address: int) -> tuple[Region, int] | None:
        """The region that an address is in or near, and its offset, which may lie outside it."""
        setup = self._outcome.setup
        if setup.heap.holds(address, 1) or setup.break_area.holds(address, 1):
            block = self._outcome.heap.near(address)
            return block and (block.region, address - block.address)
        return locate(self.regions, address)

    def __len__(self) -> int:
        return self._outcome.steps

    def __bool__(self) -> bool:
        return True

    @property
    def _history(self) -> History:
        if self._outcome.history is None:
            raise ValueError("This run kept no steps to look at. Run it with record=True.")
        return self._outcome.history

    @property
    def addresses(self) -> Sequence[int]:
        """The address of each step's instruction."""
        return memoryview(self._history.recording.addresses).toreadonly()

    @property
    def accesses(self) -> tuple[Access, ...]:
        return self._history.accesses

    @cached_property
    def console(self) -> tuple[ConsoleText, ...]:
        """What was read and printed, at the step of the call that asked for it."""
        calls = self._history.recording.calls.values()
        return tuple(text for call in calls for text in call.console)

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """Every heap block that there was, in the order they were made."""
        _ = self._history
        return tuple((self._outcome.heap.history or {}).values())

    @cached_property
    def digest(self) -> str:
        """A name for this recording: the same run always gets the same one."""
        recording, setup = self._history.recording, self._outcome.setup
        layout = [(each.name, each.size, each.grid, each.decoy) for each in self.regions]
        results = [call.writes for call in recording.calls.values()]
        facts = (self.program.source, sorted(setup.start.items()), layout, results, self.console)
        digest = hashlib.sha256(ascii(facts).encode())
        for region in self.regions:
            digest.update(region.content)
        for data in (recording.addresses, recording.values, recording.written):
            digest.update(data)
        return digest.hexdigest()

    @cached_property
    def stack_used(self) -> int:
        """How far sp went below its start, in bytes."""
        return STACK_TOP - min([STACK_TOP, *(step.writes.get("sp", STACK_TOP) for step in self)])

    def __iter__(self) -> Iterator[Step]:
        return (step for step, _ in self._history.walk())

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        history = self._history
        if isinstance(index, slice):
            wanted = range(len(self))[index]
            if wanted.step != 1:
                return [self[number] for number in wanted]
            return [step for _, (step, _) in zip(wanted, history.walk(wanted.start), strict=False)]
        return next(history.walk(self._position(index, len(self))))[0]

    def state(self, steps: int) -> State:
        """The machine after this many steps: 0 is the start, and -1 the end."""
        return self._history.state(self._position(steps, len(self) + 1))

    def last_write(self, address: int, before: int | None = None) -> int | None:
        """The step that last wrote this byte, before the given step or the end."""
        for write in reversed(self._history.writes):
            if 0 <= address - write.address < write.size and (
                before is None or write.step < before
            ):
                return write.step
        return None

    def _position(self, index: int, count: int) -> int:
        if not -count <= index < count:
            raise IndexError(f"There is no step {index}: the run took {plural(len(self), 'step')}.")
        return index % count

    def __repr__(self) -> str:
        ending = "finished" if self.finished else "stopped"
        summary = f"<Trace: {ending} after {plural(len(self), 'instruction')}>"
        return "\n".join([summary, *map(str, with_run_remedy(self))])


def with_run_remedy(trace: Trace) -> list[Finding]:
    """The findings, for a reader who called `run` and so can change its arguments."""
    outcome = trace._outcome
    reason = (outcome.sequel or outcome).halt.reason
    remedy = f"raise max_{'calls' if reason == 'call-limit' else 'steps'}"
    remedy += " or use record=False" * trace.recorded
    if reason == "byte-limit":
        remedy = "use record=False"
    return [with_remedy(finding, remedy) for finding in trace.findings]
