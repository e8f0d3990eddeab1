from mslib.exercises import Case, Spec, byte_strings, holding, rules


def case(row: bytes) -> Case:
    return Case(holding(row, "row"), expect={"w0": sum(digit - ord("0") for digit in row)})


spec = Spec(
    title="Five names, three registers",
    task="`three_digits(row)` adds up the three digits at x0. It uses six registers. "
    "Change only the `.req` lines, so that it uses three, x0 included.",
    lesson=6,
    order=10,
    entry="three_digits",
    case=case,
    inputs=byte_strings(b"012345678", min_size=3, max_size=3),
    rules=[rules.max_registers(3)],
    hints=[
        "`left` and `middle` are read for the last time by the line that writes `pair`.",
        "x0 is needed until the last load, so share w1 and w2 among the five names.",
    ],
    explanation="No more than two of the five are ever live together. An instruction reads before"
    " it writes, so `pair` can take over from `left` in the very line that ends it.",
)
