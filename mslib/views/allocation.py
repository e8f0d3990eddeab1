"""An allocator's result, its decisions one at a time, and what they cost."""

from collections.abc import Iterable, Mapping

from mslib.analysis import Allocation, Routine, cost, costs_by_registers
from mslib.asm import Program
from mslib.machine import Buffer, Int32
from mslib.views.frames import player
from mslib.views.graphs import draw_graph
from mslib.views.layout import note, side_by_side, stacked, table
from mslib.views.listings import listing
from mslib.views.liveness import live_ranges
from mslib.views.picture import Picture
from mslib.views.plots import Plot


def allocation_picture(allocation: Allocation) -> Picture:
    """Who lives where, beside the finished assembly with its spill code tinted."""
    tints = dict.fromkeys(allocation.spill_lines, "orange")
    homes = [(home, ", ".join(names)) for home, names in allocation.homes.items()]
    return side_by_side(
        listing(allocation.source, tints=tints), table(homes, ["home", "variables"])
    )


def allocation_steps(allocation: Allocation) -> Picture:
    """Step through the allocator's first pass, on the graph or on the live ranges."""
    if not allocation.attempts:
        raise ValueError("These registers were chosen by hand. `allocate` makes steps to show.")
    attempt = allocation.attempts[0]
    homes: dict[str, str] = {}
    aside: list[str] = []

    def frame(reason: str, now: str = "") -> Picture:
        if allocation.method == "linear scan":
            chosen = {name: home for name, home in homes.items() if home != "stack"}
            return stacked(note(reason, "blue"), live_ranges(attempt.routine, assignment=chosen))
        pile = f"Set aside, in order: {', '.join(aside) or 'nothing'}."
        return stacked(note(reason, "blue"), draw_graph(attempt.routine, homes, aside, now), pile)

    frames = [frame(f"The registers on offer are {', '.join(allocation.registers)}.")]
    for decision in attempt.decisions:
        if decision.action == "set aside":
            aside.append(decision.variable)
        else:
            aside = [name for name in aside if name != decision.variable]
            homes[decision.variable] = decision.register or "stack"
        frames.append(frame(decision.reason, decision.variable))
    ending = "Every variable has a register."
    if attempt.spilled:
        ending = (
            f"Spilled in this pass: {', '.join(attempt.spilled)}. The allocator adds the loads "
            f"and stores and starts again: {len(allocation.attempts)} passes in all."
        )
    frames.append(frame(ending))
    text = "\n".join([*(decision.reason for decision in attempt.decisions), ending])
    return player(frames, interval=1.8, text=text)


def cost_table(programs: Mapping[str, Program], *args: int | Int32 | Buffer) -> Picture:
    """Run each program on the same arguments, and set their costs side by side."""
    costs = {name: cost(program, *args) for name, program in programs.items()}
    return table(
        [(name, c.registers, c.size, c.executed, c.stack_accesses) for name, c in costs.items()],
        ["", "registers", "instructions written", "executed", "stack loads and stores"],
    )


def cost_plot(routine: Routine, counts: Iterable[int], *args: int | Int32 | Buffer) -> Plot:
    """Instructions executed by each allocator's code, as the number of registers falls."""
    costs = costs_by_registers(routine, sorted(counts, reverse=True), *args)
    if not any(costs.values()):
        raise ValueError("None of these numbers of registers is enough for the routine.")
    text = "Instructions executed. " + " ".join(
        f"{method}: {', '.join(f'{c.executed} with {k}' for k, c in by_count.items())}."
        for method, by_count in costs.items()
    )
    plot = Plot(text, x="registers on offer (K)", y="instructions executed")
    for (method, by_count), style in zip(costs.items(), ("o-", "s--"), strict=True):
        plot.axes.plot([*by_count], [c.executed for c in by_count.values()], style, label=method)
    plot.axes.set_xticks(sorted({k for by_count in costs.values() for k in by_count}))
    plot.axes.invert_xaxis()
    plot.axes.set_ylim(bottom=0)
    return plot
