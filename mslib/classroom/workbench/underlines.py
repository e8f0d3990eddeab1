"""What the assembler says of a cell or a file that has not been run."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from mslib.analysis import with_variables
from mslib.asm import AssemblyError
from mslib.asm.errors import UndefinedName
from mslib.asm.files import MAX_FILE_BYTES, assemble_edited
from mslib.base import decode_text
from mslib.classroom.workbench.course import exercise_folders
from mslib.exercises import Exercise
from mslib.exercises.answer_files import named_file
from mslib.exercises.checker import prepare
from mslib.exercises.spec import Case, Spec
from mslib.machine import Finding
from mslib.notebook.cells import Cell, split_cell
from mslib.notebook.first_line import CellError, parse
from mslib.notebook.magics.exercise import ASKING_INSIDE, TAKE_IT_OUT
from mslib.notebook.pieces import join

# Building an answer needs only the supplied code, so the exercise's own spec is never run.
_NO_SPEC = Spec(title="", task="", case=Case, hints=(), explanation="")


class Underline(NamedTuple):
    line: int
    """Counted as in messages: a cell's line 1 is the one below its magic."""
    message: str
    severity: str = "error"


def answer(folder: Path, data: dict[str, Any]) -> list[dict[str, Any]]:
    """`text` is that of `file`, or else of a cell in a notebook whose other cells are `cells`."""
    text, cells = data["text"], data.get("cells")
    found: list[Underline] = []
    try:
        if cells is None:
            found += _in_file(folder / Path(data["file"]).name, text)
        elif cell := split_cell(text):
            found += _in_cell(cell, folder, cells)
    except UndefinedName as error:
        others = _sources_beside(folder, data["file"]) if cells is None else cells
        if not any(_may_define(other, error.name) for other in others):
            found.append(Underline(error.line, error.message))
    except AssemblyError as error:
        found.append(Underline(error.line, error.message))
    return [each._asdict() for each in found]


def _in_file(file: Path, text: str) -> Iterator[Underline]:
    if file.suffix != ".s":
        return  # A `.S` file means nothing until a preprocessor has run.
    try:
        program = assemble_edited(file, text)
    except AssemblyError as error:
        # `line` counts included lines too. A mistake in one of those is underlined in its own file.
        if not (own := error.place.removeprefix("line ")).isdecimal():
            return
        error.line = int(own)
        raise
    for warning in program.warnings:
        other_file, line = program.origin(warning.line)
        if not other_file:
            yield Underline(line, warning.message, "warning")


def _sources_beside(folder: Path, name: str) -> Iterator[str]:
    for path in folder.glob("*.[sSc]"):
        with suppress(OSError):
            if path.name != name and path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
                yield decode_text(path.read_bytes())


def _may_define(source: str, name: str) -> bool:
    """Whether other code, which may be linked with this, exports the name or has it in C."""
    word = re.escape(name)
    return bool(re.search(rf"(?i:\.globa?l)\b.*\b{word}\b|\w[ *]+{word} *[(=;[]", source))


def _in_cell(cell: Cell, folder: Path, others: Iterable[str]) -> Iterator[Underline]:
    if cell.magic == "exercise":
        yield from _in_answer(cell, folder)
        return
    try:
        if cell.magic == "arm64" and "piece" in parse(cell.line).switches:
            return
        joined = join(cell.body, _pieces(others))
    except CellError as error:
        yield Underline(0, str(error))
        return
    except AssemblyError:
        return  # Only the kernel knows a piece that Python made.
    if cell.magic == "variables":
        try:
            with_variables(joined.source)
        except AssemblyError as error:
            raise joined.as_seen(error) from None
    elif cell.magic == "arm64":
        for warning in joined.assemble().warnings:
            line, piece, _ = joined.origins[warning.line - 1]
            if not piece:
                yield Underline(line, warning.message, "warning")


def _pieces(cells: Iterable[str]) -> dict[str, str]:
    """What each named cell would be kept as, if the notebook were run from the top."""
    pieces: dict[str, str] = {}
    for cell in filter(None, map(split_cell, cells)):
        with suppress(CellError, AssemblyError):
            if cell.magic == "arm64" and (name := parse(cell.line).name):
                pieces[name] = join(cell.body, pieces).source
    return pieces


def _in_answer(cell: Cell, folder: Path) -> Iterator[Underline]:
    home = exercise_folders(folder).get(cell.name)
    if home is None or named_file(cell.body):
        return
    if asked := ASKING_INSIDE.search(cell.body):
        line = cell.body.count("\n", 0, asked.start()) + 1
        yield Underline(line, TAKE_IT_OUT.format(asked[1]), "warning")
        return
    helper = home / "helper.s"
    supplied = decode_text(helper.read_bytes()) if helper.is_file() else ""
    built = prepare(Exercise(cell.name, _NO_SPEC, "", None, supplied), cell.body)
    if not isinstance(built, Finding):
        own = (each for each in built.program.warnings if each.line <= built.own_lines)
        yield from (Underline(each.line, each.message, "warning") for each in own)
    elif built.line:
        yield Underline(built.line, built.message)
