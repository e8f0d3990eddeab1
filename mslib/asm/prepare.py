"""The text that LLVM is given: one statement a line, so that each message names its statement."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from mslib.arm64.registers import register_named
from mslib.asm.source import Source
from mslib.asm.spellings import for_llvm, struct_lines
from mslib.asm.statements import BLOCK_ENDS, QUOTED, Statement

# LLVM looks for a macro before it looks for a directive, after all substitution. So a macro for
# every spelling of a directive stops it, whatever built its name. The last two would undo that.
FORBIDDEN = (".include", ".incbin", ".purgem", ".macros_off")
FORBIDDEN_MARK = "forbidden directive"

# The first two would corrupt the line map. The rest are for old debuggers and printed listings.
DROPPED = (".file", ".loc", ".func", ".endfunc", ".title", ".list", ".nolist", ".psize", ".eject")

# LLVM cuts the constant of these to 32 bits for a w register, and says nothing. Each is noted
# in a section of its own, as LLVM evaluates it, and `elf.check_object` reads the notes back.
TRUNCATING = ("mov", "and", "ands", "orr", "eor", "tst", "bic", "bics", "orn", "eon")
NOTES_SECTION = ".mslib_constants"

CAPITAL_DIRECTION = re.compile(r"(?<![\w.$])\d+[BF]$")
APPLE_PAGE = re.compile(rf"{QUOTED.pattern}|(?<![\w.$])([\w.$]+)@PAGE(OFF)?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Prepared:
    lines: tuple[str, ...]
    origins: tuple[Statement | None, ...]
    """The statement behind each line."""

    @property
    def text(self) -> str:
        return "\n".join([*self.lines, ""])

    def then(self, later: "Prepared") -> "Prepared":
        """This, followed by a unit that skipped its lines."""
        count = len(self.lines)
        return Prepared(self.lines + later.lines[count:], self.origins + later.origins[count:])

    def origin(self, line: int) -> Statement | None:
        return self.origins[line - 1] if 0 < line <= len(self.origins) else None

    def body(self, line: int) -> range:
        """The lines inside the macro or repeat that opens on `line`."""
        depth = 0
        for number in range(line, len(self.lines) + 1):
            name = Statement(number, (), self.lines[number - 1]).name
            depth += (name in BLOCK_ENDS) - (name in BLOCK_ENDS.values())
            if depth <= 0:
                return range(line + 1, number)
        return range(0)


def prepare(source: Source, unit: int = 0, skipped: int = 0) -> Prepared:
    """The first `skipped` lines are left empty, so that no two units share a line's number."""
    lines: list[tuple[str, Statement | None]] = [("", None)] * skipped
    lines.append((f'.file "{unit}";{prelude()}', None))
    constants = list(early_constants(source))
    lines += [(tidy(each, source), each) for each in constants]
    for each in _early_offsets(source, {each.operands[0] for each in constants}):
        lines += [(text, each) for text in struct_lines(each, tidy(each, source))]
    for each, section in source.with_sections():
        if section.startswith(".debug_"):
            continue
        if section == ".struct":
            lines += [(text, each) for text in struct_lines(each, tidy(each, source))]
            continue
        lines += [(f"{label}:", each) for label in each.labels]
        if each.text and each.name not in DROPPED:
            lines.append((tidy(each, source), each))
            if _may_truncate(each, source):
                lines.append((_note_constant(each), each))
    return Prepared(tuple(text for text, _ in lines), tuple(each for _, each in lines))


@cache
def prelude() -> str:
    """One line that comes before every source."""
    parts = ["ip0 .req x16", "ip1 .req x17"]
    for directive in FORBIDDEN:
        for letters in product(*({letter, letter.upper()} for letter in directive)):
            spelling = "".join(letters)
            parts.append(f'.macro {spelling} a:vararg;.error "{FORBIDDEN_MARK} {directive}";.endm')
    return ";".join(parts)


