"""The `%%arm64` cell."""

import re
from contextlib import suppress
from typing import Any

from IPython.core.magic import no_var_expand

from mslib.asm import AssemblyError, Program
from mslib.asm.source import parse as parse_source
from mslib.base import plural
from mslib.machine import Trace, instructions, run
from mslib.machine.finding import with_remedy
from mslib.notebook.first_line import (
    CellError,
    FirstLine,
    argument,
    board_arguments,
    parse,
    process_arguments,
    variable,
)
from mslib.notebook.linking import Linked, link_cell, offer
from mslib.notebook.pieces import Joined, join
from mslib.views import Picture, listing, note, stacked, stepper
from mslib.views.explain.names import is_float_work
from mslib.views.listings import program_picture, warnings
from mslib.views.marks import marked

_STEP = re.compile(r"-?\d+([,_]\d+)*")
_MORE_STEPS = "name the cell, as in `%%arm64 NAME`, and call `run(NAME, record=False)` in Python"


def register(shell: Any) -> None:
    def arm64(line: str, cell: str) -> Picture:
        """Assemble this cell, and list it or step through it.

        %%arm64                   list the machine code
        %%arm64 --run             open the stepper
        %%arm64 x0=5 w1='*'       set registers first; "text", bytes and boards go in memory
        %%arm64 d0=2.5 x0=[3, 1]  floats go in d and s registers, and a list in memory
        %%arm64 --args 30 16      run `main` with these arguments
        %%arm64 --board *../...   call annotate(out, board), with x0 = out and x1 = board
        %%arm64 NAME              keep the Program; a later cell can `.include "NAME"`

        --piece     keep the text under NAME without assembling it
        --quiet     show no listing
        --fails     show an assembly error without stopping the notebook
        --fragment  running off the end is the normal finish, even if there is a `ret`
        --entry LABEL, --stdin TEXT, --files DICT, --warn KINDS, --trace NAME (keep the Trace)
        --start STEP|LABEL|end|finding, --break LINES, --hide PANELS, --values FORMAT
        """
        return show_cell(line, cell, shell.user_ns)

    shell.register_magic_function(no_var_expand(arm64), "cell")


def show_cell(line: str, cell: str, namespace: dict[str, Any]) -> Picture:
    first = parse(line)
    joined = join(cell, namespace)
    if "piece" in first.switches:
        if not first.name or first.runs:
            raise CellError("A piece has a name, and is not run: `%%arm64 NAME --piece`.")
        namespace[first.name] = joined.source
        with suppress(AssemblyError):
            offer(joined.source, first.name, namespace)
        return note(f"Kept as `{first.name}`, for a later cell to `.include`.")
    try:
        linked = _build(first, joined, namespace)
    except AssemblyError as error:
        if "fails" not in first.switches:
            raise
        return stacked(listing(cell, tints={error.line: "red"}), note(str(error), "red"))
    program = linked.program
    if first.name:
        namespace[first.name] = program
    borrowed = [note(linked.note)] if linked.borrowed else []
    if first.runs:
        try:
            shown = _stepper(first, linked, joined, namespace)
        except (ValueError, TypeError) as error:
            raise CellError(str(error)) from None
        return stacked(*borrowed, *warnings(program), *_bits_for_floats(first, program), shown)
    if "quiet" in first.switches:
        kept = f", kept as `{first.name}`" if first.name else ""
        size = plural(len(linked.own.lines), "instruction")
        return stacked(f"{size}{kept}.", *borrowed, *warnings(program))
    own = linked.own_lines
    picture = program_picture(linked.own, [own[line] for line in joined.own_lines])
    return stacked(picture, *borrowed) if borrowed else picture


def _build(first: FirstLine, joined: Joined, namespace: dict[str, Any]) -> Linked:
    try:
        # A cell that waits for a function from a later cell can already be called by that one.
        if "fails" not in first.switches:
            offer(joined.source, first.name or "the cell of {}", namespace)
        parse_source(joined.source)
    except AssemblyError as error:
        raise joined.as_seen(error) from None
    linked = link_cell(joined.source, namespace, joined.as_seen)
    if linked.borrowed and _is_fragment(first, linked.own):
        return link_cell(joined.source, namespace, joined.as_seen, last=True)
    return linked


def _bits_for_floats(first: FirstLine, program: Program) -> list[Picture]:
    if not any(map(is_float_work, instructions(program).values())):
        return []
    return [
        note(f"`{name}={typed}` sets the bits. For the number, write `{name}={typed}.0`.", "orange")
        for name, typed in first.registers.items()
        if name[0] in "ds" and name != "sp" and re.fullmatch(r"-?[1-9]\d*", typed)
    ]


def _is_fragment(first: FirstLine, own: Program) -> bool:
    code = instructions(own).values()
    # A jump to another cell or to the C library is a tail call, which returns for it.
    leaves = any(each.flow == "jump" and each.target not in own.lines for each in code)
    calls_out = leaves and bool(own.imports or own.units.all)
    returns = calls_out or any(each.flow == "return" for each in code)
    is_program = "_start" in own.symbols or "main" in own.exported
    return "fragment" in first.switches or not (returns or is_program)


def _stepper(
    first: FirstLine, linked: Linked, joined: Joined, namespace: dict[str, Any]
) -> Picture:
    options = first.options
    trace = _run(first, linked, namespace)
    program, own = trace.program, linked.own_lines
    if "trace" in options:
        namespace[variable(options["trace"])] = trace
    typed = options.get("start", "0")
    start: Any = int(typed.replace(",", "")) if _STEP.fullmatch(typed) else typed
    if typed not in program.symbols and typed in ("end", "finding"):
        start = trace.findings[0] if typed == "finding" and trace.findings else -1
    lines = options.get("break", "").replace(",", " ").split()
    if not all(line.isdecimal() for line in lines):
        raise CellError("`--break` takes line numbers, as in `--break 4,9`.")
    findings = [with_remedy(finding, _MORE_STEPS) for finding in trace.findings]
    picture = stepper(
        trace,
        start,
        hide=options.get("hide", ""),
        values=options.get("values", "auto"),
        breakpoints=(own.get(int(line), int(line)) for line in lines),
        findings=findings,
    )
    in_cell = {own[line]: joined.origins[line - 1][0] for line in joined.own_lines}
    lowered = (note(f"Warning: {each}", "orange") for each in trace.warnings)
    picture = stacked(*lowered, picture) if trace.warnings else picture
    return marked(picture, ((in_cell.get(each.line or 0), each.message) for each in findings))


def _run(first: FirstLine, linked: Linked, namespace: dict[str, Any]) -> Trace:
    options = first.options
    registers: dict[str, Any] = {}
    if "board" in options:
        registers |= board_arguments(options["board"], namespace)
    shared: dict[str, Any] = {}
    for name, typed in first.registers.items():
        value = argument(name, typed, namespace)
        # `x0=board x1=board` are two pointers to one buffer.
        registers[name] = shared.setdefault(typed, value) if typed.isidentifier() else value
    program, start = linked.from_own_start()
    annotates = "board" in options and "annotate" in program.symbols
    return run(
        program,
        entry=options.get("entry", "annotate" if annotates else start),
        registers=registers,
        fragment=_is_fragment(first, linked.own),
        **process_arguments(first, namespace),
    )
