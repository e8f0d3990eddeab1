from mslib.exercises import Spec
from mslib.exercises.session_inputs import dealt_games, play_case

spec = Spec(
    title="Stage 8: the whole game",
    task="With no arguments, play as in stage 7. Given the arguments `ROWS COLUMNS MINES SEED`, "
    "read no board. Start with every cell hidden, and deal at the first reveal of a hidden cell, "
    'as `Game.deal(..., first_click="safe")` does. Good arguments are four numbers in decimal: '
    "ROWS and COLUMNS from 1 to 64, MINES from 0 to one less than the number of cells, and a SEED, "
    "which will be from 0 to 2**63 - 1. For bad arguments, print a message on standard error, and "
    "exit with status 2.",
    lesson=18,
    order=80,
    entry="main",
    inputs=dealt_games(),
    case=play_case,
    hints=[
        "Do the arguments first. argc counts the program's own name, so it is 1 or 5, and ROWS is "
        "the string at `argv[1]`. Keep all four numbers in 64 bits.",
        "Test `next_bits` and `below` alone, against the numbers in lesson 18e. The state that "
        "you store is the sum, before any mixing.",
        "Visit the cells in reading order. The clicked cell is passed over with no draw, and is "
        "not one of the cells left. Every other cell gets a draw.",
        "Flags may be planted before the deal, and must outlast it. A reveal on a flag, a chord "
        "and a move off the board do not deal.",
    ],
    explanation="`deal` only chooses cells. `lay_mine` does the rest, as it does for a board that "
    "is read, and it keeps any flag because it only sets a bit and adds.",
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
        "cmp w9, #0x20 => cmp w9, #0x1f": "No cell's byte is 0x1f.",
        "adr x10, #0x405018 => adr x10, #0x405019": "The shifted 8 bytes are 0 at the same times.",
        "add x0, x19, x9 => sub x0, x19, x9": "The negative of each offset is in the table too.",
        "ldrb w12, [x0, x12] => ldrh w12, [x0, x12]": "Only the low byte is used.",
        "adr x10, #0x405020 => adr x10, #0x40501f": "The shifted 8 bytes are 0 at the same times.",
        "ret => nop": "It falls into one more draw, which nothing uses.",
        "eor x0, x0, x0, lsr #31 => nop": "That changes only low bits, which `below` drops.",
        "eor x0, x0, x0, lsr #31 => orr x0, x0, x0, lsr #31": "That changes only low bits, which "
        "`below` drops.",
        "eor x0, x0, x0, lsr #31 => eor x0, x0, x0, lsr #32": "That changes only low bits, which "
        "`below` drops.",
        "eor x0, x0, x0, lsr #31 => eor x0, x0, x0, lsr #30": "That changes only low bits, which "
        "`below` drops.",
        "eor x0, x0, x0, lsr #31 => eor x0, x0, x1, lsr #31": "That changes only low bits, which "
        "`below` drops.",
        "adr x1, #0x402078 => adr x1, #0x402079": "The message may be any text.",
    },
)
