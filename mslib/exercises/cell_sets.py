"""Sets of cells on an 8x8 board, and clues about them: as inputs, and in words."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from mslib.exercises.inputs import Inputs, generated, integers, together
from mslib.game import neighbours
from mslib.machine import Buffer
from mslib.routines.bitboard import to_cells

Clue = tuple[int, int]
"""A set of cells, and the mines that it holds."""
NAMED_CELLS = 8
EVERY_CELL = 2**64 - 1
_ANY_SET = "any set of cells"
_CLUES = "up to 64 clues that one layout fits"

_RINGS = [
    sum(1 << 8 * r + c for r, c in neighbours(*divmod(index, 8), 8, 8)) for index in range(64)
]


class CellSet(int):
    """A bitset among a case's arguments or results. A verdict shows its cells, not its number."""

    def __new__(cls, bits: Any = 0) -> "CellSet":
        # A proof's unknown is no int, and goes through as it is.
        return super().__new__(cls, bits) if hasattr(bits, "__index__") else bits


class ClueBuffer(Buffer):
    """Clues in memory, 16 bytes each. A verdict lists them, not their bytes."""

    def __init__(self, clues: list[Clue]) -> None:
        content = b"".join(struct.pack("<2Q", *clue) for clue in clues)
        super().__init__(content, "clues", writable=False)

    @property
    def clues(self) -> list[Clue]:
        return list(struct.iter_unpack("<2Q", self.content))


def show_set(bits: int) -> str:
    cells = to_cells(bits)
    more = f" and {len(cells) - NAMED_CELLS} more" if len(cells) > NAMED_CELLS else ""
    return f"{{{', '.join(map(str, cells[:NAMED_CELLS]))}{more}}}" if cells else "the empty set"


def show_difference(actual: int, wanted: int) -> str:
    """What is wrong with a set. Large ones may differ only in cells that would not be named."""
    if max(actual.bit_count(), wanted.bit_count()) <= NAMED_CELLS:
        return f"is {show_set(actual)}, but should be {show_set(wanted)}"
    faults = {"lacks": wanted & ~actual, "wrongly has": actual & ~wanted}
    return ", and ".join(f"{fault} {show_set(bits)}" for fault, bits in faults.items() if bits)


def single_clue(cells: int, need: int) -> tuple[int, int]:
    """The safe cells and the mines that one clue proves."""
    return cells if need == 0 else 0, cells if need == cells.bit_count() else 0


def proved_sets(safe: int, mines: int) -> dict[str, CellSet]:
    """What a case expects of a rule."""
    return {"x0": CellSet(safe), "x1": CellSet(mines)}


