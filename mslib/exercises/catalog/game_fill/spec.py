from mslib.exercises import Spec
from mslib.exercises.session_inputs import play_case, reveals

spec = Spec(
    title="Stage 5: the fill",
    task="A move may now open a zero, which is printed as `0`. A newly opened zero opens all of "
    "its hidden neighbours, and so on from each of those that is a zero. Still no move opens a "
    "mine, or wins.",
    lesson=18,
    order=50,
    entry="main",
    inputs=reveals(),
    case=play_case,
    hints=[
        "Write `open_around`, which calls `open_cell` on each of a cell's eight neighbours. Then "
        "have `open_cell` call `open_around` when it has just opened a zero.",
        "Mark the cell as open before you visit its neighbours. Otherwise two zeros call each "
        "other for ever.",
        "`open_around` needs its cell and its counter after each call, so they belong in saved "
        "registers. And once `open_cell` has a `bl` in it, it needs a frame too.",
        "If the fill runs off the board, look at your border. It must not look hidden, on any of "
        "the four sides, whatever the size of the board.",
    ],
    explanation="Two functions call each other. `open_cell` ends with a branch to `open_around`, "
    "so it needs no frame, and a zero costs 32 bytes of stack. The largest board takes 128 KiB, of "
    "Linux's 8 MiB.",
)
