"""The exported folder: what goes in it, and writing it without losing anyone's edits."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mslib import routines
from mslib.asm import AssemblyError, Program, assemble
from mslib.base import fingerprint, is_ours, write_file
from mslib.classroom.hardware.dialects import for_apple, for_linux
from mslib.classroom.hardware.errors import HardwareError
from mslib.classroom.hardware.toolchain import apple_complaint
from mslib.exercises.engine_parts import passed_routines
from mslib.exercises.progress import Progress
from mslib.machine import instructions
from mslib.routines import annotators
from mslib.routines.link import link, routines_in
from mslib.routines.runner import ANNOTATOR, REPLACEABLE
from mslib.views import Picture, note, stacked, table

DRIVER = Path(__file__).with_name("driver")
MANIFEST = ".mslib-export.json"
VERSION = 1


@dataclass(frozen=True, repr=False)
class Export:
    """An exported folder. In a notebook it shows whose code each file holds."""

    folder: Path
    yours: Mapping[str, tuple[str, ...]]
    """The learner's routines in each assembly file."""
    ours: Mapping[str, tuple[str, ...]]
    kept: tuple[str, ...]
    """Files that were edited after an earlier export, and so were left as they are."""
    notes: tuple[str, ...]

    def __fspath__(self) -> str:
        return str(self.folder)

    def _picture(self) -> Picture:
        rows = [
            (file, "as you edited it", "")
            if file in self.kept
            else (file, ", ".join(self.yours[file]) or "none", ", ".join(ours) or "none")
            for file, ours in self.ours.items()
        ]
        whose = table(rows, ["File", "Your routines", "Ours"], caption=f"In `{self.folder}`")
        return stacked(whose, *(note(text, "orange") for text in self.notes))

    def _repr_html_(self) -> str:
        return self._picture().page

    def __repr__(self) -> str:
        return self._picture().text


def export(
    folder: Path | str, annotate: Program | str | None = None, *, progress: Progress | None = None
) -> Export:
    """Write the game into `folder`, with each routine that the learner has passed in place of ours.

    `annotate` chooses another annotator: the name of a shipped one, a Program, or source text.
    """
    folder = Path(folder).expanduser()
    progress = progress or Progress()
    own = passed_routines(progress)
    shipped = None
    if isinstance(annotate, str) and "\n" not in annotate:
        shipped = _shipped_annotator(annotate)
        own.pop("annotate", None)
    elif annotate is not None:
        own["annotate"] = annotate if isinstance(annotate, str) else annotate.source
    sources = {"annotate.s": own.get("annotate") or shipped or routines.source(ANNOTATOR)}
    offered = {"annotate.s": ["annotate"]}
    for file in ("deal.s", "engine.s"):
        offered[file] = routines_in(routines.source(file))
        parts = {name: own[name] for name in offered[file] if name in own}
        sources[file] = link(routines.source(file), parts)

    yours = {file: tuple(n for n in names if n in own) for file, names in offered.items()}
    ours = {file: tuple(n for n in names if n not in own) for file, names in offered.items()}
    if shipped:
        ours["annotate.s"] = (f"annotate ({annotate})",)
    files = {path.name: path.read_text(encoding="utf-8") for path in DRIVER.glob("[!.]*")}
    files["kata.s"] = routines.source("kata")
    notes = list(progress.notices)
    for file, source in sources.items():
        program = _assembled(file, source, offered[file])
        files[file] = for_linux(source, offered[file])
        files[f"apple/{file}"] = for_apple(files[file])
        if yours[file]:
            notes += _apple_notes(file, program, files[f"apple/{file}"])

    kept = write_unedited(folder, files)
    if not own and annotate is None:
        notes.append(
            f"You have passed none of the game's {len(REPLACEABLE)} routines in this working "
            "folder, so these are all ours. They are exercises in lessons 04, 09 and 10."
        )
    notes += [f"`{file}` has your edits, so it was kept. Delete it for a new one." for file in kept]
    return Export(folder, yours, ours, kept, tuple(notes))


def _shipped_annotator(name: str) -> str:
    try:
        return annotators.load(name).source
    except ValueError as error:
        raise HardwareError(str(error)) from None


def _assembled(file: str, source: str, needed: list[str]) -> Program:
    try:
        program = assemble(source)
    except AssemblyError as error:
        raise HardwareError(f"The code for {file} does not assemble.\n{error}") from None
    for name in needed:
        if name not in program.symbols:
            raise HardwareError(f"The code for {file} has no label `{name}:`.")
    return program


def _apple_notes(file: str, program: Program, apple: str) -> list[str]:
    notes = []
    if any("x18" in each.writes for each in instructions(program).values()):
        notes.append(f"`{file}` uses x18, which a Mac reserves. Choose another register for one.")
    if complaint := apple_complaint(apple):
        notes.append(f"`apple/{file}` needs mending by hand before a Mac can build it: {complaint}")
    return notes


def write_unedited(folder: Path, files: Mapping[str, str]) -> tuple[str, ...]:
    """Replace only what an earlier export wrote and nobody has touched. Returns the others."""
    written = _read_manifest(folder)
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    try:
        for name, text in sorted(files.items()):
            path, content = folder / name, text.encode()
            if not is_ours(path, written.get(name), fingerprint(content)):
                kept.append(name)
                continue
            path.parent.mkdir(exist_ok=True)
            # An unchanged file keeps its date, so that `make` has nothing to do.
            if not path.exists() or path.read_bytes() != content:
                write_file(path, content)
            written[name] = fingerprint(content)
    finally:
        manifest = json.dumps({"version": VERSION, "files": written}, indent=1)
        write_file(folder / MANIFEST, manifest.encode())
    return tuple(kept)


def _read_manifest(folder: Path) -> dict[str, str]:
    if not folder.exists():
        return {}
    if not folder.is_dir():
        raise HardwareError(f"{folder} is a file. Choose another name for the folder.")
    if not (folder / MANIFEST).exists():
        if any(not path.name.startswith(".") for path in folder.iterdir()):
            raise HardwareError(f"{folder} already holds other files. Choose a new folder.")
        return {}
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
    except ValueError:
        stored = None
    match stored:
        case {"version": 1, "files": dict(written)}:
            return written
    raise HardwareError(
        f"{folder / MANIFEST} is damaged, or from a newer mslib, so your edits cannot be told "
        "from ours. Nothing was changed. Choose a new folder."
    )
