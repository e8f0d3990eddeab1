"""What a board, or a cell of one, may be: in words, and as unknowns for a proof."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from mslib.analysis.proofs.opaque import Opaque
from mslib.exercises.domains import Domain, Unknown, among
from mslib.exercises.spec import holding
from mslib.machine import Buffer

if TYPE_CHECKING:
    from mslib.analysis.proofs.unknowns import Number, Truth, Unknowns, Witness


@dataclass(frozen=True)
class Boards(Domain):
    widths: range
    heights: range
    max_cells: int
    from_rows: Callable[[Iterable[str]], Any]

    def fits(self, width: int, height: int) -> bool:
        return width in self.widths and height in self.heights and width * height <= self.max_cells

    def phrases(self) -> Sequence[str]:
        sides = ((self.widths, self.heights, "wide"), (self.heights, self.widths, "high"))
        limits = []
        for sizes, others, word in sides:
            if len(sizes) == 1:
                limits.append(f"{sizes[0]:,} {word}")
            elif sizes[-1] < self.max_cells // max(others[0], 1):
                limits.append(f"from {sizes[0]:,} to {sizes[-1]:,} {word}")
            elif sizes[0] > 1 or (sizes[0] and not others[0]):
                limits.append(f"at least {sizes[0]:,} {word}")
        phrase = "any board"
        if self.widths[-1] * self.heights[-1] > self.max_cells:
            phrase += f" of {self.widths[0] * self.heights[0]:,} to {self.max_cells:,} cells"
        return [f"{phrase} that is {' and '.join(limits)}" if limits else phrase]

    def holds(self, value: Any) -> bool:
        return hasattr(value, "width") and self.fits(value.width, value.height)

    def unknown(self, unknowns: "Unknowns") -> Unknown:
        board = UnknownBoard(self, unknowns)
        return board, lambda witness: self.from_rows(board.rows_in(witness))


class UnknownBoard(Opaque):
    """Stands for every board of a domain, and offers what a case needs to hand one over.

    A solver is slow at multiplying and dividing. So a proof is told only where the rows round one
    cell lie, and the whole truth is kept for when a counterexample is wanted.
    """

    grid = None

    def __init__(self, boards: Boards, unknowns: "Unknowns") -> None:
        self._unknowns = unknowns
        self.width = unknowns.size(boards.widths[0], boards.widths[-1])
        self.height = unknowns.size(boards.heights[0], boards.heights[-1])
        self.stride = self.width + 1
        self.length = unknowns.number(0, boards.max_cells + boards.heights[-1])
        self._row_starts: list[Number] = []
        self._row: Number | None = None
        self._text = unknowns.content(self.length + 1, self._may_hold)
        unknowns.refine(self.length == self.height * self.stride)
        unknowns.refine(self.length - self.height <= boards.max_cells)

    def offset(self, row: "Number", col: "Number") -> "Number":
        known = row is self._row and self._row_starts
        return (self._row_starts[len(self._row_starts) // 2] if known else row * self.stride) + col

    def buffer(self, name: str = "board", *, writable: bool = False) -> Buffer:
        return holding(self._text, name, writable=writable)

    def cell(self, margin: int) -> tuple["Number", "Number"]:
        """Any row and column that are at least `margin` from the edge."""
        require = self._unknowns.require
        row, col = (self._unknowns.number(margin, side.high) for side in (self.height, self.width))
        require((row + margin < self.height) & (col + margin < self.width))
        if margin >= 0:
            self._row, start = row, self._unknowns.product(row, self.stride)
            self._row_starts = [start + self.stride * down for down in range(-margin, margin + 1)]
            require((self._row_starts[0] >= 0) & (self._row_starts[-1] + self.width < self.length))
            # These follow, and spare the solver from working them out.
            for first, across in product(self._row_starts, range(-margin, margin + 1)):
                require((first + col + across).unsigned < self.length)
        return row, col

    def _may_hold(self, offset: "Number", byte: "Number") -> "Truth":
        is_cell, is_newline = among(byte, b" *"), byte == ord("\n")
        allowed = (offset == self.length).choose(byte == 0, is_cell | is_newline)
        for start in self._row_starts:
            end = start + self.width
            allowed &= ((offset < start) | (offset > end)) | (offset == end).choose(
                is_newline, is_cell
            )
        return allowed

    def rows_in(self, witness: "Witness") -> list[str]:
        text = witness.content(self._text, ord(" ")).decode().replace("\n", " ")
        width, height = witness.number(self.width), witness.number(self.height)
        return [text[row * (width + 1) :][:width] for row in range(height)]


@dataclass(frozen=True)
class Cells(Domain):
    boards: Domain
    margin: int

    def phrases(self) -> Sequence[str]:
        where = {0: "", 1: " but the first and the last", -1: ", or one just off it"}
        limit = where.get(self.margin, f" at least {self.margin} from the edge")
        boards = self.boards.phrases()
        return boards and [*boards, f"any of its rows{limit}", f"any of its columns{limit}"]

    def phrase(self) -> str:
        which = (
            "any inner cell"
            if self.margin > 0
            else "on or near any cell"
            if self.margin
            else "any cell"
        )
        return "".join(f"{which} of {each}" for each in self.boards.phrases())

    def sentence(self) -> str:
        return self.phrase() and f"{self.phrase()}."

    def conditions(self) -> Sequence[str]:
        return self.boards.conditions()

    def holds(self, value: Any) -> bool:
        text, row, col = value
        places = ((row, text.height), (col, text.width))
        inside = all(self.margin <= at < size - self.margin for at, size in places)
        return inside and self.boards.holds(text)

    def unknown(self, unknowns: "Unknowns") -> Unknown:
        board, read = self.boards.unknown(unknowns)
        place = board.cell(self.margin)
        return (board, *place), lambda witness: (read(witness), *map(witness.number, place))
