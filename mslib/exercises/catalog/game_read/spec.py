from mslib.exercises import Spec
from mslib.exercises.session_inputs import boards_only, mines_case

spec = Spec(
    title="Stage 2: read a board",
    task="After `ROWS COLUMNS` come that many rows of `*` (a mine) and `.` (a safe cell). Read "
    "them into your grid, and then print the board from the grid, again as `*` and `.`.",
    lesson=18,
    order=20,
    entry="main",
    inputs=boards_only(),
    case=mines_case,
    hints=[
        "`read_board` has the same two loops as `print_board`. Copy them, and give the copy's "
        "labels new names.",
        "After `scanf` has read the two numbers, the newline behind them is still waiting. The "
        "formats `%64s` and ` %c`, with its space, both skip it. `getchar` and `fgets` do not.",
        "A row of 64 cells read with `%64s` takes 65 bytes, as a NUL follows it. With `fgets` it "
        "takes 66, as the newline comes too.",
        "For each `*`, call `lay_mine` on that cell. Then have `symbol` load the cell's byte, and "
        "test the bit that `lay_mine` sets.",
    ],
    explanation="Laying a mine is a function of its own, small as it is. Counting and dealing "
    "will both need just that place.",
)
