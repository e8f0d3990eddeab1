from mslib.exercises import Spec
from mslib.exercises.deal_inputs import deal_case, deals

spec = Spec(
    title="The whole deal",
    lesson=10,
    order=100,
    task="Write `deal(layout, width, height, row, col, rule, mines, state)` for every rule: 0 "
    "moves a mine from under the click, 1 keeps that cell clear, and 2 keeps its neighbours clear "
    "too. Return 0, or -1 if the mines do not fit. `blank_layout`, `paint`, `place_mines` and "
    "`move_mine` are supplied.",
    entry="deal",
    inputs=deals(0, 1, 2),
    case=deal_case,
    par=(9, 9, 4, 4, 2, 10, 1),
    hints=[
        "Start from your answer to the last exercise. It gains one call before `place_mines`, and "
        "a choice of two after it.",
        "`paint` takes the same first five arguments as `deal`, so three `ldp` nearly set it up. "
        "Its reach is the rule minus 1.",
        "The spaces are `width * height`, less what `paint` returned. The mines may fill every "
        "space, but not every cell.",
        "The second `paint` is the same as the first, with a space in place of the dot.",
    ],
    explanation="`place_mines` knows nothing of first clicks. The dots hide some cells from it, "
    "and it deals fairly among the rest.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "mov w6, #0x2e => mov w6, #*": "Any byte but a space keeps a cell clear.",
    },
)
