from mslib.exercises import Case, Spec, integers, together


def case(flags: int, bit: int) -> Case:
    return Case(registers={"w1": flags, "w2": bit}, expect=lambda: {"w1": flags ^ (1 << bit)})


spec = Spec(
    title="Plant a flag, or pull it up",
    task="w1 has one bit for each flag in a row, and w2 is a bit's number, from 0 to 7. "
    "Flip that bit of w1, and leave the others alone.",
    lesson=2,
    order=80,
    inputs=together(integers(0, 2**32 - 1), integers(0, 7), count=100),
    case=case,
    hints=[
        "First make a mask whose only 1 is at bit w2. `lsl` can take its distance from a register.",
        "Of `and`, `orr` and `eor`, which turns a 0 into a 1 and also a 1 into a 0?",
    ],
    explanation="1 shifted left by w2 is a mask for that one cell. `eor` flips it, so a second "
    "right-click undoes the first.",
)
