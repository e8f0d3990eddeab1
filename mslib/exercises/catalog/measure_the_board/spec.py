from mslib.exercises import BoardText, Case, Spec, boards


def case(board: BoardText) -> Case:
    return Case(board.buffer(), expect={"x0": len(board)})


spec = Spec(
    title="Measure the board",
    task="Write `length(board)`: return in x0 the number of bytes before the NUL.",
    lesson=3,
    order=80,
    entry="length",
    inputs=boards(patterns=False),
    case=case,
    hints=[
        "Keep an offset in x1, and load with `ldrb w3, [x0, x1]`.",
        "When the byte is 0, the offset is the answer. Move it to x0 before `ret`.",
        "One too many? Post-index moves the pointer past the NUL as well.",
    ],
    explanation="The NUL's offset is the number of bytes before it. With a post-indexed pointer "
    "instead, subtract the start and then 1.",
)
