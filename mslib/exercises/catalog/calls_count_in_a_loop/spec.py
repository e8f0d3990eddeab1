from mslib.exercises import BoardText, Buffer, Case, Spec, boards, rules


def case(board: BoardText) -> Case:
    # Without the last newline, the last byte may be a mine.
    cells = Buffer(board[:-1], "board", writable=False)
    return Case(cells, len(board) - 1, expect={"x0": board.count("*")})


spec = Spec(
    title="A call in a loop",
    task="Write `count_by_calls(board, length)`. Call the supplied `is_mine(board, index)` for "
    "each index from 0 to `length` - 1, and return the total in x0. `length` is at least 1. "
    "`is_mine` is someone else's function, and returns 1 or 0 in all of x0.",
    lesson=5,
    order=65,
    entry="count_by_calls",
    inputs=boards(min_width=1, min_height=1),
    case=case,
    rules=[rules.must_call("is_mine", times=1), rules.forbid("ldrb")],
    hints=[
        "Write the loop first, with no frame. Which values must outlast each call?",
        "The board, the length, the index and the total: put them in x19 to x22. Set x0 and x1 "
        "again before every call.",
        "x29, x30 and four saved registers make a frame of 48 bytes. Copy the total to x0 before "
        "the epilogue loads the caller's value over it.",
    ],
    explanation="Everything that the loop remembers is in a saved register, so `is_mine` may do "
    "what it likes with the rest. The price is paid once, in the prologue and the epilogue.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
