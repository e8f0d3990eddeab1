from mslib.exercises import Case, Spec, integers, together


def case(cell: int, stride: int) -> Case:
    return Case(registers={"x0": cell, "x1": stride}, expect={"x0": cell - stride})


spec = Spec(
    title="The cell above",
    task="x0 points at a cell, and x1 holds the stride. Point x0 at the cell above. This "
    "code sends it 4 billion bytes away. Mend it.",
    lesson=2,
    order=40,
    inputs=together(integers(2**40, 2**48, count=20), integers(1, 2**31 - 1, count=20), count=40),
    case=case,
    hints=[
        "The first line writes w2, and the second reads x2. What is in the upper half?",
        "An address has 64 bits, so a negative number to add to it needs 64 too.",
    ],
    explanation="Writing w2 cleared the upper half of x2, which made a large positive number. "
    "`neg x2, x1` sets all 64 bits. Shorter still is `sub x0, x0, x1`.",
)
