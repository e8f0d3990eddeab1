from mslib.exercises import BoardText, Case, Spec, boards


def case(board: BoardText) -> Case:
    covered = board.replace(" ", "H").replace("*", "H") + "\0"
    return Case(board.output(), board.buffer(), expect={"out": covered, "x0": board.count(" ")})


spec = Spec(
    title="Cover the board",
    task="A game starts with every cell hidden. Write `cover(out, board)`: copy the board at x1 "
    "to x0, with an `H` in place of every cell, mine or not. Keep the newlines and the NUL. "
    "Return in x0 the number of safe cells, those with no mine. The board may have no rows.",
    lesson=3,
    order=100,
    entry="cover",
    inputs=boards(patterns=False),
    case=case,
    hints=[
        "Start from your `copy`. Between the load and the store, decide what w3 should become.",
        "A NUL ends the loop, and a newline is stored as it is. Anything else becomes `#'H'`.",
        "Count a cell before you overwrite w3. Keep the count in x5, since x0 is busy until the "
        "end, and finish with `mov x0, x5`.",
    ],
    explanation="Each test peels off one kind of byte: the NUL, a newline, a mine. What is left "
    "must be a safe cell. The paths join again, so one `strb` serves them all.",
    equivalent={
        "strb w3, [x0], #1 => strh *": "The extra byte is written again afterwards.",
    },
)
