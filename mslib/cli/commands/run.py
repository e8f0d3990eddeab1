"""Run a whole Arm64 Linux program on the real standard input and output.

It starts at `_start`, and may make the system calls read, write and exit. The exit code is the
program's own, or 1 if it does not assemble or a mistake is found; those go to standard error.
"""

import argparse
import io
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, cast

from mslib.cli import BadInput, read_source

if TYPE_CHECKING:
    from mslib.asm import Program
    from mslib.machine import Finding

# Some mistakes show only in a full recording, which is too slow for the whole of a long run.
RECORDED_STEPS = 50_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.s", help="the source, or `kata` for the course's")
    parser.add_argument(
        "--max-steps", metavar="N", type=int, help="stop after this many instructions"
    )


def main(args: argparse.Namespace) -> int:
    from mslib.asm import AssemblyError, assemble
    from mslib.machine import limits, run
    from mslib.machine.finding import with_remedy

    if args.max_steps is not None and not 1 <= args.max_steps <= limits.STEPS:
        raise BadInput(f"--max-steps must be from 1 to {limits.STEPS:,}.")
    try:
        program = assemble(_read_source(args.file))
    except AssemblyError as error:
        _report(args.file, [error])
        return 1
    _report(args.file, (f"line {w.line}: warning: {w.message}" for w in program.warnings))
    if program.symbols.get("_start") not in program.lines:
        raise BadInput(f"{args.file}: there is no `_start:`, the label where a program begins.")

    stdin = _Overheard(sys.stdin.buffer)
    trace = run(
        program,
        entry="_start",
        record="bounds",
        max_steps=args.max_steps,
        stdin=cast(BinaryIO, stdin),
        stdout=sys.stdout.buffer,
        stderr=sys.stderr.buffer,
    )
    steps = min(args.max_steps or RECORDED_STEPS, RECORDED_STEPS)
    findings = [*_early_findings(program, stdin.pieces, steps), *trace.findings]
    distinct = {(each.kind, each.line): each for each in findings}.values()
    _report(args.file, (with_remedy(each, "raise --max-steps") for each in distinct))
    return 1 if findings or trace.exit_code is None else trace.exit_code


def _read_source(file: str) -> str:
    from mslib import routines

    return (
        routines.source(file) if file == "kata" and not Path(file).is_file() else read_source(file)
    )


def _early_findings(program: "Program", pieces: list[bytes], steps: int) -> list["Finding"]:
    """Run the start again, recorded, on the same input in the same pieces."""
    from mslib.machine import run

    stdin = cast(BinaryIO, _Repeated(pieces))
    trace = run(program, entry="_start", max_steps=steps, stdin=stdin, stdout=_Discard())
    return [finding for finding in trace.findings if finding.kind != "step-limit"]


def _report(file: str, problems: Iterable[object]) -> None:
    for problem in problems:
        print(f"mslib: {file}: {problem}", file=sys.stderr, flush=True)


class _Overheard:
    """Standard input, keeping as many of the pieces read as a recording could ask for."""

    def __init__(self, stream: BinaryIO) -> None:
        self._read = getattr(stream, "read1", stream.read)
        self.pieces: list[bytes] = []

    def read(self, size: int) -> bytes:
        piece: bytes = self._read(size)
        if len(self.pieces) < RECORDED_STEPS:
            self.pieces.append(piece)
        return piece


class _Repeated:
    def __init__(self, pieces: list[bytes]) -> None:
        self._pieces = iter(pieces)

    def read(self, size: int) -> bytes:
        return next(self._pieces, b"")


class _Discard(io.BytesIO):
    def write(self, data: object, /) -> int:
        return 0
