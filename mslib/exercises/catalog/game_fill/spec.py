from mslib.exercises import Spec
from mslib.exercises.session_inputs import play_case, reveals

spec = Spec(
    title="Stage 5: the fill",
    task="A move may now open a zero, which is printed as `0`. A newly opened zero opens all of "
    "its hidden neighbours, and so on from each of those that is a zero. Still no move opens a "
    "mine, or wins.",
    lesson=18,
    order=50,
    entry="main",
    inputs=reveals(),
    case=play_case,
    hints=[
        "Write `open_around`, which calls `open_cell` on each of a cell's eight neighbours. Then "
        "have `open_cell` call `open_around` when it has just opened a zero.",
        "Mark the cell as open before you visit its neighbours. Otherwise two zeros call each "
        "other for ever.",
        "`open_around` needs its cell and its counter after each call, so they belong in saved "
        "registers. And once `open_cell` has a `bl` in it, it needs a frame too.",
        "If the fill runs off the board, look at your border. It must not look hidden, on any of "
        "the four sides, whatever the size of the board.",
    ],
    explanation="Two functions call each other. `open_cell` ends with a branch to `open_around`, "
    "so it needs no frame, and a zero costs 32 bytes of stack. The largest board takes 128 KiB, of "
    "Linux's 8 MiB.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "mov w1, #0x80 => mov w1, #0x81": "That byte does as well for a border.",
        "mov w1, #0x80 => mov w1, #0x7f": "That byte does as well for a border.",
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
        "add x0, x19, x9 => sub x0, x19, x9": "The negative of each offset is in the table too.",
    },
)
