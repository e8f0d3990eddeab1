"""Finding the statement that a complaint is about, and choosing the advice for it."""

import re
from dataclasses import replace
from itertools import chain

from mslib.asm import llvm
from mslib.asm.advice import (
    directives,
    floats,
    habits,
    names,
    numbers,
    operands,
    punctuation,
    vectors,
)
from mslib.asm.advice.mistake import Advice, Mistake
from mslib.asm.advice.vocabulary import EXAMPLES
from mslib.asm.errors import AssemblyError, UndefinedName
from mslib.asm.limits import REPEATING, too_large
from mslib.asm.prepare import Prepared, prelude
from mslib.asm.program import Diagnostic
from mslib.asm.source import Source
from mslib.asm.statements import BLOCK_ENDS, Statement
from mslib.asm.toolchain import Outcome

# In order: the first piece of advice whose fix assembles is the one that is given.
INSTRUCTION_RULES = (
    vectors.general_habits,
    floats.floats,
    habits.mnemonic,
    punctuation.comments,
    punctuation.brackets,
    punctuation.literals,
    habits.operands,
    punctuation.commas,
    names.operands,
    operands.branches,
    vectors.lists,
    operands.addresses,
    operands.widths,
    vectors.lanes,
    operands.kinds,
    numbers.ranges,
    operands.shape,
)
MAX_WARNINGS = 50
LONGEST_EXPLAINED = 300
SEMICOLON = "`;` does not start a comment in Arm64: it starts another instruction. Use `//`."


def assembler_error(outcome: Outcome, source: Source, prepared: Prepared) -> AssemblyError:
    complaint = next((each for each in llvm.complaints(outcome.messages) if each.is_error), None)
    if complaint is None:
        return _gave_up(outcome, source)
    if placed := directives.whole_source(complaint.message, source):
        return placed
    statement, note = _locate(complaint, source, prepared)
    if statement is None:
        return source.error(source.statements[-1].line, _quote(complaint.message))
    text = complaint.text.strip()
    is_as_written = complaint.is_placed and len(complaint.places) == 1
    if text.endswith(":") and " " not in text and (statement.labels or note):
        statement = Statement(statement.line, (text[:-1],), "")
    else:
        statement = replace(statement, labels=(), text=statement.text if is_as_written else text)
    return source.error(
        statement.line, note + _explain(Mistake(statement, complaint.message, source))
    )


def assembler_warnings(outcome: Outcome, source: Source, prepared: Prepared) -> list[Diagnostic]:
    warnings = []
    # A name that LLVM refuses to redefine is an error, so those come first.
    found_all = sorted(llvm.complaints(outcome.messages), key=lambda c: "alias" not in c.message)
    for complaint in found_all[:MAX_WARNINGS]:
        statement, _ = _locate(complaint, source, prepared)
        line = statement.line if statement else 1
        if found := re.match(r"ignoring redefinition of register alias '(.*)'", complaint.message):
            raise source.error(
                line,
                f"`{found[1]}` already names another register. Write `.unreq {found[1]}` before "
                "you use the name again, or choose another name.",
            )
        warnings.append(Diagnostic(line, _quote(complaint.message)))
    return warnings


def linker_error(outcome: Outcome, source: Source, prepared: Prepared) -> AssemblyError:
    found = re.search(r"error: (.*)", outcome.messages)
    if found is None:
        return _gave_up(outcome, source)
    message = re.sub(r"^\d+\.o:\(.*?\): ", "", found[1])
    named = re.search(r"undefined (?:\w+ )?symbol: (.*)|references '(.*?)'", message)
    name = named and (named[1] or named[2])
    place = re.search(r"a\.s:(\d+)", outcome.messages)
    statement = prepared.origin(int(place[1])) if place else None
    statement = statement or names.first_use(name, source)
    if name and "undefined" in message:
        statement = names.first_use(name, source) or statement
        line = statement.line if statement else 1
        error = UndefinedName(line, names.undefined(name, source), source.lines[line - 1])
        error.name = name
        return error
    if twice := re.match(r"duplicate symbol: (.*)", message):
        return names.exported_twice(twice[1], source)
    if "improper alignment" in message:
        statement = statement or _first_with(source, ":lo12:")
        message = (
            "With `:lo12:`, a load or store needs a label that is a multiple of its size. "
            "Put `.balign 8` before the label (`.balign 16` for a q register)."
        )
    elif unloaded := directives.unloaded_section(source):
        return directives.stranded_section(unloaded, source)
    elif "out of range" in message:
        statement = statement or next(source.named("adr", "ldr"), None)
        message = directives.TOO_FAR
    else:
        message = _quote(message)
    return source.error(statement.line if statement else 1, message)


