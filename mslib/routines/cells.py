"""The bytes that engine.s and the fills work on, as seen from Python."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from mslib.game import Board, BoardError, Cell
from mslib.game.rules import HIDDEN, OPEN_MINE, PythonEngine, cell_index
from mslib.machine import Buffer, Grid
from mslib.machine.structures import Structure, packed_array

COUNT, MINE, FLAG, OPEN, BORDER = 0x0F, 0x10, 0x20, 0x40, 0x80

GAME = Structure(offsets="8q", safe_left="q", lost="q")
"""engine.s's `Game`: eight offsets, the safe cells left, and whether it is lost."""

GLYPHS = {
    **dict.fromkeys(range(FLAG), HIDDEN),
    **dict.fromkeys(range(FLAG, OPEN), "F"),
    **{OPEN | count: str(count) for count in range(9)},
    OPEN | MINE: OPEN_MINE,
    BORDER: "#",
}
"""What a player sees of each byte."""
_SEEN = bytes(ord(GLYPHS.get(byte, "?")) for byte in range(256))


@dataclass(frozen=True)
class Shape:
    """Where each cell of a board lies among its bytes, which include a border."""

    width: int
    height: int

    @property
    def stride(self) -> int:
        return self.width + 2

    @property
    def size(self) -> int:
        return self.stride * (self.height + 2)

    @property
    def offsets(self) -> tuple[int, ...]:
        """From a cell to its eight neighbours, in reading order."""
        steps = (-1, 0, 1)
        return tuple(r * self.stride + c for r in steps for c in steps if r or c)

    def index(self, row: int, col: int) -> int:
        row, col = divmod(cell_index(self.width, self.height, row, col), self.width)
        return (row + 1) * self.stride + col + 1

    def position(self, index: int) -> Cell:
        row, col = divmod(index, self.stride)
        return row - 1, col - 1

    def view(self, cells: bytes) -> list[str]:
        """What a player sees of these bytes."""
        seen = cells.translate(_SEEN).decode()
        starts = range(self.stride + 1, self.size - self.stride, self.stride)
        return [seen[start : start + self.width] for start in starts]

    def cells_buffer(self, content: bytes | int, *, writable: bool = True) -> Buffer:
        grid = Grid(self.width, self.height, self.stride, self.stride + 1, GLYPHS)
        return Buffer(content, "cells", writable=writable, grid=grid)

    def offsets_buffer(self) -> Buffer:
        return Buffer(packed_array(self.offsets, "q"), "offsets", writable=False)

    def work_buffer(self) -> Buffer:
        return Buffer(4 * self.width * self.height, "work")


class Minefield(Shape):
    """A game in any state, for calling one routine on it: a board, its flags, its open cells."""

    def __init__(
        self, board: Board | str, flags: Collection[Cell] = (), opened: Collection[Cell] = ()
    ) -> None:
        self.board = Board.parse(board)
        self.flags = frozenset(flags)
        self.opened = frozenset(opened)
        super().__init__(self.board.width, self.board.height)
        for cell in self.flags | self.opened:
            self.index(*cell)
        if both := self.flags & self.opened:
            raise BoardError(f"The cell {min(both)} cannot be both flagged and open.")

    @cached_property
    def cells(self) -> bytes:
        cells = bytearray([BORDER]) * self.size
        for row in range(self.height):
            start = self.index(row, 0)
            cells[start : start + self.width] = bytes(self.width)
        mines = [self.index(*mine) for mine in self.board.mines]
        for offset in self.offsets:
            for mine in mines:
                cells[mine + offset] += cells[mine + offset] != BORDER
        for mine in mines:
            cells[mine] = MINE
        for bit, marked in ((FLAG, self.flags), (OPEN, self.opened)):
            for cell in marked:
                cells[self.index(*cell)] |= bit
        return bytes(cells)

    @property
    def game(self) -> bytes:
        """The bytes of its `Game` struct."""
        safe_left = self.width * self.height - len(self.board.mines | self.opened)
        return GAME.pack(*self.offsets, safe_left, bool(self.board.mines & self.opened))

    def fill_arguments(self, row: int, col: int) -> tuple[Buffer, int, Buffer, Buffer]:
        """What `fill(cells, start, offsets, work)` takes."""
        cells = self.cells_buffer(self.cells)
        return cells, self.index(row, col), self.offsets_buffer(), self.work_buffer()

    def move_arguments(self, row: int, col: int) -> tuple[Buffer, int, Buffer, Buffer]:
        """What `reveal` and `chord` take: `(cells, cell, game, work)`."""
        cells = self.cells_buffer(self.cells)
        return cells, self.index(row, col), Buffer(self.game, "game"), self.work_buffer()

    def after(self, move: str, row: int, col: int) -> "Minefield":
        """The state that the Python rules give after a `reveal`, `flag` or `chord`."""
        indices = (
            {r * self.width + c for r, c in cells}
            for cells in (self.board.mines, self.flags, self.opened)
        )
        engine = PythonEngine(self.width, self.height, *indices)
        getattr(engine, move)(row, col)
        seen = dict(zip(self.board.cells(), "".join(engine.view()), strict=True))
        flags = [cell for cell, symbol in seen.items() if symbol == "F"]
        return Minefield(self.board, flags, [cell for cell in seen if seen[cell] not in "HF"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Minefield) and (self.width, self.cells) == (
            other.width,
            other.cells,
        )

    def __hash__(self) -> int:
        return hash(self.cells)

    def __repr__(self) -> str:
        marks = (("flags", self.flags), ("opened", self.opened))
        extra = "".join(f", {name}={sorted(cells)}" for name, cells in marks if cells)
        return f"Minefield({'/'.join(self.board.rows())!r}{extra})"


Field = Minefield
"""Its first name, which notebooks and exercises may still use."""
