from mslib.exercises import Case, Spec
from mslib.exercises.cell_sets import CellSet, clues, proved_sets, single_clue


def case(cells: int, need: int) -> Case:
    return Case(CellSet(cells), need, expect=lambda: proved_sets(*single_clue(cells, need)))


spec = Spec(
    title="The single-clue rule",
    lesson=13,
    order=40,
    task="Write `single_clue(cells, need)`. The set in x0 holds exactly x1 mines. Return the set "
    "that this proves safe in x0, and the set that it proves to be mines in x1. "
    "A set in which nothing is proved is 0.",
    entry="single_clue",
    inputs=clues(),
    case=case,
    hints=[
        "There are three cases: `need` is 0, `need` is the size of the set, or neither.",
        "Each result is either `cells` or 0, which is what `csel xd, x0, xzr, eq` chooses between.",
        "Both results depend on x0 and x1, so build one in a spare register and move it last.",
    ],
    explanation="A popcount, two comparisons and two selections decide up to eight cells at once.",
)