def sets() -> Inputs[int]:
    """Any set of cells."""

    def make(rng: Random) -> int:
        return _some(rng, rng.choice([0.05, 0.1, 0.5, 0.9]))

    few = generated(make, 40, edge=[0, *(1 << index for index in range(64)), 3, EVERY_CELL])
    return (
        replace(few, typical=EVERY_CELL * 2 // 3)
        .within(integers(0, EVERY_CELL))
        .described(_ANY_SET)
    )


def clues() -> Inputs[Clue]:
    """(cells, need)"""

    def make(rng: Random) -> Clue:
        return _clue(rng.choice(_RINGS) & _some(rng, 0.7), _some(rng, rng.choice([0, 0.5, 1])))

    small = [(cells, need) for cells in range(8) for need in range(cells.bit_count() + 1)]
    ends = [(_RINGS[54], 8), (1 << 63, 1), (1 << 63, 0), *((EVERY_CELL, n) for n in (0, 8, 32, 64))]
    whole = together(sets(), integers(0, 64)).where(
        lambda cells, need: need <= cells.bit_count(), "There are no more mines than cells."
    )
    return generated(make, edge=[*small, *ends]).within(whole)


def clue_states() -> Inputs[tuple[int, int, int]]:
    """(a clue's neighbours, its number, the mines proved anywhere)"""

    def make(rng: Random) -> tuple[int, int, int]:
        layout = _some(rng, rng.random())
        return *_clue(rng.choice(_RINGS), layout), layout & _some(rng, 0.7)

    def possible(ring: int, number: int, mined: int) -> bool:
        size = ring.bit_count()
        return ((ring & mined).bit_count() <= number) & (number <= size) & (size <= 8)

    ring = _RINGS[0]
    edge = [(ring, 1, 0), (ring, 1, 2), (ring, 1, 4), (ring, 3, ring), (_RINGS[54], 8, _RINGS[54])]
    whole = together(sets(), integers(0, 8), sets())
    return generated(make, edge=edge).within(
        whole.where(possible, "The ring has at most 8 cells, and the number can be met.")
    )


def clue_pairs() -> Inputs[tuple[int, int, int, int]]:
    """(cells, need, cells, need), of two clues that one layout satisfies."""

    def make(rng: Random) -> tuple[int, int, int, int]:
        layout, first = _some(rng, rng.random()), rng.randrange(63)
        small, large = _RINGS[first] & _some(rng, 0.6), _RINGS[first + 1]
        return *_clue(small & rng.choice([large, small]), layout), *_clue(large, layout)

    def possible(first: int, first_need: int, second: int, second_need: int) -> bool:
        shared = first & second
        return (
            (first_need <= first.bit_count())
            & (second_need <= second.bit_count())
            & (first_need - second_need <= (first ^ shared).bit_count())
            & (second_need - first_need <= (second ^ shared).bit_count())
        )

    tiny = [
        (*_clue(small, layout), *_clue(large, layout))
        for large in range(1, 8)
        for small in range(1, 8)
        for layout in range(8)
    ]
    ends = [(1 << 63, 1, 1, 1), (1, 0, EVERY_CELL, 63), (1, 1, EVERY_CELL, 1)]
    whole = together(sets(), integers(0, 64), sets(), integers(0, 64))
    return generated(make, edge=[*dict.fromkeys(tiny), *ends]).within(
        whole.where(possible, "Some layout fits both clues.")
    )


def positions() -> Inputs[tuple[int, int, list[Clue]]]:
    """(cells proved safe, cells proved mines, clues)"""

    def make(rng: Random) -> tuple[int, int, list[Clue]]:
        layout, hidden, found = _position(rng)
        known = _some(rng, 0.3) & hidden
        return known & ~layout, known & layout, found

    edge = [(0, 0, []), (0, 0, [(1, 0)]), (0, 0, [(1, 1)]), (0, 0, [(3, 1)]), (1, 0, [(3, 1)])]
    edge += [(0, 0, [(1, 1), (3, 1)]), (0, 0, [(1 << index, index % 2) for index in range(64)])]
    known = "any set of cells that agrees with the clues"
    return generated(make, edge=edge, shrink=_fewer_clues).described(known, known, _CLUES)


def trial_layouts() -> Inputs[tuple[int, list[Clue]]]:
    """(a layout that is right or one cell from right, clues)"""

    def make(rng: Random) -> tuple[int, list[Clue]]:
        layout, _, found = _position(rng)
        return layout ^ rng.getrandbits(1) << rng.randrange(64), found

    edge = [(0, []), (1, [(1, 1)]), (0, [(1, 1)]), (3, [(3, 1)]), (1, [(1, 1), (2, 1)])]
    singles = [(1 << index, 1) for index in range(64)]
    edge += [(EVERY_CELL, singles), (EVERY_CELL >> 1, singles)]
    return generated(make, edge=edge, shrink=_fewer_clues).described(_ANY_SET, _CLUES)


def _some(rng: Random, share: float) -> int:
    return sum(1 << index for index in range(64) if rng.random() < share)


def _clue(cells: int, layout: int) -> Clue:
    return cells, (cells & layout).bit_count()


def _position(rng: Random) -> tuple[int, int, list[Clue]]:
    layout = _some(rng, 0.25)
    hidden = layout | _some(rng, 0.3)
    found = [_clue(_RINGS[at] & hidden, layout) for at in range(64) if not hidden >> at & 1]
    return layout, hidden, rng.sample(found, min(len(found), rng.randint(1, 17)))


def _fewer_clues(value: Any) -> Iterator[Any]:
    *rest, found = value
    for index in range(len(found)):
        yield (*rest, found[:index] + found[index + 1 :])
