"""A window sliding along a row of the board, or down a strip of it."""

from mslib.game import Board, Cell
from mslib.views.boards import draw_board
from mslib.views.palette import Tint
from mslib.views.picture import Picture


def draw_window(board: Board, row: int, col: int) -> Picture:
    """The block round a cell. Its right-hand column, which is new, is orange."""
    tints: dict[Cell, Tint] = {
        (r, c): "orange" if c > col else "blue"
        for r, c in [(row, col), *board.neighbours(row, col)]
    }
    return draw_board(board.rows(), f"round column {col}", tints=tints, marks={(row, col): "red"})


def draw_strip(board: Board, columns: range, row: int) -> Picture:
    """A walk down these columns, just after it has read this row."""
    tints: dict[Cell, Tint] = {}
    for col in columns:
        tints |= {(above, col): "green" for above in range(row)}
        tints[row, col] = "orange"
    finished = f"row {row - 1} is finished" if row else "nothing is finished"
    caption = f"Read row {row}: it waits, and {finished}"
    return draw_board(board.rows(), caption, tints=tints, size=20)
