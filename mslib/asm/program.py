"""An assembled program: its bytes, its names, and the source line behind each address."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from mslib.asm.data import Data, declarations
from mslib.asm.readonly import ReadOnlyDict
from mslib.asm.source import Source, parse
from mslib.asm.statements import BLOCK_ENDS, Statement
from mslib.asm.units import Origin, Units

TEXT_ADDRESS = 0x40_0000


@dataclass(frozen=True)
class Diagnostic:
    """Something the assembler has to say about one source line."""

    line: int
    message: str
    place: str = field(default="", compare=False, repr=False)
    """The line as `Program.where` names it."""

    def __str__(self) -> str:
        return f"{self.place or f'line {self.line}'}: {self.message}"


@dataclass(frozen=True)
class Section:
    """One of `.text`, `.rodata`, `.data` and `.bss`, at the address where it runs."""

    name: str
    address: int
    data: bytes
    writable: bool


@dataclass(frozen=True, eq=False, repr=False)
class Program:
    """What `assemble` makes of a source. It is cached, so it is read-only. Lines count from 1."""

    source: str
    sections: tuple[Section, ...]
    """`.text` first, then whichever of the others hold any bytes."""
    symbols: Mapping[str, int]
    """The address of each label, `.L` labels included."""
    exported: tuple[str, ...]
    """The labels named by `.global`, in address order."""
    lines: Mapping[int, int]
    """The source line of each instruction's address. Data in `.text` has no entry."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """The register behind each `.req` name."""
    warnings: tuple[Diagnostic, ...] = ()
    imports: Mapping[str, int] = field(default_factory=dict)
    """The address of each name that it takes from the C library."""
    sizes: Mapping[str, int] = field(default_factory=dict)
    """The bytes in each piece of data that has a `.size`."""
    pages: Mapping[int, int] = field(default_factory=dict)
    """For each `adrp` that needs a `:lo12:` to complete it, the whole address that it names."""
    low_parts: frozenset[int] = frozenset()
    """The instructions that use `:lo12:`."""
    units: Units = field(default_factory=Units)
    """The files whose lines `source` joins, if it was built from files or from several cells."""

    def __post_init__(self) -> None:
        for name in ("symbols", "lines", "aliases", "imports", "sizes", "pages"):
            if not isinstance(mapping := getattr(self, name), ReadOnlyDict):
                object.__setattr__(self, name, ReadOnlyDict(mapping))

    @cached_property
    def parsed(self) -> Source:
        """The source's statements, and the names that it defines."""
        return Source(self.source, self.units) if self.units.all else parse(self.source)

    @cached_property
    def declared(self) -> Mapping[str, tuple[Data, ...]]:
        """How the data under each label was declared, as runs of like items."""
        spans = [range(each.address, each.address + len(each.data)) for each in self.sections]
        every = declarations(self.parsed, self.symbols, spans)
        return ReadOnlyDict(item for item in every.items() if item[1][0].address not in self.lines)

    @property
    def origins(self) -> tuple[Origin, ...]:
        """Where each line of `source` was written. Empty for one plain source."""
        return self.units.origins

    def origin(self, line: int) -> Origin:
        return self.units.origin(line)

    def where(self, line: int) -> str:
        """A line of `source` as its writer knows it: "line 5", or "line 5 of util.s"."""
        return str(self.origin(line))

    @property
    def text(self) -> Section:
        return self.sections[0]

    @property
    def code(self) -> bytes:
        """The bytes of `.text`."""
        return self.text.data

    def source_line(self, line: int) -> str:
        return self.parsed.lines[line - 1]

    def statement_at(self, address: int) -> Statement | None:
        """What was written for an instruction, unless a repeat or a `;` leaves that in doubt."""
        found = self.parsed.on_line(self.lines.get(address, 0))
        if len(found) != 1 or found[0].name in BLOCK_ENDS or "\\" in found[0].unquoted:
            return None
        return found[0]

    def label_at(self, address: int) -> str | None:
        return next((name for name, place in self.symbols.items() if place == address), None)

    def unalias(self, name: str) -> str:
        """The register behind a `.req` name in any letter case. Any other word stays as it is."""
        return {key.lower(): value for key, value in self.aliases.items()}.get(name.lower(), name)

    def word_at(self, address: int) -> int:
        offset = address - self.text.address
        return int.from_bytes(self.code[offset : offset + 4], "little")

    def with_word(self, address: int, word: int) -> "Program":
        """A copy with one instruction's word replaced. The source stays as it was."""
        offset = address - self.text.address
        code = self.code[:offset] + word.to_bytes(4, "little") + self.code[offset + 4 :]
        return replace(self, sections=(replace(self.text, data=code), *self.sections[1:]))

    def __repr__(self) -> str:
        return f"<Program: {len(self.lines)} instructions, {len(self.code)} bytes>"
