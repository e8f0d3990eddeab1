from mslib.exercises import Buffer, Case, Spec, integers, one_of, together
from mslib.routines.cells import GAME, Shape


def case(safe_left: int, lost: int) -> Case:
    game = Buffer(GAME.pack(*Shape(9, 9).offsets, safe_left, lost), "game", writable=False)
    return Case(game, expect={"x0": 2 if lost else int(safe_left == 0)})


spec = Spec(
    title="Won, lost or playing?",
    lesson=10,
    order=103,
    task="Write `game_status(game)`. Return 2 if `lost` is 1. Otherwise return 1 if `safe_left` "
    "is 0, and 0 if it is not.",
    entry="game_status",
    inputs=together(integers(0, 2**63 - 1), one_of(0, 1)).also(
        (0, 1), *((1 << bit, 0) for bit in (8, 16, 32))
    ),
    case=case,
    hints=[
        "Load both fields before you put a result in x0, which is your only pointer to them.",
        "Test `lost` first. For the rest, `cmp` with 0 and `cset x0, eq` give the 1 or the 0.",
    ],
    explanation="The order matters. One chord can open a mine and the last safe cell together, "
    "and that is a loss.",
)
