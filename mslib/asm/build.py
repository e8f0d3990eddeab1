"""Source text to a `Program`, through LLVM's assembler and linker."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from mslib.asm import advice, llvm
from mslib.asm.elf import Image, check_object
from mslib.asm.errors import AssemblyError
from mslib.asm.limits import refuse_bulk
from mslib.asm.line_map import map_lines
from mslib.asm.lint import find_warnings, refuse_silent_mistakes
from mslib.asm.prepare import Prepared, macro_constants, prepare
from mslib.asm.program import Diagnostic, Program
from mslib.asm.source import Source, normalise, parse
from mslib.asm.units import Unit, Units


def assemble(source: str) -> Program:
    """Build GNU-style Arm64 source, or raise `AssemblyError`."""
    return _assemble(normalise(source))


def link(units: Sequence[Unit]) -> Program:
    """Assemble each unit by itself and link them, or raise `AssemblyError`."""
    return _link(tuple(units))


@lru_cache(maxsize=256)
def _assemble(text: str) -> Program:
    source = parse(text)
    return _build(source, [source])


@lru_cache(maxsize=32)
def _link(every: tuple[Unit, ...]) -> Program:
    units = Units(every)
    try:
        text = normalise(units.text)
        # Empty lines stand for the units above, so that a line has one number throughout.
        padded = zip(units.starts, every, strict=True)
        parts = [Source("\n" * (start - 1) + unit.text, units) for start, unit in padded]
        return _build(parts[0] if len(parts) == 1 else Source(text, units), parts)
    except AssemblyError as error:
        error.place = str(units.origin(error.line))
        raise


def _build(source: Source, parts: Sequence[Source]) -> Program:
    for part in parts:
        refuse_silent_mistakes(part)
        refuse_bulk(part)
    try:
        image, prepared, warnings = _run_llvm(source, parts)
        lines = map_lines(image, source, prepared)
        pages, low_parts = image.address_parts()
    except (AssemblyError, OSError):
        raise
    except Exception as error:  # a source can write its own, damaged, debugging sections
        raise advice.unreadable(source) from error
    _refuse_misplaced(image, lines, source)
    warnings += [*find_warnings(source), *advice.unused_exports(image.undefined, source)]
    warnings = [replace(each, place=source.where(each.line)) for each in warnings]
    return Program(
        source=source.text,
        sections=image.sections,
        symbols=image.symbols,
        exported=tuple(image.exported),
        lines=lines,
        aliases=source.aliases(),
        warnings=tuple(sorted(dict.fromkeys(warnings), key=lambda warning: warning.line)),
        imports=image.imports,
        sizes=image.sizes,
        pages=pages,
        low_parts=low_parts,
        units=source.units,
    )


def _run_llvm(source: Source, parts: Sequence[Source]) -> tuple[Image, Prepared, list[Diagnostic]]:
    whole = Prepared((), ())
    warnings = []
    with llvm.workshop() as folder:
        for unit, part in enumerate(parts):
            prepared = prepare(part, unit, len(whole.lines))
            whole = whole.then(prepared)
            assembled = llvm.run_assembler(prepared.text, folder, unit)
            if not assembled.ok:
                raise advice.assembler_error(assembled, part, prepared)
            warnings += advice.assembler_warnings(assembled, part, prepared)
            notes = check_object((folder / f"{unit}.o").read_bytes(), part)
            for line, value, register in [*notes, *macro_constants(part)]:
                _refuse_wide_constant(part, line, value, register)
        linked = llvm.run_linker(folder, len(parts))
        if not linked.ok:
            raise advice.linker_error(linked, source, whole)
        return Image((folder / "a.elf").read_bytes(), source), whole, warnings


def _refuse_wide_constant(source: Source, line: int, value: int, name: str) -> None:
    if value >> 32 in (0, -1):
        return
    register = source.register(name, line) or ""
    if register.startswith("w"):
        raise source.error(
            line,
            f"`{name}` holds 32 bits, and {value:#x} needs more. "
            f"Use the 64-bit register `x{register[1:]}`, or a smaller number.",
        )


def _refuse_misplaced(image: Image, lines: dict[int, int], source: Source) -> None:
    if image.stranded:
        raise advice.stranded_section(image.stranded[0], source)
    if image.code_in_data:
        raise advice.code_in_data(source)
    for address, line in lines.items():
        if address % 4:
            raise source.error(line, advice.MISALIGNED)
