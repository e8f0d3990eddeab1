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
)
