from mslib.exercises import Spec
from mslib.exercises.session_inputs import numbers_only, play_case

spec = Spec(
    title="Stage 4: reveal a cell",
    task="After the board come the moves, one a line: `r ROW COL`, counted from 0. Print nothing "
    "until the first. After each, print the board as the player sees it, with `H` for a hidden "
    "cell and the count for an open one, and then the line `playing`. For a move off the board, "
    "print only the line `off the board`. Exit with status 0 when the input ends. In this stage no "
    "move opens a zero or a mine, or wins.",
    lesson=18,
    order=40,
    entry="main",
    inputs=numbers_only(),
    case=play_case,
    hints=[
        "First get the loop right. Read a move, print the board all hidden, print `playing`, and "
        "go round. The game with no moves must print nothing.",
        "`scanf` with the format ` %c %ld %ld` reads a whole move, and returns 3 in w0 if it did. "
        "Anything else means that the input has ended. `%c` stores one byte, so load it with "
        "`ldrb`.",
        "Compare the row with ROWS and the column with COLUMNS before you work out an address. A "
        "row that is equal to ROWS is off the board.",
        "`open_cell` sets the open bit of a hidden cell. `symbol` gives `H` unless that bit is "
        "set.",
    ],
    explanation="`play` is the only function that knows what a move looks like. It checks the row "
    "and column once, so every function below it can trust the cell that it is given.",
)
