import math

from mslib.exercises import Case, Float32, Spec, generated


def case(chance: float) -> Case:
    return Case(Float32(chance), expect={"w0": math.frexp(chance)[1] - 1})


CHANCES = generated(
    lambda rng: rng.randint(1, 1024) / 2 ** rng.randint(10, 99),
    30,
    edge=[1.0, 0.5, 0.25, 0.3, 0.75],
)


spec = Spec(
    title="How many halvings?",
    task="Write `power_of_two(chance)`, for a float from 1e-30 to 1 in s0. Return the "
    "power of two in its exponent field, with the 127 taken off. So 1 gives 0, and "
    "both 0.25 and 0.3 give -2.",
    lesson=17,
    order=30,
    case=case,
    entry="power_of_two",
    inputs=CHANCES.described("from 1e-30 to 1"),
    hints=[
        "You want the bits, not the value, so use `fmov`.",
        "The sign is 0, so shifting the 23 bits of fraction away leaves just the exponent.",
    ],
    explanation="Once the bits are in a `w` register, they are a field like any other. The "
    "exponent is a rough logarithm, for the price of a shift.",
)
