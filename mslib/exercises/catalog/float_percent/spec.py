from mslib.exercises import Case, Spec, integers, rules, together


def case(mines: int, hidden: int) -> Case:
    nearest = (200 * mines + hidden) // (2 * hidden)
    honest = nearest if mines in (0, hidden) else min(max(nearest, 1), 99)
    return Case(mines, hidden, expect={"x0": honest})


CELLS = together(integers(0, 100_000, count=10), integers(1, 100_000, count=10), count=20)
POSSIBLE = CELLS.where(lambda mines, hidden: mines <= hidden, "There are no more mines than cells.")


spec = Spec(
    title="An honest percentage",
    task="Write `percent(mines, hidden)`: return 100 × `mines` ÷ `hidden`, rounded to the "
    "nearest whole number, with a tie going up. But a player takes 0 and 100 as "
    "promises. So return 0 only if there are no mines, and 100 only if every cell is "
    "one. Otherwise keep the answer from 1 to 99.",
    lesson=17,
    order=40,
    case=case,
    entry="percent",
    inputs=POSSIBLE.also(
        (1, 2), (2, 3), (1, 8), (29, 200), (1, 480), (479, 480), (1, 100), (99, 100)
    ),
    rules=[rules.require("fdiv")],
    hints=[
        "First get the plain percentage: multiply, convert both numbers, `fdiv`, and `fcvtas`.",
        "If `mines` is 0 or equals `hidden`, that is already right. Test those with whole numbers.",
        "Otherwise, turn 0 into 1 and 100 into 99.",
    ],
    explanation="Whether a cell is certain is an exact question, so it is asked of the whole "
    "numbers. Floating point is used only where a little error does no harm.",
)
