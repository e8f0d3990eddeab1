from mslib.exercises import Case, Spec, integers, rules, together


def case(cells: int, opened: int) -> Case:
    return Case(cells, opened, expect={"x0": cells - opened})


spec = Spec(
    title="Three dots on a Mac",
    task="`cells_left(cells, opened)` calls `long sum(long count, ...)` as `sum(2, cells, "
    "-opened)`, the Linux way. The `_sum` supplied is a Mac's. Port the call.",
    lesson=15,
    order=60,
    entry="cells_left",
    case=case,
    inputs=together(*[integers(-(2**62), 2**62 - 1, count=20)] * 2, count=60),
    rules=[rules.must_call("_sum", times=1)],
    hints=[
        "`count` has a name in the prototype, so it stays in x0. The other two go on the stack.",
        "Push both with one `stp` just before the call, and take the 16 bytes back after it.",
    ],
    explanation="On a Mac, whatever `...` stands for goes on the stack, 8 bytes each, from `[sp]` "
    "upwards. `printf` is such a function, so this is the first thing that most ports trip over.",
)
