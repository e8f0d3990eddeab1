from mslib.exercises import BoardText, Case, Spec, boards, cells


def case(board: BoardText, row: int, col: int) -> Case:
    arguments = board.buffer(), board.offset(row, col), board.stride
    return Case(*arguments, expect={"x0": board.mines_around(row, col)})


spec = Spec(
    title="Count round an inner cell",
    task="Write `count_inner(board, index, stride)`: return in x0 the number of mines among the "
    "eight neighbours of that cell. The cell is never on an edge. It may be a mine itself, and "
    "does not count as its own neighbour.",
    lesson=4,
    order=25,
    entry="count_inner",
    inputs=cells(boards(min_width=3, min_height=3), margin=1),
    case=case,
    hints=[
        "Write a macro that looks at one index and counts a mine. Try it on one neighbour first.",
        "The cell above is at index - stride, and the one below at index + stride. Each has a "
        "neighbour of yours at -1 and at +1.",
        "x0 is the board until the last look, so count in another register, and copy it last.",
    ],
    explanation="The macro is written once and pasted eight times, so its label must be a local "
    "one. Between looks, only `spot` changes.",
)
