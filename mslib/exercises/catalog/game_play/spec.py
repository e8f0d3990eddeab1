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
)
