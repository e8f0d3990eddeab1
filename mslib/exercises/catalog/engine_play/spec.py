from mslib.exercises import Case, Spec, one_of, together
from mslib.exercises.field_inputs import Move, moves
from mslib.routines.cells import GAME, Minefield

MOVES = ("reveal", "flag", "chord")
CLICKS = [
    (Minefield(".."), 0, 0),
    (Minefield(".*"), 0, 1),
    (Minefield("..*", flags=[(0, 2)], opened=[(0, 1)]), 0, 1),
    (Minefield("..*", flags=[(0, 0)], opened=[(0, 1)]), 0, 1),
    (Minefield(".*", opened=[(0, 0)]), 0, 1),
    (Minefield(".*.", opened=[(0, 1)]), 0, 0),
    (Minefield("*....", opened=[(0, 0), (0, 3)]), 0, 3),
]


def status(field: Minefield) -> int:
    *_, safe_left, lost = GAME.unpack(field.game)
    return 2 if lost else int(safe_left == 0)


def case(click: Move, move: str) -> Case:
    field, row, col = click
    after = field if status(field) else field.after(move, row, col)
    expect = {"cells": after.cells, "game": after.game, "x0": status(after)}
    return Case(*field.move_arguments(row, col), MOVES.index(move), expect=expect)


spec = Spec(
    title="Make any move",
    lesson=10,
    order=106,
    task="Write `play(cells, cell, game, work, move)`. Unless the game is already over, make the "
    "move: 0 is `reveal`, 1 is `toggle_flag` and 2 is `chord`. Return the game's status "
    "afterwards. Those three and `game_status` are supplied.",
    entry="play",
    inputs=together(moves(), one_of(*MOVES), count=120)
    .also(*((click, move) for click in CLICKS for move in MOVES))
    .described("any cell of a game of at most 70,000 cells, which may be over", "any of the three"),
    case=case,
    hints=[
        "The first call, to `game_status`, may clobber all five arguments. Store them in a frame "
        "of 64 bytes before it, and load them again after it.",
        "`cmp x4, #1` sorts all three moves: `b.eq` for a flag, `b.hi` for a chord, and what is "
        "left is a reveal.",
        "After each `bl`, branch to one shared ending. It loads `game` from the frame into x0 and "
        "calls `game_status` again.",
    ],
    explanation="`play` knows no rule but one: a finished game does not change. All three moves "
    "take their arguments in the same registers, so one set of loads serves whichever is called.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "b.hi make_chord => b.hs make_chord": "Move 1 has already branched away.",
    },
)
