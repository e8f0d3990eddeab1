"""Labelled data, lists and heap blocks, cut into the items that they were declared or used as."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from mslib.arm64.registers import VECTOR, whole
from mslib.asm.data import Data
from mslib.base import plural
from mslib.machine import ELEMENTS, Access, Region, Trace
from mslib.machine.decode import Instruction
from mslib.machine.memory import ARGV_START
from mslib.machine.moves import layout
from mslib.views.stepping.panels import window_round

MAX_THINGS, MAX_ITEMS, MAX_CHARACTERS = 24, 48, 160
_SMALL = 32
"""A thing of more bytes is drawn only as far as it was declared or used."""
_TEXT = bytes(range(32, 127)) + b"\0\t\n\r"


class Shape(NamedTuple):
    """An item's bytes, and the stepper's format for it."""

    size: int
    style: str


_CHARACTER, _BYTE = Shape(1, "char"), Shape(1, "unsigned")


@dataclass(frozen=True)
class Thing:
    """The bytes under a label, a list that was passed in, or a heap block."""

    name: str
    address: int
    size: int
    declared: tuple[tuple[range, Shape], ...] = ()
    made: int = -1
    freed: int | None = None
    zeroed: bool = True

    @property
    def end(self) -> int:
        return self.address + self.size

    def declared_at(self, address: int) -> Shape | None:
        return next((shape for span, shape in self.declared if address in span), None)


@dataclass(frozen=True)
class Row:
    """A thing, and the offset and shape of each item that is drawn."""

    thing: Thing
    items: Sequence[tuple[int, Shape]]

    @property
    def span(self) -> range:
        if not self.items:
            return range(0)
        (first, _), (last, shape) = self.items[0], self.items[-1]
        return range(self.thing.address + first, self.thing.address + last + shape.size)

    def data(self) -> tuple[object, ...]:
        thing, drawn = self.thing, len(self.span)
        note = plural(thing.size, "byte") if thing.made >= 0 or not drawn else ""
        if 0 < drawn < thing.size:
            first = self.items[0][0]
            note = f"bytes {first:,} to {first + drawn - 1:,} of {thing.size:,}"
        runs = [list(run) for _, run in groupby(self.items, key=lambda item: item[1])]
        items = [(run[0][0], len(run), *run[0][1]) for run in runs]
        return thing.name, thing.address, thing.size, note, thing.made, thing.freed, items


class Shelf:
    """The things of a whole run, and what it used their bytes as."""

    def __init__(
        self, trace: Trace, instructions: Mapping[int, Instruction], hidden: Collection[str]
    ) -> None:
        things = () if {"data", "bytes"} & {*hidden} else _things(trace, hidden)
        self.things = sorted(things, key=lambda thing: thing.address)
        self._starts = [thing.address for thing in self.things]
        self._used: dict[int, Shape] = {}
        self._binary: set[int] = set()
        """The start of each thing in which some single byte was no character."""
        if self.things:
            self._learn(trace, instructions)
        self._reached = sorted(self._used)

    def find(self, address: int) -> Thing | None:
        index = bisect_right(self._starts, address) - 1
        return self.things[index] if index >= 0 and address < self.things[index].end else None

    def _learn(self, trace: Trace, instructions: Mapping[int, Instruction]) -> None:
        sites, used = trace.addresses, self._used
        low, high = self._starts[0], self.things[-1].end
        shapes = {
            site: list(_shapes(each))
            for site, each in instructions.items()
            if each.memory in ("load", "store")
        }
        moved: dict[tuple[int, int, bool], None] = {}
        for step, address, size, _, data in trace.accesses:
            if not low <= address < high:
                continue
            if sites[step] in shapes:
                moved[sites[step], address, size == 1 and data not in _TEXT] = None
            elif is_text(data):
                characters = range(address, address + min(size, 4 * MAX_CHARACTERS))
                used.update(dict.fromkeys(characters, _CHARACTER))
            else:
                used.setdefault(address, _integer(size) if size in (4, 8) else _CHARACTER)
        # A load or a store says more than the library's doings, so it comes last.
        for site, address, is_binary in moved:
            for offset, shape in shapes[site]:
                # Clearing and copying move a float through an x register.
                if used.get(address + offset) != Shape(shape.size, "float"):
                    used[address + offset] = shape
            if is_binary and (thing := self.find(address)):
                self._binary.add(thing.address)

    def choose(self, accesses: Iterable[Access], steps: range, position: int) -> list[Row]:
        """The things that exist during these steps: first those in use nearest to `position`."""
        nearest: dict[int, tuple[int, int]] = {}
        for access in accesses:
            if thing := self.find(access.address):
                found = abs(access.step - position + 1), access.address
                nearest[thing.address] = min(found, nearest.get(thing.address, found))

        def distance(thing: Thing) -> int:
            if thing.address in nearest:
                return nearest[thing.address][0]
            return len(steps) + (abs(thing.made - position) if thing.made >= 0 else 0)

        alive = (
            thing
            for thing in self.things
            if thing.made < steps.stop
            and (thing.freed is None or thing.freed >= steps.start or thing.address in nearest)
        )
        chosen = sorted(sorted(alive, key=distance)[:MAX_THINGS], key=lambda thing: thing.address)
        return [self._row(each, nearest.get(each.address, (0, each.address))[1]) for each in chosen]

    def _row(self, thing: Thing, focus: int) -> Row:
        first, stop = (bisect_left(self._reached, at) for at in (thing.address, thing.end))
        ends = [span.stop for span, _ in thing.declared]
        shape = thing.declared_at(focus) or self._used.get(focus)
        if first < stop:
            last = self._reached[stop - 1]
            ends.append(thing.end if thing.size <= _SMALL else last + self._used[last].size)
            shape = shape or self._used[self._reached[first]]
        if shape is None:
            return Row(thing, ())
        length = min(max(ends), thing.end) - thing.address
        most = MAX_ITEMS * shape.size if shape.size > 1 else MAX_CHARACTERS
        shown = window_round(range(length), focus - thing.address, most)
        items, offset = [], shown.start
        while offset < shown.stop:
            shape = self._item(thing, thing.address + offset, shape)
            items.append((offset, shape))
            offset += shape.size
        return Row(thing, items)

    def _item(self, thing: Thing, address: int, previous: Shape) -> Shape:
        """Bytes that are neither declared nor used go on like the item before, as in an array."""
        declared, used = thing.declared_at(address), self._used.get(address)
        if declared:
            says_more = used and used.size == declared.size and declared.style != "float"
            return used if used and says_more and used.style in ("float", "signed") else declared
        shape = used or previous
        crossed = not used and any(address + n in self._used for n in range(1, shape.size))
        if crossed or address + shape.size > thing.end:
            return _BYTE
        if shape in (_BYTE, _CHARACTER):
            return _BYTE if thing.address in self._binary else _CHARACTER
        return shape


def is_text(data: bytes) -> bool:
    """Whether bytes read as text. A small number, such as 42 in a word, does not."""
    is_number = len(data) in (4, 8) and not data[1]
    return not is_number and bool(data.strip(b"\0")) and not data.translate(None, _TEXT)


def _integer(size: int, signed: bool = False) -> Shape:
    """Eight bytes may be a pointer, which the automatic format names."""
    if size >= 8:
        return Shape(8, "auto")
    return Shape(size, "signed" if signed or size == 4 else "unsigned")


def _shapes(instruction: Instruction) -> Iterator[tuple[int, Shape]]:
    for move in layout(instruction):
        if move.operand[0] in "ds" and whole(move.operand) in VECTOR:
            yield move.address, Shape(move.size, "float")
        else:
            shape = _integer(move.size, instruction.extends_sign) if move.size <= 8 else _BYTE
            yield from ((move.address + at, shape) for at in range(0, move.size, shape.size))


def _declared(run: Data) -> Shape:
    if run.kind == "float":
        return Shape(run.width, "float")
    return _CHARACTER if run.kind == "text" else _integer(run.width)


def _element(element: str) -> Shape:
    if element in ("float", "double"):
        return Shape(ELEMENTS[element], "float")
    if element.startswith("uint"):
        return Shape(ELEMENTS[element], "unsigned")
    return _integer(ELEMENTS[element], signed=True)


def _arguments(trace: Trace, argv: Region) -> Iterator[Thing]:
    """A process's pointers to its arguments, then their text, if it looks at them."""
    if any(argv.holds(access.address, 1) for access in trace.accesses):
        text = int.from_bytes(argv.content[:8], "little") or argv.address + 8
        end = max(text, argv.address + len(argv.content.rstrip(b"\0")) + 1)
        declared = (range(argv.address, text), _integer(8)), (range(text, end), _CHARACTER)
        yield Thing(argv.name, argv.address, end - argv.address, declared)


def _things(trace: Trace, hidden: Collection[str]) -> Iterator[Thing]:
    unwanted = [region for region in trace.regions if region.name in hidden]
    labels = {runs[0].address: (name, runs) for name, runs in trace.program.declared.items()}
    for address, (name, runs) in labels.items():
        if name not in hidden and not any(region.holds(address, 1) for region in unwanted):
            known = (run for run in runs if run.kind != "space")
            declared = tuple((range(r.address, r.address + r.size), _declared(r)) for r in known)
            yield Thing(name, address, runs[-1].address + runs[-1].size - address, declared)
    for region in trace.regions:
        if region.element and region not in unwanted:
            declared = ((range(region.address, region.end), _element(region.element)),)
            yield Thing(region.name, region.address, region.size, declared)
        elif region.address == ARGV_START and region not in unwanted:
            yield from _arguments(trace, region)
    for each in trace.blocks:
        yield Thing(each.name, each.address, each.size, (), each.made or 0, each.freed, each.zeroed)
