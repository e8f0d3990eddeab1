from random import Random

from mslib.exercises import Array, Case, Spec, generated

FULL = 2**64 - 1


def case(total: list[int], extra: list[int]) -> Case:
    carry, result = 0, []
    for first, second in zip(total, extra, strict=True):
        carry, piece = divmod(first + second + carry, 2**64)
        result.append(piece)
    given = Array(total, "uint64", "total"), Array(extra, "uint64", "extra"), len(total)
    return Case(*given, expect={"total": result, "x0": carry})


def numbers(rng: Random) -> tuple[list[int], list[int]]:
    count = rng.randint(1, 8)
    pieces = [rng.choice([0, 1, FULL, rng.getrandbits(64)]) for _ in range(2 * count)]
    return pieces[:count], pieces[count:]


EDGE = [([1], [2]), ([FULL], [1]), ([FULL, 0], [1, 0]), ([FULL, FULL, 0], [1, 0, 0])]


spec = Spec(
    title="As long as you like",
    task="Write `add_long(total, extra, count)`. Both point at numbers of `count` 8-byte "
    "pieces, lowest first, and `count` is at least 1. Add `extra` into `total`, and "
    "return the last carry, 1 or 0.",
    lesson=16,
    order=70,
    case=case,
    entry="add_long",
    inputs=generated(numbers, 30, edge=EDGE).described("1 or more pieces", "as many pieces"),
    hints=[
        "Each time round: load a piece of each, `adcs`, and store. Post-index moves the "
        "pointers on by 8.",
        "Count down with `sub` and `cbnz`, which leave C alone.",
        "`cset x0, cs` gives 1 if the carry is set.",
    ],
    explanation="The carry lives in C from one time round to the next, so the loop is built from "
    "instructions that leave the flags alone.",
    equivalent={
        "adds x9, x2, #0 => adds *": "Any sum that cannot carry clears C.",
    },
)
