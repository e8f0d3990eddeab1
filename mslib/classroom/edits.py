"""A teacher's edited and new notebooks as students get them: without the teacher's answers."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import nbformat

from mslib.base import decode_text
from mslib.classroom.cells import Cell, released
from mslib.classroom.handout import SCRATCH
from mslib.classroom.manifest import MANIFEST, Entry, HandoutError, read_manifest
from mslib.classroom.refresh import normalise
from mslib.exercises.library import load, suggestion

# What these print is the teacher's own: their progress, or a solution.
PRIVATE = re.compile(r"^\s*%(solution|hint|progress)\b", re.MULTILINE)


def course_folder() -> Path | None:
    """Where `mslib lab` has put lessons: the working folder, or `my-course` in it."""
    return next((each for each in (Path(), Path("my-course")) if (each / MANIFEST).is_file()), None)


def edited_lessons(folder: Path, shipped: Iterable[Path]) -> list[Path]:
    """The folder's copies of these in which more has been done than to run and answer them."""
    manifest, _ = read_manifest(folder)
    edited = []
    for ours in shipped:
        name, theirs = ours.name, folder / ours.name
        if name == SCRATCH or not theirs.is_file():
            continue
        plain = [Entry.of(name, ours.read_bytes()).frame, *released("frames").get(name, ())]
        if name in manifest and not manifest[name].pack:
            plain.append(manifest[name].frame)
        if Entry.of(name, theirs.read_bytes()).frame not in plain:
            edited.append(theirs)
    return edited


def student_notebook(path: Path, exercises: Mapping[str, Path]) -> tuple[bytes, list[str]]:
    """The notebook with a starter in each exercise, and the exercises that held something else."""
    try:
        notebook = nbformat.reads(decode_text(path.read_bytes()), as_version=4)
        cells = [(cell, Cell(cell.cell_type, cell.source).exercise) for cell in notebook.cells]
    except (nbformat.ValidationError, ValueError, AttributeError, KeyError, TypeError):
        raise HandoutError(f"{path} is damaged, or is not a notebook.") from None
    reset = []
    for cell, exercise in cells:
        private = bool(PRIVATE.search(cell.source))
        if exercise:
            name, code = exercise
            if name not in exercises:
                raise HandoutError(
                    f"{path} sets `{name}`, which students will not have. Name its folder with "
                    f"--catalog.{suggestion(name, exercises)}"
                )
            starter = load(exercises[name]).starter
            if code.split() != starter.split():
                reset.append(name)
            cell.source = f"%%exercise {name}\n{starter.rstrip()}"
        if cell.cell_type == "code" and (private or exercise):
            cell.update(outputs=[], execution_count=None)
    normalise(notebook)
    return f"{nbformat.writes(notebook)}\n".encode(), reset
