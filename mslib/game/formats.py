"""Board files, as people and their editors save them. docs/boards.md lists the forms."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from mslib.base import decode_text
from mslib.game.board import BoardError, rows_to_bytes

MAX_ROWS = 100_000
MAX_CELLS = 16_000_000

# Control characters other than white space, and the mark of bytes that could not be decoded.
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufffd]")
_FRAME_EDGE = re.compile(r"\+-*\+")


@dataclass(frozen=True)
class BoardFile:
    """What a file held. It keeps rows, since a large board has too many mines to list."""

    rows: tuple[str, ...]
    """Of `*` and space, all of one width."""
    empty: str
    """How the file wrote an empty cell: `.` or a space."""
    notes: tuple[str, ...] = ()
    """What had to be guessed."""

    def to_bytes(self) -> bytes:
        return rows_to_bytes(self.rows)


class _Row(NamedTuple):
    """Cells, and where they start in the file. Lines and columns count from 1, as in an editor."""

    line: int
    column: int
    text: str

    def error(self, offset: int, message: str) -> BoardError:
        return BoardError(f"line {self.line}, column {self.column + offset}: {message}")

    def stripped(self) -> "_Row":
        indent = len(self.text) - len(self.text.lstrip())
        return _Row(self.line, self.column + indent, self.text.strip())


def decode(data: bytes) -> str:
    """A board file's text. Anything that is not text is refused, with its place."""
    text = decode_text(data).replace("\N{NO-BREAK SPACE}", " ")
    if found := _NOT_TEXT.search(text):
        lines = text[: found.start()].split("\n")
        raise _Row(len(lines), 1, "").error(
            len(lines[-1]), "this is not text. Save the board as a plain text file, in UTF-8."
        )
    return text


def read_board(text: str) -> BoardFile:
    """The board in a file's text."""
    rows = _split(text)
    filled = [row.stripped() for row in rows if row.text.strip()]
    if filled and _FRAME_EDGE.fullmatch(filled[0].text):
        return _exact(_inside_frame(filled))
    if "." in text:
        # Among dots, white space is never a cell.
        first, last = filled[0].line, filled[-1].line
        return _exact([row.stripped() for row in rows if first <= row.line <= last])
    return _padded(rows)


def _split(text: str) -> list[_Row]:
    if max(text.count("\n", 0, -1), text.count("/", 0, -2)) >= MAX_ROWS:
        raise BoardError(f"a board may have at most {MAX_ROWS:,} rows.")
    lines = text.removesuffix("\n").split("\n") if text else []
    if "/" in text and not any(lines[1:]):
        # The lessons' notation: a whole board on one line.
        parts = re.finditer(r"([^/]*)/", lines[0].removesuffix("/") + "/")
        return [_Row(1, part.start() + 1, part[1]) for part in parts]
    return [_Row(number, 1, line) for number, line in enumerate(lines, 1)]


def _inside_frame(rows: list[_Row]) -> list[_Row]:
    top, *inside = rows
    if not inside or inside[-1].text != top.text:
        raise rows[-1].error(0, f"the frame must end as it starts on line {top.line}, with +--+.")
    for row in inside[:-1]:
        if row.text[0] != "|":
            raise row.error(0, "a row inside a frame starts with |.")
        if row.text[-1] != "|" or len(row.text) != len(top.text):
            raise row.error(
                min(len(row.text), len(top.text)) - 1,
                "a row inside a frame ends with |, below the frame's corner.",
            )
    return [_Row(row.line, row.column + 1, row.text[1:-1]) for row in inside[:-1]]


def _exact(rows: list[_Row]) -> BoardFile:
    """A board whose width is in no doubt, so that a short row is a mistake."""
    empty = "." if any("." in row.text for row in rows) else " "
    _check_cells(rows, empty)
    for row in rows:
        width, wanted = len(row.text), len(rows[0].text)
        if width != wanted:
            raise row.error(
                min(width, wanted),
                f"this row is {width} wide, but the first is {wanted} wide. "
                "Every row needs the same number of cells.",
            )
    return BoardFile(tuple(row.text.replace(".", " ") for row in rows), empty)


def _padded(rows: list[_Row]) -> BoardFile:
    """A board of spaces, from which an editor may have trimmed those that end a line."""
    _check_cells(rows, " ")
    lines = [row.text for row in rows]
    width = max(map(len, lines), default=0)
    body = lines.copy()
    while width and not body[-1]:
        body.pop()
    if all(len(line) == width for line in body):
        return BoardFile(tuple(body), " ")
    if width * len(lines) > MAX_CELLS:
        raise BoardError(
            f"padded to its longest row, this board is {width:,} by {len(lines):,}. "
            f"A board may have at most {MAX_CELLS:,} cells."
        )
    note = f"Some rows are short, so they were padded with spaces to {width} columns."
    if len(body) < len(lines) and not any(line.endswith(" ") for line in lines):
        # Whatever trimmed the other rows would have emptied a last row without mines.
        body = lines
        note += " Empty lines at the end were taken as rows."
    note += " Write . for an empty cell, and no editor will trim it."
    return BoardFile(tuple(line.ljust(width) for line in body), " ", (note,))


def _check_cells(rows: list[_Row], empty: str) -> None:
    stray = re.compile(f"[^*{empty}]")
    for row in rows:
        if found := stray.search(row.text):
            raise row.error(
                found.start(),
                "a space among dots. Write every empty cell the same way, with no gaps between."
                if found[0] == " "
                else f"{found[0]!r} is not a cell. Write * for a mine, and . or a space for none.",
            )
