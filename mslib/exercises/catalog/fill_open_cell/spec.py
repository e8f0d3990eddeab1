from mslib.exercises import Case, Spec
from mslib.exercises.field_inputs import ON_THE_BORDER, index_of, moves
from mslib.routines.cells import FLAG, OPEN, Field


def opened(cells: bytes, index: int) -> dict[str, bytes | int]:
    after, hidden = bytearray(cells), cells[index] < FLAG
    after[index] |= OPEN * hidden
    return {"cells": bytes(after), "x0": int(hidden)}


def case(field: Field, row: int, col: int) -> Case:
    index = index_of(field, row, col)
    return Case(field.cells_buffer(field.cells), index, expect=lambda: opened(field.cells, index))


spec = Spec(
    title="Open one cell",
    lesson=9,
    order=20,
    task="Write `open_cell(cells, index)`. If that cell is hidden, set its 0x40 bit and return 1. "
    "If it is flagged, open or part of the border, leave it alone and return 0.",
    entry="open_cell",
    inputs=moves(ON_THE_BORDER),
    case=case,
    hints=[
        "`ldrb w2, [x0, x1]` loads the cell.",
        "Every byte from 0x20 up is not hidden, so `cmp w2, #0x20` and `b.hs` turn all three away.",
    ],
    explanation="The three bits that make a cell inert are the top three, so one unsigned "
    "comparison tests them all.",
)
