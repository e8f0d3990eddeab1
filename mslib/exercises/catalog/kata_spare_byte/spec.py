from mslib.exercises import BoardText, Buffer, Case, Spec, boards, output

CODES = {" ": 0, "*": 16, "\n": 32}


def case(board: BoardText) -> Case:
    cells = Buffer("".join(board.rows).replace(" ", "."), "cells", writable=False)
    expect = {"grid": bytes(CODES[char] for char in board), "x0": len(board)}
    return Case(output(len(board), "grid"), cells, board.height, board.width, expect=expect)


spec = Spec(
    title="Keep the rows apart",
    task="`lay_out(grid, cells, rows, columns)` packs the rows with nothing between them. Mend it: "
    "store a 32 after each row, the last one too, and count those in the length that it returns.",
    lesson=7,
    order=60,
    entry="lay_out",
    inputs=boards(1, 1, 100, 100, patterns=False),
    case=case,
    hints=[
        "A row has just ended when `b.ne cell` is not taken.",
        "Put 32 in a register, store it as a cell is stored, and add 1 to x9.",
    ],
    explanation="The stride is now columns + 1, so a step off either side of a row lands on a "
    "spare byte. The kata's largest field takes 100 x 101 = 10,100 bytes.",
    equivalent={
        "strb w11, [x0, x9] => strh w11, [x0, x9]": "A cell's next byte is written afterwards."
    },
)
