"""Where an exercise's inputs come from, and how a failing one is made smaller."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, product
from random import Random
from typing import Any, Generic, TypeVar

from mslib.exercises import domains
from mslib.exercises.domains import Domain, parts

T = TypeVar("T")

SIZES = (7, 8, 9, 15, 16, 17, 31, 32, 33, 255, 256, 257)
"""Both sides of a word, a vector and a byte-wide counter."""
LARGEST = 70_000
"""Bytes or cells: past a 16-bit count, sixteen byte lanes, and any likely buffer of fixed size."""


def _nothing(_: object) -> Iterable[Any]:
    return ()


@dataclass(frozen=True)
class Inputs(Generic[T]):
    """A family of inputs. `fixed` are always tried, in order, so put the simplest first."""

    fixed: Sequence[T]
    typical: T
    random: Callable[[Random], Iterable[T]] = _nothing
    shrink: Callable[[T], Iterable[T]] = _nothing
    """Simpler inputs near the given one, boldest first. Each must be a valid input."""
    large: Callable[[Random], Iterable[T]] = _nothing
    """A few at the far end. They are costly, so they are made only when the rest are right."""
    domain: Domain = field(default_factory=Domain)
    """All that an input may be."""

    def ordinary(self, seed: int | str) -> list[T]:
        """Every input for this seed but the large ones, each once."""
        everything = chain(self.fixed, [self.typical], self.random(Random(str(seed))))
        return list({repr(value): value for value in everything}.values())

    def largest(self, seed: int | str) -> list[T]:
        return list(self.large(Random(str(seed))))

    def values(self, seed: int | str) -> list[T]:
        """Every input for this seed."""
        return [*self.ordinary(seed), *self.largest(seed)]

    def also(self, *values: T) -> "Inputs[T]":
        """The same family, with these tried first."""
        others = [value for value in values if not self.domain.holds(value)]
        domain = domains.Extended(self.domain, others) if others else self.domain
        return replace(self, fixed=[*values, *self.fixed], domain=domain)

    def where(
        self, valid: Callable[..., object], says: str = "The task narrows that further."
    ) -> "Inputs[T]":
        """Only the inputs that `valid` accepts. A plain tuple is spread over its parameters."""

        def accepts(value: T) -> object:
            return valid(*parts(value))

        fixed = list(filter(accepts, self.fixed))
        typical = next(filter(accepts, chain([self.typical], self.random(Random(0)), fixed)), None)
        if typical is None:
            raise ValueError("where() leaves no input at all")
        return Inputs(
            fixed,
            typical,
            lambda rng: filter(accepts, self.random(rng)),
            lambda value: filter(accepts, self.shrink(value)),
            lambda rng: filter(accepts, self.large(rng)),
            domains.Narrowed(self.domain, valid, says),
        )

    def within(self, whole: "Inputs[T]") -> "Inputs[T]":
        """The same inputs, as samples of `whole`: the task states that, and a proof covers it."""

        def shrink(value: T) -> Iterable[T]:
            return chain(self.shrink(value), whole.shrink(value))

        return replace(self, shrink=shrink, domain=whole.domain)

    def described(self, *phrases: str) -> "Inputs[T]":
        """What each part of an input may be, in your words. Each follows "`name` is"."""
        return replace(self, domain=domains.Worded(self.domain, phrases))


def one_of(*values: T) -> Inputs[T]:
    """Exactly these inputs, simplest first. The last is the typical one."""
    return Inputs(
        values,
        values[-1],
        shrink=lambda value: values[: values.index(value)] if value in values else (),
        domain=domains.Listed(values),
    )


def generated(
    make: Callable[[Random], T],
    count: int = 100,
    *,
    edge: Sequence[T] = (),
    shrink: Callable[[T], Iterable[T]] = _nothing,
    large: Callable[[Random], Iterable[T]] = _nothing,
) -> Inputs[T]:
    """The `edge` inputs, then `count` made by `make` from a seeded generator."""
    return Inputs(
        edge, make(Random(0)), lambda rng: [make(rng) for _ in range(count)], shrink, large
    )


def together(*families: Inputs[Any], count: int = 200) -> Inputs[tuple[Any, ...]]:
    """Tuples of one input from each family: every mix of their simplest, then random mixes."""
    simplest = max(2, int(300 ** (1 / len(families))))
    whole = list(islice(product(*(family.fixed for family in families)), 1025))
    all_mixed = len(whole) <= 1024
    fixed = (
        whole if all_mixed else list(islice(product(*(f.fixed[:simplest] for f in families)), 300))
    )
    typical = tuple(family.typical for family in families)

    def random(rng: Random) -> Iterator[tuple[Any, ...]]:
        drawn = [list(family.random(rng)) or list(family.fixed) for family in families]
        pools = [[*f.fixed, *more] for f, more in zip(families, drawn, strict=True)]
        # A family's ends and its telling sizes come late, so every one of them gets a turn.
        for position, values in enumerate(drawn):
            ends = () if all_mixed else families[position].fixed[simplest:]
            for value in [*ends[-count:], *values[-count:]]:
                yield _with(tuple(rng.choice(pool) for pool in pools), position, value)
        for _ in range(count // 2):
            yield tuple(rng.choice(pool) for pool in pools)

    def large(rng: Random) -> Iterator[tuple[Any, ...]]:
        for position, family in enumerate(families):
            yield from (_with(typical, position, value) for value in family.large(rng))

    def shrink(values: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        for position, family in enumerate(families):
            yield from (_with(values, position, each) for each in family.shrink(values[position]))

    domain = domains.Together([family.domain for family in families])
    return Inputs(fixed, typical, random, shrink, large, domain)


def _with(values: tuple[Any, ...], position: int, value: Any) -> tuple[Any, ...]:
    return (*values[:position], value, *values[position + 1 :])


def integers(low: int, high: int, count: int = 60) -> Inputs[int]:
    """From `low` to `high` inclusive: all of up to 512, else the ends, powers of two and random."""
    simplest = min(max(0, low), high)

    def by_size(values: Iterable[int]) -> list[int]:
        within = {value for value in values if low <= value <= high}
        return sorted(within, key=lambda value: (abs(value - simplest), value < 0))

    def shrink(value: int) -> list[int]:
        distance = value - simplest
        sign = 1 if distance > 0 else -1
        steps = [abs(distance) >> shift for shift in range(abs(distance).bit_length())]
        # Clearing one bit keeps the low ones as they are, where a fault may need them.
        bits = [1 << bit for bit in reversed(range(len(steps))) if abs(distance) >> bit & 1]
        return [value - sign * step for step in dict.fromkeys([*steps[:2], *bits, *steps])]

    def random(rng: Random) -> Iterator[int]:
        for _ in range(count // 2):
            yield rng.randint(low, high)
            reach = 1 << rng.randint(1, (high - low).bit_length())
            yield rng.randint(max(low, simplest - reach), min(high, simplest + reach))

    typical, domain = low + (high - low) * 2 // 3, domains.Integers(low, high)
    if high - low < 512:
        return Inputs(by_size(range(low, high + 1)), typical, shrink=shrink, domain=domain)
    powers = [sign << bits for bits in (0, 3, 4, 7, 8, 15, 16, 31, 32, 63) for sign in (1, -1)]
    near = [power + step for power in powers for step in (-1, 0, 1)]
    # A narrow register takes these for 0, at once or after a division.
    hollow = [times << bits for times in (3, 10, 100, -10) for bits in (8, 16, 32)]
    ends = [*by_size([simplest, simplest + 1, simplest - 1, simplest + 2]), low, high, high - 1]
    fixed = list(dict.fromkeys([*ends, *by_size([*near, *hollow])]))
    return Inputs(fixed, typical, random, shrink, domain=domain)


def byte_strings(
    alphabet: bytes = bytes(range(256)),
    min_size: int = 0,
    max_size: int = LARGEST,
    count: int = 40,
) -> Inputs[bytes]:
    """Strings over `alphabet`, whose first byte counts as the plainest."""
    plain = alphabet[:1]
    telling = [byte for byte in (0x7F, 0x80) if byte in alphabet]
    few = alphabet if len(alphabet) <= 4 else bytes({*alphabet[:2], *telling, alphabet[-1]})
    short = [
        bytes(letters)
        for size in range(min_size, min(max_size, 6) + 1)
        if len(few) ** size <= 64
        for letters in product(sorted(few, key=alphabet.index), repeat=size)
    ]
    most = max(min_size, min(max_size, SIZES[-1]))
    sizes = sorted({min_size, most, *(n for n in SIZES if min_size <= n <= most)})
    uniform = [bytes([byte]) * size for size in sizes for byte in (alphabet[0], alphabet[-1])]

    def random(rng: Random) -> Iterator[bytes]:
        longest = min(max_size, min_size + 40)
        for size in [*(rng.randint(min_size, longest) for _ in range(count)), *sizes]:
            yield bytes(rng.choices(alphabet, k=size))

    def large(rng: Random) -> Iterator[bytes]:
        if max_size > most:
            # Whichever byte is being counted, one of these holds nothing else.
            letters = alphabet if len(alphabet) <= 4 else (alphabet[0], alphabet[-1])
            yield from (bytes([byte]) * max_size for byte in letters)
            yield random_bytes(rng, alphabet, max_size - 1)

    def shrink(data: bytes) -> Iterator[bytes]:
        for start, stop in spans(len(data)):
            if len(data) - (stop - start) >= min_size:
                yield data[:start] + data[stop:]
        for start, stop in spans(len(data)):
            if data[start:stop] != plain * (stop - start):
                yield data[:start] + plain * (stop - start) + data[stop:]

    typical = bytes(Random(0).choices(alphabet, k=min(max(min_size, 24), max_size)))
    domain = domains.Strings(alphabet, min_size, max_size)
    return Inputs([*short, *uniform], typical, random, shrink, large, domain)


def random_bytes(rng: Random, alphabet: bytes, size: int) -> bytes:
    """Quick at any size, and only roughly even."""
    return rng.randbytes(size).translate((alphabet * 256)[:256])


@dataclass(frozen=True)
class _Indexed(Domain):
    strings: Domain
    count: int

    def phrases(self) -> Sequence[str]:
        return [*self.strings.phrases(), *["the index of any of its bytes"] * self.count]

    def phrase(self) -> str:
        return "".join(f"any byte of a buffer that has {each}" for each in self.strings.phrases())

    def holds(self, value: Any) -> bool:
        return self.strings.holds(value[0]) and all(0 <= at < len(value[0]) for at in value[1:])

    def unknown(self, unknowns: Any) -> domains.Unknown:
        content, read = self.strings.unknown(unknowns)
        places = [unknowns.number(0, content.size.high) for _ in range(self.count)]
        for place in places:
            unknowns.require(place < content.size)
        return (content, *places), lambda witness: (read(witness), *map(witness.number, places))


def indexed(family: Inputs[bytes], count: int = 1) -> Inputs[tuple[Any, ...]]:
    """`(data, index)`, or `count` indices, each of a byte of the data."""

    def pick(strings: Iterable[bytes], rng: Random) -> Iterator[tuple[Any, ...]]:
        for data in strings:
            inside = range(len(data))
            yield from product([data], *[inside if len(data) <= 3 else (0, inside[-1])] * count)
            if data:
                yield data, *rng.choices(inside, k=count)

    def shrink(value: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        data, *places = value
        for shorter in family.shrink(data):
            # The bytes may have gone from before an index, or from after it.
            moved = ({at, at - len(data) + len(shorter)} for at in places)
            yield from filter(domain.holds, product([shorter], *moved))
        for position, place in enumerate(places, 1):
            yield from (_with(value, position, at) for at in (0, place - 1) if 0 <= at < place)

    domain, typical = _Indexed(family.domain, count), family.typical
    return Inputs(
        list(pick(family.fixed, Random(0))),
        (typical, *(len(typical) // (2 + n) for n in range(count))),
        lambda rng: pick(family.random(rng), rng),
        shrink,
        lambda rng: pick(list(family.large(rng))[-1:], rng),
        domain,
    )


def spans(length: int) -> Iterator[tuple[int, int]]:
    """Pieces of a sequence to try dropping: all of it, halves, quarters... then single items."""
    size = length
    while size:
        starts = range(0, length, size)
        # In a long sequence, only pieces near its ends: the middle is reached as it shortens.
        ends = 4 if length <= 1024 else 1
        for start in starts if len(starts) <= 4 * ends else [*starts[:ends], *starts[-ends:]]:
            yield start, min(start + size, length)
        size //= 2


def spread(items: Sequence[T], count: int) -> Sequence[T]:
    """Up to `count` items, evenly spaced."""
    if len(items) <= count:
        return items
    return [items[index * (len(items) - 1) // (count - 1)] for index in range(count)]
