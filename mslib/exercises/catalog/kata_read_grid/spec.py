from mslib.exercises import BoardText, Case, Spec, boards, one_of, output, rules, together
from mslib.exercises.kata_inputs import grid_of, typed

BOARDS = boards(1, 1, 100, 100, count=8)


def case(board: BoardText, line_end: str) -> Case:
    given = line_end + typed(board).replace("\n", line_end)
    arguments = output(len(board), "grid"), board.height, board.width
    return Case(*arguments, stdin=given.encode(), expect={"grid": grid_of(board)})


spec = Spec(
    title="Read the grid",
    task="Write `read_grid(grid, rows, columns)`, the rest of the reading stage. Take the cells "
    "from the supplied `next_byte`, and skip all white space. Store 0 for a `.` and 16 for a `*`, "
    "and a 32 after each row. `rows` and `columns` are 1 to 100, and all the cells are there.",
    lesson=7,
    order=95,
    entry="read_grid",
    inputs=together(BOARDS, one_of("\n", "\r\n", " \t\n"), count=20),
    case=case,
    rules=[rules.must_call("next_byte")],
    hints=[
        "The two loops are those of `lay_out`, with `bl next_byte` in place of the `ldrb`.",
        "Four values must outlast that call: where you are in the grid, the rows to go, the "
        "columns, and the cells to go in this row. Use x19 to x22, and a frame of 48 bytes.",
        "If the byte is `' '` or below, go straight back for another, and count no cell.",
    ],
    explanation="The header says where each row ends, so the newlines are not needed. Skipping "
    "all white space deals with them, with carriage returns and with stray spaces in one test.",
    equivalent={
        "cmp w0, #0x20 => cmp w0, #0x21": "The input has no `!`.",
        "strb w9, [x19], #1 => strh *": "A cell's next byte is written afterwards.",
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
