"""Rewriting source that mslib accepts for the assemblers outside it: GNU's, and Apple's.

A line that needs no change is copied. One that does keeps its old text in a comment.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace

from mslib.arm64.registers import NICKNAMES
from mslib.asm.prepare import DROPPED, early_constants, tidy
from mslib.asm.source import Source, parse
from mslib.asm.statements import QUOTED, Statement
from mslib.asm.words import rename

_COMMENT = re.compile(f"({QUOTED.pattern})|//.*")
_LOW_BITS = re.compile(rf"{QUOTED.pattern}|#?:lo12:\s*([\w.$\\]+)", re.IGNORECASE)
_SYMBOL = re.compile(r"[\w.$\\]+")
_ELF_ONLY = (".type", ".size", ".hidden", ".local", ".ident", ".addrsig", ".addrsig_sym")


def for_linux(text: str, exported: Collection[str]) -> str:
    """For GNU as and clang. Exactly the labels in `exported` are global, so no other can clash."""
    source = parse(text)
    defined = {*source.labels, *source.constants, *source.aliases()}
    renamed = {name: NICKNAMES[name] for name in ("ip0", "ip1") if name not in defined}

    def change(each: Statement) -> list[str]:
        if each.name in DROPPED:
            return _labels(each)
        if each.name == ".global" and not set(each.operands) <= set(exported):
            return _labels(each) + [f".global {n}" for n in each.operands if n in exported]
        code = rename(tidy(each, source), lambda word: renamed.get(word.lower(), word))
        return [*_labels(each), code]

    # At the end, so that the lines keep the numbers that they had in the learner's cell.
    missing = "".join(f"    .global {name}\n" for name in exported if name not in source.exported)
    return _hoisted_constants(source) + _rewrite(source, change) + missing


def for_apple(text: str) -> str:
    """What `for_linux` gave, for Mach-O. Each global label gains the name that C uses there."""
    source = parse(text)
    sections = {label: name for each, name in source.with_sections() for label in each.labels}

    def change(each: Statement) -> list[str]:
        aliases = [f"_{label}:" for label in each.labels if label in source.exported]
        return aliases + _labels(each) + _mach_o(each, sections)

    return "    .p2align 2\n" + _rewrite(source, change)


def _mach_o(each: Statement, sections: dict[str, str]) -> list[str]:
    if each.name in _ELF_ONLY:
        return []
    if each.name == ".global":
        return [f".global _{name}" for name in each.operands]
    if each.name in (".section", ".pushsection") and each.operands:
        return [f"{each.name} {_mach_o_section(each)}"]
    if each.name in ("adrp", "adr", "ldr") and len(each.operands) == 2:
        register, place = each.operands
        if each.name == "adrp":
            return [f"adrp    {register}, {_suffixed(place, '@PAGE')}"]
        # Mach-O lets `adr` reach no other section, and keeps whole addresses out of the code.
        section = sections.get(each.names[-1]) if each.names else None
        far = each.name == "adr" and section and not section.startswith(".text")
        if far or (section and place.startswith("=")):
            place = place.removeprefix("=").strip()
            return [
                f"adrp    {register}, {_suffixed(place, '@PAGE')}",
                f"add     {register}, {register}, {_suffixed(place, '@PAGEOFF')}",
            ]
    return [_LOW_BITS.sub(lambda low: f"{low[1]}@PAGEOFF" if low[1] else low[0], each.text)]


def _suffixed(place: str, suffix: str) -> str:
    return _SYMBOL.sub(lambda symbol: symbol[0] + suffix, place, count=1)


def _mach_o_section(each: Statement) -> str:
    name = each.operands[0].strip('"')
    flags = each.operands[1] if len(each.operands) > 1 else ""
    if name.startswith(".text") or "x" in flags:
        return "__TEXT,__text,regular,pure_instructions"
    if name.startswith((".data", ".bss")) or "w" in flags:
        return "__DATA,__data"
    # Not __TEXT,__const: a table of addresses has to be adjusted when the program is loaded.
    return "__DATA,__const"


def _hoisted_constants(source: Source) -> str:
    """GNU as lets a constant be used above its definition, and clang does not."""
    constants = {each.operands[0]: each for each in early_constants(source)}
    used_early = any(
        name in constants and each.line < constants[name].line
        for each in source.statements
        for name in each.names
    )
    return "".join(f"    .set {each.rest}\n" for each in constants.values()) if used_early else ""


def _labels(each: Statement) -> list[str]:
    return [f"{label}:" for label in each.labels]


def _rewrite(source: Source, change: Callable[[Statement], list[str]]) -> str:
    on_line: defaultdict[int, list[str]] = defaultdict(list)
    for each, section in source.with_sections():
        kept = replace(each, labels=(), text="") if section.startswith(".debug_") else each
        on_line[each.line] += filter(None, change(kept))
    lines = []
    for number, old in enumerate(source.text.rstrip().split("\n"), 1):
        new = on_line[number]
        code = _COMMENT.sub(lambda found: found[1] or "", old)
        if code.isascii() and "".join(code.split()) == "".join("".join(new).split()):
            lines.append(old)
        elif not new:
            lines.append(f"// {old}")
        else:
            indented = "\n".join(part if part.endswith(":") else f"    {part}" for part in new)
            # Apple's assembler reads a section's name to the end of the line, comment and all.
            gap = "\n" if "section " in new[-1] else ""
            lines.append(f"{indented}{gap}    // was: {old.strip()}")
    return "\n".join([*lines, ""])
