"""Pictures of dealing: how often each cell or layout comes up, and a layout as it is made."""

from collections.abc import Iterable, Mapping, Sequence

from mslib.game import Cell
from mslib.views.boards import draw_board
from mslib.views.palette import Tint
from mslib.views.picture import Picture
from mslib.views.plots import Plot, bar_plot

_SQUARES = str.maketrans("*.", "■□")


def draw_tallies(
    tallies: Sequence[int], width: int, caption: str, marked: Iterable[Cell] = ()
) -> Picture:
    """A number for each cell, row by row. The further above the usual one, the more orange."""
    labels = {divmod(index, width): tally for index, tally in enumerate(tallies)}
    usual = sorted(tallies)[len(tallies) // 2] or 1
    tints: dict[Cell, Tint] = {
        cell: ("orange", min(1, 0.3 * (tally / usual) ** 3)) for cell, tally in labels.items()
    }
    rows = ["." * width] * (len(tallies) // width)
    marks = dict.fromkeys(marked, "blue")
    return draw_board(rows, caption, labels=labels, tints=tints, marks=marks, size=34)


def draw_shares(seen: Mapping[str, int], title: str) -> Plot:
    """Each layout's share of the deals. A layout is one row of `*` and `.`."""
    deals = sum(seen.values())
    bars = {layout.translate(_SQUARES): 100 * seen[layout] / deals for layout in sorted(seen)}
    return bar_plot(bars, x="per cent of deals", y="■ is a mine", title=title)


def draw_layout(layout: bytes, caption: str) -> Picture:
    """The text that deal.s works on, in which a dot is a cell that is being kept clear."""
    rows = layout.rstrip(b"\0").decode().splitlines()
    dots = [(r, c) for r, row in enumerate(rows) for c, each in enumerate(row) if each == "."]
    labels, tints = dict.fromkeys(dots, "•"), dict.fromkeys(dots, "blue")
    return draw_board(rows, caption, labels=labels, tints=tints, size=28)
