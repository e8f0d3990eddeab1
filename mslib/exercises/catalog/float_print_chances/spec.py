from random import Random

from mslib.exercises import Array, Case, Spec, generated


def case(ways: list[float], total: float) -> Case:
    printed = "impossible\n"
    if total:
        printed = "".join(f"cell {n}: {count / total * 100:.1f}%\n" for n, count in enumerate(ways))
    return Case(Array(ways, "double", "ways"), len(ways), total, expect={"stdout": printed})


def counted(rng: Random) -> tuple[list[float], float]:
    # A prime total gives no ties, so the order of multiplying and dividing cannot show.
    total, scale = rng.choice([3, 7, 97, 1009]), rng.choice([1.0, 1e100])
    return [rng.randint(0, total) * scale for _ in range(rng.randint(1, 12))], total * scale


EDGE = [([1.0], 2.0), ([0.0], 0.0), ([0.0, 0.0], 0.0), ([1.0, 0.0, 2.0, 0.0, 1.0, 1.0, 1.0], 3.0)]


spec = Spec(
    title="Every cell's chance",
    task="Write `print_chances(ways, count, total)`. For each of `count` cells, `ways` "
    "holds a double: in how many layouts that cell is a mine. `total` is the number "
    "of layouts. Print a line for each cell, such as `cell 2: 66.7%`, counting from "
    "0. If `total` is 0, print only the line `impossible`. `count` is at least 1.",
    lesson=17,
    order=80,
    case=case,
    entry="print_chances",
    inputs=generated(counted, 10, edge=EDGE).described(
        "1 or more counts, none above `total`", "0 or more"
    ),
    hints=[
        "Deal with a `total` of 0 first, with `puts`.",
        "Four values outlast each call: `ways`, `count` and the cell's number in x19 to "
        "x21, and `total` in d8.",
        "Each time round, load a count, divide it by d8, and print it as `print_chance` does.",
    ],
    explanation="`total` is needed after every call, so it lives in d8, and the caller's d8 waits "
    "in the frame. Testing for 0 first keeps a NaN from reaching the player.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
