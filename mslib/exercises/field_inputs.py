"""Inputs and cases for exercises on the engine: a game part of the way through, and a cell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from mslib.analysis.proofs.opaque import Opaque
from mslib.exercises.domains import Domain, Unknown, among
from mslib.exercises.inputs import LARGEST, Inputs
from mslib.exercises.spec import Case, Expectation, holding
from mslib.game import Board, Cell
from mslib.machine import Buffer
from mslib.routines.cells import BORDER, COUNT, FLAG, MINE, OPEN, Field

Move = tuple[Field, int, int]

CORNER_BEHIND_FLAGS = Field(".../.../...", flags=[(0, 1), (1, 0), (1, 1)])
BETWEEN_TWO_ZEROS = Field(".....", opened=[(0, 2)])
ON_THE_BORDER = (Field("."), 0, -1)

_SMALL = (
    *map(Field, (".", "..", "./.", ".*", "...", "..*", "../..", ".../.../...", ".../.../..*")),
    Field(".", flags=[(0, 0)]),
    Field(".*", opened=[(0, 0)]),
    Field("...", flags=[(0, 1)]),
    Field("..*", flags=[(0, 1)]),
    Field("..*", opened=[(0, 1)]),
    Field(".*.", flags=[(0, 1)]),
    Field("..*", flags=[(0, 2)], opened=[(0, 1)]),
    Field("..*", flags=[(0, 0)], opened=[(0, 1)]),
    Field("..*/...", flags=[(0, 0), (0, 2)], opened=[(0, 1)]),
    Field("***/*.*/***"),
    CORNER_BEHIND_FLAGS,
    BETWEEN_TWO_ZEROS,
)
_RING = [cell for cell in Board(3, 3).cells() if cell != (1, 1)]
_TYPICAL = Field("......../......../.....*../......../*......./.......*", flags=[(2, 5)])


def moves(*more: Move) -> Inputs[Move]:
    """`(field, row, col)`, in games that are neither won nor lost."""
    fixed = [(field, *cell) for field in _SMALL for cell in field.board.cells()]
    fixed += [*more, (Field("***/*.*/***", flags=_RING), 1, 1)]
    fixed.append((Field("***./*.*./***.", flags=_RING, opened=[(1, 1)]), 1, 1))
    # Each direction in turn is the only way on, and then the only one with a flag.
    for way in _RING:
        fixed.append((Field(Board(3, 3), flags=set(_RING) - {way}), 1, 1))
        fixed.append((Field(Board(3, 3, frozenset([way])), flags=[way], opened=[(1, 1)]), 1, 1))
    family = Inputs(fixed, (_TYPICAL, 0, 0), _random_moves, _simpler, _large_moves)
    on_border = any((row, col) not in field.board for field, row, col in more)
    return replace(family.where(_is_playing), domain=_Moves(on_border))


def fills() -> Inputs[Move]:
    """The moves whose cell is a hidden zero."""
    return moves().where(
        lambda field, row, col: field.cells[field.index(row, col)] == 0,
        "That cell is a hidden zero.",
    )


def index_of(field: Field, row: int, col: int) -> int:
    """Like `field.index`, but the cell may be part of the border."""
    if isinstance(field, Field):
        return field.index(0, 0) + row * field.stride + col
    return field.index(row, col)


def fill_case(field: Field, row: int, col: int, **more: Expectation) -> Case:
    after = field.after("reveal", row, col)
    expect = {"cells": after.cells, "x0": len(after.opened - field.opened), **more}
    return Case(*field.fill_arguments(row, col), expect=expect)


def move_case(move: str, field: Field, row: int, col: int) -> Case:
    after = field.after(move, row, col)
    expect = {"cells": after.cells, "game": after.game}
    return Case(*field.move_arguments(row, col), expect=expect, note=_state_of(field, row, col))


def _state_of(field: Field, row: int, col: int) -> str:
    """Whether a move may do anything depends on this, which a picture of bytes hardly shows."""
    code = field.cells[field.index(row, col)]
    state = "open" if code & OPEN else "flagged" if code & FLAG else "hidden"
    holds = "a mine" if code & MINE else f"a count of {code & COUNT}"
    return f"Before the call the cell, at row {row}, column {col}, was {state}, with {holds}."


def _is_playing(field: Field, row: int, col: int) -> bool:
    return len(field.opened | field.board.mines) < field.width * field.height


def _random_moves(rng: Random) -> Iterator[Move]:
    sizes = [(rng.randint(1, 9), rng.randint(1, 7)) for _ in range(30)]
    for width, height in [*sizes, (15, 16), (17, 17), (30, 16), (257, 2)]:
        mines = int(width * height * rng.choice([0, 0.05, 0.1, 0.25]))
        board = Board.random(width, height, mines, rng.getrandbits(32))
        cells = list(board.cells())
        flags = {c for c in cells if rng.random() < (0.7 if c in board.mines else 0.06)}
        safe = [cell for cell in cells if cell not in board.mines and cell not in flags]
        field = Field(board, flags, rng.sample(safe, int(len(safe) * rng.choice([0, 0.1, 0.3]))))
        zeros = [cell for cell in cells if field.cells[field.index(*cell)] == 0]
        for pool in (cells, zeros, sorted(field.opened)):
            if pool:
                yield field, *rng.choice(pool)


def _large_moves(rng: Random) -> Iterator[Move]:
    """The last rows lie past a 16-bit index. Flags fence them off, which keeps a fill quick."""
    width, height, fence = 257, 272, 254
    mine, number = (height - 1, rng.randrange(2, 200)), (height - 1, 0)
    board = Board(width, height, frozenset([mine, (height - 1, 1)]))
    flags = [(height - 1, 1), *((fence, col) for col in range(width))]
    field = Field(board, flags, opened=[(height - 2, 0)])
    return ((field, *cell) for cell in [(height - 1, width - 1), (height - 2, 0), number, mine])


def _simpler(move: Move) -> Iterator[Move]:
    field, row, col = move
    width, height = field.width, field.height
    marks = (field.board.mines, field.flags, field.opened)
    for rows, cols in ((height // 2, 0), (0, width // 2), (1, 0), (0, 1)):
        for top, left in ((0, 0), (rows, cols)):
            smaller = Board(width - cols, height - rows)
            if (rows or cols) and (row - top, col - left) in smaller:
                moved = ({(r - top, c - left) for r, c in cells} for cells in marks)
                kept = [frozenset(cell for cell in cells if cell in smaller) for cells in moved]
                yield _field(smaller, *kept), row - top, col - left
    for which, cells in enumerate(marks):
        for cell in sorted(cells)[:20]:
            fewer = [each - {cell} if n == which else each for n, each in enumerate(marks)]
            yield _field(field.board, *fewer), row, col


def _field(
    size: Board, mines: frozenset[Cell], flags: frozenset[Cell], opened: frozenset[Cell]
) -> Field:
    return Field(Board(size.width, size.height, mines), flags, opened)


_CODES = [code | state for code in (*range(9), MINE) for state in (0, FLAG, OPEN)]
_CODES.remove(MINE | OPEN)


class _UnknownField(Opaque):
    """In a proof, every game at once: bytes that are cells or border, and the index of one."""

    def __init__(self, unknowns: Any, on_border: bool) -> None:
        self.at = at = unknowns.number(0, 4 * LARGEST)
        self.place = unknowns.number(-1, LARGEST), unknowns.number(-1, LARGEST)

        def may_hold(offset: Any, byte: Any) -> Any:
            is_border = byte == BORDER
            return among(byte, _CODES) | (is_border if on_border else is_border & (offset != at))

        self.cells = unknowns.content(unknowns.size(9, 4 * LARGEST), may_hold)
        unknowns.require(at < self.cells.size)

    def index(self, row: Any, col: Any) -> Any:
        if row is not self.place[0] or col is not self.place[1]:
            raise TypeError("only the index of the move's own cell is known")
        return self.at

    def cells_buffer(self, content: Any, *, writable: bool = True) -> Buffer:
        return holding(content, "cells", writable=writable)


@dataclass(frozen=True)
class _Moves(Domain):
    on_border: bool

    def phrase(self) -> str:
        cell = "any cell, or part of the border," if self.on_border else "any cell"
        return f"{cell} of a game of at most {LARGEST:,} cells that is neither won nor lost"

    def sentence(self) -> str:
        return f"{self.phrase()}."

    def holds(self, value: Any) -> bool:
        return self.on_border or value[1:] in value[0].board

    def unknown(self, unknowns: Any) -> Unknown:
        field = _UnknownField(unknowns, self.on_border)

        def read(witness: Any) -> Move:
            return _move_on(witness.content(field.cells, 0)[witness.number(field.at)])

        return (field, *field.place), read


def _move_on(code: int) -> Move:
    """A move on a cell that holds this byte."""
    if code == BORDER:
        return ON_THE_BORDER
    centre = [(1, 1)]
    board = Board(4, 3, frozenset(centre if code & MINE else _RING[: code & COUNT]))
    return Field(board, centre * bool(code & FLAG), centre * bool(code & OPEN)), 1, 1
