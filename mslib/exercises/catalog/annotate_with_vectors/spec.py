from random import Random

from mslib.exercises import BoardText, Case, Spec, boards, random_board, rules
from mslib.game import annotated_bytes


def case(board: BoardText) -> Case:
    return Case(board.output(), board.buffer("in"), expect={"out": annotated_bytes(board)})


def budget(board: BoardText) -> int:
    return 3 * len(board) + 300 * board.width + 10 * board.height + 3000


spec = Spec(
    title="A whole annotate in NEON",
    lesson=12,
    order=90,
    task="Write `annotate(out, in)` with vectors, within the budget. `in` holds rows of "
    "`*` and spaces, each ending in a newline, and then a NUL. The width may be 0, and "
    "there may be no rows. Touch no byte outside the two buffers.",
    entry="annotate",
    inputs=boards(max_width=1000).also(
        random_board(Random(0), 60, 120, 0.3), random_board(Random(1), 9, 40, 0.8)
    ),
    case=case,
    par=random_board(Random(0), 30, 16, 0.2),
    rules=[rules.max_steps(budget, "3 instructions a byte, 300 a column, 10 a row, plus 3,000")],
    hints=[
        "Start from your `annotate` of lesson 04, which does one byte at a time. It is right, and "
        "only too slow.",
        "At the top of its loop, ask whether a vector fits here. If so, do sixteen bytes as in "
        "`annotate_row`, add 16 to the index, and go round again.",
        "The first load starts at index - stride - 1, and the last ends at index + stride + 16. "
        "So a vector fits if index > stride, and index + stride + 16 <= length.",
        "Find the length a row at a time: the NUL can only stand where a row would start.",
    ],
    explanation="The text is one long row, in which a newline is never a mine and always looks up "
    "as a newline. Only its two ends need the slow, careful code.",
    equivalent={
        "add x9, x7, #0x10 => add x9, x7, #0x11": "One more byte goes the slow way.",
        "b.hi one_byte => b.hs one_byte": "One more byte goes the slow way.",
        "add x4, x4, #0x10 => add x4, x4, #0xf": "The vectors overlap by one byte.",
        "add x6, x5, x12 => sub *": "It visits the same three columns.",
        "b.hs off_board => b.hi off_board": "The byte at the length is the NUL, which is no mine.",
        "ldrb w10, [x8, * => ldrh *": "Only the low byte is stored.",
        "strb w10, * => strh *": "The extra byte is overwritten by a later store.",
        "b.lo next => b.ls next": "The NUL's place is written again at the end.",
    },
)
