"""Reading what LLVM's assembler and linker write."""

import io
import re
import struct
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import Any

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from mslib.asm import c_library, limits
from mslib.asm.prepare import NOTES_SECTION
from mslib.asm.program import TEXT_ADDRESS, Section
from mslib.asm.source import Source
from mslib.asm.units import Units

SECTIONS = {".text": False, ".rodata": False, ".data": True, ".bss": True}

# Sections fold into the four by their flags, whatever their names. An unmapped page follows each.
# The three patterns in .data match every name but COMMON and those that start with `.bs`.
LAYOUT = f"""SECTIONS {{
  /DISCARD/ : {{ *(.eh_frame .note .note.* .comment) }}
  .text {TEXT_ADDRESS:#x} : {{ *.o(.text) INPUT_SECTION_FLAGS(SHF_ALLOC & SHF_EXECINSTR) *.o(*) }}
  . = ALIGN(4096) + 4096;
  .rodata : {{ INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *.o(*) }}
  . = ALIGN(4096) + 4096;
  .data : {{ INPUT_SECTION_FLAGS(SHF_ALLOC) *.o([!.C]* .[!b]* .b[!s]*) *(.got) }}
  . = ALIGN(4096) + 4096;
  .bss : {{ INPUT_SECTION_FLAGS(SHF_ALLOC) *.o(*) *(COMMON) }}
}}
""" + "".join(f'PROVIDE("{name}" = {at:#x});\n' for name, at in c_library.ADDRESSES.items())
MADE_BY_LLVM = re.compile(r"\.L(tmp|sec_end|line_table_start)\d+|")
SYMBOL_BYTES = 24
# The relocations of `adrp label`, and those of `:lo12:label` in an add, a load or a store.
PAGE_PARTS = (275, 276)
LOW_PARTS = (277, 278, 284, 285, 286, 299)


def check_object(content: bytes, source: Source) -> list[tuple[int, int, str]]:
    """Refuse an object that is too large to link. Returns the notes that `prepare` asked for.

    Each note is a line, a constant, and the register for which that constant is meant.
    """
    elf = ELFFile(io.BytesIO(content))
    if elf.num_sections() > limits.MAX_SECTIONS:
        raise limits.too_large(source, f"There are over {limits.MAX_SECTIONS:,} sections.")
    sizes: Counter[str] = Counter()
    notes = b""
    for section in elf.iter_sections():
        if section.name == NOTES_SECTION:
            notes = content[section["sh_offset"] :][: section["sh_size"]]
        if section.name == ".symtab" and section["sh_size"] > limits.MAX_SYMBOLS * SYMBOL_BYTES:
            raise limits.too_large(source, f"There are over {limits.MAX_SYMBOLS:,} labels.")
        if section["sh_addralign"] > limits.MAX_ALIGNMENT:
            raise limits.too_large(source, f"An alignment is over {limits.MAX_ALIGNMENT:,} bytes.")
        if section["sh_flags"] & SH_FLAGS.SHF_ALLOC:
            sizes[_folded_name(section)] += section["sh_size"]
    for name, size in sizes.items():
        _check_size(name, size, source)
    return [
        (*struct.unpack("<qq", numbers), register.decode(errors="replace"))
        for numbers, register in re.findall(rb"(?s)(.{16})([^\0]*)\0", notes)
    ]


def _folded_name(section: Any) -> str:
    if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR:
        return ".text"
    if not section["sh_flags"] & SH_FLAGS.SHF_WRITE:
        return ".rodata"
    return ".bss" if section.name.startswith(".bs") else ".data"


def _check_size(name: str, size: int, source: Source) -> None:
    if size > limits.MAX_SECTION_BYTES[name]:
        raise limits.too_large(source, f"This makes {name} {size:,} bytes long.")


