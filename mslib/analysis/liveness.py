"""Which names hold a value that may still be read, at each point of a routine."""

from dataclasses import dataclass

from mslib.analysis.routine import Routine
from mslib.arm64.registers import VECTOR


@dataclass(frozen=True)
class Liveness:
    """The live names just before and just after each statement."""

    before: tuple[frozenset[str], ...]
    after: tuple[frozenset[str], ...]


def liveness(routine: Routine) -> Liveness:
    """Work backwards from each read, round every loop, until nothing changes."""
    statements = routine.statements
    before: list[frozenset[str]] = [frozenset()] * len(statements)
    after = before.copy()
    changed = True
    while changed:
        changed = False
        for index, statement in reversed(list(enumerate(statements))):
            after[index] = frozenset().union(*(before[to] for to in statement.successors))
            needed = statement.reads | (after[index] - statement.writes)
            changed |= needed != before[index]
            before[index] = needed
    return Liveness(tuple(before), tuple(after))


def pressure(routine: Routine) -> tuple[int, ...]:
    """How many general registers are needed at each statement: before it or after, if more."""
    live = liveness(routine)
    return tuple(
        max(len(before.difference(VECTOR)), len((after | statement.writes).difference(VECTOR)))
        for statement, before, after in zip(
            routine.statements, live.before, live.after, strict=True
        )
    )


def live_across_calls(routine: Routine) -> dict[str, int]:
    """The names whose values must outlast a call, each with the line of the first such call."""
    lines: dict[str, int] = {}
    for statement, after in zip(routine.statements, liveness(routine).after, strict=True):
        if statement.flow == "call":
            for name in routine.ordered(after - statement.writes):
                lines.setdefault(name, statement.line)
    return lines
