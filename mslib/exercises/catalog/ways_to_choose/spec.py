from math import comb

from mslib.exercises import (
    Case,
    Spec,
    integers,
    together,
)

spec = Spec(
    title="Mend the count of ways",
    lesson=14,
    order=20,
    task="`choose(cells, mines)` should return the number of ways to put x1 mines on x0 cells, "
    "for up to 60 cells and no more mines than cells. It has two bugs: one shows on tiny numbers, "
    "and the other only on large ones.",
    entry="choose",
    inputs=together(integers(0, 60), integers(0, 60))
    .where(lambda cells, mines: mines <= cells, "There are no more mines than cells.")
    .also((60, 30), (60, 60)),
    case=lambda cells, mines: Case(cells, mines, expect={"x0": comb(cells, mines)}),
    hints=[
        "`udiv` throws the remainder away. What is 3 / 2 * 2, and what is 3 * 2 / 2?",
        "There are over 100,000,000,000,000,000 ways to put 30 mines on 60 cells. "
        "How much does a `w` register hold?",
    ],
    explanation="Multiplying first makes every division exact, because each result is itself a "
    "count of ways. The product needs `x` registers, and even those overflow past 62 cells.",
)
