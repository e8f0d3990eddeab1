"""Numbers and bytes that stand for every value at once, and asking Z3 about them."""

import gc
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import z3

from mslib.analysis.proofs.opaque import Opaque

Term = Any
"""One of Z3's expressions."""

MOST_TABLE_ENTRIES = 4096
_WORD = 1 << 64


class Undecided(Exception):
    """There will be neither a proof nor a counterexample. The message says why."""


class Truth(Opaque):
    """What a comparison of unknowns gives. Join them with `&`, `|` and `~`."""

    def __init__(self, term: Term) -> None:
        self.term = term

    def __and__(self, other: "Truth") -> "Truth":
        return Truth(z3.And(self.term, other.term))

    def __or__(self, other: "Truth") -> "Truth":
        return Truth(z3.Or(self.term, other.term))

    def __invert__(self) -> "Truth":
        return Truth(z3.Not(self.term))

    def choose(self, if_so: "Truth", if_not: "Truth") -> "Truth":
        return Truth(z3.If(self.term, if_so.term, if_not.term))


class Number(Opaque):
    """A whole number from `low` to `high`. `term` is its low 64 bits, as a register holds them."""

    def __init__(self, term: Term, low: int, high: int) -> None:
        self.term, self.low, self.high = term, low, high

    def _like(self, other: object) -> "Number":
        if isinstance(other, Number):
            return other
        value = operator.index(other)  # type: ignore[arg-type]
        return Number(z3.BitVecVal(value, 64, self.term.ctx), value, value)

    def _arithmetic(self, operation: Callable[[Any, Any], Any], other: object) -> "Number":
        right = self._like(other)
        ends = [operation(a, b) for a in (self.low, self.high) for b in (right.low, right.high)]
        return Number(operation(self.term, right.term), min(ends), max(ends))

    def _bitwise(self, operation: Callable[[Any, Any], Any], other: object) -> "Number":
        right = self._like(other)
        ends = (self.low, self.high, right.low, right.high)
        reach = 1 << max(end.bit_length() for end in ends)
        return Number(operation(self.term, right.term), -reach * (min(ends) < 0), reach - 1)

    def _compare(self, operation: Callable[[Any, Any], Any], other: object) -> Truth:
        return Truth(operation(self.exact, self._like(other).exact))

    @property
    def exact(self) -> Term:
        """The number itself, as 65 signed bits."""
        if self.low >= 0 and self.high < _WORD:
            return z3.ZeroExt(1, self.term)
        if self.low >= -_WORD // 2 and self.high < _WORD // 2:
            return z3.SignExt(1, self.term)
        raise TypeError("this unknown may not fit in 64 bits")

    @property
    def unsigned(self) -> "Number":
        """As an x register reads it."""
        return Number(self.term, 0, _WORD - 1)

    def __add__(self, other: object) -> "Number":
        return self._arithmetic(operator.add, other)

    def __sub__(self, other: object) -> "Number":
        return self._arithmetic(operator.sub, other)

    def __rsub__(self, other: object) -> "Number":
        return self._like(other) - self

    def __mul__(self, other: object) -> "Number":
        return self._arithmetic(operator.mul, other)

    def __neg__(self) -> "Number":
        return 0 - self

    def __lshift__(self, distance: int) -> "Number":
        scale = 1 << operator.index(distance)
        return Number(self.term << min(distance, 64), self.low * scale, self.high * scale)

    def __and__(self, other: object) -> "Number":
        return self._bitwise(operator.and_, other)

    def __or__(self, other: object) -> "Number":
        return self._bitwise(operator.or_, other)

    def __xor__(self, other: object) -> "Number":
        return self._bitwise(operator.xor, other)

    __radd__, __rmul__, __rand__, __ror__, __rxor__ = __add__, __mul__, __and__, __or__, __xor__

    def __eq__(self, other: object) -> Truth:  # type: ignore[override]
        return self._compare(operator.eq, other)

    def __ne__(self, other: object) -> Truth:  # type: ignore[override]
        return self._compare(operator.ne, other)

    def __lt__(self, other: object) -> Truth:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> Truth:
        return self._compare(operator.le, other)

    def __gt__(self, other: object) -> Truth:
        return self._compare(operator.gt, other)

    def __ge__(self, other: object) -> Truth:
        return self._compare(operator.ge, other)

    def within(self, low: int, high: int) -> Truth:
        return self == low if low == high else (self >= low) & (self <= high)

    def bit_count(self) -> "Number":
        if self.low < 0 or self.high >= _WORD:
            raise TypeError("this unknown may not fit in 64 bits")
        # Byte by byte, as `cnt` and `addv` do it, which makes the two easy to compare.
        counts = [count_ones(each) for each in bytes_of(self.term)]
        return Number(z3.ZeroExt(56, sum(counts[1:], counts[0])), 0, 64)

    def to_bytes(self, length: int, byteorder: str) -> "Content":
        if byteorder != "little" or length > 8:
            raise TypeError("an unknown has at most 8 bytes, little-endian")
        return Content(self._like(length), bytes_of(self.term)[:length])


