"""Routines written with variables: `count .req w?` names a value and leaves its register open."""

import re
from dataclasses import replace

from mslib.analysis.lift import entry_address, lift
from mslib.analysis.liveness import liveness
from mslib.analysis.routine import Routine
from mslib.arm64 import conditions
from mslib.arm64.registers import FRAME, register_named, whole
from mslib.asm import AssemblyError, assemble
from mslib.asm.source import Source, parse
from mslib.asm.statements import Statement
from mslib.asm.words import operand_words, substitute
from mslib.machine.entry import entry_candidates

MAX_VARIABLES = 48
"""So that the largest frame is in reach of one `stp`."""

_KEYWORD = re.compile("|".join((*conditions.BY_NAME, "al", "ls[lr]|asr|ror|[su]xt.")))


def is_declaration(statement: Statement) -> bool:
    return statement.name == ".req" and "?" in statement.rest


def with_variables(text: str, entry: str | None = None, *, returns: bool | None = None) -> Routine:
    """Read a routine with variables. Helpers that it calls may follow it, in ordinary assembly.

    Each line is assembled with stand-in registers, so that what it reads and writes comes from
    its machine code.
    """
    source = parse(text)
    widths = _declarations(source)
    lines = [""] * len(source.lines)
    renames: dict[int, dict[str, str]] = {}
    for statement in source.statements:
        if statement.after_semicolon or statement.name in (".macro", ".rept", ".irp", ".irpc"):
            raise source.error(
                statement.line,
                "With variables, write one instruction a line, with no `;`, macro or repeat. "
                "A comment starts with `//`.",
            )
        numbers = _stand_ins(source, statement, widths)
        renames[statement.line] = {f"x{number}": name for name, number in numbers.items()}
        spelt = {name: f"{widths[name]}{number}" for name, number in numbers.items()}
        code = "" if is_declaration(statement) else substitute(statement.text, spelt)
        lines[statement.line - 1] = "".join(f"{label}: " for label in statement.labels) + code
    try:
        program = assemble("\n".join(lines))
    except AssemblyError as error:
        message = error.message
        for register, name in renames.get(error.line, {}).items():
            message = re.sub(rf"\b{widths[name]}{register[1:]}\b", name, message)
            message = re.sub(rf"\b([wx]){register[1:]}\b", r"a \1? variable", message)
        raise source.error(error.line, message) from None
    if not program.lines:
        raise source.error(len(lines), "There are no instructions yet.")
    start = entry_address(program, entry) if entry else entry_candidates(program)[0]
    routine = lift(program, start, entry, returns, renames)
    written = {statement.line: substitute(statement.text, {}) for statement in source.statements}
    statements = tuple(replace(s, text=written[s.line]) for s in routine.statements)
    used = {name for s in statements for name in s.reads | s.writes}
    variables = {name: width for name, width in widths.items() if name in used}
    routine = replace(routine, source=source.text, statements=statements, variables=variables)
    _check_shape(source, routine, {line for line in renames if renames[line]})
    _check_set_before_use(source, routine)
    return routine


def _declarations(source: Source) -> dict[str, str]:
    widths: dict[str, str] = {}
    for statement in filter(is_declaration, source.statements):
        name, kind = statement.operands[0].lower(), statement.operands[-1].lower()
        taken = {*widths, *map(str.lower, (*source.labels, *source.constants))}
        if kind not in ("w?", "x?"):
            problem = "Write `w?` for a 32-bit variable, or `x?` for a 64-bit one."
        elif register_named(name) or _KEYWORD.fullmatch(name) or not name.isidentifier():
            problem = f"`{name}` means something else to the assembler. Choose another name."
        elif name in taken:
            problem = f"`{name}` is already a variable, label or constant. Choose another name."
        elif len(widths) == MAX_VARIABLES:
            problem = f"A routine may have {MAX_VARIABLES} variables. Split it in two."
        else:
            widths[name] = kind[0]
            continue
        raise source.error(statement.line, problem)
    if not widths:
        raise source.error(1, "No variable is declared. Start with a line like `count .req w?`.")
    return widths


def _stand_ins(source: Source, statement: Statement, widths: dict[str, str]) -> dict[str, int]:
    """For each variable in an instruction, a register that the instruction does not mention."""
    if not source.is_instruction(statement):
        return {}
    words = operand_words(statement.text)
    mentioned = {(source.register(word, statement.line) or "")[1:] for word in words}
    spare = (number for number in range(28, 8, -1) if str(number) not in mentioned)
    return dict(zip(dict.fromkeys(word for word in words if word in widths), spare, strict=False))


def _check_shape(source: Source, routine: Routine, lines_with_variables: set[int]) -> None:
    """Refuse whatever would go wrong once a frame is wrapped round the routine."""
    first = routine.statements[routine.entry]
    if routine.name not in source.labels:
        raise source.error(first.line, "Give the routine a label, such as `count_mines:`, here.")
    if strays := lines_with_variables - {s.line for s in routine.statements}:
        raise source.error(
            min(strays),
            f"`{routine.name}` never reaches this line. Only the first routine may use variables.",
        )
    inner_labels = {s.label.lower() for s in routine.statements if s is not first}
    for statement in routine.statements:
        words = operand_words(statement.text)
        if any(whole(source.register(word, statement.line) or "") in FRAME for word in words):
            problem = "The allocator builds the frame, so leave sp, x29 and x30 to it."
        elif statement.flow in ("jump", "branch") and words[-1] == routine.name.lower():
            problem = f"This would build the frame again. Add a second label after `{words[-1]}:`."
        elif statement.flow == "call" and words[-1] in inner_labels:
            problem = f"`{words[-1]}` is both called and run into. End the routine with `ret`."
        elif statement.flow == "indirect":
            problem = "The allocator cannot tell where this goes. Branch to a label."
        elif statement.flow != "return" and not statement.successors:
            problem = "The routine runs off its end after this line. Finish it with `ret`."
        else:
            continue
        raise source.error(statement.line, problem)


def _check_set_before_use(source: Source, routine: Routine) -> None:
    unset = liveness(routine).before[routine.entry]
    for name in routine.ordered(unset.intersection(routine.variables)):
        raise source.error(
            next(s.line for s in routine.statements if name in s.reads),
            f"`{name}` can be read before anything has been written to it. If it is an argument, "
            f"copy it first, as in `mov {name}, {routine.variables[name]}0`.",
        )
