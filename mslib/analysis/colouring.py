"""Graph colouring, after Chaitin and Briggs: take the graph apart, then put it back in colour."""

from collections.abc import Sequence

from mslib.analysis.attempt import Attempt, Decision, best_register
from mslib.analysis.interference import Interference, interference
from mslib.analysis.routine import Routine
from mslib.analysis.spill import TooFewRegisters, is_temporary, spill_costs
from mslib.base import plural


def colour(routine: Routine, registers: Sequence[str]) -> Attempt:
    """Spill only a variable whose neighbours turn out to have taken every register."""
    graph, costs = interference(routine), spill_costs(routine)
    decisions = _take_apart(routine, graph, registers, costs)
    chosen: dict[str, str] = {}
    for name in reversed([decision.variable for decision in decisions]):
        taken = {chosen.get(other) for other in graph.neighbours[name]} | graph.forbidden(name)
        free = [register for register in registers if register not in taken]
        if free:
            chosen[name] = best_register(routine, name, free, chosen)
            reason = f"Put {name} back. Its neighbours leave {', '.join(free)}"
            decisions.append(
                Decision("assign", name, f"{reason}: it gets {chosen[name]}.", chosen[name])
            )
        elif not is_temporary(name):
            reason = f"Put {name} back. Its neighbours leave no register: spill it."
            decisions.append(Decision("spill", name, reason))
        else:
            rivals = [n for n in routine.ordered(graph.neighbours[name]) if n in costs]
            rivals = [rival for rival in rivals if not is_temporary(rival)]
            if not rivals:
                raise TooFewRegisters(routine, name, len(registers))
            victim = min(rivals, key=costs.__getitem__)
            reason = f"Spill code has no register to work in, so spill its neighbour {victim}."
            decisions.append(Decision("spill", victim, reason))
            break
    return Attempt(routine, tuple(decisions))


def _take_apart(
    routine: Routine, graph: Interference, registers: Sequence[str], costs: dict[str, int]
) -> list[Decision]:
    k = len(registers)
    blocked = {name: len(graph.forbidden(name).intersection(registers)) for name in costs}
    remaining = list(routine.variables)
    decisions = []
    while remaining:
        degree = {
            n: blocked[n] + len(graph.neighbours[n].intersection(remaining)) for n in remaining
        }
        name = min(remaining, key=degree.__getitem__)
        if degree[name] < k:
            count = plural(degree[name], "neighbour")
            reason = f"{name} has {count} left, fewer than {k}: set it aside."
        else:
            name = min(remaining, key=lambda n: (is_temporary(n), costs[n] / degree[n]))
            reason = (
                f"None has fewer than {k} neighbours. {name} is the cheapest to spill "
                f"(cost {costs[name]}): set it aside and hope."
            )
        remaining.remove(name)
        decisions.append(Decision("set aside", name, reason))
    return decisions
