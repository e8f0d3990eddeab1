from mslib.exercises import Spec
from mslib.exercises.session_inputs import boards_only, hidden_case

spec = Spec(
    title="Stage 1: print a board",
    task="Write a whole program. Its input starts with a line `ROWS COLUMNS`, each from 1 to 64. "
    "Print that many rows of that many `H`, each with a newline. Leave the rest of the input "
    "unread. Start at `main` or at `_start`, and exit with status 0.",
    lesson=18,
    order=10,
    entry="main",
    inputs=boards_only(),
    case=hidden_case,
    hints=[
        "Start with a `main` that only returns 0. Then print one `H`, then one row, and only then "
        "all the rows. Run the box after each.",
        "`scanf` with the format `%ld %ld` reads both numbers. It needs two addresses, of 8 bytes "
        "each, and `.bss` is a good place for those.",
        "`putchar` and `puts` are calls, so they may clobber x0 to x18. Keep the row and the "
        "column in x19 and x20, and save those in your prologue.",
        "Write the loops in a function, `print_board`, that asks a second one, `symbol`, for each "
        "character. For now `symbol` always answers `H`.",
    ],
    explanation="This is more than the stage needs. The grid, `cell_at` and `symbol` are there "
    "for the later stages, which then never have to change `print_board`.",
)
