from mslib.exercises import Spec
from mslib.exercises.session_inputs import boards_only, counts_case

spec = Spec(
    title="Stage 3: count",
    task="Read the board as before. Print `*` for a mine, and for every other cell the number of "
    "mines that touch it, from `0` to `8`.",
    lesson=18,
    order=30,
    entry="main",
    inputs=boards_only(),
    case=counts_case,
    hints=[
        "If your stride is a constant, then so are the eight offsets. They can be a table of "
        "`.quad` in `.rodata`.",
        "To scatter, have `lay_mine` add 1 to the byte at each offset from its cell. With a "
        "border there is nothing to test first.",
        "A count that is wrong only at an edge means that two rows touch in memory, or that the "
        "border is missing on one side.",
        "A mine beside a mine gains a count too. So test the mine's bit with `tst`, and do not "
        "compare the whole byte.",
    ],
    explanation="Each mine is counted as it is laid, so there is no counting pass. The border and "
    "the other mines gain counts too, which nothing reads.",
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
        "mov x0, x19 => mov x0, x20": "Nothing needs the border yet.",
        "mov x1, #0 => mov x1, #1": "Nothing needs the border yet.",
        "mov x1, #0 => mov x1, #-1": "Nothing needs the border yet.",
        "mov w1, #0 => nop": "x1 is still 0, as `cell_at` leaves it alone.",
        "mov w1, #0 => mov w2, #0": "x1 is still 0, as `cell_at` leaves it alone.",
        "cbnz x19, clear_row => nop": "Nothing needs the border yet.",
        "cbnz x19, clear_row => cbz x19, clear_row": "Nothing needs the border yet.",
        "stp x19, x20, [sp, #0x10] => nop": "`read_board` left the same values in those slots.",
        "stp x21, x22, [sp, #0x20] => nop": "`read_board` left the same values in those slots.",
        "mov x20, #0 => mov x20, #-1": "No `*` lies beside the row.",
        "strb w0, [x9, x20] => strh w0, [x9, x20]": "The extra byte is a NUL, where one belongs.",
        "ldrb w9, [x0] => ldrh w9, [x0]": "Only the low byte is used.",
        "b.lo read_cell => b.ls read_cell": "No `*` lies beside the row.",
        "ldrb w9, [x0] => nop": "A mine's other bits do not matter yet.",
        "ldrb w9, [x0, x12] => ldrh w9, [x0, x12]": "Only the low byte is used.",
    },
)
