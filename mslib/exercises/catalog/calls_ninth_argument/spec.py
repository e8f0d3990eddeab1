from mslib.exercises import Case, Spec, integers, together


def case(*rows: int) -> Case:
    return Case(*rows, expect={"x0": sum(rows)})


spec = Spec(
    title="The ninth argument",
    task="A beginner's board has nine rows. `total_mines` takes nine 64-bit arguments, the"
    " mines in each row, and returns their sum. Eight are added already. Add the "
    "ninth.",
    lesson=5,
    order=80,
    entry="total_mines",
    case=case,
    inputs=together(*[integers(0, 2**60, count=4)] * 9, count=12),
    hints=[
        "The ninth argument is not in x8.",
        "On entry it is at `[sp]`. Load it, and leave sp where it is.",
    ],
    explanation="The caller put the ninth argument at the bottom of its own frame, and the caller"
    " takes it away again. We only read it.",
)
