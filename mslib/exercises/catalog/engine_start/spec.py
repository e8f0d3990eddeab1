from mslib.exercises import BoardText, Buffer, Case, Spec, boards, output
from mslib.game import annotated_bytes
from mslib.routines.cells import GAME, Minefield


def case(board: BoardText) -> Case:
    field = Minefield(str(board))
    return Case(
        field.cells_buffer(b"?" * field.size),
        Buffer(annotated_bytes(board), "counted", writable=False, grid=board.grid),
        output(GAME.size, "game"),
        board.width,
        board.height,
        expect={"cells": field.cells, "game": field.game, "x0": int(" " not in board)},
    )


spec = Spec(
    title="Start a game",
    lesson=10,
    order=130,
    task="Write `start(cells, counted, game, width, height)`. Turn the text that `annotate` wrote "
    "into hidden cells inside a border, fill in all of `game`, and return its status. "
    "`set_offsets`, `start_row` and `game_status` are supplied.",
    entry="start",
    inputs=boards(1, 1),
    case=case,
    hints=[
        "Six values must outlast the calls: the two pointers that walk, `game`, the width, the "
        "rows left and the safe cells so far. Keep them in x19 to x24.",
        "The top border and the bottom border are each `width + 2` bytes. Write a loop for each, "
        "before and after the rows.",
        "After a row, `cells` moves on by `width + 2`, and `counted` by `width + 1`.",
        "`game` may hold anything when you get it. Store `lost` as well as `safe_left`.",
    ],
    explanation="This one writes both borders in one loop, with two stores a turn. A board of "
    "nothing but mines has no safe cell, so `game_status` calls it won at once.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "strb w11, [x19], #1 => strh *": "The extra byte is overwritten by a later store.",
    },
)
