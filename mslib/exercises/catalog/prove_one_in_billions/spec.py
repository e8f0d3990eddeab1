from mslib.exercises import Case, Spec, integers


def case(clock: int) -> Case:
    return Case(registers={"w1": clock}, expect=lambda: {"w0": (clock * 69069 + 2015) % 2**32 or 1})


spec = Spec(
    title="A seed that is never 0",
    task="w1 is a reading of the clock. Leave a seed in w0: w1 * 69069 + 2015, in 32 bits, or 1 if "
    "that comes to 0. The code takes it that this never happens. Mend it.",
    lesson=8,
    order=140,
    # The one reading that gives 0 is left for the proof to find.
    inputs=integers(0, 2**32 - 1),
    case=case,
    hints=[
        "The `add` can wrap round to 0. Test the sum, and not the clock.",
        "Compare the sum with 0, and use `cinc` to add 1 if it is equal.",
    ],
    explanation="An odd multiplier gives every 32-bit product exactly once, so one reading gives "
    "2**32 - 2015, and the `add` wraps to 0. No likely test would try that reading.",
)
