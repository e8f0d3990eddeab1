from mslib.exercises import Buffer, Case, Int32, Spec, one_of, rules
from mslib.routines.micro import GRID

_SOME_LEFT = [(first, left) for first in (0, 1, 9, 10, 20, 29) for left in (1, 128, 255)]
_NONE_LEFT = [(first, 0) for first in (*range(9, 19), 29)]


def case(first_cell: int, safe_cells_left: int) -> Case:
    rest = 10 if safe_cells_left == 0 else 20 if first_cell == 0 else 0
    board = Buffer(bytes([first_cell] + [rest] * 255), "board", writable=False, grid=GRID)
    return Case(board, Int32(safe_cells_left % 256), expect={"w0": safe_cells_left == 0})


spec = Spec(
    title="Mend the instant win",
    task=(
        "`won(board, score)` should return 1 when no safe cell is covered, and 0 otherwise. "
        "The score is that count modulo 256, so it is 0 for a new 16x16 board with no mines too."
    ),
    lesson=8,
    order=70,
    entry="won",
    inputs=one_of(*_NONE_LEFT, *_SOME_LEFT, (0, 256), (20, 256)).described(
        "any code of a game that is not lost", "from 0 to 256"
    ),
    case=case,
    rules=[rules.byte_accesses_only()],
    hints=[
        "If all 256 cells are safe and covered, you know what the first one holds.",
        "It is a covered zero, and the player may have flagged it. So it is 0 or 20.",
    ],
    explanation=(
        "A won board has no covered zero, and the board that is mistaken for one has nothing else. "
        "So one more byte tells them apart, and the state does not grow."
    ),
)
