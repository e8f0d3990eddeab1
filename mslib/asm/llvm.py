"""Calling LLVM's assembler and linker, and reading their messages."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mslib.asm.elf import LAYOUT
from mslib.asm.toolchain import CLANG, Outcome, run_tool

# -L keeps the `.L` labels.
ASSEMBLE = (*CLANG, "-c", "-gdwarf-4", "-Wa,-L", "-x", "assembler", "a.s")
# Relaxing would rewrite adrp + add, -O1 would merge strings, and a dependent library is a file
# that the source could name.
LINK = (
    *("ld.lld", "-T", "a.ld", "-e", "0", "-O0", "--no-relax", "--no-dependent-libraries"),
    *("--discard-none", "--threads=1", "--emit-relocs", "-o", "a.elf"),
)
HEADING = re.compile(r"^(a\.s|<\w+>):(\d+)(?::\d+)?: (error|warning|note): (.*)$", re.MULTILINE)


@dataclass
class Complaint:
    is_error: bool
    message: str
    text: str
    """The statement as LLVM saw it, after any substitution."""
    places: list[int]
    """The line in the file, then the line within each macro or repeat that it expands."""
    is_placed: bool
    """Whether `places` does start in the file: late errors know only the innermost line."""


@contextmanager
def workshop() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="mslib-", ignore_cleanup_errors=True) as name:
        yield Path(name)


def run_assembler(text: str, folder: Path, unit: int = 0) -> Outcome:
    """Writes 0.o, or the like for a later unit."""
    (folder / "a.s").write_bytes(text.encode())
    return run_tool([*ASSEMBLE, "-o", f"{unit}.o"], folder)


def run_linker(folder: Path, units: int) -> Outcome:
    """Writes a.elf from the units' objects."""
    (folder / "a.ld").write_bytes(LAYOUT.encode())
    return run_tool([*LINK, *(f"{unit}.o" for unit in range(units))], folder)


def complaints(messages: str) -> list[Complaint]:
    found: list[Complaint] = []
    for heading in HEADING.finditer(messages):
        file, line, kind, message = heading.groups()
        if kind != "note":
            text = messages[heading.end() + 1 : messages.find("\n", heading.end() + 1)]
            places = [] if file == "<unknown>" else [int(line)]
            found.append(
                Complaint(kind == "error", message, text if places else "", places, file == "a.s")
            )
        elif found and "instantiation" in message:
            found[-1].places.insert(0, int(line))
            found[-1].is_placed = file == "a.s"
    return found


def accepted(context: Sequence[str], candidates: Sequence[str]) -> set[str]:
    """Which of these statements LLVM takes, after the definitions in `context`."""
    with workshop() as folder:
        outcome = run_assembler("\n".join([*context, *candidates, ""]), folder)
    refused = {each.places[0] for each in complaints(outcome.messages) if each.places}
    return {text for line, text in enumerate(candidates, len(context) + 1) if line not in refused}
