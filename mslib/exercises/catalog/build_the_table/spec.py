from mslib.exercises import Case, Spec, integers, output
from mslib.exercises.kata_inputs import offset_table


def case(stride: int) -> Case:
    return Case(output(64, "offsets"), stride, expect={"offsets": offset_table(stride)})


spec = Spec(
    title="Build the table",
    task="Write `build_offsets(offsets, stride)`. Store the eight offsets for that stride at x0, "
    "8 bytes each, in reading order: -stride - 1, -stride, -stride + 1, -1, 1, stride - 1, "
    "stride, stride + 1. The stride is a 64-bit number, from 2 up to 2 to the power 40.",
    lesson=4,
    order=65,
    entry="build_offsets",
    inputs=integers(2, 2**40),
    case=case,
    hints=[
        "`neg x9, x1` gives -stride. The first three entries are 1 less, itself, and 1 more.",
        "`str` stores a register, so even -1 must go into one first: `mov x10, #-1`.",
        "Use x registers, so that a negative offset fills all 8 bytes. The entries are at "
        "`[x0]`, `[x0, #8]`, and so on up to `[x0, #56]`.",
    ],
    explanation="The table depends only on the stride, so these instructions run once a board, "
    "however many cells then use it.",
)
