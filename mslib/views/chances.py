"""Each hidden cell's chance of being a mine, drawn over the board."""

from collections.abc import Mapping
from itertools import cycle

from mslib.base import plural
from mslib.solver import probabilities
from mslib.solver.exact import take_census
from mslib.solver.position import Cell, Position, View
from mslib.views.boards import draw_board
from mslib.views.deductions import MINE, ROOMY, SAFE, labelled_size
from mslib.views.layout import stacked, table
from mslib.views.palette import Tint
from mslib.views.picture import Picture

_COMPONENT_COLOURS = ("green", "purple", "sky", "yellow", "red")


def percent(chance: float) -> str:
    """A whole percentage, which is 0 or 100 only for a certainty."""
    if chance in (0, 1):
        return f"{chance * 100:.0f}"
    return str(min(max(round(chance * 100), 1), 99))


def chance_tint(chance: float) -> Tint:
    """Blue for a safe cell, and otherwise a deeper orange for a greater risk."""
    return "blue" if chance == 0 else ("orange", round(chance, 2))


def draw_chances(
    view: View, mines: int, caption: str = "", *, marks: Mapping[Cell, str] | None = None
) -> Picture:
    """The board, with the percentage chance of a mine on each hidden cell, or else a flag."""
    chances = {
        (row, col): chance
        for row, values in enumerate(probabilities(view, mines))
        for col, chance in enumerate(values)
        if view[row][col] in "HF"
    }
    size = labelled_size(view)
    unit = "%" if size == ROOMY else ""
    return draw_board(
        [row.replace("F", "H") for row in view],
        caption or "Chance of a mine, in per cent",
        labels={
            cell: MINE if chance == 1 else percent(chance) + unit
            for cell, chance in chances.items()
        },
        tints={cell: chance_tint(chance) for cell, chance in chances.items() if chance < 1},
        marks=marks,
        size=size,
    )


def draw_components(view: View, mines: int) -> Picture:
    """The frontier's independent parts, lettered, with the layouts of each."""
    position = Position.of(view, mines)
    census = take_census(position)
    labels = dict.fromkeys(position.cells(census.safe), SAFE)
    labels |= dict.fromkeys(position.cells(census.mined), MINE)
    tints: dict[Cell, Tint] = {}
    rows = []
    for index, (part, colour) in enumerate(zip(census.components, cycle(_COMPONENT_COLOURS))):
        name, cells = chr(ord("A") + index % 26), position.cells(part.cells)
        labels |= dict.fromkeys(cells, name)
        tints |= dict.fromkeys(cells, colour)
        ways = (
            f"{n:,} with {plural(k, 'mine')}" for k, n in enumerate(part.counts, part.fewest) if n
        )
        rows.append([name, len(cells), ", ".join(ways)])
    caption = f"The frontier in {plural(len(rows), 'component')}"
    board = draw_board(
        [row.replace("F", "H") for row in view],
        caption,
        labels=labels,
        tints=tints,
        size=labelled_size(view),
    )
    return stacked(board, table(rows, ["Component", "Cells", "Layouts"]))
