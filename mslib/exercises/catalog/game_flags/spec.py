from mslib.exercises import Spec
from mslib.exercises.session_inputs import play_case, unfinished_games

spec = Spec(
    title="Stage 6: flags and chords",
    task="Add two moves. `f ROW COL` puts a flag, printed as `F`, on a hidden cell, or takes one "
    "off. Nothing opens a flagged cell. `c ROW COL` is a chord: if the cell is open, and as many "
    "flags touch it as its number, it reveals each hidden neighbour. A move that changes nothing "
    "still prints the board. No game ends yet.",
    lesson=18,
    order=60,
    entry="main",
    inputs=unfinished_games(),
    case=play_case,
    hints=[
        "Do `f` first, and let `c` do nothing. The checker will move on to a game that needs a "
        "chord.",
        "`eor` with the flag's bit puts a flag on and takes it off. An open cell takes none.",
        "A chord has three steps: return unless the cell is open, count the flags round it, and "
        "call `open_around` if that is the cell's number.",
        "The byte of an open cell holds more than its count. Mask it before you compare. A zero "
        "can be chorded too.",
    ],
    explanation="`open_cell` did not change: a flag makes the byte too large to be hidden. "
    "`chord` counts up from OPEN, so one comparison tests both that the cell is open and that the "
    "flags match.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "mov w1, #0x80 => mov w1, #0x81": "That byte does as well for a border.",
        "mov w1, #0 => nop": "x1 is still 0, as `cell_at` leaves it alone.",
        "mov w1, #0 => mov w2, #0": "x1 is still 0, as `cell_at` leaves it alone.",
        "strb w0, [x9, x20] => strh w0, [x9, x20]": "The extra byte is a NUL, where one belongs.",
        "ldrb w9, [x0] => ldrh w9, [x0]": "Only the low byte is used.",
        "mov x20, #0 => mov x20, #-1": "No `*` lies beside the row.",
        "b.lo read_cell => b.ls read_cell": "No `*` lies beside the row.",
        "ldrb w9, [x0] => nop": "No move in this stage depends on a mine's own byte.",
        "orr w9, w9, #0x10 => nop": "No move in this stage depends on a mine's own byte.",
        "orr w9, w9, #0x10 => and w9, w9, #0x10": "No move in this stage depends on a mine's own "
        "byte.",
        "orr w9, w9, #0x10 => orr w9, w9, #0xf": "No move in this stage depends on a mine's own "
        "byte.",
        "strb w9, [x0] => nop": "No move in this stage depends on a mine's own byte.",
        "ldrb w9, [x0, x12] => ldrh w9, [x0, x12]": "Only the low byte is used.",
        "b open_cell => nop": "`open_cell` comes next.",
        "cmp w9, #0x20 => cmp w9, #0x1f": "No cell's byte is 0x1f.",
        "add x0, x19, x9 => sub x0, x19, x9": "The negative of each offset is in the table too.",
        "ldrb w12, [x0, x12] => ldrh w12, [x0, x12]": "Only the low byte is used.",
    },
)
