from mslib.exercises import BoardText, Case, Spec, one_of, rules, together

SIZE = "a board of 1 to 257 cells a side"
# 1 and 257 look the same to a compare of single bytes.
SIDES = (1, 2, 3, 257)
SHAPES = one_of(*((width, height) for width in SIDES for height in SIDES if width * height < 600))


def case(first: tuple[int, int], second: tuple[int, int]) -> Case:
    one = BoardText.from_rows([" " * first[0]] * first[1])
    other = BoardText.from_rows(["*" * second[0]] * second[1])
    return Case(one.buffer("first"), other.buffer("second"), expect={"x0": int(first == second)})


spec = Spec(
    title="Two boards, two locals",
    task="Write `same_shape(first, second)`: return 1 in x0 if the two boards have the same width "
    "and the same height, and otherwise 0. Call the supplied `measure(board, sizes)` for each. It "
    "writes the width at `sizes` and the height at `sizes + 8`.",
    lesson=5,
    order=75,
    entry="same_shape",
    inputs=together(SHAPES, SHAPES, count=10).described(SIZE, SIZE),
    case=case,
    rules=[rules.must_call("measure", times=2)],
    hints=[
        "Draw the frame first: x29 and x30, then 16 bytes for each board's sizes.",
        "`second` arrives in x1, which the first call overwrites. Keep it in the frame too, or in "
        "a saved register. Either way the frame is 56 bytes, so take 64.",
        "After both calls, load the two widths and compare them, then the two heights. Let both "
        "answers leave through one epilogue.",
    ],
    explanation="A value that is needed only once after a call can wait in the frame as well as "
    "in a saved register: either costs one store and one load.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
