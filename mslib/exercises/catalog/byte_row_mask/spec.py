from mslib.exercises import (
    Case,
    Int32,
    Spec,
    byte_strings,
    holding,
    integers,
    one_of,
    rules,
    together,
)
from mslib.routines.micro import GRID, MINE

CODES = bytes([*range(30), 31])


def case(board: bytes, cell: int) -> Case:
    given = holding(board, "board", grid=GRID), Int32(cell)
    return Case(*given, expect=lambda: {"w0": cell % 16 != 15 and board[cell + 1] == MINE})


def one_code(code: int, at: int) -> bytes:
    return (bytes(at % 256) + bytes([code])).ljust(256, b"\0")


LOOKS = [
    *((one_code(MINE, cell + 1), cell) for cell in range(256)),
    *((one_code(MINE, cell + step), cell) for cell in range(0, 256, 5) for step in (0, 2)),
    *((one_code(code, 1), 0) for code in CODES),
    (one_code(MINE, 0x2C), 0x2B),
]

spec = Spec(
    title="Mend the wrapping row",
    task=(
        "`mine_on_right(board, cell)` should return 1 if the cell on its right is 9, and 0 if it "
        "does not, or if there is no such cell. The board is 16 wide. Add the row mask."
    ),
    lesson=8,
    order=50,
    entry="mine_on_right",
    inputs=one_of(*LOOKS).within(together(byte_strings(CODES, 256, 256), integers(0, 255))),
    case=case,
    rules=[rules.byte_accesses_only(), rules.no_divide()],
    hints=[
        "From 0x0f, adding 1 gives 0x10: the far side of the next row.",
        "`and` both indices with 0xf0 and compare them. If they differ, return 0 without loading.",
    ],
    explanation=(
        "The high nibble is the row, so a step that changes it has left the row. That catches 0xff "
        "too, whose step to 0x100 would read past the board."
    ),
)
