from mslib.exercises import BoardText, Case, Spec, boards, cells


def case(board: BoardText, row: int, col: int) -> Case:
    given = {"x1": board.buffer(), "x2": board.offset(row, col), "x6": board.stride}
    return Case(
        registers=given, expect=lambda: {"w5": board.rows[row + 1][col - 1 : col + 2].count("*")}
    )


spec = Spec(
    title="Off by one",
    task="x1 is the board, x2 the index of a cell away from the edges, and x6 the stride. The code "
    "should leave in w5 the number of mines among the three cells below it. It has two mistakes.",
    lesson=4,
    order=20,
    inputs=cells(boards(min_width=3, min_height=3), margin=1),
    case=case,
    hints=[
        "Watch the cells light up in the stepper. Where is the first read? How many are there?",
        "The first neighbour is at index + stride - 1, and the loop must run three times.",
    ],
    explanation="One mistake started a cell too far to the right, and the other went round once "
    "too often: counting 3, 2, 1, 0 is four turns. Check the first and the last turn of any loop.",
)
