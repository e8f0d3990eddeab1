"""Small labelled boards for the first lessons, whose cells then hold no drawing code."""

from collections.abc import Iterable, Sequence

from mslib.game import Board
from mslib.views.boards import draw_board
from mslib.views.layout import side_by_side
from mslib.views.picture import Picture

_SIDE = 40
_MINE, _SPARE = 16, 32


def draw_indices(board: Board, caption: str = "Each byte's index", mark: str = "") -> Picture:
    """The board's bytes, newlines included, beside the index of each, with `mark` before it."""
    count = board.height * board.stride
    labels = {divmod(index, board.stride): f"{mark}{index}" for index in range(count)}
    return side_by_side(
        draw_board([f"{row}\n" for row in board.rows()], "The board", size=_SIDE),
        draw_board(["." * board.stride] * board.height, caption, labels=labels, size=_SIDE),
    )


def draw_neighbours(board: Board, row: int, col: int, caption: str = "") -> Picture:
    """One cell ringed, and its neighbours tinted."""
    tints = dict.fromkeys(board.neighbours(row, col), "sky")
    caption = caption or f"({row}, {col}) has {len(tints)}"
    return draw_board(board.rows(), caption, marks={(row, col): "blue"}, tints=tints)


def draw_offsets(board: Board, row: int, col: int) -> Picture:
    """One cell ringed, beside the offset from it to each of its neighbours."""
    ring = {(row, col): "blue"}
    labels = {
        (r, c): f"{(r - row) * board.stride + c - col:+}" for r, c in board.neighbours(row, col)
    }
    blank = ["." * board.width] * board.height
    return side_by_side(
        draw_board(board.rows(), f"Row {row}, column {col}", marks=ring, size=_SIDE),
        draw_board(blank, "The offsets from it", marks=ring, labels=labels, size=_SIDE),
    )


def draw_differences(wanted: Sequence[str], got: Sequence[str]) -> Picture:
    """Python's rows beside a routine's, with a ring on each cell that differs."""
    wrong = {
        (r, c): "red"
        for r, row in enumerate(got)
        for c, cell in enumerate(row)
        if r >= len(wanted) or cell != wanted[r][c : c + 1]
    }
    return side_by_side(
        draw_board(wanted, "Python"), draw_board(got, f"Arm64: {len(wrong)} wrong", marks=wrong)
    )


def draw_grid(grid: Sequence[int], stride: int, caption: str, rings: Iterable[int] = ()) -> Picture:
    """The kata's grid as numbers: mines red, spare bytes grey, and a ring at some indices."""
    rows = [list(grid[start : start + stride]) for start in range(0, len(grid), stride)]
    tints = {
        divmod(index, stride): "red" if byte < _SPARE else "grey"
        for index, byte in enumerate(grid)
        if byte >= _MINE
    }
    marks = {divmod(index, stride): "blue" for index in rings}
    return draw_board(rows, caption, tints=tints, marks=marks)
