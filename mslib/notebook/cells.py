"""Telling what kind of cell a text is, without running it."""

import re
from collections.abc import Collection
from typing import NamedTuple

MAGICS = ("arm64", "c", "exercise", "prove", "variables")
_MAGIC = re.compile(rf"[ \t]*%%({'|'.join(MAGICS)})(?!\S)(.*)")
_REMARK = re.compile(r"\s*(#|//|$)")


class Cell(NamedTuple):
    magic: str
    line: str
    """What follows the magic's name on its line."""
    body: str

    @property
    def name(self) -> str:
        """The first word of `line`: the exercise, or the name under which the cell is kept."""
        return next(iter(self.line.partition("//")[0].split()), "")


def split_cell(text: str) -> Cell | None:
    """A cell that starts with one of our magics. Comments and blank lines may stand above it."""
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if found := _MAGIC.match(line):
            return Cell(found[1], found[2].strip(), "\n".join(lines[index + 1 :]))
        if not _REMARK.match(line):
            break
    return None


def lift_magic(lines: list[str]) -> list[str]:
    """An input transformer. IPython sees a cell magic only on the very first line."""
    index = next((at for at, line in enumerate(lines) if _MAGIC.match(line)), 0)
    above = lines[:index]
    if all(map(_REMARK.match, above)):
        return lines[index:]
    if _is_other_text(above):
        return lines
    message = (
        f"`{lines[index].split()[0]}` must start its cell, with at most comments above it. "
        "Move the lines above it to a cell of their own."
    )
    return [f"raise __import__('mslib.base').base.MslibError({message!r})\n"]


def _is_other_text(above: Collection[str]) -> bool:
    """Whether the next line may be in a Python string, or the body of another cell magic."""
    return any(mark in line for line in above for mark in ('"""', "'''", "%%"))
