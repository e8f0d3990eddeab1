from mslib.exercises import Case, Spec, integers, rules, together


def case(index: int, length: int) -> Case:
    return Case(
        registers={"x1": index, "x2": length}, expect=lambda: {"x0": int(0 <= index < length)}
    )


spec = Spec(
    title="One compare for both ends",
    task="x1 is an index, which may be negative, and x2 the board's length. Leave 1 in x0 if the "
    "index is on the board, and 0 if not. The code is right. Make it 4 instructions or fewer.",
    lesson=3,
    order=60,
    inputs=together(integers(-(2**63), 2**63 - 1), integers(0, 2**63 - 1), count=60).also(
        *(
            (index, length)
            for length in (0, 1, 6, 256, 2**32)
            for index in (-1, 0, length - 1, length)
        )
    ),
    case=case,
    rules=[rules.max_instructions(4)],
    hints=[
        "Read as unsigned, how large is -1?",
        "Drop the test against 0, and make the other branch an unsigned one.",
    ],
    explanation="Read as unsigned, every negative number is larger than any length, so `b.hs` "
    "rejects both ends at once.",
)
