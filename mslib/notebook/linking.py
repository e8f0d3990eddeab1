"""Cells that call each other: a name that a cell lacks is looked for in those run before it."""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, replace
from typing import Any

from mslib.asm import AssemblyError, Program, assemble
from mslib.asm.build import link
from mslib.asm.errors import UndefinedName
from mslib.asm.source import Source, parse
from mslib.asm.units import Origin, Unit
from mslib.machine.entry import default_entry

OFFERS = "_mslib_cells"
"""Where a notebook's namespace keeps the latest cell that made each name `.global`."""
STARTS = ("main", "_start")
OWN_START = "this cell"


@dataclass(frozen=True)
class Linked:
    program: Program
    borrowed: tuple[str, ...] = ()
    """The names that came from other cells."""

    @property
    def own_lines(self) -> dict[int, int]:
        """For each line of the cell's own source, its line in the program's."""
        origins = map(self.program.origin, range(1, len(self.program.parsed.lines) + 1))
        return {each.line: line for line, each in enumerate(origins, 1) if not each.file}

    @property
    def own(self) -> Program:
        """The program, knowing only of the instructions and labels of the cell itself."""
        whole, own = self.program, set(self.own_lines.values())
        if not self.borrowed:
            return whole
        lines = {at: line for at, line in whole.lines.items() if line in own}
        symbols = {name: at for name, at in whole.symbols.items() if at in lines}
        exported = tuple(name for name in whole.exported if name in symbols)
        return replace(whole, lines=lines, symbols=symbols, exported=exported)

    def from_own_start(self) -> tuple[Program, str | None]:
        """The program and the entry that run this cell, and not one that it calls."""
        own = self.own
        if not self.borrowed or not own.lines:
            return self.program, None
        address = default_entry(own)
        names = (name for name in STARTS if name in own.symbols)
        if entry := next(names, own.label_at(address)):
            return self.program, entry
        symbols = {**self.program.symbols, OWN_START: address}
        return replace(self.program, symbols=symbols), OWN_START

    @property
    def note(self) -> str:
        return f"Linked with {' and '.join(f'`{name}`' for name in self.borrowed)}, run earlier."


def offer(assembly: str, title: str, namespace: MutableMapping[str, Any]) -> None:
    """Let later cells use what this one makes `.global`. `title` has `{}` for its first name."""
    source = parse(assembly)
    names = [name for name in source.exported if name in source.labels and name not in STARTS]
    if names:
        unit = _unit(assembly, title.format(names[0]))
        namespace.setdefault(OFFERS, {}).update(dict.fromkeys(names, unit))


def link_cell(
    assembly: str,
    namespace: MutableMapping[str, Any],
    as_seen: Callable[[AssemblyError], AssemblyError] = lambda error: error,
    *,
    last: bool = False,
) -> Linked:
    """`last` puts the cell after those it calls, so that it can end by running off the end."""
    offers: dict[str, Unit] = namespace.get(OFFERS, {})
    own = _unit(assembly, "")
    borrowed: list[str] = []
    while True:
        others = _without_clashes(own, borrowed, offers)
        try:
            units = [*others, own] if last else [own, *others]
            program = link(units) if others else assemble(assembly)
        except AssemblyError as error:
            name = error.name if isinstance(error, UndefinedName) else ""
            if name not in offers or name in borrowed:
                raise _placed(error, units, as_seen) from None
            borrowed.append(name)
            continue
        # As with a real linker, a function of the learner's own comes before the C library's.
        preferred = [name for name in program.imports if name in offers and name not in borrowed]
        if not preferred:
            return Linked(program, tuple(borrowed))
        borrowed += preferred


def _placed(
    error: AssemblyError, units: list[Unit], as_seen: Callable[[AssemblyError], AssemblyError]
) -> AssemblyError:
    origins = [origin for unit in units for origin in unit.origins]
    origin = origins[min(error.line, len(origins)) - 1]
    if origin.file:
        return error
    error.line, error.place = origin.line, str(origin)
    return as_seen(error)


def _unit(assembly: str, name: str) -> Unit:
    lines = enumerate(parse(assembly).lines, 1)
    return Unit.of(name, ((text, Origin(name, number)) for number, text in lines))


def _without_clashes(own: Unit, borrowed: list[str], offers: dict[str, Unit]) -> list[Unit]:
    """The cells that are needed. Each keeps to itself any name that belongs to another."""
    units = []
    taken = {*parse(own.text).exported} & {*parse(own.text).labels}
    for unit in dict.fromkeys(offers[name] for name in borrowed):
        source = parse(unit.text)
        kept = {n for n in source.labels if n in taken or n in STARTS or offers.get(n) is not unit}
        units.append(replace(unit, text=_unexported(source, kept)))
    return units


def _unexported(source: Source, names: set[str]) -> str:
    lines = list(source.lines)
    for line in {each.line for each in source.named(".global") if names & {*each.operands}}:
        parts = []
        for each in (each for each in source.statements if each.line == line):
            left = ", ".join(name for name in each.operands if name not in names)
            text = each.text if each.name != ".global" else left and f".global {left}"
            parts.append("".join(f"{label}: " for label in each.labels) + text)
        lines[line - 1] = "; ".join(parts)
    return "\n".join(lines)
