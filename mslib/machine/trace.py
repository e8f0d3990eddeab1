"""What a run leaves behind. Every picture and every verdict is worked out from it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import overload

from mslib.arm64 import registers
from mslib.base import plural
from mslib.machine.arguments import Buffer
from mslib.machine.checks import find_mistakes
from mslib.machine.checks.unset import UnsetValues
from mslib.machine.finding import Finding, with_remedy
from mslib.machine.history import Access, History, State, Step
from mslib.machine.lanes import LaneHistory, LaneSource
from mslib.machine.memory import STACK_TOP, Region, locate
from mslib.machine.outcome import Outcome


class Trace:
    """A finished run. It never changes, and any step of a full recording can be looked at."""

    def __init__(self, outcome: Outcome) -> None:
        setup, linux = outcome.setup, outcome.linux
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
        """Whether it ran as a whole program, and not as a function with a caller."""
        self.foreign = frozenset(setup.foreign)
        """The addresses of the functions that count as someone else's."""
        self.recorded = outcome.history is not None
        self.finished = outcome.finished
        """Whether it returned or exited, and was not stopped."""
        self.ran_out = outcome.halt.reason == "step-limit"
        """Whether the step limit stopped it."""
        self.stdout, self.stderr = bytes(linux.captured[1]), bytes(linux.captured[2])
        self.exit_code = linux.exit_code

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """The mistakes that this run revealed, earliest first."""
        return find_mistakes(self._outcome, self._unset.findings if self.recorded else ())

    @cached_property
    def _unset(self) -> UnsetValues:
        return UnsetValues(self._outcome, self._history)

    @cached_property
    def _lanes(self) -> LaneHistory:
        return LaneHistory(self._history)

    def unset(self, name: str, steps: int = -1) -> int:
        """The bits of a register that hold nothing the program put there, after so many steps."""
        part = registers.view(name)
        return self._unset.masks.at(part.register, self._position(steps, len(self) + 1)) & part.mask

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

    def buffer(self, which: str | Buffer) -> bytes:
        """A buffer's bytes at the end."""
        region = self.region(which)
        return self.read(region.address, region.size)

    def read(self, address: int, size: int) -> bytes:
        return self._outcome.memory.read(address, size)

    def region(self, which: str | Buffer) -> Region:
        return self._outcome.setup.region(which)

    def locate(self, address: int) -> tuple[Region, int] | None:
        """The region that an address is in or near, and its offset, which may lie outside it."""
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
    remedy = "raise max_steps" + " or use record=False" * trace.recorded
    return [with_remedy(finding, remedy) for finding in trace.findings]
