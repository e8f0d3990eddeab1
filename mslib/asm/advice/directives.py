"""Mistakes in directives, labels and the layout of a source."""

import re
from collections.abc import Iterator

from mslib.asm.advice.mistake import Advice, Mistake, lookalikes
from mslib.asm.advice.names import undefined
from mslib.asm.advice.vocabulary import DIRECTIVES, EXAMPLES, FOREIGN_DIRECTIVES
from mslib.asm.data import FLOAT_BYTES, INTEGER_BYTES, STRINGS
from mslib.asm.errors import AssemblyError
from mslib.asm.limits import ALIGNING, MAX_SECTION_BYTES, RESERVING
from mslib.asm.prepare import FORBIDDEN_MARK
from mslib.asm.source import Source
from mslib.asm.statements import BLOCK_ENDS, Statement

MISALIGNED = (
    "An instruction must start at a multiple of 4 bytes, and the data above has pushed this one "
    "off. Put `.balign 4` after the data, before any label, or move the data to `.data`."
)
MISALIGNED_TARGET = (
    "The label that this names is not at a multiple of 4 bytes, because of the data above it. "
    "Put `.balign 4` before the label."
)
TOO_FAR = (
    "The label is too far away. `adr`, `ldr` and conditional branches reach 1 MiB, and `tbz` "
    "32 KiB. For data, use `adrp x0, label` and then `add x0, x0, :lo12:label`."
)
FORMS = {
    ".set": "A constant is defined like `.equ WIDTH, 30`.",
    ".req": "A register is named like `count .req x9`: the new name first, then a real register.",
    ".global": "`.global` is followed by the name of a label, with no colon.",
    ".section": "The sections are `.text`, `.section .rodata`, `.data` and `.bss`.",
    ".org": "`.org` can only move forwards, to an offset in the same section.",
    **dict.fromkeys(STRINGS, 'Text goes in double quotes, as in `.asciz "*..\\n"`.'),
    **dict.fromkeys(ALIGNING, "`.balign` takes a power of two, such as 4, 8 or 16."),
    **dict.fromkeys(RESERVING[:3], "This takes a number of bytes, 0 or more, as in `.space 64`."),
    **dict.fromkeys(
        INTEGER_BYTES,
        "Data is numbers or characters with commas between and no `#`, as in `.byte 1, 2, '*'`. "
        "For text, use `.ascii`.",
    ),
}
KNOWN = (*EXAMPLES, *DIRECTIVES)
OTHER_TARGETS = (
    *(".syntax", ".thumb", ".arm", ".thumb_func", ".fpu", ".code", ".eabi_attribute"),
    *(".intel_syntax", ".att_syntax", ".model", ".build_version", ".subsections_via_symbols"),
)


def forbidden(complaint: str) -> str | None:
    if not complaint.startswith(FORBIDDEN_MARK):
        return None
    name = complaint.split()[-1]
    if name.startswith(".inc"):
        return (
            f"`{name}` is not allowed here. It reads a file only under `mslib run`, on a line of "
            "its own, with the name of a file that exists. Paste the contents in."
        )
    return f"`{name}` is not allowed. Give each macro a name of its own."


def directive(mistake: Mistake) -> Iterator[Advice]:
    name, complaint, source = mistake.name, mistake.complaint, mistake.source
    if message := forbidden(complaint):
        yield Advice(message)
    if found := re.fullmatch(r"symbol '(.*)' is already defined|redefinition of '(.*)'", complaint):
        yield Advice(_defined_twice(found[1] or found[2], source))
    if "macros cannot be nested" in complaint:
        yield Advice("This macro uses itself without end. For a loop, use a label and a branch.")
    if mistake.statement.labels or (mistake.statement.text.endswith(":") and name not in KNOWN):
        yield Advice("A label is one word of letters, digits and `_`, which starts with no digit.")
    if name in source.macros and "unrecognized" not in complaint:
        macro = source.macros[name]
        yield Advice(f"This does not fit the macro on {source.where(macro.line)}: `{macro.text}`.")
    if found := re.search(r"\.req\s+([wx])\?", mistake.statement.text, re.IGNORECASE):
        yield Advice(f"Choose a register: replace the `?` with its number, as in `{found[1]}9`.")
    if not mistake.statement.is_directive:
        return
    if complaint == "unknown directive":
        yield Advice(_unknown(mistake.statement))
    if name in (".endm", ".endr", ".endif", ".else") and not mistake.operands:
        opening = {".endm": ".macro", ".endr": ".rept"}.get(name, ".if")
        yield Advice(f"This `{name}` has no `{opening}` above it.")
    if name.startswith(".cfi_"):
        yield Advice("This needs a `.cfi_startproc` above it. You can delete all `.cfi` lines.")
    if "cyclic" in complaint or "Recursive" in complaint:
        yield Advice(
            f"`{mistake.operands[0]}` is defined in terms of itself. Give it a number first."
        )
    if "out of range" in complaint and name in INTEGER_BYTES:
        bits = 8 * INTEGER_BYTES[name]
        yield Advice(
            f"`{name}` holds {bits} bits: {-(1 << bits - 1)} to {(1 << bits) - 1}. "
            "The sizes are `.byte` (8 bits), `.hword` (16), `.word` (32) and `.quad` (64)."
        )
    if "escape sequence" in complaint:
        yield Advice(
            "In a string, `\\` starts `\\n`, `\\0` or `\\x2a`. For a backslash, write `\\\\`."
        )
    if "absolute expression" in complaint:
        for word in mistake.statement.names:
            if word not in source.constants and word not in source.labels and word != ".":
                yield Advice(undefined(word, source))
        yield Advice(f"`{name}` needs a number that is known by the time the assembler reaches it.")
    if name in FORMS:
        yield Advice(FORMS[name])


