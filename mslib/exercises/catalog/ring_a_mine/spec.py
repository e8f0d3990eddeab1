from mslib.exercises import Case, Spec, board, integers, together
from mslib.game import annotate


def case(row: int, column: int) -> Case:
    rows = ["".join(".*"[(r, c) == (row, column)] for c in range(5)) for r in range(4)]
    field = board("/".join(rows))
    return Case(
        registers={"x1": field.buffer(writable=True), "x2": field.offset(row, column)},
        expect={"board": "".join(line + "\n" for line in annotate("/".join(rows))) + "\0"},
    )


spec = Spec(
    title="Ring a mine",
    task="The board is 5 wide, with one mine, away from the edge. Write 1 in all 8 cells round it.",
    lesson=1,
    order=30,
    inputs=together(integers(1, 2), integers(1, 3)),
    case=case,
    hints=[
        "The stride is 6. Three cells are done; the other five are beside and below the mine.",
        "Left and right are -1 and 1. The row below is the row above with the signs changed.",
    ],
    explanation="The same eight offsets work wherever the mine is, so long as it is off the edge.",
)
