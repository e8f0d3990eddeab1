"""Inputs and cases for exercises on dealing: a size, a first click, a rule, mines and a seed."""

from collections.abc import Iterator
from itertools import product
from random import Random

from mslib.exercises.inputs import Inputs, generated
from mslib.exercises.spec import Case, output
from mslib.game.placement import FIRST_CLICK_RULES, SplitMix64, choose, deal
from mslib.machine import Buffer, Grid

Request = tuple[int, int, int, int, int, int, int]
"""The width, height, row, column, rule, mines and seed."""


def deals(*rules: int) -> Inputs[Request]:
    """Requests under these rules, with mines on both sides of the most that fit."""

    def make(rng: Random) -> Request:
        width, height = rng.randint(1, 7), rng.randint(1, 6)
        click = rng.randrange(height), rng.randrange(width)
        mines = rng.randint(0, width * height)
        return width, height, *click, rng.choice(rules), mines, rng.getrandbits(64)

    edge = [
        (width, height, row, col, rule, mines, 1)
        for width, height in ((1, 1), (2, 1), (1, 3), (3, 2))
        for row, col, rule in product(range(height), range(width), rules)
        for mines in range(width * height + 2)
    ]
    for rule in rules:
        edge += [(30, 16, 15, 29, rule, 400, 2), (300, 2, 1, 299, rule, 590, 3)]
        edge += [(2, 300, 299, 1, rule, 590, 4), (3, 3, 1, 1, rule, 2**32 + 1, 5)]
    return generated(make, count=40, edge=edge, shrink=_smaller).described(
        "from 1 to 300",
        "from 1 to 300",
        "any row of the board",
        "any of its columns",
        " or ".join(map(str, rules)),
        "any number from 0 up",
        "any 64-bit number, and the state starts as it",
    )


def deal_case(
    width: int, height: int, row: int, col: int, rule: int, mines: int, seed: int
) -> Case:
    size = (width + 1) * height + 1
    layout = output(size, "layout", Grid(width, height, width + 1))
    state = Buffer(seed.to_bytes(8, "little"), "state")
    args = (layout, width, height, row, col, rule, mines, state)
    cells = list(product(range(height), range(width)))
    reach = max(rule - 1, 0)
    free = [r * width + c for r, c in cells if max(abs(r - row), abs(c - col)) > reach]
    if mines > len(free):
        return Case(*args, expect={"x0": -1})
    # `deal` refuses what any first click would make impossible, and a corner leaves more room.
    chosen = (
        set(choose(free, mines, SplitMix64(seed)))
        if rule
        else deal(width, height, mines, seed, (row, col), FIRST_CLICK_RULES[rule])
    )
    rows = ["".join(" *"[r * width + c in chosen] for c in range(width)) for r in range(height)]
    return Case(*args, expect={"x0": 0, "layout": "\n".join(rows) + "\n\0"})


def _smaller(request: Request) -> Iterator[Request]:
    width, height, row, col, rule, mines, seed = request
    for w, h in (
        (width // 2, height),
        (width, height // 2),
        (width - 1, height),
        (width, height - 1),
    ):
        if w and h:
            yield w, h, min(row, h - 1), min(col, w - 1), rule, min(mines, w * h), seed
    if mines:
        yield width, height, row, col, rule, mines // 2, seed