def _defined_twice(name: str, source: Source) -> str:
    first = next(
        (
            each.line
            for each in source.statements
            if name in each.labels or each is source.constants.get(name)
        ),
        None,
    )
    where = f", on {source.where(first)}" if first else ""
    return (
        f"`{name}` is already defined{where}. Each label needs a name of its own; only a numbered "
        "one, such as `1:`, can be used again, in a macro or a `.rept` too."
    )


def _unknown(statement: Statement) -> str:
    name = statement.name
    written = statement.text.split()[0]
    cause = f"`{written}` is not a directive."
    if name in OTHER_TARGETS:
        return f"`{name}` is for another processor or system, not Arm64 Linux. Delete the line."
    if name[1:] in FOREIGN_DIRECTIVES:
        return f"{cause} Write `{FOREIGN_DIRECTIVES[name[1:]]}`."
    if name == ".req":
        return FORMS[name]
    if not statement.text.startswith(".L") and (guesses := lookalikes(name, DIRECTIVES)):
        return f"{cause} Did you mean `{guesses[0]}`?"
    return f"{cause} If it is a label, it needs a colon: `{written}:`."


def whole_source(complaint: str, source: Source) -> AssemblyError | None:
    """The errors for which LLVM gives no line, or only the last one."""
    if re.match(r"no matching '\.end|unmatched \.if", complaint) and (opening := _unclosed(source)):
        end = BLOCK_ENDS.get(opening.name, ".endif")
        return source.error(
            opening.line, f"This `{opening.name}` never ends. Close it with `{end}`."
        )
    if complaint.startswith("Unfinished frame"):
        line = max((s.line for s in source.statements if s.name == ".cfi_startproc"), default=1)
        return source.error(line, "This needs a `.cfi_endproc`. You can delete all `.cfi` lines.")
    if complaint.startswith("BSS section"):
        for each, section in source.with_sections():
            if section.startswith(".bss") and source.is_instruction(each):
                return code_in_data(source)
            if section.startswith(".bss") and _holds_data(each, source):
                return source.error(
                    each.line,
                    "`.bss` holds only zeros, reserved with `.space`. Put other values in `.data`.",
                )
    return None


def _unclosed(source: Source) -> Statement | None:
    opened: list[Statement] = []
    for each in source.statements:
        if each.name in BLOCK_ENDS or each.name.startswith(".if"):
            opened.append(each)
        elif opened and each.name == BLOCK_ENDS.get(opened[-1].name, ".endif"):
            opened.pop()
    return opened[-1] if opened else None


def _holds_data(statement: Statement, source: Source) -> bool:
    if statement.name in (".space", ".skip"):
        return any(source.number(each) != 0 for each in statement.operands[1:])
    is_data = statement.name in (*INTEGER_BYTES, *STRINGS, *FLOAT_BYTES)
    return is_data and any(source.number(each) != 0 for each in statement.operands)


def code_in_data(source: Source) -> AssemblyError:
    depths = dict(source.with_depths())
    misplaced = [
        (each, section)
        for each, section in source.with_sections()
        if not section.startswith(".text") and each.name and not each.is_directive
    ]
    # What lies inside a macro is placed where the macro is used.
    misplaced.sort(key=lambda pair: (depths[pair[0]] > 0, pair[0].name in source.macros))
    line, section = (misplaced[0][0].line, misplaced[0][1]) if misplaced else (1, "data")
    return source.error(
        line,
        f"This instruction is in the `{section}` section, where nothing can run. "
        "Put `.text` above the code.",
    )


def unloaded_section(source: Source) -> str | None:
    """The first section with no flags, and a name that gives it none."""
    names = (each.rest for each in source.named(".section") if len(each.operands) == 1)
    return next((name for name in names if not name.startswith(tuple(MAX_SECTION_BYTES))), None)


def stranded_section(name: str, source: Source) -> AssemblyError:
    line = next((each.line for each, section in source.with_sections() if section == name), 1)
    return source.error(line, f"The section `{name}` would not be loaded. {FORMS['.section']}")


def unreadable(source: Source) -> AssemblyError:
    """For a source that crashes LLVM, or makes it write nonsense."""
    suspect = max(source.statements, key=lambda each: len(each.text), default=None)
    return source.error(
        suspect.line if suspect else 1,
        "The assembler could not finish, and did not say why. Look for a very deeply nested "
        "expression or an unusual directive, starting with this line.",
    )
