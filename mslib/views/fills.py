"""A flood fill in motion: the board beside the cells that are waiting their turn."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mslib.base import plural
from mslib.game import Board, Cell
from mslib.machine import Trace
from mslib.routines.cells import BORDER, Minefield, Shape
from mslib.views.boards import draw_board
from mslib.views.frames import player
from mslib.views.layout import side_by_side
from mslib.views.palette import Tint
from mslib.views.picture import Picture, escape


@dataclass(frozen=True)
class _Moment:
    """Just after `cell` was opened."""

    cell: Cell
    waiting: tuple[Cell, ...]


class FilmedGame:
    """A board for a fill written in Python to work on. It remembers each cell as it is opened."""

    def __init__(self, board: Board | str, flags: Iterable[Cell] = ()) -> None:
        self._field = Minefield(board, list(flags))
        self._moments: dict[Cell, _Moment] = {}

    def neighbours(self, cell: Cell) -> list[Cell]:
        return self._field.board.neighbours(*cell)

    def is_hidden(self, cell: Cell) -> bool:
        return cell not in self._moments and cell not in self._field.flags

    def is_zero(self, cell: Cell) -> bool:
        return cell not in self._field.board.mines and not self._field.board.count(*cell)

    def open(self, cell: Cell, waiting: Iterable[Cell] = ()) -> None:
        """Open a cell. `waiting` is the fill's stack or queue, for the film."""
        self._field.index(*cell)
        self._moments.setdefault(cell, _Moment(cell, tuple(waiting)))

    @property
    def most_waiting(self) -> int:
        return max((len(moment.waiting) for moment in self._moments.values()), default=0)

    def film(self, kind: str) -> Picture:
        """An animation. `kind` names what the cells wait in."""
        field = self._field
        after = Minefield(field.board, field.flags - self._moments.keys(), list(self._moments))
        moments = list(self._moments.values())
        return _film(field.view(field.cells), after.view(after.cells), moments, kind, start=0)

    def order(self, caption: str) -> Picture:
        """Each opened cell with its turn, counted from 1. Later cells are darker."""
        turns = {cell: turn for turn, cell in enumerate(self._moments, 1)}
        tints: dict[Cell, Tint] = {c: ("blue", turn / len(turns)) for c, turn in turns.items()}
        rows = [
            ["." if (r, c) in turns else seen for c, seen in enumerate(row)]
            for r, row in enumerate(self._field.view(self._field.cells))
        ]
        return draw_board(rows, caption, labels=turns, tints=tints, numbers=False)


def draw_cells(field: Minefield) -> Picture:
    """What the player sees, beside the bytes that hold it. The border is grey."""
    cells, stride = field.cells, field.stride
    in_hex = [cells[at : at + stride].hex(" ").split() for at in range(0, field.size, stride)]
    border = {divmod(at, stride): "grey" for at, byte in enumerate(cells) if byte == BORDER}
    return side_by_side(
        draw_board(field.view(cells), "The board", size=34),
        draw_board(in_hex, "The bytes, in hex", tints=border, numbers=False, size=34),
    )


def film_fill(trace: Trace, kind: str) -> Picture:
    """An animation of a recorded `fill(cells, start, offsets, work)`, from its loads and stores.

    An index waits from when it is stored in `work` until it is loaded again. In a fill that
    calls itself, the cells that wait are those of the calls that have not returned.
    """
    cells, work = trace.region("cells"), trace.region("work")
    if cells.grid is None:
        raise ValueError("Run the fill on a Minefield's `fill_arguments`, so that it has a board.")
    shape = Shape(cells.grid.width, cells.grid.height)
    moments: list[_Moment] = []
    stored: dict[int, Cell] = {}
    path: list[Cell] = []
    recursive = not any(0 <= each.address - work.address < work.size for each in trace.accesses)
    for access in trace.accesses:
        if access.is_write and 0 <= access.address - cells.address < cells.size:
            cell = shape.position(access.address - cells.address)
            path[trace[access.step].depth :] = [cell]
            moments.append(_Moment(cell, tuple(path if recursive else stored.values())))
        elif 0 <= access.address - work.address < work.size:
            stored.pop(access.address, None)
            if access.is_write and moments:
                stored[access.address] = shape.position(int.from_bytes(access.data, "little"))
                moments[-1] = replace(moments[-1], waiting=tuple(stored.values()))
    return _film(shape.view(cells.initial), shape.view(trace.buffer("cells")), moments, kind)


def _film(
    before: list[str], after: list[str], moments: list[_Moment], kind: str, start: int | None = None
) -> Picture:
    """It opens at frame `start`, or else when the most cells are waiting."""
    if not moments:
        return draw_board(before, "The fill opened nothing.")
    rows = [list(row) for row in before]
    frames = []
    for opened, moment in enumerate(moments, 1):
        row, col = moment.cell
        if 0 <= row < len(rows) and 0 <= col < len(rows[0]):
            rows[row][col] = after[row][col]
        board = draw_board(
            rows,
            f"{plural(opened, 'cell')} opened",
            tints=dict.fromkeys(moment.waiting, "orange"),
            marks={moment.cell: "blue"},
        )
        frames.append(side_by_side(board, _waiting(moment.waiting, kind)))
    fullest = max(range(len(moments)), key=lambda index: len(moments[index].waiting))
    text = (
        f"{plural(len(moments), 'cell')} opened, with at most {len(moments[fullest].waiting)} "
        f"waiting on the {kind}:\n" + "\n".join(after)
    )
    return player(frames, start=fullest if start is None else start, interval=0.35, text=text)


def _waiting(cells: tuple[Cell, ...], kind: str) -> Picture:
    heading = f"The {kind} holds {len(cells)}, oldest first:"
    chips = "".join(f"<code class='t orange'>{row},{col}</code> " for row, col in cells)
    html = f"<div style=width:18em;line-height:1.9>{escape(heading)}<br>{chips}</div>"
    return Picture(html, f"{heading} {list(cells)}")
