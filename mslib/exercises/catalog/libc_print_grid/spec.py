from mslib.exercises import BoardText, Buffer, Case, Spec, boards


def case(board: BoardText) -> Case:
    cells = Buffer("".join(board.rows).encode(), "cells", writable=False)
    lines = "".join(f"{row}\n" for row in board.rows)
    return Case(cells, board.height, board.width, expect={"stdout": lines})


spec = Spec(
    title="Print a board",
    task="Write `print_grid(cells, rows, columns)`. `cells` points at `rows` × `columns` "
    "characters, row after row, with no newlines and no NUL. Print each row, and a "
    "newline after it. There is at least one row and one column.",
    lesson=16,
    order=90,
    case=case,
    entry="print_grid",
    inputs=boards(1, 1, count=6, max_cells=300, patterns=False),
    hints=[
        "Start from `print_row` above. A frame of 48 bytes has room for x19 to x22.",
        "The inner loop is `ldrb w0, [x19], #1`, then `bl putchar`, then counting down.",
        "After each row, print a newline, and start the inner count again from the width.",
    ],
    explanation="Everything that the loops need is in saved registers, so the calls cannot "
    "disturb it. The pointer never resets, since one row follows another.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
