"""The files of a program, and where each of their lines was written."""

import os
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

# A tool reads a decoded copy of a file under this name, in a folder of its own.
COPY = "mslib-source"


class Origin(NamedTuple):
    """A line as its writer sees it. `file` is empty where there is no other to tell it from."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"line {self.line} of {self.file}" if self.file else f"line {self.line}"


def called(path: str, name: str) -> str:
    """What to call a file that a tool names: as the learner would type it, if it is close by."""
    if path == COPY:
        return name
    file = Path(os.path.normpath(path))
    return str(file.relative_to(Path.cwd())) if file.is_relative_to(Path.cwd()) else file.name


@dataclass(frozen=True)
class Unit:
    """Assembly that is assembled by itself, and so has local names of its own."""

    name: str
    text: str
    origins: tuple[Origin, ...]
    """One for each line of `text`."""

    @classmethod
    def of(cls, name: str, lines: Iterable[tuple[str, Origin]]) -> "Unit":
        pairs = list(lines) or [("", Origin(name, 1))]
        return cls(name, "\n".join(text for text, _ in pairs), tuple(each for _, each in pairs))


class Units:
    """Units laid end to end, with their lines numbered straight through. One source needs none."""

    def __init__(self, units: Iterable[Unit] = ()) -> None:
        self.all = tuple(units)
        self.origins = tuple(origin for unit in self.all for origin in unit.origins)
        self.starts = tuple(accumulate((len(unit.origins) for unit in self.all[:-1]), initial=1))

    @property
    def text(self) -> str:
        return "\n".join(unit.text for unit in self.all)

    def origin(self, line: int) -> Origin:
        return self.origins[line - 1] if 0 < line <= len(self.origins) else Origin("", line)

    def index(self, line: int) -> int:
        """Which unit holds a line."""
        return max(0, bisect_right(self.starts, line) - 1)

    def qualified(self, label: str, index: int) -> str:
        """What a local label is called when another unit has taken its name."""
        return f"{label} ({self.all[index].name})" if self.all else label
