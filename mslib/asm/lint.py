"""Mistakes that LLVM would assemble without a word: some are refused, others warned of."""

import re
from collections.abc import Iterator

from mslib.arm64 import conditions
from mslib.arm64.registers import register_named
from mslib.asm.data import INTEGER_BYTES
from mslib.asm.program import Diagnostic
from mslib.asm.source import Source
from mslib.asm.spellings import restates_register
from mslib.asm.statements import CHARACTER, QUOTED, Statement

FRACTION = re.compile(r"(?<![\w.$\\])(\d+\.\d*|\.\d+|\d+[eE][-+]?\d+)(?![\w.$])")
HUGE_SHIFT = re.compile(r"(?:\b(?:[lam]s[lr]|ror|[su]xt[bhwx])\s*#?|\w\[)\s*(\w+)", re.IGNORECASE)
OCTAL = re.compile(r"(?<![\w.$\\])0+([1-7][0-7]{1,30})(?![\w.$])")
# Linux's permissions and flags are written in base 8 on purpose. 0101 may be meant as binary.
FILE_MODE = re.compile(r"0+(?=\d*[2-7])[1-7][0-7]{2,}")
BRANCH = re.compile(rf"bl?|b\.?({'|'.join(conditions.NAMES)})|[ct]bn?z")
PREPROCESSOR = re.compile(r"\s*(#(?:define|include|ifdef|ifndef|if))\s")
TAKES_NUMBERS = (*INTEGER_BYTES, ".set", ".equiv", ".space", ".skip", ".zero", ".fill", ".rept")
ESCAPES = "bfnrt\\'\""


def refuse_silent_mistakes(source: Source) -> None:
    aliases: set[str] = set()
    for each in source.statements:
        problem = _garbled(each) or _hidden_register(each, aliases) or _bad_operand(each, source)
        if problem:
            raise source.error(each.line, problem)
        if each.name == ".req":
            aliases.add(each.operands[0].lower())
        elif each.name == ".unreq":
            aliases.discard(each.rest.lower())


def _garbled(statement: Statement) -> str | None:
    if "\N{REPLACEMENT CHARACTER}" not in "".join((*statement.labels, statement.text)):
        return None
    return "A character on this line could not be read. Retype it, and save the file as UTF-8."


def _hidden_register(statement: Statement, aliases: set[str]) -> str | None:
    if statement.name not in (".req", ".set") or len(statement.operands) < 2:
        return None
    if restates_register(statement):
        return None
    name, value = statement.operands[:2]
    register = register_named(name)
    if statement.name == ".req" and register and register != register_named(value):
        return f"`{name}` is already the name of a register. Choose another name."
    if statement.name == ".set" and (name.lower() in aliases or (register or " ")[0] in "xw"):
        return (
            f"`{name}` is a register, and this line would only define a constant of that name. "
            f"To change a register, use an instruction, such as `mov {name}, #5` or "
            f"`add {name}, {name}, #1`."
        )
    return None


def _bad_operand(statement: Statement, source: Source) -> str | None:
    if statement.is_directive and statement.name not in (".req", *INTEGER_BYTES):
        return None
    for name in statement.names:
        if name.lower() in ("x31", "w31") and name not in source.labels:
            kind = name[0].lower()
            return (
                f"There is no `{name}`: the registers run from {kind}0 to {kind}30. "
                f"Write `{kind}zr` for the zero register, or `sp` for the stack pointer."
            )
    if statement.name in source.macros:
        return None
    if problem := _number_for_label(statement, source):
        return problem
    takes_fractions = (
        statement.name.startswith("f") or "=" in statement.unquoted or _in_floats(statement, source)
    )
    if not takes_fractions and (fraction := FRACTION.search(statement.unquoted)):
        return f"`{statement.name}` works on whole numbers, and `{fraction[0]}` is not one."
    for amount in HUGE_SHIFT.findall(statement.unquoted):
        if (source.number(amount) or 0) >> 32:
            return f"`{amount}` is far too large for a shift or a lane. A register has 64 bits."
    return None


def _in_floats(statement: Statement, source: Source) -> bool:
    first = source.register(statement.operands[0], statement.line) if statement.operands else None
    return bool(first and re.fullmatch(r"[ds]\d+", first))


def _number_for_label(statement: Statement, source: Source) -> str | None:
    """`b 4` would branch four bytes on, and not to the label `4:`."""
    target = statement.operands[-1] if statement.operands else ""
    if not (target.isdecimal() and BRANCH.fullmatch(statement.name)):
        return None
    if not any(target in each.labels for each in source.statements):
        return None
    return (
        f"`{target}` alone is only a number. Write `{target}f` for the next `{target}:` below, "
        f"or `{target}b` for the last one above."
    )


def find_warnings(source: Source) -> Iterator[Diagnostic]:
    parameters = {name for macro in source.named(".macro", ".irp", ".irpc") for name in macro.names}
    for each in source.statements:
        for message in _doubts(each, source, parameters):
            yield Diagnostic(each.line, message)
    for number, line in enumerate(source.lines, 1):
        if found := PREPROCESSOR.match(line):
            yield Diagnostic(
                number,
                f"`{found[1]}` is only a comment, as only `.S` files get the C preprocessor. "
                "Use `.equ NAME, value` for a constant and `.if` for a condition.",
            )


def _doubts(statement: Statement, source: Source, parameters: set[str]) -> Iterator[str]:
    if statement.after_semicolon and statement.text and not statement.is_directive:
        yield (
            f"`;` does not start a comment, so `{statement.text}` is assembled and will run. "
            "For a comment, use `//`."
        )
    if statement.is_directive and statement.name not in TAKES_NUMBERS:
        return
    for quoted in QUOTED.findall(statement.rest):
        if re.fullmatch(CHARACTER, quoted) and len(quoted) == 4:
            letter = quoted[2]
            if letter not in ESCAPES and letter not in parameters:
                fix = "For the NUL byte write 0." if letter == "0" else "Write the number instead."
                yield f"`{quoted}` is read as '{letter}', which is {ord(letter)}. {fix}"
    is_about_files = statement.name == ".set" and statement.rest.startswith(("O_", "S_"))
    for octal in OCTAL.finditer(statement.unquoted):
        if is_about_files or FILE_MODE.fullmatch(octal[0]):
            continue
        yield (
            f"A number that starts with 0 is read in base 8, so `{octal[0]}` is "
            f"{int(octal[1], 8)}. If you mean {octal[1]}, drop the 0."
        )
    if statement.name == "ldr" and len(statement.operands) == 2:
        register, place = statement.operands
        if (value := source.number(place)) is not None:
            yield (
                f"This loads from memory, {value} bytes on from the instruction itself. "
                f"For the number, write `mov {register}, #{value}`."
            )
