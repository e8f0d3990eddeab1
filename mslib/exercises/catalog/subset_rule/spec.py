from mslib.exercises import Case, Spec
from mslib.exercises.cell_sets import CellSet, clue_pairs, proved_sets, single_clue


def subset(small: int, small_need: int, large: int, large_need: int) -> tuple[int, int]:
    inside = not small & ~large
    return single_clue(large & ~small, large_need - small_need) if inside else (0, 0)


def case(small: int, small_need: int, large: int, large_need: int) -> Case:
    given = CellSet(small), small_need, CellSet(large), large_need
    return Case(*given, expect=lambda: proved_sets(*subset(*given)))


spec = Spec(
    title="Mend the subset rule",
    lesson=13,
    order=50,
    task="`subset` has two bugs. If every cell of `small` is in `large`, it should return what the "
    "single-clue rule proves about the rest of `large`: safe cells in x0, mines in x1. Otherwise "
    "it should return 0 in both. `single_clue` is supplied.",
    entry="subset",
    inputs=clue_pairs(),
    case=case,
    hints=[
        "`tst` asks whether the sets share a cell. Is that the same as one lying inside the other?",
        "`small` is inside `large` when `bics xzr, small, large` leaves nothing.",
        "The rest of `large` holds the large clue's mines less the small clue's.",
    ],
    explanation="Clues that merely overlap do not say how many mines lie in the shared cells, so "
    "the subtraction would prove things that are false. It is sound only for a subset.",
)
