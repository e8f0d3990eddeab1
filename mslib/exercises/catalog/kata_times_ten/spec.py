from mslib.exercises import Case, Spec, integers, rules, together


def case(number: int, digit: int) -> Case:
    return Case(
        registers={"w0": number, "w1": ord("0") + digit}, expect={"w0": 10 * number + digit}
    )


spec = Spec(
    title="Times ten, by shifts",
    task="w0 is the number so far, and w1 the next character, from `'0'` to `'9'`. Leave 10 * w0 + "
    "the digit in w0, with no multiply, in at most 4 instructions.",
    lesson=7,
    order=70,
    inputs=together(integers(0, 429_496_728), integers(0, 9), count=80),
    case=case,
    rules=[rules.no_multiply(), rules.max_instructions(4)],
    hints=[
        "10n is 8n + 2n. Shifting left by 3 gives 8n, and by 1 gives 2n.",
        "`add w1, w1, w0, lsl #1` shifts and adds in one instruction.",
    ],
    explanation="The digit plus 2n goes in w1, which leaves n in w0 for the second shift. With "
    "each shift folded into an `add`, three instructions are enough.",
)
