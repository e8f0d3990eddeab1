"""A board: its size and where its mines are. Rows and columns count from 0, row first."""

import random
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mslib.base import MslibError

Cell = tuple[int, int]

MINE = "*"
_STRAY = re.compile(r"[^*. ]")


class BoardError(MslibError, ValueError):
    """A board that cannot be, or text that is no board. The message is for the learner."""


def neighbours(row: int, col: int, width: int, height: int) -> list[Cell]:
    """The cells that touch this one and lie on the board, in reading order."""
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, height))
        for c in range(max(col - 1, 0), min(col + 2, width))
        if (r, c) != (row, col)
    ]


@dataclass(frozen=True, repr=False)
class Board:
    """Where the mines are. It knows nothing of what a player has opened."""

    width: int
    height: int
    mines: frozenset[Cell] = frozenset()

    def __post_init__(self) -> None:
        _check_size(self.width, self.height)
        object.__setattr__(self, "mines", frozenset(self.mines))
        for cell in self.mines:
            if cell not in self:
                raise BoardError(
                    f"The mine at {cell} is off a board of {self.height} rows and "
                    f"{self.width} columns. Rows and columns count from 0, row first."
                )

    @classmethod
    def parse(cls, text: "str | bytes | Board") -> "Board":
        """Read rows of `*` (a mine) and `.` or space (empty), each ended by a newline or `/`.

        The last row needs no ending. A Board, or the bytes of `to_bytes`, is taken too.
        """
        if isinstance(text, Board):
            return text
        if isinstance(text, bytes):
            text = text.removesuffix(b"\0").decode("latin-1")
        if not isinstance(text, str):
            raise BoardError(f"A board is text such as '.*./...', not {type(text).__name__}.")
        if text.startswith("\n") and text.strip("\n"):
            # A triple-quoted string. Its indent can be told from cells only if those are dots.
            text = textwrap.dedent(text[1:]) if "." in text else text[1:]
        rows = re.split(r"\r?\n|/", text)
        return cls.from_rows(rows if rows[-1] else rows[:-1])

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Board":
        width = len(rows[0]) if rows else 0
        for r, row in enumerate(rows):
            if stray := _STRAY.search(row):
                raise BoardError(
                    f"Row {r}, column {stray.start()} holds {stray[0]!r}. "
                    "Write * for a mine, and . or a space for an empty cell."
                )
            if len(row) != width:
                raise BoardError(
                    f"Row {r} is {len(row)} wide, but row 0 is {width} wide. "
                    "Every row needs the same number of cells."
                )
        mines = ((r, c) for r, row in enumerate(rows) for c, ch in enumerate(row) if ch == MINE)
        return cls(width, len(rows), frozenset(mines))

    @classmethod
    def random(cls, width: int, height: int, mines: int, seed: int = 0) -> "Board":
        """Every layout is equally likely, and one seed always gives the same one."""
        _check_size(width, height)
        if not 0 <= mines <= width * height:
            raise BoardError(
                f"A {width}x{height} board holds 0 to {width * height} mines, not {mines}."
            )
        chosen = random.Random(seed).sample(range(width * height), mines)
        return cls(width, height, frozenset(divmod(index, width) for index in chosen))

    @property
    def stride(self) -> int:
        """The bytes from a cell to the one below it in `to_bytes`: a row and its newline."""
        return self.width + 1

    def __contains__(self, cell: Cell) -> bool:
        row, col = cell
        return 0 <= row < self.height and 0 <= col < self.width

    def cells(self) -> Iterator[Cell]:
        """Every cell, in reading order."""
        return ((r, c) for r in range(self.height) for c in range(self.width))

    def neighbours(self, row: int, col: int) -> list[Cell]:
        return neighbours(row, col, self.width, self.height)

    def count(self, row: int, col: int) -> int:
        """How many mines touch this cell."""
        return sum(cell in self.mines for cell in self.neighbours(row, col))

    def rows(self, empty: str = ".") -> list[str]:
        return [
            "".join(MINE if (r, c) in self.mines else empty for c in range(self.width))
            for r in range(self.height)
        ]

    def to_bytes(self) -> bytes:
        """What `annotate(out, in)` takes: rows of `*` and space, each with a newline, then NUL."""
        return rows_to_bytes(self.rows(" "))

    def __str__(self) -> str:
        return "\n".join(self.rows())

    def __repr__(self) -> str:
        if not self.width:
            return f"Board(0, {self.height})"
        return f"Board.parse({'/'.join(self.rows())!r})"


def annotate(board: Board | str | bytes, zero: str = " ") -> list[str]:
    """The rows with each empty cell replaced by its count: the reference for the Arm64 versions."""
    board = Board.parse(board)

    def symbol(row: int, col: int) -> str:
        if (row, col) in board.mines:
            return MINE
        count = board.count(row, col)
        return str(count) if count else zero

    return ["".join(symbol(r, c) for c in range(board.width)) for r in range(board.height)]


def annotated_bytes(board: Board | str | bytes) -> bytes:
    """What `annotate(out, in)` must leave in `out`."""
    return rows_to_bytes(annotate(board))


def rows_to_bytes(rows: Sequence[str]) -> bytes:
    """Each row with a newline after it, and a NUL after them all."""
    return "".join(f"{row}\n" for row in rows).encode("ascii") + b"\0"


def _check_size(width: int, height: int) -> None:
    if width < 0 or height < 0:
        raise BoardError(f"A board cannot be {width} wide and {height} high.")
