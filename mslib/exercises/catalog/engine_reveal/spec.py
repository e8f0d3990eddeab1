from mslib.exercises import Case, Spec
from mslib.exercises.field_inputs import ON_THE_BORDER, move_case, moves
from mslib.routines.cells import Field


def case(field: Field, row: int, col: int) -> Case:
    if (row, col) in field.board:
        return move_case("reveal", field, row, col)
    # A chord at the edge reveals the border too.
    cells, corner, game, work = field.move_arguments(0, 0)
    index = corner + row * field.stride + col
    return Case(
        cells,
        index,
        game,
        work,
        expect={"cells": field.cells, "game": field.game},
        note="The cell is part of the border.",
    )


spec = Spec(
    title="Reveal a cell",
    lesson=10,
    order=20,
    task="Write `reveal(cells, cell, game, work)`. Do nothing to a byte of 0x20 or more. For a "
    "zero, call the supplied `fill`, and take what it returns from `safe_left`, at game + "
    "64. Open a number, and take 1 from `safe_left`. Open a mine (0x10), and set `lost`, at"
    " game + 72, to 1.",
    entry="reveal",
    inputs=moves(ON_THE_BORDER),
    case=case,
    hints=[
        "Load the byte, and sort out the cases: `cbz` for a zero, then `cmp w9, #FLAG` and "
        "`b.hs` for what is not hidden.",
        "A number and a mine are both opened. Keep the old byte in w9 to tell them apart after.",
        "`fill` takes the same four arguments as `reveal`. The call needs a frame, with room to"
        " keep x2, since you need `game` afterwards.",
        "A number and a zero end alike: take x0 from `safe_left`. For a number, put 1 in x0 first.",
    ],
    explanation="Only the path that calls `fill` saves anything, so the commonest click, on a "
    "number, never touches the stack.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "cmp w9, #0x20 => cmp w9, #0x1f": "No cell is the byte 0x1f.",
        "cmp w9, #0x10 => cmp w9, #0xf": "No count is more than 8.",
    },
)
