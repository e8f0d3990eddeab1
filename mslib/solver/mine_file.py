"""The `.mine` format: a line `WIDTHxHEIGHTxMINES`, then rows of digits, `H` and `F`."""

import re

from mslib.solver.errors import SolverError
from mslib.solver.wording import counted

_HEADER = re.compile(r"\s*[x×]\s*".join([r"(\d{1,9})"] * 3), re.IGNORECASE)
_STRAY = re.compile(r"[^0-8HFIOhfio?\s]")
# JSMinesweeper also writes `?` and `I` for hidden cells that it knows are mines, and `O` for flags.
_PLAIN = str.maketrans("?IO", "HHF")


def read_position(text: str) -> tuple[list[str], int]:
    """The view and the number of mines. Case, blank lines and white space do not matter."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise SolverError("the file is empty. It should start with a line such as 30x16x99.")
    (first, header), *rows = lines
    found = _HEADER.fullmatch(header.strip())
    if not found:
        raise SolverError(
            f"line {first}: expected the width, the height and the number of mines, "
            f"such as 30x16x99, but found {header.strip()[:40]!r}."
        )
    width, height, mines = map(int, found.groups())
    view = []
    for number, line in rows:
        if stray := _STRAY.search(line):
            raise SolverError(
                f"line {number}, column {stray.start() + 1}: {stray[0]!r} is not a cell. "
                "Write 0 to 8 for an open cell, H for a hidden one and F for a flag."
            )
        view.append("".join(line.split()).upper().translate(_PLAIN))
    if width != height and len(view) == width and all(len(row) == height for row in view):
        raise SolverError(
            f"line {first}: the width comes first, so these rows need {height}x{width}x{mines}."
        )
    for (number, _), row in zip(rows, view, strict=True):
        if len(row) != width:
            raise SolverError(
                f"line {number}: this row has {counted(len(row), 'cell')}, "
                f"but line {first} gives a width of {width}."
            )
    if len(view) != height:
        raise SolverError(
            f"line {first} gives a height of {height}, "
            f"but the file has {counted(len(view), 'row')}."
        )
    return view, mines
