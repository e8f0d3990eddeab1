from mslib.exercises import Buffer, Case, Int32, Spec, integers, one_of, rules, together
from mslib.game import neighbours
from mslib.routines.micro import GRID, MINE

BOARDS = {
    "empty": bytes(256),
    "with counts and mines": bytes(cell * 7 % 10 for cell in range(256)),
    "with dead cells": bytes(31 if cell % 3 else 1 for cell in range(256)),
}


def case(cell: int, board: str) -> Case:
    before = bytearray(BOARDS[board])
    before[cell] = MINE
    after = before.copy()
    for row, col in neighbours(*divmod(cell, 16), 16, 16):
        after[16 * row + col] += after[16 * row + col] < MINE
    return Case(Buffer(before, "board", grid=GRID), Int32(cell), expect={"board": bytes(after)})


spec = Spec(
    title="Count round one mine",
    task="Write `bump_block(board, cell)`. The board is 16 by 16, and the cell "
    "holds a mine. Add 1 to each of its neighbours whose code is below 9.",
    lesson=8,
    order=55,
    entry="bump_block",
    inputs=together(integers(0, 255), one_of(*BOARDS)).also(*((c, "empty") for c in range(256))),
    case=case,
    rules=[rules.byte_accesses_only(), rules.no_multiply(), rules.no_divide()],
    hints=[
        "Put a loop of three rows round the loop of `bump_three`. The middle cell needs no care: "
        "it is a mine, so its code turns it away.",
        "Keep the row as it sits in an index: start at `(cell & 0xf0) - 16`, and add 16 each time.",
        "Above the top row that is -16, and below the bottom row it is 0x100. No index masked with "
        "0xf0 can equal either, so the row mask skips all three cells.",
    ],
    explanation="Two tests keep the count on the board. The row mask guards all four edges, as "
    "long as the row itself is never wrapped to a byte. The code guards mines and the dead area.",
)
