from itertools import product

from mslib.exercises import (
    Case,
    Spec,
    generated,
    rules,
    together,
)
from mslib.exercises.cell_sets import CellSet, sets


def planes(*three: int) -> dict[str, CellSet]:
    sums = [sum(plane >> bit & 1 for plane in three) for bit in range(64)]
    ones = sum(total % 2 << bit for bit, total in enumerate(sums))
    twos = sum(total // 2 << bit for bit, total in enumerate(sums))
    return {"x3": CellSet(ones), "x4": CellSet(twos)}


def case(first: int, second: int, third: int) -> Case:
    given = {"x0": CellSet(first), "x1": CellSet(second), "x2": CellSet(third)}
    return Case(registers=given, expect=lambda: planes(first, second, third))


spec = Spec(
    title="Sixty-four sums of three",
    lesson=11,
    order=70,
    task="x0, x1 and x2 are bitboards. In each cell their three bits add up to 0, 1, 2 or 3. Leave "
    "the ones plane of those sums in x3, and the twos plane in x4. Use no branch.",
    inputs=generated(
        lambda rng: tuple(rng.getrandbits(64) for _ in range(3)),
        20,
        edge=list(product((0, 1), repeat=3)),
    ).within(together(sets(), sets(), sets())),
    case=case,
    rules=[rules.no_branches()],
    hints=[
        "The starter adds the first two. Add x2 to its ones, x3, in the same way.",
        "That makes a second carry. Work it out before you change x3.",
        "The two carries are never both 1, so `orr` joins them.",
    ],
    explanation="Two half adders and an `orr` make a full adder. The processor's own `add` is "
    "the same logic, with each carry passed to the next bit instead of to another plane.",
)
