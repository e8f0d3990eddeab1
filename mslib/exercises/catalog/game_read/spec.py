from mslib.exercises import Spec
from mslib.exercises.session_inputs import boards_only, mines_case

spec = Spec(
    title="Stage 2: read a board",
    task="After `ROWS COLUMNS` come that many rows of `*` (a mine) and `.` (a safe cell). Read "
    "them into your grid, and then print the board from the grid, again as `*` and `.`.",
    lesson=18,
    order=20,
    entry="main",
    inputs=boards_only(),
    case=mines_case,
    hints=[
        "`read_board` has the same two loops as `print_board`. Copy them, and give the copy's "
        "labels new names.",
        "After `scanf` has read the two numbers, the newline behind them is still waiting. The "
        "formats `%64s` and ` %c`, with its space, both skip it. `getchar` and `fgets` do not.",
        "A row of 64 cells read with `%64s` takes 65 bytes, as a NUL follows it. With `fgets` it "
        "takes 66, as the newline comes too.",
        "For each `*`, call `lay_mine` on that cell. Then have `symbol` load the cell's byte, and "
        "test the bit that `lay_mine` sets.",
    ],
    explanation="Laying a mine is a function of its own, small as it is. Counting and dealing "
    "will both need just that place.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "bl clear_board => nop": "Nothing needs the border yet.",
        "mov x9, #0x42 => mov x9, #0x43": "The cells move, but still do not overlap.",
        "mov x9, #0x42 => mov x9, #0x41": "The cells move, but still do not overlap.",
        "adr x9, #0x405094 => adr x9, #0x405095": "The cells move, but still do not overlap.",
        "adr x9, #0x405094 => adr x9, #0x405093": "The cells move, but still do not overlap.",
        "adr x0, #0x405051 => adr x0, #0x405050": "Nothing needs the border yet.",
        "mov w1, #0x80 => mov w1, #0x81": "That byte does as well for a border.",
        "mov w1, #0x80 => mov w1, #0x7f": "Nothing needs the border yet.",
        "mov x2, #0x1104 => mov x2, #0x1103": "Nothing needs the border yet.",
        "bl .-* => nop": "Nothing needs the border yet.",
        "mov x0, x19 => mov x0, x20": "Nothing needs the border yet.",
        "mov x1, #0 => mov x1, #1": "Nothing needs the border yet.",
        "mov x1, #0 => mov x1, #-1": "Nothing needs the border yet.",
        "mov w1, #0 => nop": "x1 is still 0, as `cell_at` leaves it alone.",
        "mov w1, #0 => mov w1, #1": "Nothing reads a count yet.",
        "mov w1, #0 => mov w2, #0": "x1 is still 0, as `cell_at` leaves it alone.",
        "cbnz x19, clear_row => nop": "Nothing needs the border yet.",
        "cbnz x19, clear_row => cbz x19, clear_row": "Nothing needs the border yet.",
        "stp x19, x20, [sp, #0x10] => nop": "`read_board` left the same values in those slots.",
        "stp x21, x22, [sp, #0x20] => nop": "`read_board` left the same values in those slots.",
        "mov x20, #0 => mov x20, #-1": "No `*` lies beside the row.",
        "strb w0, [x9, x20] => strh w0, [x9, x20]": "The extra byte is a NUL, where one belongs.",
        "ldrb w9, [x0] => ldrh w9, [x0]": "Only the low byte is used.",
        "b.lo read_cell => b.ls read_cell": "No `*` lies beside the row.",
        "b.lo read_row => b.ls read_row": "The extra row lands on the border.",
        "ldrb w9, [x0] => nop": "A mine's other bits do not matter yet.",
        "orr w9, w9, #0x10 => orr w9, w10, #0x10": "A mine's other bits do not matter yet.",
        "strb w9, [x0] => strh w9, [x0]": "The next cell has no mine as yet.",
    },
)
