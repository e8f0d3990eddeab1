from mslib.exercises import BoardText, Case, Spec, boards


def case(board: BoardText) -> Case:
    return Case(board.output(), board.buffer(), expect={"out": board + "\0"})


spec = Spec(
    title="Copy a board",
    task="Write `copy(out, board)`: copy every byte from the address in x1 to the address in x0, "
    "up to and including the NUL.",
    lesson=3,
    order=70,
    entry="copy",
    inputs=boards(patterns=False),
    case=case,
    hints=[
        "A store can be post-indexed too: `strb w3, [x0], #1`.",
        "Store the byte first and test it afterwards, and the NUL is copied with the rest.",
    ],
    explanation="Each pointer moves on as it is used. The test is at the bottom, so the loop needs "
    "one branch, and the NUL is stored before the loop ends.",
)
