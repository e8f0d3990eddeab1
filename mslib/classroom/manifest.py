"""What a course folder has been handed, so that the learner's changes can be told from ours."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from mslib.base import MslibError, decode_text, fingerprint, write_file
from mslib.classroom.cells import Cell, code_print, read_cells

MANIFEST = ".mslib-course.json"
VERSION = 1
LESSON_LINK = re.compile(r"\[(?P<text>[^][]+)\]\((?P<file>[\w.-]+\.ipynb)(?:#[^)]*)?\)")


class HandoutError(MslibError):
    """The lessons cannot be handed out. Nothing was changed."""


@dataclass(frozen=True)
class Entry:
    """One file as it was handed out. Older manifests have only `file` and `cells`."""

    file: str = ""
    """A fingerprint of its bytes."""
    cells: str = ""
    """A fingerprint of its cells' text, less their outputs."""
    frame: str = ""
    """The same, less the code of its exercises."""
    starters: Mapping[str, str] = field(default_factory=dict)
    pack: bool = False
    edition: int = 0
    """When the teacher last changed it, in microseconds, if their pack says."""
    past: Sequence[str] = ()
    """The `cells` of the versions that it replaced."""

    @classmethod
    def of(cls, name: str, content: bytes) -> "Entry":
        if not name.endswith(".ipynb"):
            return cls(fingerprint(content), fingerprint(content))
        cells, _ = read_cells(decode_text(content))
        found = filter(None, (cell.exercise for cell in cells))
        return cls(
            fingerprint(content),
            _print(cell.text for cell in cells),
            _print(
                cell.exercise[0] if cell.exercise else cell.text
                for cell in cells
                if cell.text.strip()
            ),
            {exercise: code_print(code) for exercise, code in found},
        )

    def describes(self, cells: Sequence[Cell]) -> bool:
        """Whether these are its cells. Running the last one adds an empty cell, and no work."""
        texts = [cell.text for cell in cells]
        written = max((at for at, text in enumerate(texts, start=1) if text.strip()), default=0)
        # Ours may end in a few empty cells of its own.
        forms = [texts[:end] for end in range(written, written + 4)]
        return self.cells in map(_print, [*forms, texts, filter(str.strip, texts)])


def _print(texts: Iterable[str]) -> str:
    # A link that a pack leaves out does not make a lesson new.
    return fingerprint(json.dumps([LESSON_LINK.sub(r"\g<text>", text) for text in texts]).encode())


def read_manifest(folder: Path) -> tuple[dict[str, Entry], bool]:
    """What was handed out, and whether last from a pack. Without it, all is the learner's."""
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if stored["version"] > VERSION:
            raise HandoutError(f"{folder} was set up by a newer mslib. Update mslib.")
        pack, known = bool(stored.get("pack")), {each.name for each in fields(Entry)}
        return {
            name: Entry(**{"pack": pack, **{key: entry[key] for key in known & entry.keys()}})
            for name, entry in stored["notebooks"].items()
        }, pack
    except (FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
        return {}, False


def write_manifest(folder: Path, entries: Mapping[str, Entry], pack: bool) -> None:
    listed = {name: asdict(entry) for name, entry in entries.items()}
    stored = {"version": VERSION, "notebooks": listed, "pack": pack}
    write_file(folder / MANIFEST, json.dumps(stored, indent=1).encode())
