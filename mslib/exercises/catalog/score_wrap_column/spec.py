from mslib.exercises import Case, Spec, integers, together


def case(column: int, width: int) -> Case:
    return Case(column, width, expect=lambda: {"x0": column % width})


spec = Spec(
    title="Round the edge",
    task="A cursor that leaves one side of the board comes back on the other. Write "
    "`wrap(column, width)`: return Python's `column % width`, which is from 0 to "
    "`width` - 1. `column` may be negative, and `width` is at least 1. For example, "
    "`wrap(-7, 5)` is 3.",
    lesson=16,
    order=50,
    case=case,
    entry="wrap",
    inputs=together(integers(-(2**63), 2**63 - 1, count=10), integers(1, 2**40, count=6), count=20),
    hints=[
        "`sdiv` and then `msub` give a remainder with the sign of `column`.",
        "For -7 and 5 that is -2, and you want 3. What must you add, and when?",
    ],
    explanation="A negative remainder is exactly one `width` too low. A remainder of 0 is already "
    "right, so only a result below zero is mended.",
)
