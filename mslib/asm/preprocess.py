"""The C preprocessor for `.S` files and m4 for `.asm` files, keeping where each line came from."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from mslib.asm.compiler import header_options
from mslib.asm.errors import AssemblyError
from mslib.asm.llvm import workshop
from mslib.asm.toolchain import CLANG, Outcome, run_tool
from mslib.asm.units import COPY, Origin, called

OUTPUT = "mslib-output"
MARKER = re.compile(r'#(?:line)? (\d+)(?: "(.*)"[ \d]*)?')
# Assembling a file should never run a command or write another file.
M4_REMOVED = ("syscmd", "esyscmd", "maketemp", "mkstemp", "debugfile", "builtin")
NO_M4 = (
    "A `.asm` file goes through the program m4, which is not installed. Install it (on Debian or "
    "Ubuntu, `sudo apt install m4`). If the file uses no `define(...)`, rename it to end in `.s`."
)

Lines = list[tuple[str, Origin]]


def with_cpp(text: str, file: Path, name: str) -> Lines:
    """`name` is what to call `file`, whose `text` this is."""
    options = ["-E", "-x", "assembler-with-cpp", "-iquote", str(file.absolute().parent)]
    with workshop() as folder:
        (folder / COPY).write_bytes(text.encode() + b"\n")
        outcome = run_tool([*CLANG, *header_options(), *options, COPY, "-o", OUTPUT], folder)
        if not outcome.ok:
            raise _failure(outcome, "The C preprocessor", r"^(.*?):(\d+):\d+: .*?error: (.*)", name)
        return list(_marked(folder / OUTPUT, name))


def with_m4(text: str, file: Path, name: str) -> Lines:
    m4 = shutil.which("m4")
    if m4 is None:
        raise AssemblyError(1, NO_M4, place=str(Origin(name, 1)))
    options = ["-s", "-I", str(file.absolute().parent), *(f"-U{each}" for each in M4_REMOVED)]
    with workshop() as folder:
        (folder / COPY).write_bytes(text.encode() + b"\n")
        with (folder / OUTPUT).open("wb") as output:
            outcome = run_tool([*options, COPY], folder, program=m4, output=output)
        if not outcome.ok:
            raise _failure(outcome, "m4", r"m4:(.*?):(\d+): (?:ERROR: )?(.*)", name)
        return list(_marked(folder / OUTPUT, name))


def _marked(output: Path, name: str) -> Iterator[tuple[str, Origin]]:
    """The lines of a tool's output, less the markers that say where they came from."""
    file, number = name, 1
    for line in output.read_text(encoding="utf-8", errors="replace").rstrip().split("\n"):
        if marker := MARKER.fullmatch(line):
            file, number = called(marker[2], name) if marker[2] else file, int(marker[1])
            continue
        if line.strip() or file == name:
            yield line, Origin(file, number)
        number += 1


def _failure(outcome: Outcome, tool: str, pattern: str, name: str) -> AssemblyError:
    found = re.search(pattern, outcome.messages, re.MULTILINE)
    if found is None:
        reason = f"passed its limit of {outcome.exceeded}" if outcome.exceeded else "gave up"
        message = f"{tool} {reason}. Look for a macro that uses itself."
        return AssemblyError(1, message, place=str(Origin(name, 1)))
    place = Origin(called(found[1], name), int(found[2]))
    return AssemblyError(place.line, f"{tool} says: {found[3]}.", place=str(place))