class Content(Opaque):
    """The bytes that some memory starts with. Each is a number or a term."""

    def __init__(self, size: Number, items: Sequence[Term] = ()) -> None:
        self.size, self._items = size, items

    def byte(self, offset: Term) -> Term:
        """Anything at all, for an offset that is out of bounds."""
        if z3.is_bv_value(offset):
            at = offset.as_long()
            return table(self._items[at : at + 1] or [0], offset, 8)
        return table(self._items or [0], offset, 8)

    def __len__(self) -> int:
        return self.size.low if self.size.low == self.size.high else self._refuse()

    def __getitem__(self, index: int) -> Number:
        offset = z3.BitVecVal(range(len(self))[operator.index(index)], 64, self.size.term.ctx)
        return _byte_number(self.byte(offset))

    def __add__(self, more: bytes) -> "Content":
        items = [self.byte(z3.BitVecVal(at, 64, self.size.term.ctx)) for at in range(len(self))]
        return Content(self.size + len(more), [*items, *more])

    def __iter__(self) -> Iterator[Number]:
        return (self[index] for index in range(len(self)))


Allowed = Callable[[Number, Number], Truth]
"""Whether an offset may hold a byte."""


class AnyContent(Content):
    """Bytes that may be anything `allowed`. Only those that are read cost anything."""

    def __init__(self, unknowns: "Unknowns", size: Number, allowed: Allowed | None) -> None:
        super().__init__(size)
        self._unknowns, self._allowed = unknowns, allowed
        self.read: dict[int, tuple[Term, Term]] = {}

    def byte(self, offset: Term) -> Term:
        if offset.get_id() not in self.read:
            byte, facts = self._unknowns.bits(8), self._unknowns.facts
            for other, its_byte in self.read.values():
                if not (z3.is_bv_value(offset) and z3.is_bv_value(other)):
                    facts.append(z3.Implies(offset - other == 0, byte == its_byte))
            if self._allowed:
                allowed = self._allowed(Number(offset, 0, _WORD - 1), _byte_number(byte))
                facts.append(z3.Implies(z3.ULT(offset, self.size.term), allowed.term))
            self.read[offset.get_id()] = offset, byte
        return self.read[offset.get_id()][1]