class Image:
    """A linked program."""

    def __init__(self, content: bytes, source: Source) -> None:
        self._elf: Any = ELFFile(io.BytesIO(content))
        headers: list[Any] = list(self._elf.iter_sections())
        if any(
            h.name == ".debug_line" and h["sh_size"] > limits.MAX_LINE_TABLE_BYTES for h in headers
        ):
            raise limits.too_large(source, "There are too many lines of code.")
        self.sections = tuple(_sections(headers, source))
        self.symbols: dict[str, int] = {}
        self.exported: list[str] = []
        self.imports: dict[str, int] = {}
        self.sizes: dict[str, int] = {}
        self.undefined: list[str] = []
        self.stranded: list[str] = []
        """Sections that hold labels or code, and are not loaded."""
        self.code_in_data = False
        self._marks: list[tuple[int, bool]] = []
        self._headers = headers
        table = next((header for header in headers if header.name == ".symtab"), None)
        self._table: list[Any] = list(table.iter_symbols()) if table else []
        for name, symbol in sorted(self._named(source.units), key=lambda pair: pair[1]["st_value"]):
            self._note(name, symbol)

    def _named(self, units: Units) -> Iterator[tuple[str, Any]]:
        """Each symbol under a name of its own. A unit's local symbols follow its number."""
        taken = {each.name for each in self._table if each["st_info"]["bind"] != "STB_LOCAL"}
        unit = 0
        for symbol in self._table:
            name, info = symbol.name, symbol["st_info"]
            if info["type"] == "STT_FILE":
                unit = min(int(name), len(units.starts) - 1) if name.isdecimal() else unit
            elif info["type"] != "STT_SECTION" and not MADE_BY_LLVM.fullmatch(name):
                clashes = info["bind"] == "STB_LOCAL" and name in taken and name not in ("$x", "$d")
                yield units.qualified(name, unit) if clashes else name, symbol
                if symbol["st_shndx"] != "SHN_ABS":
                    taken.add(name)

    def _note(self, name: str, symbol: Any) -> None:
        address, index = symbol["st_value"], symbol["st_shndx"]
        if index == "SHN_UNDEF":
            self.undefined.append(name)
        elif index == "SHN_ABS" and c_library.ADDRESSES.get(name) == address:
            self.imports[name] = address
        if not isinstance(index, int):
            return
        section = self._headers[index].name
        if name in ("$x", "$d"):  # LLVM marks where code ($x) and data ($d) begin
            if section == ".text":
                self._marks.append((address, name == "$x"))
            elif name == "$x":
                self.code_in_data = True
        elif section not in SECTIONS:
            self.stranded.append(section)
        else:
            self.symbols[name] = address
            if symbol["st_info"]["bind"] != "STB_LOCAL":
                self.exported.append(name)
            if symbol["st_size"] and section != ".text":
                self.sizes[name] = symbol["st_size"]

    def address_parts(self) -> tuple[dict[int, int], frozenset[int]]:
        """The whole address that each `adrp` names, and the instructions that use `:lo12:`."""
        pages, low_parts = {}, set()
        for header in self._headers:
            entries = header.data() if header.name.startswith(".rela.text") else b""
            for at, kind, number, addend in struct.iter_unpack("<QIIq", entries):
                symbol = self._table[number]
                target = symbol["st_value"] + addend
                if kind in LOW_PARTS:
                    low_parts.add(at)
                elif kind in PAGE_PARTS and not self._is_on_a_page(target, symbol["st_shndx"]):
                    pages[at] = target
        return pages, frozenset(low_parts)

    def _is_on_a_page(self, address: int, section: int | str) -> bool:
        """Whether the source asked for that. Each section merely happens to start on one."""
        is_asked = isinstance(section, int) and self._headers[section]["sh_addralign"] >= 4096
        return is_asked and address % 4096 == 0

    def is_code(self, address: int) -> bool:
        mark = bisect_right(self._marks, (address, True))
        return mark > 0 and self._marks[mark - 1][1]

    def line_table(self) -> dict[int, int]:
        """The line of the prepared text behind each instruction's address."""
        dwarf = self._elf.get_dwarf_info(relocate_dwarf_sections=False, follow_links=False)
        if dwarf.debug_info_sec is None:
            return {}
        programs = (dwarf.line_program_for_CU(unit) for unit in dwarf.iter_CUs())
        states = (entry.state for each in programs for entry in each.get_entries() if entry.state)
        return {state.address: state.line for state in states if not state.end_sequence}


def _sections(headers: list[Any], source: Source) -> Iterator[Section]:
    by_name = {header.name: header for header in headers}
    for name, writable in SECTIONS.items():
        header = by_name.get(name)
        if header is not None and (size := header["sh_size"]):
            _check_size(name, size, source)
            data = bytes(size) if header["sh_type"] == "SHT_NOBITS" else header.data()
            yield Section(name, header["sh_addr"], data, writable)
        elif name == ".text":
            yield Section(name, TEXT_ADDRESS, b"", writable)
