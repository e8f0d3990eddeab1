from random import Random

from mslib.exercises import Array, Buffer, Case, Near, Spec, generated

Cases = list[tuple[float, int]]


def case(cases: Cases) -> Case:
    ways = [count for count, _ in cases]
    is_mine = Buffer(bytes(mine for _, mine in cases), "is_mine", writable=False)
    chance = sum(count for count, mine in cases if mine) / sum(ways)
    return Case(Array(ways, "double", "ways"), is_mine, len(cases), expect={"d0": Near(chance)})


def counted(rng: Random) -> Cases:
    scale = rng.choice([1.0, 1e100])
    return [(rng.randint(1, 999) * scale, rng.randint(0, 1)) for _ in range(rng.randint(1, 12))]


EDGE: list[Cases] = [[(1.0, 1)], [(1.0, 0)], [(2.0, 1), (1.0, 0)], [(2.0, 0), (1.0, 1)] * 150]


spec = Spec(
    title="The chance of a mine",
    task="Write `mine_chance(ways, is_mine, count)`. There are `count` cases, at least 1. "
    "`ways` holds a positive double for each, and `is_mine` a byte: 1 if our cell is "
    "a mine in that case, and otherwise 0. Return the cell's chance of a mine.",
    lesson=17,
    order=50,
    case=case,
    entry="mine_chance",
    inputs=generated(counted, 20, edge=EDGE).described("1 or more pairs of (ways, is_mine)"),
    hints=[
        "Start from `all_ways`, and keep two totals, in two d registers.",
        "Every case goes into one total. Load its byte, and skip the other `fadd` if that is 0.",
        "Divide once, after the loop.",
    ],
    explanation="One pointer moves by 8 and the other by 1. The counts may be enormous, but only "
    "their ratio matters, and a double keeps 16 digits of that.",
)
