from mslib.exercises import Spec
from mslib.exercises.deal_inputs import deal_case, deals

spec = Spec(
    title="Deal, and move the mine",
    lesson=10,
    order=95,
    task="Write `deal(layout, width, height, row, col, rule, mines, state)` for rule 0 alone. Lay "
    "out a blank board, place the mines, move any that lies under the click, and return 0. If the "
    "mines would leave no safe cell, return -1 instead. `blank_layout`, `place_mines` and "
    "`move_mine` are supplied.",
    entry="deal",
    inputs=deals(0),
    case=deal_case,
    par=(9, 9, 4, 4, 0, 10, 1),
    hints=[
        "Begin with a frame of 80 bytes, and store x0 to x7 in it with four `stp`. Write down "
        "where each one went.",
        "The first three arguments are already right for `blank_layout`. Before each later call, "
        "load what it needs from the frame.",
        "`move_mine` wants an index: `row * (width + 1) + col`. `madd` does most of that.",
        "Both results leave through the same epilogue.",
    ],
    explanation="With eight values to keep, the frame is simpler than eight saved registers: "
    "nothing has to be put back, and each call loads just what it needs.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "stp x4, x5, * => stp x4, x6, *": "The rule is always 0, and is never loaded.",
    },
)
