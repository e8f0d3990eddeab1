"""Giving every variable a register or a stack slot, by an allocator or by hand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from mslib.analysis.attempt import Attempt
from mslib.analysis.colouring import colour
from mslib.analysis.emit import emit
from mslib.analysis.interference import ALLOCATABLE, checked_assignment
from mslib.analysis.linear_scan import linear_scan
from mslib.analysis.routine import Routine
from mslib.analysis.spill import is_temporary, spill
from mslib.arm64.registers import SAVED
from mslib.asm import Program, assemble

METHODS: Mapping[str, Callable[[Routine, Sequence[str]], Attempt]] = {
    "colouring": colour,
    "linear scan": linear_scan,
}


@dataclass(frozen=True, repr=False)
class Allocation:
    """A routine whose variables all have a home."""

    routine: Routine
    registers: tuple[str, ...]
    """The registers that were on offer."""
    assignment: Mapping[str, str]
    spilled: tuple[str, ...]
    source: str
    """Ordinary assembly, with the frame and the spill code."""
    method: str = "by hand"
    attempts: tuple[Attempt, ...] = ()
    """The allocator's passes. Each but the last ended in a spill."""
    spill_lines: tuple[int, ...] = ()
    """The lines of `source` that load or store a spilled variable."""

    @property
    def program(self) -> Program:
        return assemble(self.source)

    @property
    def homes(self) -> dict[str, tuple[str, ...]]:
        """The variables in each register, and those on the `"stack"`."""
        where = {**self.assignment, **dict.fromkeys(self.spilled, "stack")}
        return {
            home: self.routine.ordered(name for name in where if where[name] == home)
            for home in (*self.registers, "stack")
            if home in where.values()
        }

    def __repr__(self) -> str:
        return "\n".join(f"{home}: {', '.join(names)}" for home, names in self.homes.items())


def registers_for(routine: Routine, k: int) -> tuple[str, ...]:
    """The first k registers: scratch ones first, or every other one if the routine makes calls."""
    if not isinstance(k, int) or not 1 <= k <= len(ALLOCATABLE):
        raise ValueError(
            f"The number of registers must be from 1 to {len(ALLOCATABLE)}, not {k!r}."
        )
    order: Sequence[str] = ALLOCATABLE
    if routine.makes_calls:
        scratch = [register for register in ALLOCATABLE if register not in SAVED]
        order = [register for pair in zip_longest(scratch, SAVED) for register in pair if register]
    return tuple(register for register in ALLOCATABLE if register in order[:k])


def allocate(routine: Routine, k: int, method: str = "colouring") -> Allocation:
    """Fit a routine's variables into k registers, spilling and starting again until they do."""
    if method not in METHODS:
        raise ValueError(
            f"There is no method {method!r}. Choose {' or '.join(map(repr, METHODS))}."
        )
    require_variables(routine)
    registers = registers_for(routine, k)
    attempts = [METHODS[method](routine, registers)]
    while attempts[-1].spilled:
        rewritten = spill(attempts[-1].routine, attempts[-1].spilled)
        attempts.append(METHODS[method](rewritten, registers))
    spilled = routine.ordered(name for attempt in attempts for name in attempt.spilled)
    chosen = attempts[-1].assignment
    source, lines = emit(attempts[-1].routine, chosen, spilled)
    kept = {name: register for name, register in chosen.items() if not is_temporary(name)}
    return Allocation(routine, registers, kept, spilled, source, method, tuple(attempts), lines)


def assign(routine: Routine, assignment: Mapping[str, str]) -> Allocation:
    """Use these registers, conflicts and all, so that a wrong choice can be watched going wrong."""
    require_variables(routine)
    chosen = checked_assignment(routine, assignment)
    if missing := [name for name in routine.variables if name not in chosen]:
        raise ValueError(f"These variables have no register yet: {', '.join(missing)}.")
    registers = routine.ordered(chosen.values())
    return Allocation(routine, registers, chosen, (), emit(routine, chosen, ())[0])


def require_variables(routine: object) -> None:
    if not isinstance(routine, Routine) or not routine.variables:
        raise ValueError(
            "There are no variables to allocate. Declare them as in `count .req w?`, "
            "in a `%%variables` cell or a source given to `with_variables`."
        )
