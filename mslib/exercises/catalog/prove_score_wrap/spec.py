from mslib.exercises import Case, Spec, integers, rules, together


def case(score: int, opened: int) -> Case:
    def expect() -> dict[str, int]:
        left = (score - opened) % 256
        return {"w1": left, "w0": int(left == 0)}

    return Case(registers={"w1": score, "w2": opened}, expect=expect)


spec = Spec(
    title="Won in one click",
    task="w1 is the score, and w2 the number of cells that a click opened. Leave the new score, as "
    "a byte, in w1. Leave 1 in w0 if that byte is 0, and 0 if not. Mend the code, and keep it to "
    "3 instructions.",
    lesson=8,
    order=120,
    inputs=together(integers(0, 255), integers(1, 256), count=30),
    case=case,
    rules=[rules.max_instructions(3)],
    hints=[
        "The flags are set before the result is cut down to a byte. When does that matter?",
        "Wrap first, and test afterwards. `ands` is an `and` that sets the flags.",
    ],
    explanation="Adding and subtracting may wrap early or late, and the byte comes out the same. A "
    "comparison looks at the whole register, so the wrap has to come before it.",
)
