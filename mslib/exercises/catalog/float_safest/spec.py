import math
from random import Random

from mslib.exercises import Array, Case, Spec, generated


def case(chances: list[float]) -> Case:
    numbers = [(chance, index) for index, chance in enumerate(chances) if not math.isnan(chance)]
    index = min(numbers)[1] if numbers else -1
    return Case(Array(chances, "double", "chances"), len(chances), expect={"x0": index})


def dealt(rng: Random) -> list[float]:
    return [rng.choice([math.nan, 0.5, 1.0, rng.random()]) for _ in range(rng.randint(1, 12))]


def fewer(chances: list[float]) -> list[list[float]]:
    return [chances[1:], chances[:-1]] if chances else []


EDGE: list[list[float]] = [[], [1.0], [0.5, 0.25], [0.5, 0.5], [math.nan], [0.5, math.nan, 0.75]]
EDGE += [[0.5, 0.5 - 1e-12], [0.5] * 300 + [0.0]]


spec = Spec(
    title="The safest cell",
    task="Write `safest(chances, count)`, for an array of doubles. Each is from 0 to 1, or "
    "is a NaN for a cell that is already open. Return the index of the lowest "
    "chance, and the first if there is a tie. If there is no number at all, return "
    "-1.",
    lesson=17,
    order=60,
    case=case,
    entry="safest",
    inputs=generated(dealt, 20, edge=EDGE, shrink=fewer).described("any list of chances and NaNs"),
    hints=[
        "Keep the lowest chance so far in a d register, and its index, at first -1, in an "
        "x register.",
        "`ldr d1, [x0, x10, lsl #3]` loads item number x10.",
        "Take the new one only on `mi`. Its opposite is `pl`, so `b.pl` skips ties and "
        "NaNs as well.",
    ],
    explanation="`mi` is false for a NaN, so open cells are passed over with no test of their "
    "own. It is false for a tie too, which keeps the first.",
    equivalent={
        "fmov d0, #2.* => fmov d0, #3.*": "Any start above 1 will do.",
    },
)
