from mslib.exercises import BoardText, Case, Spec, boards, rules


def case(board: BoardText) -> Case:
    return Case(board.buffer(), expect={"x0": board.width * board.height})


spec = Spec(
    title="Room for a local",
    task="`count_cells(board)` returns width times height. The supplied `measure(board, "
    "sizes)` writes the width at `sizes` and the height at `sizes + 8`, each 8 bytes "
    "wide. This version points `sizes` below sp, at memory that it does not own. Make"
    " room in its frame.",
    lesson=5,
    order=70,
    entry="count_cells",
    case=case,
    inputs=boards(patterns=False),
    rules=[rules.must_call("measure", times=1)],
    equivalent={"mov x29, sp => *": "Only a debugger follows the frame pointer."},
    hints=[
        "The frame needs 16 bytes for x29 and x30, and 16 more for the two sizes.",
        "With a frame of 32 bytes, `sizes` is sp + 16. The epilogue must give all 32 back.",
    ],
    explanation="Below sp is where the next function builds its frame, so `measure` and `sizes` "
    "were sharing the same bytes. Inside our own frame they are safe.",
)
