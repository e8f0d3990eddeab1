from random import Random

from mslib.exercises import BoardText, Case, Spec, boards, random_board, rules
from mslib.game import annotated_bytes


def case(board: BoardText) -> Case:
    return Case(board.output(), board.buffer("in"), expect={"out": annotated_bytes(board)})


def budget(board: BoardText) -> int:
    return 20 * board.width * board.height + 60 * (board.width + board.height) + 100


spec = Spec(
    title="A fast annotate of your own",
    lesson=11,
    order=36,
    task="Write `annotate(out, in)` again, within the budget. `in` holds rows of "
    "`*` and spaces, each ending in a newline, and then a NUL. The width may be 0, and there "
    "may be no rows. Touch no byte outside the two buffers.",
    entry="annotate",
    inputs=boards().also(random_board(Random(0), 48, 48, 0.2)),
    case=case,
    par=random_board(Random(0), 30, 16, 0.2),
    rules=[rules.max_steps(budget, "20 instructions a cell, 60 a row, 60 a column, plus 100")],
    hints=[
        "Paste your `slide_line` and its table below `annotate`, and call it once for each row.",
        "Keep four things in saved registers: this row of `out`, this row of `in`, the width, and "
        "the row above. After a row, this row of `in` becomes the row above.",
        "A row is the last one if the byte after its newline is the NUL.",
        "For a missing row, fill this row of `out` with spaces and pass that. `slide_line` must "
        "then read each column before it writes that column's cell.",
        "With a width of 0, skip the call and write only the newline.",
    ],
    explanation="All the care about edges is paid once a row, and the loop that runs for each cell "
    "has none. The row of spaces costs no memory, as it lies where the answer is about to go.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "strb * => strh *": "The extra byte is overwritten by a later store.",
        "ldrb * => ldrh *": "Another byte of the buffer follows, and only the low one is used.",
    },
)
