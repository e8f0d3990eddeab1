from mslib.exercises import Case, Spec, generated, one_of, together


def case(index: int, chance: float) -> Case:
    return Case(index, chance, expect={"stdout": f"cell {index}: {chance * 100:.1f}%\n"})


CHANCES = generated(lambda rng: rng.random(), 6, edge=[0.5, 0.0, 1.0, 2 / 3])


spec = Spec(
    title="Print a chance",
    task="Write `print_chance(index, chance)`. `chance` is a double from 0 to 1. Print it "
    "as a percentage, to one decimal place, in a line such as `cell 2: 66.7%`.",
    lesson=17,
    order=70,
    case=case,
    entry="print_chance",
    inputs=together(one_of(0, 70_000, 2), CHANCES, count=6).described("any index", "from 0 to 1"),
    hints=[
        "100 is too big for `fmov`. Put it in an x register, and convert it.",
        "The index moves to x1, and the percentage stays in d0. `%%` prints the sign.",
    ],
    explanation="The format pushes the index along by one register, but the double is still the "
    "first of its kind, so it stays in d0.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
