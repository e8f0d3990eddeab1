from mslib.exercises import BoardText, Case, Spec, boards


def case(board: BoardText) -> Case:
    return Case(board.buffer(), expect={"x0": board.find("\n") + 1})


spec = Spec(
    title="Find the stride, safely",
    task="Mend `stride(board)`. It returns the width plus one in x0, but a board with no rows is "
    "a lone NUL, and for that it must return 0 and read nothing further.",
    lesson=3,
    order=90,
    entry="stride",
    inputs=boards(patterns=False),
    case=case,
    hints=[
        "Every row ends in a newline, so the search can fail only if the first byte is the NUL.",
        "Load the first byte without moving the pointer. If it is 0, skip the loop.",
    ],
    explanation="If the loop is skipped, x2 still equals x0, so the subtraction gives 0 with no "
    "more code. Testing for the NUL inside the loop is right too, and also survives text that "
    "breaks the rules.",
    equivalent={"ldrb w3, [x0] => ldrb w3, [x2]": "x2 has just been set to x0."},
)
