"""The `%%c` cell."""

import re
from typing import Any

from IPython.core.magic import no_var_expand

from mslib.arm64.floats import float_text
from mslib.asm import AssemblyError, Program, compile_c
from mslib.asm.c_library import LACKING
from mslib.asm.compiler import LEVELS
from mslib.asm.errors import UndefinedName
from mslib.game import Board, annotated_bytes
from mslib.machine import Trace, run
from mslib.machine.arguments import unpack
from mslib.machine.entry import default_entry
from mslib.notebook.first_line import (
    PROCESS_OPTIONS,
    CellError,
    FirstLine,
    Magic,
    argument,
    board_arguments,
    parse,
    process_arguments,
)
from mslib.notebook.linking import Linked, link_cell, offer
from mslib.views import Picture
from mslib.views.compiled import compare_levels

DEFAULT_LEVELS = ("-O0", "-O1", "-O2", "-O3")
SHOWN_BYTES = 40
SHOWN_ITEMS = 12
_LEVEL = re.compile(r"(?<!\S)-[Oo0]\w?(?!\S)")
_USAGE = (
    "`%%c` takes levels such as `-O2`, a name, registers, `--run`, `--board`, `--entry`, "
    "`--args`, `--stdin`, `--files` and `--warn`."
)
_RESULTS = {
    **dict.fromkeys(("i1", "i8"), ("w0", 8)),
    **dict.fromkeys(("i64", "ptr"), ("x0", 64)),
    "i16": ("w0", 16),
    "i32": ("w0", 32),
    "float": ("s0", 32),
    "double": ("d0", 64),
}
_MAGIC = Magic("%%c", "C", ("run",), ("board", "entry", *PROCESS_OPTIONS), _USAGE)


def register(shell: Any) -> None:
    def c(line: str, cell: str) -> Picture:
        """Compile this cell with the bundled clang, and show the code that each level makes.

        %%c                    list the code of -O0 to -O3
        %%c -O1 -Os            only these levels
        %%c x0=row x1=200      run and profile each; arguments go in registers, as in %%arm64
        %%c --board *../...    call annotate(out, in), and check its answer
        %%c NAME               keep the Program of the last level

        --run          run `main`, or a function that takes no arguments
        --entry NAME   the function to call, if not `main` or the first that no other calls
        --args WORDS, --stdin TEXT, --files DICT, --warn KINDS   for `main`, as in %%arm64
        """
        return show_cell(line, cell, shell.user_ns)

    shell.register_magic_function(no_var_expand(c), "cell")


def show_cell(line: str, cell: str, namespace: dict[str, Any]) -> Picture:
    levels, first = _read_first_line(line)
    offer(compile_c(cell, levels[-1]), "the compiled {}", namespace)
    built = {level: _build(cell, level, namespace) for level in levels}
    programs = {level: linked.program for level, linked in built.items()}
    if first.name:
        namespace[first.name] = programs[levels[-1]]
    if not first.runs:
        return compare_levels(programs, {}, {})

    registers: dict[str, Any] = {}
    board = None
    if "board" in first.options:
        registers |= board_arguments(first.options["board"], namespace)
        board = Board.parse(registers["x1"].content)
    registers |= {name: argument(name, typed, namespace) for name, typed in first.registers.items()}
    # At -O0 no call is inlined, so a helper can be told from its caller.
    entry = _entry(first, _build(cell, "-O0", namespace).own)
    returns, bits = _result_kind(cell, entry)
    try:
        given = process_arguments(first, namespace)
        traces = {
            level: run(program, entry=entry, registers=registers, returns=returns, **given)
            for level, program in programs.items()
        }
    except (ValueError, TypeError) as error:
        raise CellError(str(error)) from None
    results = {level: _result(trace, returns, bits, board) for level, trace in traces.items()}
    return compare_levels(programs, traces, results, board.width * board.height if board else None)


def _read_first_line(line: str) -> tuple[list[str], FirstLine]:
    levels = _LEVEL.findall(line) or list(DEFAULT_LEVELS)
    for level in levels:
        if level not in LEVELS:
            raise CellError(f"There is no level `{level}`. Choose from {', '.join(LEVELS)}.")
    return levels, parse(_LEVEL.sub("", line), _MAGIC)


def _build(c_source: str, level: str, namespace: dict[str, Any]) -> Linked:
    assembly = compile_c(c_source, level)
    try:
        return link_cell(assembly, namespace)
    except AssemblyError as error:
        # Its line is one of the compiler's, which the learner has not seen.
        if isinstance(error, UndefinedName) and error.name not in LACKING:
            raise CellError(
                f"The C compiles, but `{error.name}` is not defined. Define it here, or first run "
                f"a `%%c` cell that does, or an `%%arm64` cell with `.global {error.name}`."
            ) from None
        raise CellError(
            f"At {level} the C compiles, but `{error.text.strip()}` cannot be built: "
            f"{error.message}"
        ) from None


def _entry(first: FirstLine, program: Program) -> str:
    functions = [name for name in program.exported if program.symbols[name] in program.lines]
    if not functions:
        raise CellError("There is nothing to run. Write a function that is not `static`.")
    usual = next(name for name in functions if program.symbols[name] == default_entry(program))
    usual = "main" if "main" in functions else usual
    entry = first.options.get("entry", "annotate" if "board" in first.options else usual)
    if entry not in functions:
        raise CellError(f"There is no function `{entry}` to call. Found: {', '.join(functions)}.")
    return entry


def _result_kind(c_source: str, entry: str) -> tuple[str | None, int]:
    """The register and the width of the function's result, if any. The rest of x0 is rubbish."""
    # LLVM's own form of the source has seen through every typedef.
    declared = re.search(
        rf"^define .*\b({'|'.join(_RESULTS)}) @{re.escape(entry)}\(",
        compile_c(c_source, "-O0", ["-emit-llvm"]),
        re.MULTILINE,
    )
    return _RESULTS[declared[1]] if declared else (None, 0)


def _result(trace: Trace, returns: str | None, bits: int, board: Board | None) -> str:
    if not trace.finished:
        return "stopped"
    if board is not None:
        return "right" if trace.buffer("out") == annotated_bytes(board) else "wrong"
    parts = []
    if trace.exit_code is not None:
        parts.append(f"exit code {trace.exit_code}")
    elif returns in ("d0", "s0"):
        parts.append(float_text(trace.register(returns), bits))
    elif bits:
        value = trace.result % 2**bits
        parts.append(f"{value - 2**bits} ({value:#x})" if value >> bits - 1 else str(value))
    for region in trace.regions:
        final = trace.read(region.address, region.size) if region.kind == "buffer" else None
        if final is not None and final != region.initial:
            items = unpack(final, region.element) if region.element else final
            most = SHOWN_ITEMS if region.element else SHOWN_BYTES
            parts.append(f"{region.name} = {items[:most]!r}{'...' if items[most:] else ''}")
    return "; ".join(parts) or "returned"
