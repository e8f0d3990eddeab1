from mslib.exercises import Case, Int32, Spec, byte_strings, holding, indexed


def case(board: bytes, cell: int, neighbour: int) -> Case:
    given = holding(board, "board"), Int32(neighbour - cell), cell
    return Case(*given, expect=lambda: {"w0": int(board[neighbour] == ord("*"))})


spec = Spec(
    title="An int can be negative",
    task="`int is_mine_at(const char *cell, int offset)` returns 1 if the byte `offset` away from "
    "`cell` is a mine, and otherwise 0. It works to the right and below, and crashes to the left "
    "and above. Mend it.",
    lesson=15,
    order=10,
    entry="call_from_c",
    case=case,
    inputs=indexed(byte_strings(b" *", min_size=1), count=2),
    hints=[
        "An offset of -1 is `0xffffffff` in w1. What does `uxtw` make of that?",
        "`sxtw` widens a 32-bit number and keeps its sign.",
    ],
    explanation="`uxtw` turns -1 into 4,294,967,295. `sxtw` copies the sign bit into the upper "
    "half, so -1 stays -1. The prototype decides: `sxtw` for an `int`, `uxtw` for an `unsigned`.",
)
