from mslib.exercises import Case, Inputs, Spec
from mslib.exercises.cell_sets import CellSet, Clue, ClueBuffer, positions, single_clue


def case(clues: list[Clue]) -> Case:
    safe, mined, before = 0, 0, None
    while (safe, mined) != before:
        before = safe, mined
        for cells, number in clues:
            need = number - (cells & mined).bit_count()
            more_safe, more_mined = single_clue(cells & ~safe & ~mined, need)
            safe, mined = safe | more_safe, mined | more_mined
    expect = {"x0": CellSet(safe), "x1": CellSet(mined)}
    return Case(ClueBuffer(clues), len(clues), expect=expect)


def chain(length: int, last: int) -> list[Clue]:
    """Each clue is decided only by the one after it, so each sweep proves one more cell."""
    return [*((3 << cell, 1) for cell in range(length)), (1 << length, last)]


spec = Spec(
    title="Sweep until nothing changes",
    lesson=13,
    order=70,
    task="Write `solve(clues, count)`. Start with two empty sets, and call the supplied "
    "`sweep(safe, mined, clues, count)` until it changes neither. Return the safe cells in x0 and "
    "the mines in x1.",
    entry="solve",
    inputs=Inputs(
        [chain(length, last) for length in (0, 1, 2, 3, 63) for last in (0, 1)],
        chain(5, 1),
        lambda rng: (clues for _, _, clues in positions().random(rng)),
        lambda clues: (clues[:at] + clues[at + 1 :] for at in range(len(clues))),
    )
    .where(len, "There is at least one.")
    .described("a list of up to 64 clues that some layout fits"),
    case=case,
    hints=[
        "Four values must outlast each call: the clues, their count, and both sets as they were "
        "before it. Keep them in the frame, or in x19 to x22.",
        "`sweep` returns the sets in x0 and x1, just where it wants them next time. Only x2 and "
        "x3 need loading again.",
        "Go round again if either set differs from what it was.",
    ],
    explanation="Sets only grow, and there are 64 cells, so the loop must end. It ends with one "
    "sweep that proves nothing, which is how it knows that no more can be proved.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
