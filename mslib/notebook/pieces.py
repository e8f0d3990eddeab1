"""Build a source from named cells: `.include "NAME"` stands for the text of the cell NAME."""

import re
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass

from mslib.asm import AssemblyError, Program, assemble

_INCLUDE = re.compile(r"""\s*\.include\s+["“]?(\w+)["”]?\s*(//.*)?""", re.IGNORECASE)


@dataclass(frozen=True)
class Joined:
    source: str
    origins: tuple[tuple[int, str, int], ...]
    """For each line: its line in the cell, then its piece and its line there, if it is included."""

    @property
    def own_lines(self) -> list[int]:
        """The lines that were written in the cell itself."""
        return [line for line, (_, piece, _) in enumerate(self.origins, 1) if not piece]

    def assemble(self) -> Program:
        """An error names the line as the learner sees it, in this cell or in the piece."""
        try:
            return assemble(self.source)
        except AssemblyError as error:
            raise self.as_seen(error) from None

    def as_seen(self, error: AssemblyError) -> AssemblyError:
        line, piece, inner = self.origins[min(max(error.line, 1), len(self.origins)) - 1]
        where = f"This is line {inner} of `{piece}`. " if piece else ""
        seen = copy(error)
        seen.line, seen.place, seen.message = line, f"line {line}", where + error.message
        return seen


def join(cell: str, namespace: Mapping[str, object]) -> Joined:
    lines: list[str] = []
    origins: list[tuple[int, str, int]] = []
    for number, line in enumerate(cell.rstrip().split("\n"), 1):
        match = _INCLUDE.fullmatch(line)
        if match is None:
            lines.append(line)
            origins.append((number, "", 0))
            continue
        name = match[1]
        piece = namespace.get(name)
        text = piece.source if isinstance(piece, Program) else piece
        if not isinstance(text, str):
            advice = f"Run the cell that starts `%%arm64 {name}` first."
            raise AssemblyError(number, f"There is no piece called `{name}`. {advice}", line)
        included = text.rstrip().split("\n")
        lines += included
        origins += [(number, name, inner) for inner in range(1, len(included) + 1)]
    return Joined("\n".join(lines) + "\n", tuple(origins))
