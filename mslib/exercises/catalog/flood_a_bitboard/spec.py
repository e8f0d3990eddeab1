from random import Random

from mslib.exercises import (
    Case,
    Spec,
    generated,
)
from mslib.exercises.cell_sets import CellSet
from mslib.game import Board
from mslib.routines.bitboard import to_bits

THE_LONG_WAY = Board(8, 8, frozenset((row, 3) for row in range(6)))


def case(board: Board, click: tuple[int, int]) -> Case:
    zeros = {cell for cell in board.cells() if cell not in board.mines and not board.count(*cell)}
    opened = [click]
    for cell in opened:
        if cell in zeros:
            opened += [near for near in board.neighbours(*cell) if near not in opened]
    given = CellSet(to_bits([click])), CellSet(to_bits(zeros))
    return Case(*given, expect={"x0": CellSet(to_bits(opened))})


def deal(rng: Random) -> tuple[Board, tuple[int, int]]:
    board = Board.random(8, 8, rng.randint(1, 10), rng.getrandbits(32))
    return board, rng.choice([cell for cell in board.cells() if cell not in board.mines])


spec = Spec(
    title="Flood fill with no stack",
    lesson=11,
    order=80,
    task="Write `flood(clicked, zeros)`. Both are bitboards: the one cell that was clicked, and "
    "the safe cells with no mine beside them. Return the bitboard of all the cells that open.",
    entry="flood",
    inputs=generated(
        deal,
        edge=[
            (Board(8, 8, frozenset([(0, 1)])), (0, 0)),
            (Board(8, 8), (0, 0)),
            (THE_LONG_WAY, (0, 0)),
        ],
    ).described("8 by 8, with any mines", "any safe cell"),
    case=case,
    hints=[
        "Keep the open cells in x0. Only those that are zeros spread: `and x2, x0, x1`.",
        "Dilate those, and `orr` the result into x0, so that a clicked number stays open.",
        "Keep a copy of x0 from before the round, and go round again if it has changed.",
    ],
    explanation="The set of open cells only grows, so the loop must end. Nothing needs to remember "
    "which cells are still to visit: visiting them all again costs nothing extra.",
)
