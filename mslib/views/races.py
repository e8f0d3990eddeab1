"""Annotators side by side: instructions a cell, against board size and against mine density."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mslib.asm import Program, assemble
from mslib.exercises.engine_parts import passed_routines
from mslib.exercises.progress import Progress
from mslib.routines import annotators
from mslib.routines.costs import Disqualified, compiled, cost_per_cell, sample_board
from mslib.views.layout import align
from mslib.views.palette import PALETTE
from mslib.views.plots import Plot

SIZES = (4, 8, 16, 32, 48, 64)
DENSITIES = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
EXPERT = (30, 16)
LARGEST = 256
YOURS = "yours"
_MARKERS = "os^Dv*PX"


@dataclass(frozen=True)
class Result:
    """One routine's instructions a cell, at each size and at each density."""

    by_size: list[float]
    by_density: list[float]


def race(
    *names: str,
    sizes: Sequence[int] = SIZES,
    densities: Sequence[float] = DENSITIES,
    **programs: Program | str,
) -> Plot:
    """Plot what each routine costs. One that goes wrong on any board is left out, with the reason.

    A name is a shipped annotator (`"swar"`), a level for the shipped C (`"-O2"`), or `"yours"`
    for the `annotate` of yours that the game uses. `label=program` enters any other.
    """
    if not (names or programs):
        raise ValueError('Name the routines to race, as in race("checked", "swar", mine=program).')
    if not sizes or not all(1 <= size <= LARGEST for size in sizes):
        raise ValueError(f"Give one or more sizes, each from 1 to {LARGEST}.")
    if not densities or not all(0 <= density <= 1 for density in densities):
        raise ValueError("Give one or more densities, each from 0 to 1.")
    results, left_out = {}, []
    for label, entrant in ({_label(name): name for name in names} | programs).items():
        try:
            program = _program(entrant)
            results[label] = Result(
                [cost_per_cell(program, sample_board(size, size)) for size in sizes],
                [cost_per_cell(program, sample_board(*EXPERT, share)) for share in densities],
            )
        except Disqualified as reason:
            left_out.append(f"Left out: {label}. {reason}")
    return _plot(results, sizes, [100 * density for density in densities], left_out)


def _label(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError("Give your own routine a label, as in race(mine=program).")
    return f"clang {name}" if name.startswith("-O") else name


def _program(entrant: Program | str) -> Program:
    if isinstance(entrant, Program):
        return entrant
    if not isinstance(entrant, str):
        raise TypeError(f"A routine is a Program, source or name, not a {type(entrant).__name__}.")
    if entrant == YOURS:
        source = passed_routines(Progress()).get("annotate")
        if source is None:
            raise Disqualified("Pass the exercise annotate, in lesson 04, and it will run here.")
        return assemble(source)
    if "\n" in entrant:
        return assemble(entrant)
    return compiled(entrant) if entrant.startswith("-O") else annotators.load(entrant)


def _plot(
    results: Mapping[str, Result], sizes: Sequence[int], percents: list[float], left_out: list[str]
) -> Plot:
    header = ["", *(f"{size}x{size}" for size in sizes), *(f"{p:g}%" for p in percents)]
    rows = [
        [label, *(f"{cost:.2f}" for cost in (*result.by_size, *result.by_density))]
        for label, result in results.items()
    ]
    table = align([header, *rows], right=range(1, len(header)))
    footer = [line for reason in left_out for line in textwrap.wrap(reason, 110)]
    plot = Plot(
        "\n".join(["Instructions a cell, by size and by share of mines", table, *left_out]),
        x="side of a square board, in cells",
        y="instructions a cell (log scale)",
        size=(8.2, 3.6 + 0.18 * len(footer)),
        panels=2,
    )
    by_size, by_density = plot.panels
    by_density.set_xlabel("mines on a 30x16 board, % of cells")
    by_density.sharey(by_size)
    colours = list(PALETTE.values())
    for index, (label, result) in enumerate(results.items()):
        style = {
            "color": colours[index % len(colours)],
            "marker": _MARKERS[index % len(_MARKERS)],
            "markersize": 4.5,
            "linestyle": "--" if label.startswith("clang") else "-",
        }
        by_size.plot(sizes, result.by_size, **style)
        by_density.plot(percents, result.by_density, label=label.replace("$", r"\$"), **style)
    if results:
        by_size.set_yscale("log")
        by_size.yaxis.set_major_locator(_one_two_five())
        by_size.yaxis.set_major_formatter("{x:g}")
        by_size.yaxis.set_minor_formatter("")
        by_density.legend(loc="upper left", bbox_to_anchor=(1, 1))
    if footer:
        text = "\n".join(footer).replace("$", r"\$")
        plot.figure.supxlabel(text, x=0.01, ha="left", fontsize=9)
    return plot


def _one_two_five() -> object:
    from matplotlib.ticker import LogLocator  # Slow to import, as in `Plot`.

    return LogLocator(subs=(1, 2, 5))
