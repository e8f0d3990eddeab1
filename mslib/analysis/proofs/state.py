"""Registers and memory that hold terms, on one path through a program."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import z3

from mslib.analysis.proofs.unknowns import Content, Term, Unknowns, joined, resized, table
from mslib.arm64.registers import FLAG_BITS, VIEWS, to_signed

Bytes = tuple[tuple[Term, int], ...]
"""For each byte, a term and which of its bytes. What is moved whole is then never cut up."""

LOWEST_ADDRESS, HIGHEST_ADDRESS = 1 << 32, 1 << 48


def split(term: Term) -> Bytes:
    return tuple((term, index) for index in range(term.size() // 8))


def whole(data: Bytes) -> Term:
    runs: list[list[Term]] = []
    for term, index in data:
        if runs and runs[-1][0] is term and runs[-1][2] == index:
            runs[-1][2] += 1
        else:
            runs.append([term, index, index + 1])
    return joined(
        [
            term if 8 * (stop - start) == term.size() else z3.Extract(8 * stop - 1, 8 * start, term)
            for term, start, stop in runs
        ]
    )


@dataclass(frozen=True, eq=False)
class Area:
    """A buffer, a section or the stack. No two overlap."""

    name: str
    base: Term
    content: Content
    writable: bool
    anchor: Term | None = None
    """The unknown that every address in it is made from, where its place is not fixed."""


@dataclass(frozen=True, eq=False)
class Store:
    area: Area
    offset: Term
    data: Bytes
    only_if: Term | None = None


class Start:
    """What two programs are both given. Whatever is not given may be anything."""

    def __init__(self, unknowns: Unknowns, stack_size: int, stacked_bytes: int = 0) -> None:
        self.unknowns = unknowns
        self.registers: dict[str, Term] = {}
        """Whole registers, and a byte for each flag. Each is added when it is first read."""
        self.buffers: list[Area] = []
        self.stores: list[Store] = []
        self.elsewhere: Area | None = None
        """Where an address that belongs to nothing else leads."""
        self.registers["sp"] = sp = self._address()
        unknowns.facts.append(z3.Extract(3, 0, sp) == 0)
        size = unknowns.number(*[stack_size + stacked_bytes] * 2)
        self.stack = Area("stack", sp - stack_size, unknowns.content(size), True, sp)

    def give(self, name: str, value: Term) -> None:
        """Set a register by any of its names, as an instruction would."""
        part = VIEWS[name]
        self.registers[part.register] = resized(resized(value, part.bits), _bits(part.register))

    def push_argument(self, number: int, value: Term) -> None:
        """Put one above sp, where the ninth and later ones go."""
        offset = z3.simplify(self.registers["sp"] - self.stack.base + 8 * number)
        self.stores.append(Store(self.stack, offset, split(value)))

    def add_buffer(self, name: str, content: Content, writable: bool) -> Area:
        address = self._address()
        self.buffers.append(Area(name, address, content, writable, address))
        return self.buffers[-1]

    def register(self, name: str) -> Term:
        if name not in self.registers:
            self.registers[name] = self.anything(name)
        return self.registers[name]

    def anything(self, name: str) -> Term:
        bits = _bits(name)
        return resized(self.unknowns.bits(bits), max(bits, 8))

    def _address(self) -> Term:
        address = self.unknowns.bits(64)
        self.unknowns.facts += z3.UGE(address, LOWEST_ADDRESS), z3.ULT(address, HIGHEST_ADDRESS)
        return address


def _bits(name: str) -> int:
    return 1 if name in FLAG_BITS else VIEWS[name].bits


@dataclass
class State:
    """`guard` is true of the inputs that lead here."""

    start: Start
    guard: Term
    changed: dict[str, Bytes]
    stores: tuple[Store, ...]

    @classmethod
    def at(cls, start: Start) -> "State":
        return cls(start, z3.BoolVal(True, start.unknowns.context), {}, tuple(start.stores))

    def bytes_in(self, name: str) -> Bytes:
        return self.changed.get(name) or split(self.start.register(name))

    def register(self, name: str) -> Term:
        """By any of its names. `nzcv` has the flags where `mrs` puts them."""
        if name == "nzcv":
            return joined(
                [
                    self.start.unknowns.constant(0, 28),
                    *(resized(self.register(flag), 1) for flag in "VCZN"),
                ]
            )
        if name in FLAG_BITS:
            return whole(self.bytes_in(name))
        part = VIEWS[name]
        return whole(self.bytes_in(part.register)[: part.bits // 8])

    def load(self, area: Area, offset: Term, size: int) -> Bytes:
        stores = [(s, z3.simplify(offset - s.offset)) for s in self.stores if s.area is area]
        return tuple(self._byte(area, offset, index, stores) for index in range(size))

    def _byte(
        self, area: Area, offset: Term, index: int, stores: Sequence[tuple[Store, Term]]
    ) -> tuple[Term, int]:
        maybe: list[tuple[Term, Term]] = []
        found = None
        for store, distance in reversed(stores):
            conditions = [] if store.only_if is None else [store.only_if]
            if z3.is_bv_value(distance):
                at = to_signed(distance.as_long(), 64) + index
                if not 0 <= at < len(store.data):
                    continue
                if not conditions:
                    found = store.data[at]
                    break
                byte = whole(store.data[at : at + 1])
            else:
                conditions.append(z3.ULT(distance + index, len(store.data)))
                byte = table([whole((each,)) for each in store.data], distance + index, 8)
            maybe.append((z3.And(*conditions), byte))
        found = found or (area.content.byte(z3.simplify(offset + index) if index else offset), 0)
        for condition, byte in reversed(maybe):
            found = z3.If(condition, byte, whole((found,))), 0
        return found

    def only_if(self, condition: Term) -> "State":
        return State(self.start, z3.And(self.guard, condition), dict(self.changed), self.stores)

    def merged(self, other: "State") -> "State":
        """The state where two paths meet."""
        changed = {}
        for name in self.changed | other.changed:
            ours, theirs = self.bytes_in(name), other.bytes_in(name)
            same = all(a is b and m == n for (a, m), (b, n) in zip(ours, theirs, strict=True))
            changed[name] = ours if same else split(z3.If(self.guard, whole(ours), whole(theirs)))
        shared = sum(a is b for a, b in zip(self.stores, other.stores, strict=False))
        stores = list(self.stores[:shared])
        for state in (self, other):
            for store in state.stores[shared:]:
                only_if = (
                    state.guard if store.only_if is None else z3.And(state.guard, store.only_if)
                )
                stores.append(replace(store, only_if=only_if))
        return State(self.start, z3.Or(self.guard, other.guard), changed, tuple(stores))


def memory_differs(area: Area, first: State, second: State) -> list[Term]:
    """They began alike, so they can differ only where one of them stored something."""
    places = {
        (store.offset.get_id(), len(store.data)): store
        for store in (*first.stores, *second.stores)
        if store.area is area
    }
    return [
        whole(first.load(area, each.offset, len(each.data)))
        != whole(second.load(area, each.offset, len(each.data)))
        for each in places.values()
    ]
