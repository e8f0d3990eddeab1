from mslib.exercises import Buffer, Case, Spec, byte_strings, rules


def case(row: bytes) -> Case:
    return Case(Buffer(row, "row", writable=False), len(row), expect={"x0": row.count(b"*")})


def allowance(row: bytes) -> int:
    vectors, left_over = divmod(len(row), 16)
    return 12 + 12 * vectors + 8 * left_over


spec = Spec(
    title="A tail that cannot overlap",
    lesson=12,
    order=60,
    task="Write `total_mines(row, length)` for every length from 0 up. Take 16 cells at a time "
    "while that many are left, and the rest one by one.",
    entry="total_mines",
    inputs=byte_strings(b" *", max_size=1_100_000).also(b"", b"*" * 300, b"*" * 4096),
    case=case,
    par=b" *  " * 25,
    rules=[rules.max_steps(allowance, "12 instructions a vector, 8 a cell left over, plus 12")],
    hints=[
        "Write two loops, one after the other. The first runs while x1 is 16 or more.",
        "`ldr q0, [x0], #16`, then `uqsub`, `addv` and `umov` count one vector.",
        "Keep the total in an x register. A lane would wrap at 256 mines.",
    ],
    explanation="An overlapping vector would count some mines twice, and a row of 5 has no room "
    "for one at all. The plain loop costs more a cell, but never runs more than 15 times.",
)
