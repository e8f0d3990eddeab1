"""Spilling: a variable moves to the stack, and borrows a register only where it is used."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from mslib.analysis.flow import loop_depths
from mslib.analysis.routine import Routine, Statement
from mslib.asm.words import substitute
from mslib.base import MslibError, plural

TURNS_OF_A_LOOP = 10


class TooFewRegisters(MslibError, ValueError):
    """Even with everything spilled, one instruction needs more registers than there are."""

    def __init__(self, routine: Routine, name: str, count: int) -> None:
        line = next(s.line for s in routine.statements if name in s.reads | s.writes)
        super().__init__(
            f"line {line}: this instruction needs more than the {plural(count, 'register')} "
            "on offer, even with every variable spilled. Allow more."
        )


def is_temporary(name: str) -> bool:
    """Whether the name is a spilled variable's short visit to a register."""
    return "$" in name


def variable_behind(name: str) -> str:
    return name.partition("$")[0]


def spill_costs(routine: Routine) -> dict[str, int]:
    """A guess at the loads and stores that spilling each variable would add to a run."""
    costs: Counter[str] = Counter()
    for statement, depth in zip(routine.statements, loop_depths(routine), strict=True):
        for name in (*statement.reads, *statement.writes):
            costs[name] += TURNS_OF_A_LOOP**depth
    return {name: costs[name] for name in routine.variables}


def spill(routine: Routine, spilled: Collection[str]) -> Routine:
    """Load each of these variables before every read, and store it after every write."""
    variables = {name: width for name, width in routine.variables.items() if name not in spilled}
    groups: list[list[Statement]] = []
    for index, statement in enumerate(routine.statements):
        used = routine.ordered((statement.reads | statement.writes).intersection(spilled))
        visits = {name: f"{name}${index}" for name in used}
        variables |= {visit: routine.variables[name] for name, visit in visits.items()}
        groups.append(_with_spill_code(statement, visits))
    starts = [0]
    for group in groups:
        starts.append(starts[-1] + len(group))
    statements: list[Statement] = []
    for original, group in zip(routine.statements, groups, strict=True):
        for statement in group[:-1]:
            statements.append(replace(statement, successors=(len(statements) + 1,)))
        successors = tuple(starts[to] for to in original.successors)
        statements.append(replace(group[-1], successors=successors))
    return replace(
        routine, statements=tuple(statements), variables=variables, entry=starts[routine.entry]
    )


def _with_spill_code(statement: Statement, visits: dict[str, str]) -> list[Statement]:
    nothing: frozenset[str] = frozenset()
    loads = [
        Statement(statement.line, f"ldr {visit}", nothing, frozenset({visit}), slot=name)
        for name, visit in visits.items()
        if name in statement.reads
    ]
    stores = [
        Statement(statement.line, f"str {visit}", frozenset({visit}), nothing, slot=name)
        for name, visit in visits.items()
        if name in statement.writes
    ]
    renamed = replace(
        statement,
        text=substitute(statement.text, visits),
        reads=frozenset(visits.get(name, name) for name in statement.reads),
        writes=frozenset(visits.get(name, name) for name in statement.writes),
    )
    return [*loads, renamed, *stores]
