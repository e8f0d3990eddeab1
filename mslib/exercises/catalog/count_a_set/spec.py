from mslib.exercises import (
    Case,
    Spec,
    rules,
)
from mslib.exercises.cell_sets import CellSet, sets

spec = Spec(
    title="Count a set, a cell at a time",
    lesson=13,
    order=20,
    task="Finish `count_set(cells)`, which returns the number of 1 bits in x0. Each turn of the "
    "loop must remove the lowest cell of the set. Use no vector registers.",
    entry="count_set",
    inputs=sets(),
    case=lambda cells: Case(CellSet(cells), expect={"x0": cells.bit_count()}),
    rules=[
        rules.no_vectors(),
        rules.max_steps(lambda cells: 20 + 6 * cells.bit_count(), "20 steps, plus 6 a cell"),
    ],
    hints=[
        "Write 0b101000 and 0b101000 - 1 one above the other. Which bits are 1 in both?",
        "It takes a `sub` into a spare register, then an `and`.",
    ],
    explanation="Subtracting 1 clears the lowest 1 and sets the 0s below it, so the `and` removes "
    "exactly that cell. The loop turns once a cell, however far apart the cells are.",
)
