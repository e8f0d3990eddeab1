from mslib.exercises import Case, Spec, rules
from mslib.exercises.cell_sets import CellSet, sets
from mslib.game import neighbours
from mslib.routines.bitboard import to_bits, to_cells


def grown(cells: int) -> int:
    near = [each for cell in to_cells(cells) for each in neighbours(*cell, 8, 8)]
    return CellSet(cells | to_bits(near))


def case(cells: int) -> Case:
    return Case(registers={"x0": CellSet(cells)}, expect=lambda: {"x0": grown(cells)})


spec = Spec(
    title="Grow without wrapping",
    lesson=11,
    order=60,
    task="This should add to the bitboard in x0 every cell that touches one of its cells. It works "
    "in the middle of the board and goes wrong at the sides. Mend it.",
    inputs=sets(),
    case=case,
    rules=[rules.no_branches()],
    hints=[
        "`lsl #1` moves a cell in column 7 to column 0 of the next row. `lsr #1` does the reverse.",
        "Before each of those shifts, mask off the column that would wrap, in a spare register.",
        "`#0x7f7f7f7f7f7f7f7f` keeps all but column 7, and `#0xfefefefefefefefe` all but column 0.",
    ],
    explanation="Only the sideways shifts need masks. A row that is shifted past the top or the "
    "bottom leaves the register, which is just what should happen to it.",
)
