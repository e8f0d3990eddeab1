from mslib.exercises import BoardText, Buffer, Case, Spec, boards, output, rules
from mslib.game import annotated_bytes


def case(board: BoardText) -> Case:
    names = ("above", "here", "below")
    rows = [
        Buffer(row.encode(), name, writable=False)
        for row, name in zip(board.rows, names, strict=True)
    ]
    line = annotated_bytes(board).split(b"\n")[1]
    return Case(output(board.width), *rows, board.width, expect={"out": line})


spec = Spec(
    title="One whole line, ends and all",
    lesson=11,
    order=33,
    task="Write `slide_line(out, above, here, below, width)`. The three rows are each `width` "
    "bytes of spaces and mines, with no newline. Write the `width` characters of "
    "the middle row, annotated.",
    entry="slide_line",
    inputs=boards(min_width=1, min_height=3, max_height=3),
    case=case,
    rules=[rules.max_steps(lambda board: 20 * board.width + 20, "20 instructions a cell, plus 20")],
    hints=[
        "Give each row a pointer of its own, and load with post-index: `ldrb w12, [x1], #1`.",
        "Before the loop, left is 0 and middle is the count of column 0. Keep that cell's "
        "character too.",
        "The loop runs `width - 1` times, which may be never. Each turn counts a new column, and "
        "writes the cell to its left.",
        "After the loop one cell is still to write. Its key is left + middle + its character.",
    ],
    explanation="The two ends are handled outside the loop, once each. So the loop itself has no "
    "test but the one that ends it.",
    equivalent={
        "strb w11, [x0], #1 => strh *": "The extra byte is overwritten by a later store.",
        "ldrb w11, * => ldrh *": "Only the low byte is stored.",
    },
)
