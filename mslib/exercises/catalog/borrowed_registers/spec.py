from mslib.exercises import BoardText, Case, Spec, boards


def case(board: BoardText) -> Case:
    return Case(board.buffer(), expect={"x0": board.count(" ")})


spec = Spec(
    title="The right answer, and still wrong",
    task="`safe_cells(board)` returns the right number in x0, yet it would break the program that "
    "called it. Mend it.",
    lesson=4,
    order=33,
    entry="safe_cells",
    inputs=boards(patterns=False),
    case=case,
    hints=[
        "Which registers may a function change freely?",
        "Only the `.req` lines need to change. x1 to x15 are all free here.",
    ],
    explanation="The caller may be keeping something in x19 to x28. A function that calls no other "
    "has plenty of free registers, so the cheapest way to preserve those is to leave them alone.",
)
