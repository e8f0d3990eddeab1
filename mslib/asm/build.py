"""Source text to a `Program`, through LLVM's assembler and linker."""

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


def assemble(source: str) -> Program:
    """Build GNU-style Arm64 source, or raise `AssemblyError`."""
    return _assemble(normalise(source))


@lru_cache(maxsize=256)
def _assemble(text: str) -> Program:
    source = parse(text)
    refuse_silent_mistakes(source)
    refuse_bulk(source)
    prepared = prepare(source)
    try:
        image, warnings = _build(source, prepared)
        lines = map_lines(image, source, prepared)
    except (AssemblyError, OSError):
        raise
    except Exception as error:  # a source can write its own, damaged, debugging sections
        raise advice.unreadable(source) from error
    _refuse_misplaced(image, lines, source)
    warnings += [*find_warnings(source), *advice.unused_exports(image.undefined, source)]
    return Program(
        source=source.text,
        sections=image.sections,
        symbols=image.symbols,
        exported=tuple(image.exported),
        lines=lines,
        aliases=source.aliases(),
        warnings=tuple(sorted(dict.fromkeys(warnings), key=lambda warning: warning.line)),
    )


def _build(source: Source, prepared: Prepared) -> tuple[Image, list[Diagnostic]]:
    with llvm.workshop() as folder:
        assembled = llvm.run_assembler(prepared.text, folder)
        if not assembled.ok:
            raise advice.assembler_error(assembled, source, prepared)
        warnings = advice.assembler_warnings(assembled, source, prepared)
        notes = check_object((folder / "a.o").read_bytes(), source)
        for line, value, register in [*notes, *macro_constants(source)]:
            _refuse_wide_constant(source, line, value, register)
        linked = llvm.run_linker(folder)
        if not linked.ok:
            raise advice.linker_error(linked, source, prepared)
        return Image((folder / "a.elf").read_bytes(), source), warnings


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
