from mslib.exercises import (
    Case,
    Int32,
    Spec,
    byte_strings,
    holding,
    integers,
    one_of,
    rules,
    together,
)

CODES = bytes([*range(30), 31])


def probed(row: bytes, cell: int) -> bytes:
    after = bytearray(row)
    after[cell] += 10 * (row[cell] < 10)
    for side in (cell - 1, cell + 1) if row[cell] == 0 else ():
        after[side] += 10 * (row[side] < 9)
    return bytes(after)


def case(row: bytes, cell: int) -> Case:
    given = holding(row, "row", writable=True), Int32(cell)
    return Case(*given, expect=lambda: {"row": probed(row, cell)})


def one_cell(code: int, cell: int) -> tuple[bytes, int]:
    return (b"\1" * cell + bytes([code])).ljust(16, b"\1"), cell


spec = Spec(
    title="Mend the generous probe",
    task=(
        "`probe(row, cell)` should uncover a covered cell, and go on to `open_neighbours` only if "
        "that cell was a covered zero."
    ),
    lesson=8,
    order=60,
    entry="probe",
    inputs=one_of(*(one_cell(code, cell) for cell in (1, 14, 2) for code in CODES[::-1])).within(
        together(byte_strings(CODES, 16, 16), integers(1, 14))
    ),
    case=case,
    rules=[rules.byte_accesses_only()],
    hints=[
        "Both paths end at `b open_neighbours`. A flagged or open cell should simply return.",
        "Keep the code as it was before adding 10, and test it with `cbz` or `cbnz`.",
    ],
    explanation=(
        "Spreading belongs to the moment when a zero is uncovered, not to the click. Then a number "
        "opens only itself, and a flag makes a cell inert."
    ),
)
