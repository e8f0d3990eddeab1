from mslib.exercises import Case, Near, Spec, integers, rules, together


def case(mines: int, hidden: int) -> Case:
    return Case(mines, hidden, expect={"d0": Near((hidden - mines) / hidden)})


CELLS = together(integers(0, 100_000, count=10), integers(1, 100_000, count=10), count=20)


spec = Spec(
    title="A blind guess",
    task="Write `safe_chance(mines, hidden)`. With `mines` mines among `hidden` cells, "
    "return the chance that one of those cells is safe, as a double. `hidden` is at "
    "least 1.",
    lesson=17,
    order=10,
    case=case,
    entry="safe_chance",
    rules=[rules.require("scvtf", "ucvtf")],
    inputs=CELLS.where(
        lambda mines, hidden: mines <= hidden, "There are no more mines than cells."
    ),
    hints=[
        "The chance is the number of safe cells, divided by the number of hidden ones.",
        "Convert both with `scvtf`, and then use `fdiv`.",
    ],
    explanation="The subtraction is exact in whole numbers, so it can come first. Only the "
    "division needs floating point.",
)
