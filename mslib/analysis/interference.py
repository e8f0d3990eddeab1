"""Which names cannot share a register, and whether an assignment respects that."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, product

from mslib.analysis.liveness import live_across_calls, liveness
from mslib.analysis.routine import Routine
from mslib.arm64.registers import RESERVED, SAVED, SCRATCH, VECTOR, whole

ALLOCATABLE = tuple(name for name in (*SCRATCH, *SAVED) if name not in RESERVED)


@dataclass(frozen=True)
class Interference:
    """A graph with an edge between two names if one is written while the other is live."""

    neighbours: Mapping[str, frozenset[str]]
    lines: Mapping[frozenset[str], int]
    """The first line that gives rise to each edge."""
    across_calls: Mapping[str, int]

    def forbidden(self, variable: str) -> frozenset[str]:
        """The registers that a variable cannot have, whatever the other variables get."""
        clobbered = SCRATCH if variable in self.across_calls else ()
        return self.neighbours[variable].intersection(ALLOCATABLE).union(clobbered)


def interference(routine: Routine) -> Interference:
    live = liveness(routine)
    first_line = routine.statements[routine.entry].line
    pairs = [(a, b, first_line) for a, b in combinations(live.before[routine.entry], 2)]
    for statement, after in zip(routine.statements, live.after, strict=True):
        overlapping = product(statement.writes, after | statement.writes)
        pairs += [(a, b, statement.line) for a, b in overlapping]
    neighbours: dict[str, set[str]] = {name: set() for name in routine.names}
    lines: dict[frozenset[str], int] = {}
    for a, b, line in pairs:
        if a != b and (a in VECTOR) == (b in VECTOR):
            neighbours[a].add(b)
            neighbours[b].add(a)
            lines.setdefault(frozenset((a, b)), line)
    frozen = {name: frozenset(others) for name, others in neighbours.items()}
    return Interference(frozen, lines, live_across_calls(routine))


@dataclass(frozen=True)
class Conflict:
    """A place where an assignment would lose a value that is still needed."""

    names: tuple[str, ...]
    register: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


def checked_assignment(routine: Routine, assignment: Mapping[str, str]) -> dict[str, str]:
    """The assignment with each register under its x name, or an error that names the slip."""
    registers = {}
    for name, register in assignment.items():
        if name.lower() not in routine.variables:
            known = ", ".join(routine.variables) or "none"
            raise ValueError(f"{routine.name} has no variable `{name}`. It has: {known}.")
        registers[name.lower()] = whole(str(register).strip().lower()) or ""
        if registers[name.lower()] not in ALLOCATABLE:
            raise ValueError(f"`{name}` cannot go in {register}. Choose from x0-x15 and x19-x28.")
    return registers


def conflicts(routine: Routine, assignment: Mapping[str, str]) -> tuple[Conflict, ...]:
    """What is wrong with giving these variables these registers. Some may be left out."""
    chosen = checked_assignment(routine, assignment)
    graph = interference(routine)
    found = []
    for a, b in combinations(routine.names, 2):
        register = chosen.get(b)
        if register is None or chosen.get(a, a) != register or b not in graph.neighbours[a]:
            continue
        line = graph.lines[frozenset((a, b))]
        writes = {name for s in routine.statements if s.line == line for name in s.writes}
        writer, victim = (a, b) if a in writes else (b, a)
        lost = f"`{victim}`" if victim in chosen else f"the value already in {register}"
        message = f"writing `{writer}` destroys {lost}, which is still needed"
        if a in chosen:
            message += f": both are in {register}"
        found.append(Conflict((a, b), register, line, message + "."))
    for name, line in graph.across_calls.items():
        if chosen.get(name) in SCRATCH:
            message = (
                f"this call may destroy `{name}`, which is needed afterwards: "
                f"{chosen[name]} is a scratch register. Choose one of x19-x28."
            )
            found.append(Conflict((name,), chosen[name], line, message))
    return tuple(sorted(found, key=lambda conflict: conflict.line))
