from mslib.exercises import Buffer, Case, Spec, byte_strings, integers, rules, together


def case(row: bytes, points: int) -> Case:
    buffer = Buffer(row, "row", writable=False)
    return Case(buffer, len(row), points, expect={"x0": points * row.count(b"F")})


spec = Spec(
    title="Spill one by hand",
    task="`score_row(row, length, points)` gives `points` for each flag in a row of at "
    "least one byte. It uses five registers, and you may have four. Spill one value "
    "to the stack, and choose it so that the loop gets no longer.",
    lesson=6,
    order=50,
    entry="score_row",
    case=case,
    inputs=together(byte_strings(b"HF1", min_size=1), integers(0, 2**40, count=20), count=60),
    rules=[
        rules.max_registers(4),
        rules.max_steps(
            lambda row, points: 10 + 5 * len(row), "at most 5 instructions a byte, and 10 more"
        ),
    ],
    hints=[
        "Which value is live all through the loop, yet never used in it?",
        "Push x2 with `str x2, [sp, #-16]!`, and let `flags` have x2. After the loop, x1 "
        "is free to pop into.",
    ],
    explanation="`points` is the cheapest to spill: one store and one load, however long the row."
    " It need not come back to the register that it left.",
)
