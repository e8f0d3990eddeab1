from mslib.exercises import BoardText, Case, Spec, boards, cells, rules


def case(board: BoardText, row: int, col: int) -> Case:
    given = board.buffer(), board.offset(row, col), board.stride
    return Case(
        *given, expect=lambda: {"x0": board.is_mine(row - 1, col) + board.is_mine(row + 1, col)}
    )


spec = Spec(
    title="A smaller frame",
    task="`above_and_below(board, index, stride)` calls the supplied `is_mine(board, "
    "index)` twice, and adds the answers. It keeps everything in saved registers. Get"
    " its frame down from 64 bytes to 32."
    " `is_mine` returns 1 or 0 in all of x0.",
    lesson=6,
    order=60,
    entry="above_and_below",
    case=case,
    inputs=cells(boards(min_width=3, min_height=3), margin=1),
    rules=[rules.must_call("is_mine", times=2), rules.max_stack(32)],
    hints=[
        "Only a value that is live across a `bl` needs a saved register. The second answer is not.",
        "Work out `index + stride` before the first call, and keep that one value in place of two.",
        "Once the second index has been copied to x1, its register is free for the first answer.",
    ],
    explanation="Two values are live across the first call, and one across the second, so two "
    "saved registers are enough.",
)