def _first_with(source: Source, text: str) -> Statement | None:
    return next((each for each in source.statements if text in each.rest), None)


def _gave_up(outcome: Outcome, source: Source) -> AssemblyError:
    if outcome.exceeded:
        return too_large(source, f"The assembler was stopped at its limit of {outcome.exceeded}.")
    return directives.unreadable(source)


def _locate(
    complaint: llvm.Complaint, source: Source, prepared: Prepared
) -> tuple[Statement | None, str]:
    """The statement to blame, which is inside a repeat but outside a macro, and a note on it."""
    if not complaint.is_placed:
        return _written_as(complaint.text.strip(), prepared), ""
    line, *inner = complaint.places
    statement = prepared.origin(line)
    for offset in inner:
        if statement is None:
            break
        if statement.name in source.macros:
            macro = source.macros[statement.name]
            return statement, (
                f"The macro `{macro.names[0]}` ({source.where(macro.line)}) turns this into "
                f"`{complaint.text.strip()[:80]}`.\n"
            )
        if statement.name in REPEATING and (body := prepared.body(line)):
            line = body[(offset - 1) % len(body)]
            statement = prepared.origin(line)
    return statement, ""


def _written_as(text: str, prepared: Prepared) -> Statement | None:
    """The statement inside a macro or repeat that could have expanded to this text."""
    depth = 0
    for line, statement in zip(prepared.lines, prepared.origins, strict=True):
        name = Statement(0, (), line).name
        depth += (name in BLOCK_ENDS) - (name in BLOCK_ENDS.values())
        start, *others = re.split(r"\\(?:\w+|@|\(\))", line)
        fits = text.startswith(start) and text.endswith(others[-1]) if others else text == line
        if text and depth > 0 and fits:
            return statement
    return None


def _explain(mistake: Mistake) -> str:
    statement = mistake.statement
    if statement.after_semicolon and not (statement.name in EXAMPLES and "," in statement.rest):
        return directives.forbidden(mistake.complaint) or SEMICOLON
    if len(statement.text) > LONGEST_EXPLAINED:
        return _quote(mistake.complaint)
    rules = (directives.directive, *(() if statement.is_directive else INSTRUCTION_RULES))
    candidates: list[Advice] = []
    for advice in chain.from_iterable(rule(mistake) for rule in rules):
        candidates.append(advice)
        if advice.fix is None:
            break
    fixes = [each.fix for each in candidates if each.fix]
    working = llvm.accepted(_definitions(mistake), fixes) if fixes else set()
    for advice in candidates:
        if advice.fix is None:
            return advice.cause
        if advice.fix in working:
            return f"{advice.cause} Try `{advice.fix}`."
    return _quote(mistake.complaint)


def _definitions(mistake: Mistake) -> list[str]:
    """What a fix must be tried after, to mean what it would mean on the learner's line."""
    source = mistake.source
    known = [name for name in source.aliases() if mistake.register(name)]
    aliases = [f"{name} .req {mistake.register(name)}" for name in known]
    return [prelude(), *aliases, *(each.text for each in source.named(".set", ".arch"))]


def _quote(message: str) -> str:
    return f"The assembler says: {message.rstrip('.')[:300]}."
