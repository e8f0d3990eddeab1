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
)
