"""`run`: call a program once, at one of three depths."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import BinaryIO, Literal

from mslib import asm
from mslib.asm.program import Program
from mslib.machine import limits
from mslib.machine.arguments import Argument
from mslib.machine.depths import run_bare, run_recorded
from mslib.machine.linux import Outside
from mslib.machine.setup import Setup
from mslib.machine.trace import Trace


def run(
    program: Program | str,
    *args: Argument,
    entry: str | None = None,
    record: bool | Literal["bounds"] = True,
    max_steps: int | None = None,
    returns: str | None = "auto",
    registers: Mapping[str, Argument] | None = None,
    fragment: bool = False,
    foreign: Iterable[str] = (),
    stdin: bytes | str | BinaryIO = b"",
    stdout: BinaryIO | None = None,
    stderr: BinaryIO | None = None,
    read_size: int | None = None,
    stack_size: int | None = None,
    decoy: int = ord("*"),
    argv: Sequence[str | bytes] | None = None,
    files: Mapping[str, bytes | str] | None = None,
    folder: str | PathLike[str] | None = None,
    live: bool = False,
    terminal: bool | None = None,
    warn: str | Iterable[str] = (),
    max_calls: int | None = None,
    spoil: bool = False,
) -> Trace:
    """Run a program with `args` in x0, x1, ... and d0, d1, ... Its mistakes are `trace.findings`.

    entry       the label to start at; else `_start`, `main` if it is given nothing, the first
                `.global`, or the first line, passing over any function that another calls
    record      True keeps every step; "bounds" only checks memory; False is fastest
    max_steps   stop after this many instructions
    returns     the register that holds the result, or None if there is no result
    registers   other registers to set first, such as {"w9": 5}
    fragment    a few lines and not a function: no `ret`, no calling convention
    foreign     labels of functions that may spoil every scratch register
    stdin, stdout, stderr, read_size    for Linux programs; read_size caps each `read`
    decoy       the byte that lies round each buffer
    argv        start it as a whole program, at `_start` or `main`, with this name and arguments
    files       the files that it finds, by name. They are in memory, and end in `trace.files`
    folder      let it reach the real files under this folder instead
    live        give it the real time and real chance, so that runs differ
    terminal    whether the C library writes standard output a line at a time, as to a terminal
    warn        kinds of finding, or "all", to put in `trace.warnings` instead
    max_calls   stop after this many calls to the C library and Linux
    spoil       have each library call really put rubbish in the scratch registers
    """
    if isinstance(program, str):
        program = asm.assemble(program)
    if not isinstance(program, Program):
        raise TypeError(f"run needs a Program or its source text, not {type(program).__name__}.")
    if record not in (True, False, "bounds"):
        raise ValueError(f'record must be True, False or "bounds", not {record!r}.')
    recorded = record != "bounds" and bool(record)
    limits.check_steps(max_steps, recorded)
    if max_calls is not None and not (isinstance(max_calls, int) and max_calls >= 1):
        raise ValueError("max_calls must be a whole number, and at least 1.")
    setup = Setup(
        program,
        args,
        entry=entry,
        returns=returns,
        registers=registers or {},
        fragment=fragment,
        foreign=foreign,
        stack_size=stack_size,
        decoy=decoy,
        argv=argv,
        warn=warn,
        spoil=spoil,
    )
    if terminal is None:
        terminal = bool(stdout and hasattr(stdout, "isatty") and stdout.isatty())
    outside = Outside(
        _bytes(stdin) if isinstance(stdin, str | bytes | bytearray) else stdin,
        stdout,
        stderr,
        read_size,
        _files(files or {}),
        _folder(folder, files),
        live,
        terminal,
    )
    if recorded:
        return Trace(run_recorded(setup, outside, max_steps, max_calls))
    return Trace(run_bare(setup, outside, max_steps, max_calls, record == "bounds"))


def _bytes(content: str | bytes | bytearray) -> bytes:
    return content.encode() if isinstance(content, str) else bytes(content)


def _files(files: Mapping[str, bytes | str]) -> dict[str, bytes]:
    if not isinstance(files, Mapping) or not all(
        isinstance(name, str) and isinstance(content, str | bytes | bytearray)
        for name, content in files.items()
    ):
        raise TypeError('files must give the bytes for each name, as in {"board.txt": b"*."}.')
    contents = {name: _bytes(content) for name, content in files.items()}
    if len(contents) > limits.FILES or sum(map(len, contents.values())) > limits.FILE_BYTES:
        raise ValueError(
            f"The limit for a run is {limits.FILES:,} files, "
            f"holding {limits.FILE_BYTES:,} bytes in all."
        )
    return contents


def _folder(folder: str | PathLike[str] | None, files: object) -> Path | None:
    if folder is None:
        return None
    if files:
        raise ValueError("A run has files in memory or a real folder, and not both.")
    if not Path(folder).is_dir():
        raise ValueError(f"There is no folder {folder}.")
    return Path(folder).resolve()
