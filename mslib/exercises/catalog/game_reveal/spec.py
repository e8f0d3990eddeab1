from mslib.exercises import Spec
from mslib.exercises.session_inputs import numbers_only, play_case

spec = Spec(
    title="Stage 4: reveal a cell",
    task="After the board come the moves, one a line: `r ROW COL`, counted from 0. Print nothing "
    "until the first. After each, print the board as the player sees it, with `H` for a hidden "
    "cell and the count for an open one, and then the line `playing`. For a move off the board, "
    "print only the line `off the board`. Exit with status 0 when the input ends. In this stage no "
    "move opens a zero or a mine, or wins.",
    lesson=18,
    order=40,
    entry="main",
    inputs=numbers_only(),
    case=play_case,
    hints=[
        "First get the loop right. Read a move, print the board all hidden, print `playing`, and "
        "go round. The game with no moves must print nothing.",
        "`scanf` with the format ` %c %ld %ld` reads a whole move, and returns 3 in w0 if it did. "
        "Anything else means that the input has ended. `%c` stores one byte, so load it with "
        "`ldrb`.",
        "Compare the row with ROWS and the column with COLUMNS before you work out an address. A "
        "row that is equal to ROWS is off the board.",
        "`open_cell` sets the open bit of a hidden cell. `symbol` gives `H` unless that bit is "
        "set.",
    ],
    explanation="`play` is the only function that knows what a move looks like. It checks the row "
    "and column once, so every function below it can trust the cell that it is given.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "bl clear_board => nop": "Nothing needs the border yet.",
        "adr x9, #0x405094 => adr x9, #0x405095": "The cells move, but still do not overlap.",
        "adr x9, #0x405094 => adr x9, #0x405093": "The cells move, but still do not overlap.",
        "adr x0, #0x405051 => adr x0, #0x405050": "Nothing needs the border yet.",
        "mov w1, #0x80 => mov w1, #0x81": "That byte does as well for a border.",
        "mov w1, #0x80 => mov w1, #0x7f": "Nothing needs the border yet.",
        "mov x2, #0x1104 => mov x2, #0x1103": "Nothing needs the border yet.",
        "bl .-* => nop": "Nothing needs the border yet.",
        "mov w1, #0 => nop": "x1 is still 0, as `cell_at` leaves it alone.",
        "mov w1, #0 => mov w2, #0": "x1 is still 0, as `cell_at` leaves it alone.",
        "strb w0, [x9, x20] => strh w0, [x9, x20]": "The extra byte is a NUL, where one belongs.",
        "ldrb w9, [x0] => ldrh w9, [x0]": "Only the low byte is used.",
        "mov x20, #0 => mov x20, #-1": "No `*` lies beside the row.",
        "b.lo read_cell => b.ls read_cell": "No `*` lies beside the row.",
        "ldrb w9, [x0] => nop": "A mine's other bits do not matter yet.",
        "orr w9, w9, #0x10 => nop": "Nothing tests for a mine in this stage.",
        "orr w9, w9, #0x10 => and w9, w9, #0x10": "Nothing tests for a mine in this stage.",
        "orr w9, w9, #0x10 => orr w9, w9, #0xf": "Nothing tests for a mine in this stage.",
        "strb w9, [x0] => nop": "Nothing tests for a mine in this stage.",
        "ldrb w9, [x0, x12] => ldrh w9, [x0, x12]": "Only the low byte is used.",
        "add x1, sp, #0x20 => sub x1, sp, #0x20": "The letter is not read yet.",
        "add x1, sp, #0x20 => add x1, sp, #0x21": "The letter is not read yet.",
        "add x1, sp, #0x20 => add x1, sp, #0x1f": "The letter is not read yet.",
        "cmp w9, #0x20 => nop": "With no flags, opening again does no harm.",
        "cmp w9, #0x20 => cmp w9, #0x21": "With no flags, opening again does no harm.",
        "cmp w9, #0x20 => cmp w9, #0x1f": "No cell's byte is 0x1f.",
        "b.hs open_done => nop": "With no flags, opening again does no harm.",
        "b.hs open_done => b.hi open_done": "With no flags, opening again does no harm.",
    },
)
