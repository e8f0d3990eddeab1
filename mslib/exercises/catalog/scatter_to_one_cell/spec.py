from mslib.exercises import Buffer, Case, Spec, integers


def case(count: int) -> Case:
    row = Buffer(f"*{count}*\n", "row")
    return Case(registers={"x0": row}, expect={"row": f"*{count + 1}*\n"})


spec = Spec(
    title="Add one to a neighbour",
    task="x0 points at a mine, and the cell on its right holds a digit. Raise that digit by one.",
    lesson=1,
    order=40,
    inputs=integers(0, 7),
    case=case,
    hints=[
        "`add` works only on registers. So load the byte, add to it, and store it back.",
        "The digits have consecutive codes, so adding 1 to the code of `'2'` gives that of `'3'`.",
    ],
    explanation="Load, change, store: Arm64 does its ordinary arithmetic only in registers.",
)
