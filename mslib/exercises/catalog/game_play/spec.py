from mslib.exercises import Spec
from mslib.exercises.session_inputs import play_case, whole_games

spec = Spec(
    title="Stage 7: win and lose",
    task="Read `ROWS COLUMNS` (1 to 64 each), that many rows of `*` and `.`, and then one move a "
    "line: `r ROW COL`, `f ROW COL` or `c ROW COL`. After each, print the board as the player sees "
    "it, and then `playing`, `won` or `lost`. Opening a mine loses, and the mine is still printed "
    "as `H`. Opening every safe cell wins. For a move off the board, print only `off the board`. "
    "Exit with status 0 when the game or the input ends. The input is well formed, and the board "
    "has at least one safe cell.",
    lesson=18,
    order=70,
    entry="main",
    inputs=whole_games(),
    case=play_case,
    hints=[
        "Keep two more variables: how many safe cells are left, and whether a mine has been "
        "opened. `open_cell` is the only place where either can change during a game.",
        "The safe cells start as ROWS times COLUMNS, less one for each mine that is laid. There "
        "can be 4,096, which is too many for a byte.",
        "When `open_cell` meets a hidden mine, it notes the loss and returns, and leaves the cell "
        "hidden. A chord goes on to its other neighbours all the same.",
        "After `won` or `lost`, leave the loop. Any moves that are still in the input get no "
        "answer.",
    ],
    explanation="Every way to open a cell goes through `open_cell`, so a few instructions there "
    "cover a click, a fill and a chord alike.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "mov w1, #0x80 => mov w1, #0x81": "That byte does as well for a border.",
        "mov w1, #0 => nop": "x1 is still 0, as `cell_at` leaves it alone.",
        "mov w1, #0 => mov w2, #0": "x1 is still 0, as `cell_at` leaves it alone.",
        "strb w0, [x9, x20] => strh w0, [x9, x20]": "The extra byte is a NUL, where one belongs.",
        "ldrb w9, [x0] => ldrh w9, [x0]": "Only the low byte is used.",
        "mov x20, #0 => mov x20, #-1": "No `*` lies beside the row.",
        "b.lo read_cell => b.ls read_cell": "No `*` lies beside the row.",
        "ldrb w9, [x0, x12] => ldrh w9, [x0, x12]": "Only the low byte is used.",
        "adr x9, #0x405018 => adr x9, #0x405017": "The shifted 8 bytes are 0 at the same times.",
        "adr x9, #0x405010 => adr x9, #0x40500f": "The shifted 8 bytes are 0 at the same times.",
        "b open_cell => nop": "`open_cell` comes next.",
        "cmp w9, #0x20 => cmp w9, #0x1f": "No cell's byte is 0x1f.",
        "adr x10, #0x405018 => adr x10, #0x405019": "The shifted 8 bytes are 0 at the same times.",
        "add x0, x19, x9 => sub x0, x19, x9": "The negative of each offset is in the table too.",
        "ldrb w12, [x0, x12] => ldrh w12, [x0, x12]": "Only the low byte is used.",
    },
)
