from mslib.exercises import BoardText, Case, Spec, boards, cells, rules


def case(board: BoardText, row: int, col: int) -> Case:
    given = board.buffer(), board.offset(row, col)
    return Case(*given, expect=lambda: {"w0": int(not board.is_mine(row, col))})


spec = Spec(
    title="Keep the way home",
    task="`is_safe(board, index)` returns 1 if the cell has no mine, and otherwise 0. It "
    "calls `is_mine`, which is supplied, and then never gets back to its own caller. "
    "Give it a prologue and an epilogue.",
    lesson=5,
    order=40,
    entry="is_safe",
    case=case,
    inputs=cells(boards(min_width=1, min_height=1)),
    rules=[rules.must_call("is_mine", times=1)],
    hints=[
        "`bl` overwrites x30, so x30 must be on the stack before the `bl`.",
        "Start with `stp x29, x30, [sp, #-16]!`, and undo that just before `ret`.",
    ],
    explanation="Any function that holds a `bl` must save x30 first. Saving x29 with it fills the"
    " 16 bytes, and lets a debugger list the calls in progress.",
)
