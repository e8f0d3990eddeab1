from mslib.exercises import Case, Spec
from mslib.exercises.field_inputs import moves
from mslib.routines.cells import Field


def case(field: Field, row: int, col: int) -> Case:
    given = field.cells_buffer(field.cells), field.index(row, col)
    return Case(*given, expect=lambda: {"cells": field.after("flag", row, col).cells})


spec = Spec(
    title="Flag a cell",
    lesson=10,
    order=10,
    task="Write `toggle_flag(cells, cell)`. Turn the cell's flag bit, 0x20, on if it is off and "
    "off if it is on. Leave an open cell (0x40 or more) alone.",
    entry="toggle_flag",
    inputs=moves(),
    case=case,
    hints=[
        "Load the byte, and leave early if it is 0x40 or more.",
        "`eor w2, w2, #0x20` flips that one bit and keeps the others.",
    ],
    explanation="Exclusive or undoes itself, so one instruction both plants and lifts the flag.",
)
