"""Pictures for weighing a guess: the layouts that still fit, and a win rate as it settles."""

from collections.abc import Collection, Iterable, Sequence

from mslib.game import Cell
from mslib.solver.win_rate import WinRate
from mslib.views.boards import draw_board
from mslib.views.layout import side_by_side
from mslib.views.picture import Picture
from mslib.views.plots import Plot


def draw_layouts(view: Sequence[str], layouts: Iterable[Collection[Cell]]) -> Picture:
    """The view once for each layout, with that layout's mines showing."""
    pictures = []
    for number, mines in enumerate(layouts, 1):
        rows = [
            ["*" if (r, c) in mines else seen for c, seen in enumerate(row)]
            for r, row in enumerate(view)
        ]
        pictures.append(draw_board(rows, f"Layout {number}", numbers=False, size=24))
    return side_by_side(*pictures)


def draw_narrowing(played: Sequence[int], rates: Sequence[WinRate], known: float) -> Plot:
    """The rate and its interval after each number of games, beside a `known` rate in per cent."""
    lows, highs = ([100 * rate.interval[end] for rate in rates] for end in (0, 1))
    plot = Plot(f"In the end: {rates[-1]}", x="games played", y="games won, %")
    plot.axes.plot(played, [100 * rate.rate for rate in rates], label="win rate so far")
    plot.axes.fill_between(played, lows, highs, alpha=0.25, label="95% interval")
    plot.axes.axhline(known, color="grey", linestyle="--", label="over 10,000 games")
    return plot
