from mslib.exercises import Case, Spec, byte_strings, holding, rules


def case(counts: bytes) -> Case:
    return Case(holding(counts, "counts"), expect={"w0": sum(counts)})


spec = Spec(
    title="Lower the pressure",
    task="`row_total(counts)` adds up five bytes. It loads them all before it adds any, so"
    " no choice of registers can get it below five. Reorder it to use three, x0 "
    "included.",
    lesson=6,
    order=30,
    entry="row_total",
    case=case,
    inputs=byte_strings(min_size=5, max_size=5),
    rules=[rules.max_registers(3)],
    hints=[
        "A value is live from its load to its `add`. Bring the two together.",
        "Keep a running total in w1, and load each of the other bytes into w2.",
    ],
    explanation="The same number of instructions, in a different order. Using each value as soon "
    "as it exists keeps its live range one line long.",
)
