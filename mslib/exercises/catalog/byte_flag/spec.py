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

CODES = bytes([*range(30), 31])


def toggled(board: bytes, cell: int) -> bytes:
    code = board[cell]
    after = code + 20 if code < 10 else code - 20 if 20 <= code < 30 else code
    return board[:cell] + bytes([after]) + board[cell + 1 :]


def case(board: bytes, cell: int) -> Case:
    given = holding(board, "board", writable=True), Int32(cell)
    return Case(*given, expect=lambda: {"board": toggled(board, cell)})


def one_cell(code: int, cell: int) -> tuple[bytes, int]:
    return (b"\1" * cell + bytes([code])).ljust(256, b"\1"), cell


spec = Spec(
    title="Toggle a flag",
    task=(
        "Write `flag(board, cell)`. A covered cell (0 to 9) gains 20, a flagged one (20 to 29) "
        "loses 20, and an open cell (10 to 19) or one off the board (31) stays as it is."
    ),
    lesson=8,
    order=40,
    entry="flag",
    inputs=one_of(*(one_cell(code, cell) for cell in (0, 1, 255, 200) for code in CODES)).within(
        together(byte_strings(CODES, 256, 256), integers(0, 255))
    ),
    case=case,
    rules=[rules.byte_accesses_only()],
    hints=[
        "Deal with the covered cell first: one `cmp` with 10 finds it.",
        "Subtract 20. If the cell was flagged, the result is 0 to 9. If it was open, the result is "
        "negative, which an unsigned branch sees as huge.",
    ],
    explanation=(
        "Subtracting the bottom of a range and comparing unsigned with its size tests both ends at "
        "once: open cells wrap round to huge, and 31 becomes 11."
    ),
)
