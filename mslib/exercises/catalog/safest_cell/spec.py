import struct
from collections.abc import Iterator
from random import Random

from mslib.exercises import (
    Buffer,
    Case,
    Spec,
    generated,
)
from mslib.exercises.cell_sets import CellSet

Tallies = dict[int, int]


def case(tallies: Tallies) -> Case:
    table = struct.pack("<64Q", *(tallies.get(index, 0) for index in range(64)))
    return Case(
        CellSet(sum(1 << index for index in tallies)),
        Buffer(table, "tallies", writable=False),
        expect={"x0": min(sorted(tallies), key=tallies.__getitem__)},
    )


def make(rng: Random) -> Tallies:
    bits = rng.choice([2, 8, 34, 64])
    return {index: rng.getrandbits(bits) for index in rng.sample(range(64), rng.randint(1, 12))}


def fewer(tallies: Tallies) -> Iterator[Tallies]:
    for dropped in tallies if len(tallies) > 1 else ():
        yield {index: tally for index, tally in tallies.items() if index != dropped}


spec = Spec(
    title="The safest cell",
    lesson=14,
    order=30,
    task="Write `safest(cells, tallies)`. x0 is a set of hidden cells, never empty. x1 points at "
    "64 unsigned 8-byte tallies: how many layouts put a mine on each cell. Return the index of the "
    "cell in the set with the lowest tally. Of equals, return the lowest index.",
    entry="safest",
    inputs=generated(
        make,
        # No tally is all ones, so an answer may start its lowest so far at -1.
        edge=[
            {0: 1},
            {1: 1},
            {0: 2, 1: 1},
            {0: 1, 1: 1},
            {0: 2**63, 1: 1},
            {1: 2**64 - 2},
            {1: 2**64 - 1},
            {63: 2**64 - 1, 40: 2**64 - 1},
            {0: 2**32, 63: 1},
            {index: 64 - index for index in range(64)},
        ],
        shrink=fewer,
    ).described("any unsigned 64-bit numbers, for from 1 to 64 cells"),
    case=case,
    hints=[
        "`rbit` then `clz` gives the index of the lowest cell, and `ldr x4, [x1, x3, lsl #3]` "
        "loads the tally at index x3.",
        "Start with the lowest cell as the best so far, and remove one cell each turn.",
        "Tallies are unsigned, and a tie must not replace the best: the condition is `lo`.",
    ],
    explanation="All the tallies are out of the same number of layouts, so the lowest tally is the "
    "lowest probability, and nothing has to be divided.",
)
