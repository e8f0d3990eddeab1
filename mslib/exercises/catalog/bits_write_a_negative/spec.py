from mslib.exercises import Case, Spec

spec = Spec(
    title="Write a negative byte",
    task="On the intermediate board the stride is 17, so the cell above is at offset -17. This "
    "line makes the byte for 17. Change its eight bits to those of -17, in two's complement. "
    "Write no minus sign: the other 24 bits of w1 must stay 0.",
    lesson=2,
    order=33,
    case=lambda: Case(expect={"w1": -17 % 256}),
    hints=[
        "First flip every bit of `0001 0001`.",
        "That gives `1110 1110`. Now add 1.",
    ],
    explanation="Flipping gives `1110 1110`, and adding 1 gives `1110 1111`. Check it by the "
    "places: -128 + 64 + 32 + 8 + 4 + 2 + 1 is -17. Read as unsigned it is 239, or 256 - 17.",
)
