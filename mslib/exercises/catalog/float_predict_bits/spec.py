from mslib.exercises import Case, Spec


def case() -> Case:
    return Case()


spec = Spec(
    title="Be the converter",
    task="Work out the three fields on paper, then replace each `?`. You may answer in hex.",
    lesson=17,
    order=20,
    case=case,
    predict=True,
    hints=[
        "0.5 is 1.0 times 2 to the power -1. Add 127 to the power.",
        "1.5 is 1.1 in binary. Write the sign, the 8 bits of 127, a 1 and 22 zeros, and "
        "group them in fours.",
    ],
    explanation="0.5 has the exponent 127 - 1. The bits of -1.5 are 1, 01111111, 1 and then "
    "zeros, which in fours is 1011 1111 1100 and so on.",
)
