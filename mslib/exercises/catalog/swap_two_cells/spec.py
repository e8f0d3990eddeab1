from mslib.exercises import BoardText, Case, Spec, boards, cells


def swapped(board: BoardText, at: int) -> str:
    return board[:at] + board[at + 1] + board[at] + board[at + 2 :] + "\0"


def case(board: BoardText, row: int, col: int) -> Case:
    at = board.offset(row, col)
    given = {"x0": board.buffer(writable=True), "x1": at}
    return Case(registers=given, expect=lambda: {"board": swapped(board, at)})


spec = Spec(
    title="Swap two cells, and no more",
    task="x0 is the board's address and x1 a cell's index. The code should swap that cell with "
    "the one on its right, and leave every other byte alone. Mend it.",
    lesson=3,
    order=30,
    inputs=cells(boards(min_width=2, min_height=1)).where(
        lambda board, row, col: col + 1 < board.width, "There is a cell on its right."
    ),
    case=case,
    hints=[
        "How many bytes does each load and store move? A cell is one.",
        "Two instructions are too wide: one load and one store.",
    ],
    explanation="The mnemonic sets the width. `ldr w` and `str w` move four bytes, so they reach "
    "into the next cells, and near the end of the board they reach past it.",
)
