from mslib.exercises import Case, Spec, integers, output
from mslib.machine.structures import packed_array
from mslib.routines.cells import Shape


def case(stride: int) -> Case:
    return Case(
        output(64, "offsets"),
        stride,
        expect=lambda: {"offsets": packed_array(Shape(stride - 2, 1).offsets, "q")},
    )


spec = Spec(
    title="Fill in the offsets",
    lesson=10,
    order=110,
    task="Write `set_offsets(offsets, stride)`. Store eight numbers of 8 bytes each, in reading "
    "order: -stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride and stride + 1.",
    entry="set_offsets",
    inputs=integers(3, 2**63 - 2),
    case=case,
    par=11,
    hints=[
        "`neg x10, x1` gives -stride. Its two neighbours are 1 less and 1 more.",
        "Use x registers, so that a negative number fills all 8 bytes. `str x9, [x0], #8` stores "
        "one and moves on, and `stp` stores two.",
    ],
    explanation="The table is worked out once for each game. After that, no routine needs to know "
    "the width of the board.",
)
