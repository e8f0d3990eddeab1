from mslib.exercises import Case, Spec, integers, rules, together


def case(first: int, second: int) -> Case:
    given = {"w1": first, "w2": second}
    return Case(registers=given, expect=lambda: {"w0": int(first // 16 == second // 16)})


spec = Spec(
    title="The same row, in three",
    task="w1 and w2 are two indices. Leave 1 in w0 if they are in the same row, and 0 if not. "
    "The code is right. Make it 3 instructions or fewer.",
    lesson=8,
    order=110,
    inputs=together(integers(0, 255), integers(0, 255), count=30),
    case=case,
    rules=[rules.max_instructions(3)],
    hints=[
        "Subtracting will not do: 0x2f and 0x30 are 1 apart, and in different rows.",
        "`eor` gives a 1 wherever two numbers differ. Which of its bits must all be 0?",
        "`tst w3, #0xf0` sets Z if the high nibble of w3 is 0.",
    ],
    explanation="One `eor` compares all eight pairs of bits at once, so one mask does for both "
    "indices. `cmp w3, #16` and `lo` would do as well as the `tst`.",
)