class Witness:
    """A value for every unknown."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def bits(self, term: Term) -> int:
        return int(self._model.eval(term, model_completion=True).as_long())

    def number(self, number: Number) -> int:
        return int(self._model.eval(number.exact, model_completion=True).as_signed_long())

    def content(self, content: AnyContent, plain: int) -> bytes:
        """The bytes that were never read are `plain`."""
        data = bytearray([plain]) * self.number(content.size)
        for offset, byte in content.read.values():
            if self.bits(offset) < len(data):
                data[self.bits(offset)] = self.bits(byte)
        return bytes(data)


class Unknowns:
    """The unknowns of one proof, and what is known of them."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self.facts: list[Term] = []
        self.refinements: list[Term] = []
        self.sizes: list[Number] = []
        self._products: list[tuple[Term, Term, Term]] = []
        self._made = 0

    def bits(self, count: int) -> Term:
        self._made += 1
        return z3.BitVec(self._made, count, self.context)

    def constant(self, value: int, bits: int = 64) -> Term:
        return z3.BitVecVal(value, bits, self.context)

    def number(self, low: int, high: int) -> Number:
        if low == high:
            return Number(self.constant(low), low, high)
        # No more bits than it needs: a multiplication of small numbers is then a small circuit.
        width = max((~low if low < 0 else low).bit_length(), high.bit_length()) + (low < 0)
        if width > 64:
            raise TypeError("an unknown has at most 64 bits")
        extend = z3.SignExt if low < 0 else z3.ZeroExt
        number = Number(extend(64 - width, self.bits(width)), low, high)
        self.require(number.within(low, high))
        return number

    def size(self, low: int, high: int) -> Number:
        """A number that a counterexample should keep small."""
        self.sizes.append(self.number(low, high))
        return self.sizes[-1]

    def product(self, first: Number, second: Number) -> Number:
        """A solver is slow at multiplying, so that this is their product is only a refinement."""
        exact = first * second
        product = self.number(exact.low, exact.high)
        self.refine(product == exact)
        self._products.append((first.term, second.term, product.term))
        return product

    def multiply(self, first: Term, second: Term) -> Term:
        """It is seen to be a `product` if the factors are plainly the same."""
        for *factors, product in self._products:
            left, right = (resized(each, first.size()) for each in factors)
            orders = (
                z3.And(first == left, second == right),
                z3.And(first == right, second == left),
            )
            if first.size() <= 64 and any(z3.is_true(z3.simplify(each)) for each in orders):
                return resized(product, first.size())
        return first * second

    def content(self, size: Number, allowed: Allowed | None = None) -> AnyContent:
        return AnyContent(self, size, allowed)

    def known(self, items: Sequence[Term]) -> Content:
        return Content(self.number(len(items), len(items)), items)

    def any_of(self, conditions: Sequence[Term]) -> Term:
        return z3.Or(z3.BoolVal(False, self.context), *conditions)

    def require(self, fact: Truth) -> None:
        self.facts.append(fact.term)

    def refine(self, fact: Truth) -> None:
        """A fact that is too hard to prove with, which a counterexample must keep to."""
        self.refinements.append(fact.term)

    def find(self, *goals: Term, effort: int) -> Witness | None:
        """Values that meet the facts and the goals, or None if there are none.

        `effort` counts Z3's own steps and not seconds, so the result is the same every time.
        """
        solver = z3.SolverFor("QF_BV", ctx=self.context)
        solver.set(rlimit=effort, ctrl_c=False)
        solver.add(*self.facts, *goals)
        result = solver.check()
        if result == z3.unknown:
            raise Undecided("The solver used up its allowance of work.")
        return Witness(solver.model()) if result == z3.sat else None


@contextmanager
def fresh_unknowns() -> Iterator[Unknowns]:
    # Z3 orders terms by their numbers, and reuses those of freed ones. A collection at some other
    # moment would give another search.
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield Unknowns()
    finally:
        if collecting:
            gc.enable()


def table(entries: Sequence[Term], index: Term, bits: int) -> Term:
    """`entries[index]`, for an index that is in range."""
    first = entries[0]
    if len(entries) == 1 or (isinstance(first, int) and _all_are(entries, first)):
        return z3.BitVecVal(first, bits, index.ctx) if isinstance(first, int) else first
    if len(entries) > MOST_TABLE_ENTRIES:
        raise Undecided(f"It looks something up among more than {MOST_TABLE_ENTRIES:,} bytes.")
    bit = (len(entries) - 1).bit_length() - 1
    upper, lower = (table(half, index, bits) for half in (entries[1 << bit :], entries[: 1 << bit]))
    return z3.If(z3.Extract(bit, bit, index) == 1, upper, lower)


def mentions(term: Term, part: Term) -> bool:
    return not z3.substitute(term, (part, z3.BitVecVal(0, part.size(), part.ctx))).eq(term)


def bytes_of(term: Term) -> list[Term]:
    return lanes_of(term, 8)


def lanes_of(term: Term, bits: int) -> list[Term]:
    """Lowest first."""
    return [z3.Extract(low + bits - 1, low, term) for low in range(0, term.size(), bits)]


def joined(lanes: Sequence[Term]) -> Term:
    return z3.Concat(*reversed(lanes)) if len(lanes) > 1 else lanes[0]


def resized(term: Term, bits: int) -> Term:
    spare = bits - term.size()
    if spare < 0:
        return z3.Extract(bits - 1, 0, term)
    return z3.ZeroExt(spare, term) if spare else term


def count_ones(term: Term) -> Term:
    ones = [resized(bit, 8) for bit in lanes_of(term, 1)]
    return sum(ones[1:], ones[0])


def _all_are(entries: Sequence[Term], value: int) -> bool:
    return all(isinstance(each, int) and each == value for each in entries)


def _byte_number(byte: Term) -> Number:
    return Number(z3.ZeroExt(56, byte), 0, 255)
