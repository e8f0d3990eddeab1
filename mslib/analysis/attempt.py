"""One pass of an allocator over a routine, with each decision kept so that it can be replayed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mslib.analysis.routine import Routine
from mslib.arm64.registers import SAVED


@dataclass(frozen=True)
class Decision:
    action: str
    """`"set aside"`, `"assign"` or `"spill"`."""
    variable: str
    reason: str
    register: str | None = None


@dataclass(frozen=True)
class Attempt:
    routine: Routine
    decisions: tuple[Decision, ...]

    @property
    def spilled(self) -> tuple[str, ...]:
        return self.routine.ordered(d.variable for d in self.decisions if d.action == "spill")

    @property
    def assignment(self) -> dict[str, str]:
        spilled = self.spilled
        return {
            d.variable: d.register
            for d in self.decisions
            if d.register is not None and d.variable not in spilled
        }


def best_register(
    routine: Routine, variable: str, free: Sequence[str], chosen: Mapping[str, str]
) -> str:
    """A free register, by preference one that turns a `mov` into nothing."""
    copies = [s.reads | s.writes for s in routine.statements if s.is_copy]
    own, others = set(), set()
    for copy in copies:
        for name in copy:
            if variable in copy:
                own.add(chosen.get(name, name))
            elif any(other in routine.variables and other not in chosen for other in copy):
                others.add(chosen.get(name, name))
    # Failing that, leave alone the registers that would do the same for another variable.
    return min(free, key=lambda r: (r not in own, r in SAVED, r in others))
