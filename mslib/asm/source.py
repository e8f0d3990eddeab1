"""A source and what it defines, as far as can be told without assembling it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter

from mslib.arm64.registers import register_named, whole
from mslib.asm.errors import AssemblyError
from mslib.asm.readonly import ReadOnlyDict
from mslib.asm.statements import BLOCK_ENDS, Statement, split_statements
from mslib.asm.units import Units

MAX_SOURCE_CHARACTERS = 500_000
MAX_LINE_CHARACTERS = 20_000
NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
INTEGER = re.compile(r"0x[\da-f]{1,32}|0b[01]{1,128}|0[0-7]{0,43}|[1-9]\d{0,38}", re.I | re.ASCII)
PRODUCT = re.compile(r"\(?(\w+) ?(\*|<<) ?(\w+)\)?")
_LINE = attrgetter("line")


def normalise(text: str, error: type[AssemblyError] = AssemblyError) -> str:
    """The text with plain newlines and no byte-order mark. Refuses what is too long or not text."""
    if not isinstance(text, str):
        raise TypeError(f"the source must be a str, not {type(text).__name__}")
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise error(
            text.count("\n", 0, MAX_SOURCE_CHARACTERS) + 1,
            f"The source passes the limit of {MAX_SOURCE_CHARACTERS:,} characters here.",
        )
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if found := NOT_TEXT.search(text):
        raise error(
            text.count("\n", 0, found.start()) + 1,
            f"This line holds the code {ord(found[0]):#04x}, which is not text. "
            "Retype the line, or save the file as plain UTF-8.",
        )
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise error(number, f"A line may hold {MAX_LINE_CHARACTERS:,} characters. Split it.")
    return text


@lru_cache(maxsize=256)
def parse(text: str) -> "Source":
    return Source(normalise(text))


class Source:
    """Takes text that `normalise` has passed. It never changes, so `parse` can share it."""

    def __init__(self, text: str, units: Units | None = None) -> None:
        self.text = text
        self.units = units or Units()
        self.lines = tuple(text.split("\n"))
        self.statements = every = tuple(split_statements(text))
        self.labels = ReadOnlyDict((label, each.line) for each in every for label in each.labels)
        self.constants = ReadOnlyDict((s.operands[0], s) for s in self.named(".set", ".equiv"))
        self.macros = ReadOnlyDict((s.names[0].lower(), s) for s in self.named(".macro") if s.names)
        self.exported = tuple(name for each in self.named(".global") for name in each.operands)

    def on_line(self, line: int) -> tuple[Statement, ...]:
        """The instructions and directives on a line."""
        first = bisect_left(self.statements, line, key=_LINE)
        found = self.statements[first : bisect_right(self.statements, line, first, key=_LINE)]
        return tuple(each for each in found if each.text)

    def before(self, statement: Statement) -> Statement | None:
        """The last statement on an earlier line."""
        first = bisect_left(self.statements, statement.line, key=_LINE)
        return self.statements[first - 1] if first else None

    def words_on(self, line: int) -> list[str]:
        """The names in a line's operands, after those in the body of each macro that it uses."""
        statements, seen = list(self.on_line(line)), set[str]()
        while fresh := self._bodies.keys() & {each.name for each in statements} - seen:
            seen |= fresh
            statements[:0] = (each for name in sorted(fresh) for each in self._bodies[name])
        return [name for each in statements for name in each.names]

    def aliases_on(self, line: int) -> dict[str, str]:
        """The `.req` name by which a line mentions each whole register, as it is spelt there."""
        stems = (word.partition(".")[0] for word in self.words_on(line))
        meant = ((self.register(stem, line), stem) for stem in stems if not register_named(stem))
        return {register: stem for name, stem in meant if (register := whole(name or ""))}

    @cached_property
    def _bodies(self) -> dict[str, list[Statement]]:
        bodies: dict[str, list[Statement]] = {}
        body: list[Statement] = []
        for each in self.statements:
            if each.name == ".macro" and each.names:
                bodies[each.names[0].lower()] = body = []
            elif each.name == ".endm":
                body = []
            else:
                body.append(each)
        return bodies

    def body(self, macro: str) -> tuple[Statement, ...]:
        return tuple(self._bodies[macro])

    def named(self, *names: str) -> Iterator[Statement]:
        """The statements with one of these names and at least one operand."""
        return (each for each in self.statements if each.name in names and each.operands)

    def where(self, line: int) -> str:
        return str(self.units.origin(line))

    def error(self, line: int, message: str) -> AssemblyError:
        line = max(1, min(line, len(self.lines)))
        return AssemblyError(line, message, self.lines[line - 1])

    @cached_property
    def _namings(self) -> dict[str, list[tuple[int, str, str | None]]]:
        """Each `.req` and `.unreq` of a name, in lower case: its line, spelling and register."""
        namings: dict[str, list[tuple[int, str, str | None]]] = {}
        for each in self.named(".req", ".unreq"):
            name, target = each.operands[0], each.operands[-1].lower()
            register = None
            if each.name == ".req":
                register = namings[target][-1][2] if target in namings else register_named(target)
            namings.setdefault(name.lower(), []).append((each.line, name, register))
        return namings

    def aliases(self) -> dict[str, str]:
        """The register behind each `.req` name. The last meaning wins."""
        namings = chain.from_iterable(self._namings.values())
        return {name: register for _, name, register in namings if register}

    def register(self, name: str, line: int) -> str | None:
        """The register that a word means on a line, directly or through `.req`."""
        namings = self._namings.get(name.lower(), [])
        count = bisect_right(namings, line, key=lambda naming: naming[0])
        is_named = count and self.units.index(namings[count - 1][0]) == self.units.index(line)
        return register_named(name) or (namings[count - 1][2] if is_named else None)

    def number(self, operand: str, depth: int = 8) -> int | None:
        """The value of a number, character or constant, or one `*` or `<<` of them; else None."""
        text = operand.removeprefix("#").strip()
        if depth and (found := PRODUCT.fullmatch(text)):
            left, right = self.number(found[1], depth // 2), self.number(found[3], depth // 2)
            if (
                left is None
                or right is None
                or not 0 <= right < (64 if found[2] == "<<" else 1 << 64)
            ):
                return None
            return left << right if found[2] == "<<" else left * right
        sign, text = (-1, text[1:]) if text.startswith("-") else (1, text)
        if INTEGER.fullmatch(text):
            return sign * int(text, 8 if text.isdigit() and text[0] == "0" else 0)
        if len(text) == 3 and text[0] == text[2] == "'":
            return sign * ord(text[1])
        if text in self.constants and depth:
            value = self.number(self.constants[text].operands[-1], depth - 1)
            return None if value is None else sign * value
        return None

    def with_depths(self) -> Iterator[tuple[Statement, int]]:
        """Each statement, and how many macros, repeats and conditions it lies inside."""
        depth = 0
        for each in self.statements:
            if each.name in (".endm", ".endr", ".endif"):
                depth = max(0, depth - 1)
            yield each, depth
            if each.name in BLOCK_ENDS or each.name.startswith(".if"):
                depth += 1

    def with_sections(self) -> Iterator[tuple[Statement, str]]:
        """Each statement and the section that it is in. A switch belongs to the new section."""
        current, previous = ".text", ".text"
        pushed: list[str] = []
        unit = 0
        for each in self.statements:
            if unit != (unit := self.units.index(each.line)):
                current = ".text"
            if each.name in (".text", ".data", ".bss", ".struct"):
                current, previous = each.name, current
            elif each.name in (".section", ".pushsection") and each.operands:
                if each.name == ".pushsection":
                    pushed.append(current)
                current, previous = each.operands[0].strip('"'), current
            elif each.name == ".popsection" and pushed:
                current = pushed.pop()
            elif each.name == ".previous":
                current, previous = previous, current
            yield each, current

    def is_instruction(self, statement: Statement) -> bool:
        name = statement.name
        return bool(name) and not statement.is_directive and name not in self.macros
