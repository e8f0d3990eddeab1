"""Carrying a learner's answers, by exercise name, from the notebooks they have into newer ones."""

import glob
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from mslib.base import decode_text
from mslib.classroom.cells import Cell, code_print, read_cells, was_starter
from mslib.classroom.manifest import Entry

EARLIER = "earlier-notebooks"
Answers = dict[str, list[str]]
"""By exercise, the text of each cell that answers it. An untouched exercise has none."""


class Carrier:
    """Ask it for everything before any file of the folder is replaced."""

    def __init__(self, folder: Path, manifest: Mapping[str, Entry]) -> None:
        self._folder = folder
        self._handed_out = [folder / name for name in manifest if name.endswith(".ipynb")]
        self._read: dict[Path, Answers] = {}
        self._starters: dict[str, set[str]] = defaultdict(set)
        for entry in manifest.values():
            for name, starter in entry.starters.items():
                self._starters[name].add(starter)
        # An older manifest lists no starters, and a teacher's are not among the released ones.
        for path in folder.glob("exercises/*/starter.s"):
            self._starters[path.parent.name].add(code_print(decode_text(path.read_bytes())))

    def fill(self, notebook: NotebookNode, path: Path) -> list[str]:
        """Put the answers in the notebook that will be at `path`, and name their exercises."""
        cells, carried = [], []
        for cell in notebook.cells:
            name, starter = Cell(cell.cell_type, cell.source).exercise or ("", "")
            found = self._find(name, path) if name and name not in carried else []
            texts = [text for text in found if _code(text).split() != starter.split()]
            if not texts:
                cells.append(cell)
                continue
            carried.append(name)
            cell.update(source=texts[0], outputs=[], execution_count=None)
            cells += [cell, *map(new_code_cell, texts[1:])]
        if notebook.nbformat_minor < 5:
            for cell in cells:
                cell.pop("id", None)
        notebook.cells = cells
        return carried

    def answers_in(self, path: Path) -> Answers:
        if path not in self._read:
            answers = self._read[path] = {}
            for cell in read_cells(decode_text(path.read_bytes()))[0] if path.is_file() else ():
                if cell.exercise:
                    texts = answers.setdefault(cell.exercise[0], [])
                    if self._is_work(*cell.exercise) and cell.text not in texts:
                        texts.append(cell.text)
        return self._read[path]

    def _is_work(self, name: str, code: str) -> bool:
        untouched = was_starter(name, code) or code_print(code) in self._starters[name]
        return bool(code.strip()) and not untouched

    def _find(self, name: str, path: Path) -> list[str]:
        # Earlier releases laid a newer lesson beside the learner's, who may have worked in either.
        twins = sorted(self._folder.glob(f"{glob.escape(path.stem)}.new*.ipynb"), reverse=True)
        own = [text for each in (path, *twins) for text in self.answers_in(each).get(name, ())]
        if own or name in self.answers_in(path):
            return list(dict.fromkeys(own))
        homes = [each for each in self._current if name in self.answers_in(each)]
        found = (self.answers_in(each).get(name) for each in homes or self._earlier)
        return next(filter(None, found), [])

    @cached_property
    def _current(self) -> list[Path]:
        return [*self._handed_out, *sorted(self._folder.glob("*.new*.ipynb"))]

    @cached_property
    def _earlier(self) -> list[Path]:
        """The newest first. An exercise may leave in one pack and come back in a later one."""
        kept = (self._folder / EARLIER).glob("*.ipynb")
        return sorted(filter(Path.is_file, kept), key=lambda each: -each.stat().st_mtime_ns)


def _code(text: str) -> str:
    return next(Cell("code", text).exercises())[1]
