"""The course as it lies in a folder: its notebooks, and the exercises in each."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from mslib.base import decode_text
from mslib.exercises.course import lesson_number
from mslib.notebook.cells import split_cell


@dataclass(frozen=True)
class Chapter:
    """One notebook: a lesson, a part of one, homework or a page to look things up in."""

    file: str
    title: str
    lesson: int | None
    exercises: tuple[str, ...]


def outline(folder: Path) -> list[Chapter]:
    """Lessons in order, then other notebooks. One that cannot be read is left out."""
    chapters = filter(None, map(_read, sorted(folder.absolute().glob("[!.]*.ipynb"))))
    return sorted(chapters, key=lambda chapter: chapter.lesson is None)


def _read(path: Path) -> Chapter | None:
    # Jupyter saves in place, and keeps the old file under another name until it has finished.
    # That copy goes when the save ends, which may be between the first two tries.
    for copy in (path, path.with_name(f".~{path.name}"), path):
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            status = copy.stat()
            return _chapter(path, copy, (status.st_mtime_ns, status.st_size))
    return None


@lru_cache(maxsize=256)
def _chapter(path: Path, copy: Path, _stamp: object) -> Chapter:
    cells = json.loads(decode_text(copy.read_bytes()))["cells"]

    def texts(kind: str) -> list[str]:
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]

    heading = re.search(r"(?m)^# +(.+)", "\n".join(texts("markdown")))
    ours = filter(None, map(split_cell, texts("code")))
    names = dict.fromkeys(cell.name for cell in ours if cell.magic == "exercise" and cell.name)
    title = heading[1].strip() if heading else path.stem
    return Chapter(path.name, title, lesson_number(path), tuple(names))
