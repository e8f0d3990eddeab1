from mslib.exercises import BoardText, Case, Spec, boards


def case(board: BoardText) -> Case:
    most = max((row.count("*") for row in board.rows), default=0)
    return Case(board.buffer(), expect={"x0": most})


spec = Spec(
    title="The fullest row",
    task="Write `fullest(board)`: return in x0 the largest number of mines that any one row "
    "holds. With no rows, the answer is 0.",
    lesson=3,
    order=110,
    entry="fullest",
    inputs=boards(),
    case=case,
    hints=[
        "You need two counters: the mines in this row, and the best so far. Both start at 0.",
        "Start from `count_mines`, and add a test for a newline. That is where a row ends.",
        "At a newline, compare the two counters and keep the larger. Then set this row's counter "
        "back to 0, whichever was larger.",
    ],
    explanation="This is a loop inside a loop: `again` goes round once a byte, and `new_row` once "
    "a row. Every row ends in a newline, so the last has been compared before the NUL comes.",
    equivalent={
        "b.ls new_row => b.lo new_row": "Copying an equal count changes nothing.",
    },
)
