import struct

from mslib.exercises import (
    BoardText,
    Buffer,
    Case,
    Grid,
    Spec,
    boards,
    cells,
    rules,
)

CODES = {" ": 0, "*": 16, "\n": 32}
GLYPHS = {n: str(n) for n in range(9)} | {16 + n: "*" for n in range(9)}


def case(board: BoardText, row: int, col: int) -> Case:
    grid, index, stride = bytes(CODES[char] for char in board), board.offset(row, col), board.stride
    offsets = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1]
    after = bytes(byte + offsets.count(spot - index) for spot, byte in enumerate(grid))
    return Case(
        Buffer(grid, "grid", grid=Grid(board.width, board.height, stride, glyphs=GLYPHS)),
        len(grid),
        index,
        Buffer(struct.pack("<8q", *offsets), "offsets", writable=False),
        expect={"grid": after},
    )


spec = Spec(
    title="Scatter, safely",
    task="Write `scatter(grid, length, index, offsets)`: for each of the eight offsets, add 1 to "
    "the byte at `index` + offset, unless that lies outside the grid. Use at most 12 instructions.",
    lesson=7,
    order=50,
    entry="scatter",
    inputs=cells(boards(1, 1, 100, 100)).where(BoardText.is_mine, "That cell is a mine."),
    case=case,
    rules=[rules.max_instructions(12)],
    hints=[
        "Start from the loop in the lesson. Which indices does it need to skip?",
        "Compare the neighbour's index with the length, and skip on `b.hs`.",
        "Skip only the load, add and store: the loop must still count down.",
    ],
    explanation="An index above the top row is negative, which as an unsigned number is huge. So "
    "one `b.hs` guards the top and the bottom, and the spare byte guards the sides.",
    equivalent={"add x10, x2, x10 => sub x10, x2, x10": "The offsets come in opposite pairs."},
)
