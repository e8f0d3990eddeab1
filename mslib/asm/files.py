"""Building a program from files. Only this reads the disk, so it is never given an answer."""

import re
from collections.abc import Callable, Iterator, Sequence
from os import PathLike, fspath
from pathlib import Path

from mslib.asm.build import link
from mslib.asm.compiler import compile_unit
from mslib.asm.errors import AssemblyError
from mslib.asm.preprocess import Lines, with_cpp, with_m4
from mslib.asm.program import Program
from mslib.asm.source import MAX_SOURCE_CHARACTERS, Source, normalise
from mslib.asm.statements import STRING, Statement
from mslib.asm.units import Origin, Unit, called
from mslib.base import decode_text

MAX_FILES = 100
MAX_FILE_BYTES = 2 * MAX_SOURCE_CHARACTERS
BYTES_A_LINE = 32
NOT_OFFERED = (".cpp", ".cc", ".cxx", ".o", ".a", ".so")


def assemble_files(
    *files: str | PathLike[str], read: Callable[[str], str] | None = None
) -> Program:
    """Build and link `.s`, `.S`, `.asm` and `.c` files, or raise `AssemblyError` or `OSError`.

    `read` gives the text of each of these files, in place of the disk. What they include is
    always read from the disk.
    """
    if not 1 <= len(files) <= MAX_FILES:
        raise ValueError(f"Give from 1 to {MAX_FILES} files.")
    if other := next((file for file in files if Path(file).suffix in NOT_OFFERED), None):
        raise ValueError(f"{other} is not Arm64 assembly or C. Give .s, .S, .asm and .c files.")
    units = []
    for file in (fspath(each) for each in files):
        name = file if len(files) > 1 else ""
        text = read(file) if read else decode_text(_bytes(Path(file), name))
        units.append(_unit(_plain(text, name), Path(file), name))
    return link(units)


def assemble_edited(file: Path, text: str) -> Program:
    """Build a file as an editor holds it."""
    return assemble_files(file, read=lambda _: text)


def _unit(text: str, file: Path, name: str) -> Unit:
    if file.suffix == ".c":
        return compile_unit(text, name, file.absolute().parent)
    tool = {".S": with_cpp, ".sx": with_cpp, ".asm": with_m4}.get(file.suffix)
    lines = tool(text, file, name) if tool else _numbered(text, name)
    return Unit.of(name, _Includer().expand(lines, [file]))


def _plain(text: str, name: str) -> str:
    try:
        return normalise(text)
    except AssemblyError as error:
        error.place = str(Origin(name, error.line))
        raise


def _bytes(file: Path, name: str) -> bytes:
    with file.open("rb") as stream:
        data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        message = f"A file may hold at most {MAX_FILE_BYTES:,} bytes."
        raise AssemblyError(1, message, place=str(Origin(name, 1)))
    return data


def _numbered(text: str, name: str) -> Lines:
    return [(line, Origin(name, number)) for number, line in enumerate(text.split("\n"), 1)]


class _Includer:
    """Puts each included file's lines in place of its `.include` or `.incbin`."""

    def __init__(self) -> None:
        self._files = self._characters = 0

    def expand(self, lines: Lines, within: Sequence[Path]) -> Iterator[tuple[str, Origin]]:
        wanted = _inclusions(lines)
        for number, (text, origin) in enumerate(lines, 1):
            self._characters += len(text) + 1
            statement, is_conditional = wanted.get(number, (None, False))
            file = _find(statement.rest[1:-1], within) if statement else None
            if problem := self._problem(statement, file, is_conditional):
                raise AssemblyError(origin.line, problem, text, str(origin))
            if statement is None or file is None:
                yield text, origin
                continue
            self._files += 1
            name = called(str(file.absolute()), "")
            yield (
                "".join(f"{label}: " for label in statement.labels) + f"// {statement.text}",
                origin,
            )
            if statement.name == ".incbin":
                yield from self.expand([(row, origin) for row in _rows(_bytes(file, name))], ())
            else:
                included = _plain(decode_text(_bytes(file, name)), name)
                yield from self.expand(_numbered(included, name), [*within, file])

    def _problem(self, statement: Statement | None, file: Path | None, may_skip: bool) -> str:
        if self._characters > MAX_SOURCE_CHARACTERS:
            return f"The source passes the limit of {MAX_SOURCE_CHARACTERS:,} characters here."
        if self._files > MAX_FILES:
            return f"A source may include files {MAX_FILES} times in all."
        if statement and file is None and not may_skip:
            return (
                f"There is no other file {statement.rest} beside this one or in the working "
                "folder. A file cannot include itself."
            )
        return ""


def _inclusions(lines: Lines) -> dict[int, tuple[Statement, bool]]:
    """Each that has a line to itself, and whether a condition or a macro may pass over it."""
    try:
        source = Source("\n".join(text for text, _ in lines))
    except AssemblyError as error:
        error.place = str(lines[error.line - 1][1])
        raise
    return {
        each.line: (each, depth > 0)
        for each, depth in source.with_depths()
        if each.name in (".include", ".incbin") and re.fullmatch(STRING, each.rest)
        if len(source.on_line(each.line)) == 1
    }


def _find(name: str, within: Sequence[Path]) -> Path | None:
    """GNU as looks in the working folder. People expect it to look beside the source, too."""
    candidates = (folder / name for folder in (Path(), within[-1].parent))
    found = next((each for each in candidates if each.is_file()), None)
    return None if found is None or found.resolve() in map(Path.resolve, within) else found


def _rows(data: bytes) -> Iterator[str]:
    for start in range(0, len(data), BYTES_A_LINE):
        yield ".byte " + ",".join(map(str, data[start : start + BYTES_A_LINE]))
