from mslib.exercises import Case, Spec
from mslib.exercises.field_inputs import moves
from mslib.routines.cells import FLAG, OPEN, Minefield


def case(field: Minefield, row: int, col: int) -> Case:
    index, after = field.index(row, col), bytearray(field.cells)
    hidden = [index + offset for offset in field.offsets if after[index + offset] < FLAG]
    for neighbour in hidden:
        after[neighbour] |= OPEN
    arguments = field.cells_buffer(field.cells), index, field.offsets_buffer()
    return Case(*arguments, expect={"cells": bytes(after), "x0": len(hidden)})


spec = Spec(
    title="Open a ring",
    lesson=9,
    order=25,
    task="Write `open_ring(cells, index, offsets)`. Open each hidden neighbour of that cell, mine "
    "or not, and return how many you opened. Leave the cell itself alone.",
    entry="open_ring",
    inputs=moves(),
    case=case,
    hints=[
        "You need two counters: which neighbour you are at, from 0 to 7, and the cells opened.",
        "`ldr x7, [x2, x6, lsl #3]` loads offset number x6. Add the index to it, and you have the "
        "neighbour's index.",
        "The middle of the loop is your `open_cell`. Keep x0 for the loads until the loop is over.",
    ],
    explanation="The loop never asks where the edges are. A neighbour off the board is a border "
    "byte, and the same comparison that skips flags and open cells skips that.",
    equivalent={
        "cmp w8, #0x20 => cmp w8, #0x1f": "No cell is the byte 0x1f.",
        "add x7, x1, x7 => sub *": "The offsets mirror each other, so the neighbours are the same.",
    },
)
