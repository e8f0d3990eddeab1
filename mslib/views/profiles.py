"""A run's costs beside its source."""

from collections.abc import Iterable, Mapping

from mslib.analysis.branch_model import mispredictions
from mslib.analysis.profile import Cost, line_costs
from mslib.base import plural
from mslib.machine import Trace
from mslib.views.layout import note, stacked
from mslib.views.listings import listing
from mslib.views.palette import Tint
from mslib.views.picture import Picture

HOTTEST_TINT = 0.45


def profile(
    trace: Trace,
    *,
    cells: int | None = None,
    predictor: bool = False,
    lines: Iterable[int] | str | None = None,
) -> Picture:
    """Instructions executed, loads, stores and branches taken on each line, hot lines tinted.

    `cells` adds the cost of one cell, and `predictor` the wrong guesses of the branch model.
    `lines` chooses what to list: line numbers, or a label, for the paragraph that it starts.
    """
    if not isinstance(trace, Trace):
        raise TypeError(f"profile takes what run() returns, not a {type(trace).__name__}.")
    if not trace.recorded:
        raise ValueError("A profile needs every step. Run again with record=True.")
    costs = line_costs(trace)
    total = sum(costs.values(), Cost())
    columns = {
        "executed": _figures({line: cost.executed for line, cost in costs.items()}),
        "loads": _figures({line: cost.loads for line, cost in costs.items()}),
        "stores": _figures({line: cost.stores for line, cost in costs.items()}),
        "taken": {
            line: f"{cost.taken:,}/{cost.branches:,}"
            for line, cost in costs.items()
            if cost.branches
        },
    }
    notes = [note(_summary(total, cells))]
    if predictor:
        wrong = mispredictions(trace)
        columns["wrong"] = _figures(wrong)
        notes.append(
            note(
                f"A model, not a measurement: a two-bit predictor guesses wrong at "
                f"{sum(wrong.values()):,} of those branches."
            )
        )
    notes += [note(str(finding), "red") for finding in trace.findings]
    hottest = max((cost.executed for cost in costs.values()), default=1)
    tints: dict[int, Tint] = {
        line: ("orange", HOTTEST_TINT * cost.executed / hottest) for line, cost in costs.items()
    }
    if isinstance(lines, str):
        lines = paragraph(trace.program.source, f"{lines.removesuffix(':')}:")
    shown = list(_code_lines(trace) if lines is None else lines)
    code = [listing(trace.program, before=columns, tints=tints, lines=shown)] if shown else []
    return stacked(*notes, *code)


def paragraph(source: str, start: str) -> range:
    """The lines from the one that begins with `start` to the next empty one."""
    lines = [line.strip() for line in source.split("\n")] + [""]
    for index, line in enumerate(lines):
        if line.startswith(start):
            return range(index + 1, lines.index("", index) + 1)
    raise ValueError(f"No line of this source begins with `{start}`.")


def _figures(numbers: Mapping[int, int]) -> dict[int, str]:
    return {line: f"{number:,}" for line, number in numbers.items() if number}


def _summary(total: Cost, cells: int | None) -> str:
    each = f", {total.executed / cells:.2f} a cell" if cells else ""
    return (
        f"{plural(total.executed, 'instruction')} executed{each}: {plural(total.loads, 'load')}, "
        f"{plural(total.stores, 'store')}, and {total.taken:,} of {total.branches:,} "
        "conditional branches taken."
    )


def _code_lines(trace: Trace) -> range:
    """From the label above the first instruction to the last instruction."""
    used = trace.program.lines.values()
    return range(min(used, default=1) - 1, max(used, default=0) + 1)