def tidy(statement: Statement, source: Source) -> str:
    """Make LLVM lenient about case, `1F` included, and take Apple's spelling of a page."""
    if (text := for_llvm(statement, source)) != statement.text:
        statement = replace(statement, text=text)
    if statement.name == ".req" and not text.startswith("."):
        return " .req ".join(statement.operands)
    if statement.name == ".macro" and statement.names:
        macro = statement.names[0]
        return f".macro {statement.rest.replace(macro, macro.lower(), 1)}"
    head = text[: len(text) - len(statement.rest)]
    if head.strip().lower() in source.macros or re.fullmatch(r"\.\w+\s*", head):
        text = head.lower() + statement.rest
    text = CAPITAL_DIRECTION.sub(lambda found: found[0].lower(), text)
    return APPLE_PAGE.sub(_gnu_page, text) if "@" in text else text


def _gnu_page(found: re.Match[str]) -> str:
    if found[1] is None:
        return found[0]
    return f":lo12:{found[1]}" if found[2] else found[1]


def early_constants(source: Source) -> Iterator[Statement]:
    """Plain constants that are set once. GNU as lets them be used above their definition."""
    if any(source.named(".ifdef", ".ifndef", ".ifnotdef")):
        return
    definitions = Counter(each.operands[0] for each in source.named(".set", ".equiv"))
    plain: set[str] = set()
    for each, depth in source.with_depths():
        if each.name == ".set" and depth == 0 and len(each.operands) == 2 and each.names:
            name = each.operands[0]
            uses_labels = re.search(r"\b\d+[bf]\b", each.unquoted) or set(each.names[1:]) - plain
            if definitions[name] == 1 and name not in source.labels and not uses_labels:
                plain.add(name)
                yield each


def _early_offsets(source: Source, constants: set[str]) -> Iterator[Statement]:
    """Likewise the lines below `.struct`, for as long as they use only what is known by then."""
    if not any(source.named(".struct")):
        return
    known = {".", *constants}
    for (each, section), (_, depth) in zip(
        source.with_sections(), source.with_depths(), strict=True
    ):
        if section == ".struct" and each.name not in (".set", ".req", ".global"):
            known.update(each.labels)
            if depth or not known.issuperset(each.names) or each.name in BLOCK_ENDS:
                return
            if each.name.startswith(".if") or (each.name and not each.is_directive):
                return
            yield each


def _may_truncate(statement: Statement, source: Source) -> bool:
    if statement.name not in TRUNCATING or not source.is_instruction(statement):
        return False
    if len(statement.operands) != (2 if statement.name in ("mov", "tst") else 3):
        return False
    target, value = statement.operands[0], statement.operands[-1]
    is_constant = value[:1] in tuple("#-~(0123456789") or (
        bool(statement.names) and statement.names[-1] in source.constants
    )
    is_small = value.isascii() and re.fullmatch(r"#?(-?\d{1,9}|'.+')", value)
    is_wide = (register_named(target) or "w")[0] != "w"
    return is_constant and not (is_small or is_wide or ":" in value or '"' in target)


def macro_constants(source: Source) -> Iterator[tuple[int, int, str]]:
    """Notes for numbers given to a macro whose `mov \\r, \\v` could as well take a register."""
    truncating = {
        name: [each for each in source.body(name) if each.name in TRUNCATING and each.operands]
        for name in source.macros
    }
    for use in source.named(*source.macros):
        parameters = source.macros[use.name].names[1:]
        given = {f"\\{name}": text for name, text in zip(parameters, use.operands, strict=False)}
        for each in truncating[use.name]:
            value = source.number(given.get(each.operands[-1], ""))
            if value is not None:
                yield use.line, value, given.get(each.operands[0], each.operands[0])


def _note_constant(statement: Statement) -> str:
    target, value = statement.operands[0], statement.operands[-1].removeprefix("#")
    return (
        f".pushsection {NOTES_SECTION};.quad {statement.line},({value});"
        f'.asciz "{target}";.popsection'
    )
