from mslib.exercises import Case, Spec, integers, rules, together


def case(row: int, column: int) -> Case:
    return Case(registers={"x1": row, "x2": column}, expect={"x3": row * 17 + column})


spec = Spec(
    title="An index in two instructions",
    task="The intermediate board is 16 wide, so its stride is 17. x1 is a row and x2 a "
    "column. This code leaves the cell's index in x3. Do it in two instructions, "
    "with no multiply.",
    lesson=2,
    order=60,
    inputs=together(integers(0, 15), integers(0, 15)),
    rules=[rules.no_multiply(), rules.max_instructions(2)],
    case=case,
    hints=[
        "The first two lines work out row × 16 + row.",
        "`add` can shift its last operand: `add x3, x1, x1, lsl #3` gives 9 × x1.",
    ],
    explanation="17 is 1 + 16, and the shift by 4 rides along inside the first `add`.",
)
