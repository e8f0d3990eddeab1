from mslib.exercises import BoardText, Buffer, Case, Spec, boards, rules


def case(board: BoardText) -> Case:
    shown = "".join(
        str(board.mines_around(*divmod(index, board.stride)) or " ") if byte == " " else byte
        for index, byte in enumerate(board)
    )
    out = Buffer(b"?" * len(board), "out", grid=board.grid)
    return Case(out, board.buffer(), len(board), board.stride, expect={"out": shown})


spec = Spec(
    title="Annotate, by calling",
    task="Write `annotate_by_calls(out, board, length, stride)`. For each index from 0 to "
    "`length` - 1, call the supplied `shown_at(board, length, stride, index)`, which "
    "returns in w0 the byte to show there, and store that byte at the same index of "
    "`out`. `length` is at least 1, and there is no NUL to write.",
    lesson=5,
    order=90,
    entry="annotate_by_calls",
    case=case,
    inputs=boards(min_height=1, crowded=True),
    rules=[rules.must_call("shown_at", times=lambda board: board.count(" "))],
    equivalent={"mov x29, sp => *": "Only a debugger follows the frame pointer."},
    hints=[
        "Five values must outlast each call: the four arguments and the index. Give them "
        "x19 to x23.",
        "The frame holds x29, x30 and five more registers: 56 bytes, so take 64.",
        "x0 to x3 are scratch, so set all four again before every call.",
    ],
    explanation="The saves and restores run once, however long the loop is. Only the four `mov`s "
    "and the call are paid for every byte.",
)
