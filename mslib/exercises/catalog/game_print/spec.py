from mslib.exercises import Spec
from mslib.exercises.session_inputs import boards_only, hidden_case

spec = Spec(
    title="Stage 1: print a board",
    task="Write a whole program. Its input starts with a line `ROWS COLUMNS`, each from 1 to 64. "
    "Print that many rows of that many `H`, each with a newline. Leave the rest of the input "
    "unread. Start at `main` or at `_start`, and exit with status 0.",
    lesson=18,
    order=10,
    entry="main",
    inputs=boards_only(),
    case=hidden_case,
    hints=[
        "Start with a `main` that only returns 0. Then print one `H`, then one row, and only then "
        "all the rows. Run the box after each.",
        "`scanf` with the format `%ld %ld` reads both numbers. It needs two addresses, of 8 bytes "
        "each, and `.bss` is a good place for those.",
        "`putchar` and `puts` are calls, so they may clobber x0 to x18. Keep the row and the "
        "column in x19 and x20, and save those in your prologue.",
        "Write the loops in a function, `print_board`, that asks a second one, `symbol`, for each "
        "character. For now `symbol` always answers `H`.",
    ],
    explanation="This is more than the stage needs. The grid, `cell_at` and `symbol` are there "
    "for the later stages, which then never have to change `print_board`.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "bl clear_board => nop": "Nothing reads the grid yet.",
        "mov x9, #0x42 => mov x9, #0x43": "Nothing reads the grid yet.",
        "mov x9, #0x42 => mov x9, #0x41": "Nothing reads the grid yet.",
        "madd x0, x0, x9, x1 => nop": "Nothing reads the grid yet.",
        "adr x9, #0x405094 => adr x9, #0x405095": "Nothing reads the grid yet.",
        "adr x9, #0x405094 => adr x9, #0x405093": "Nothing reads the grid yet.",
        "add x0, x9, x0 => add x0, x9, x1": "Nothing reads the grid yet.",
        "mov w1, #0x80 => mov w1, #0x81": "Nothing reads the grid yet.",
        "mov w1, #0x80 => mov w1, #0x7f": "Nothing reads the grid yet.",
        "mov x2, #0x1104 => mov x2, #0x1103": "Nothing reads the grid yet.",
        "bl .-* => nop": "Nothing reads the grid yet.",
        "mov x0, x19 => mov x0, x20": "Nothing reads the grid yet.",
        "mov x1, #0 => mov x1, #1": "Nothing reads the grid yet.",
        "mov x1, #0 => mov x1, #-1": "Nothing reads the grid yet.",
        "mov w1, #0 => nop": "Nothing reads the grid yet.",
        "mov w1, #0 => mov w1, #1": "Nothing reads the grid yet.",
        "mov w1, #0 => mov w1, #-1": "Nothing reads the grid yet.",
        "mov w1, #0 => mov w2, #0": "Nothing reads the grid yet.",
        "cbnz x19, clear_row => nop": "Nothing reads the grid yet.",
        "cbnz x19, clear_row => cbz x19, clear_row": "Nothing reads the grid yet.",
        "mov x20, #0 => mov x20, #-1": "The stray byte lands in `size`, which is not read again.",
        "mov x0, x19 => nop": "Nothing reads the grid yet.",
        "mov x1, x20 => nop": "Nothing reads the grid yet.",
        "mov x1, x20 => mov x1, x21": "Nothing reads the grid yet.",
        "bl cell_at => nop": "Nothing reads the grid yet.",
        "strb w0, [x9, x20] => strh w0, [x9, x20]": "The extra byte is a NUL, where one belongs.",
        "ret => nop": "It falls into `symbol`, which returns.",
    },
)
