from mslib.exercises import Case, Spec, integers, rules, together


def case(index: int, column: int) -> Case:
    given = {"w0": index, "w1": column}
    return Case(registers=given, expect=lambda: {"w0": index // 16 * 16 + column})


spec = Spec(
    title="Along the row",
    task="w0 is a cell's index, and w1 a column. Leave in w0 the index of the cell in the same row "
    "and in that column. Mend the code, with no multiply and at most 2 instructions.",
    lesson=8,
    order=100,
    inputs=together(integers(0, 255), integers(0, 15), count=30),
    case=case,
    rules=[rules.no_multiply(), rules.max_instructions(2)],
    hints=[
        "`orr` can turn a bit on, but never off. What is in the low nibble before it runs?",
        "Clear the old column first, with the row mask, `0xf0`.",
    ],
    explanation="`orr` does the work of an `add` only where one of the two numbers has zeros. "
    "The mask makes that true of the whole low nibble.",
)
