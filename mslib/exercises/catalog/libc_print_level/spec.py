from mslib.exercises import Case, Int32, Spec, integers, rules, together


def case(rows: int, columns: int, mines: int) -> Case:
    line = f"{rows} by {columns}, {mines} mines\n"
    return Case(Int32(rows), Int32(columns), Int32(mines), expect={"stdout": line})


SIDE = integers(1, 1000, count=4)


spec = Spec(
    title="Describe a level",
    task="Write `describe(rows, columns, mines)`, for three 32-bit numbers. With `printf`, "
    "print a line such as `16 by 30, 99 mines`, and its newline.",
    lesson=16,
    order=80,
    case=case,
    entry="describe",
    inputs=together(SIDE, SIDE, integers(0, 1_000_000, count=4), count=6),
    rules=[rules.must_call("printf")],
    hints=[
        "The format goes in x0, so each number must move up by one register.",
        "Move the last one first: w2 to w3, then w1 to w2, then w0 to w1. You make a "
        "call, so you need a frame.",
    ],
    explanation="Moving the last argument first means that none is overwritten before it has been "
    "copied.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
