from mslib.exercises import BoardText, Case, Spec, boards, cells


def case(board: BoardText, row: int, col: int) -> Case:
    given = {"x0": board.buffer(), "x1": board.stride, "x2": row, "x3": col}
    return Case(registers=given, expect=lambda: {"w4": ord(board.rows[row][col])})


spec = Spec(
    title="Fetch any cell",
    task="x0 is the board's address, x1 its stride, x2 a row and x3 a column. "
    "Load that cell's byte into w4.",
    lesson=3,
    order=10,
    inputs=cells(boards(min_width=1, min_height=1)),
    case=case,
    hints=[
        "The cell's index is row * stride + column. Work it out in a spare register, such as x5.",
        "`mul x5, x2, x1` gives the index of the row's first cell.",
    ],
    explanation="`madd` multiplies and adds in one instruction, and `ldrb` adds the index to the "
    "board's address by itself. A `mul` and then an `add` is just as right.",
)
