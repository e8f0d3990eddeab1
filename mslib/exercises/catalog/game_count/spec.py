from mslib.exercises import Spec
from mslib.exercises.session_inputs import boards_only, counts_case

spec = Spec(
    title="Stage 3: count",
    task="Read the board as before. Print `*` for a mine, and for every other cell the number of "
    "mines that touch it, from `0` to `8`.",
    lesson=18,
    order=30,
    entry="main",
    inputs=boards_only(),
    case=counts_case,
    hints=[
        "If your stride is a constant, then so are the eight offsets. They can be a table of "
        "`.quad` in `.rodata`.",
        "To scatter, have `lay_mine` add 1 to the byte at each offset from its cell. With a "
        "border there is nothing to test first.",
        "A count that is wrong only at an edge means that two rows touch in memory, or that the "
        "border is missing on one side.",
        "A mine beside a mine gains a count too. So test the mine's bit with `tst`, and do not "
        "compare the whole byte.",
    ],
    explanation="Each mine is counted as it is laid, so there is no counting pass. The border and "
    "the other mines gain counts too, which nothing reads.",
)
