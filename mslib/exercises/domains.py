"""What a task's inputs may be: in words for the learner, and as unknowns for a proof.

A family of inputs tries some of its domain. A proof covers all of it.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import groupby, product
from math import prod
from operator import or_
from typing import TYPE_CHECKING, Any

from mslib.base import listed, plural

if TYPE_CHECKING:
    from mslib.analysis.proofs.unknowns import Number, Truth, Unknowns, Witness

Unknown = tuple[Any, Callable[["Witness"], Any]]
"""An input that stands for them all, and how to read the real one out of a counterexample."""

MOST_LISTED = 1024
MOST_NAMED = 8
_NAMES = {" ": "a space", "\n": "a newline", "\0": "a NUL", "\t": "a tab", "`": "a backtick"}


def parts(value: Any) -> tuple[Any, ...]:
    """An input as a function's arguments: a plain tuple is spread, and a named one is not."""
    return value if type(value) is tuple else (value,)


class Domain:
    """This one knows nothing of its inputs, so nothing is said and nothing is proved."""

    def phrases(self) -> Sequence[str]:
        """One for each part of an input, to follow "`name` is". Empty if there is none."""
        return ()

    def phrase(self) -> str:
        """For the whole input, where it goes by one name."""
        return ", with ".join(filter(None, self.phrases()))

    def sentence(self) -> str:
        """In place of the phrases, where the parts' names would mean nothing to the learner."""
        return ""

    def conditions(self) -> Sequence[str]:
        """Sentences about how the parts go together."""
        return ()

    def holds(self, value: Any) -> bool:
        return False

    def every(self) -> Sequence[Any] | None:
        """All of it, if that is little."""
        return None

    def unknown(self, unknowns: "Unknowns") -> Unknown:
        """It may stand for more than the domain, and never for less. TypeError if it cannot."""
        raise TypeError("these inputs can only be tried one by one")


@dataclass(frozen=True)
class Integers(Domain):
    low: int
    high: int

    def phrases(self) -> Sequence[str]:
        for bits in (32, 64):
            if (self.low, self.high) == (0, (1 << bits) - 1):
                return [f"any unsigned {bits}-bit number"]
            if (self.low, self.high) == (-1 << bits - 1, (1 << bits - 1) - 1):
                return [f"any signed {bits}-bit number"]
        return [_range(self.low, self.high)]

    def holds(self, value: Any) -> bool:
        return isinstance(value, int) and self.low <= value <= self.high

    def every(self) -> Sequence[Any] | None:
        return range(self.low, self.high + 1) if self.high - self.low < MOST_LISTED else None

    def unknown(self, unknowns: "Unknowns") -> Unknown:
        number = unknowns.number(self.low, self.high)
        return number, lambda witness: witness.number(number)


@dataclass(frozen=True)
class Listed(Domain):
    """Values that can be named to the learner. A longer list is only a sample of something."""

    values: Sequence[Any]

    @property
    def _numbers(self) -> bool:
        return all(type(value) is int for value in self.values)

    def phrases(self) -> Sequence[str]:
        if self._numbers:
            names = [_range(*run) for run in _runs(self.values)]
        elif all(isinstance(value, str) and len(value) == 1 for value in self.values):
            names = [_character(value) for value in self.values]
        else:
            return ()
        return [listed(names)] if len(names) <= MOST_NAMED else ()

    def holds(self, value: Any) -> bool:
        return value in self.values

    def every(self) -> Sequence[Any] | None:
        return self.values if self.phrases() or list(self.values) == [()] else None

    def unknown(self, unknowns: "Unknowns") -> Unknown:
        if not (self._numbers and self.phrases()):
            return super().unknown(unknowns)
        number = unknowns.number(min(self.values), max(self.values))
        unknowns.require(among(number, self.values))
        return number, lambda witness: witness.number(number)


@dataclass(frozen=True)
class Strings(Domain):
    alphabet: bytes
    min_size: int
    max_size: int

    def phrases(self) -> Sequence[str]:
        size = plural(self.max_size, "byte")
        if self.min_size != self.max_size:
            size = f"from {self.min_size:,} to {size}"
        runs = _runs(self.alphabet)
        if runs == [(0, 255)]:
            return [f"{size} of any value"]
        if not all(chr(byte).isprintable() or byte in b"\n\t" for byte in self.alphabet):
            names = [_range(*run) for run in runs]
        else:
            names = [_range(*run, lambda byte: _character(chr(byte))) for run in runs]
        return [f"{size}, each {listed(names)}" if len(names) <= MOST_NAMED else size]

    def holds(self, value: Any) -> bool:
        fits = isinstance(value, bytes) and self.min_size <= len(value) <= self.max_size
        return fits and not value.translate(None, self.alphabet)

    def every(self) -> Sequence[Any] | None:
        if len(self.alphabet) ** min(self.max_size, 16) > MOST_LISTED or self.max_size > 16:
            return None
        sizes = range(self.min_size, self.max_size + 1)
        return [bytes(each) for size in sizes for each in product(self.alphabet, repeat=size)]

    def unknown(self, unknowns: "Unknowns") -> Unknown:
        size = unknowns.size(self.min_size, self.max_size)
        content = unknowns.content(size, lambda offset, byte: among(byte, self.alphabet))
        return content, lambda witness: witness.content(content, self.alphabet[0])


@dataclass(frozen=True)
class Together(Domain):
    members: Sequence[Domain]

    def phrases(self) -> Sequence[str]:
        return [each.phrase() for each in self.members]

    def conditions(self) -> Sequence[str]:
        return [condition for each in self.members for condition in each.conditions()]

    def holds(self, value: Any) -> bool:
        return all(each.holds(part) for each, part in zip(self.members, value, strict=True))

    def every(self) -> Sequence[Any] | None:
        lists = [each.every() or () for each in self.members]
        return list(product(*lists)) if 0 < prod(map(len, lists)) <= MOST_LISTED else None

    def unknown(self, unknowns: "Unknowns") -> Unknown:
        values, readers = zip(*(each.unknown(unknowns) for each in self.members), strict=True)
        return values, lambda witness: tuple(read(witness) for read in readers)


@dataclass(frozen=True)
class Narrowed(Domain):
    """Those of `whole` that `valid` accepts."""

    whole: Domain
    valid: Callable[..., Any]
    condition: str

    def phrases(self) -> Sequence[str]:
        return self.whole.phrases()

    def sentence(self) -> str:
        return self.whole.sentence()

    def conditions(self) -> Sequence[str]:
        return [*self.whole.conditions(), self.condition]

    def holds(self, value: Any) -> bool:
        return self.whole.holds(value) and bool(self.valid(*parts(value)))

    def every(self) -> Sequence[Any] | None:
        values = self.whole.every()
        return values and [value for value in values if self.valid(*parts(value))]

    def unknown(self, unknowns: "Unknowns") -> Unknown:
        value, read = self.whole.unknown(unknowns)
        # A test that cannot be put to unknowns is left out, which only leaves more to prove.
        with suppress(TypeError, AttributeError):
            unknowns.require(self.valid(*parts(value)))
        return value, read


@dataclass(frozen=True)
class Extended(Domain):
    """A domain, and a few values from outside it."""

    most: Domain
    others: Sequence[Any]

    def phrases(self) -> Sequence[str]:
        phrases, others = self.most.phrases(), Listed(self.others).phrases()
        return [f"{phrases[0]}, or {others[0]}"] if len(phrases) == len(others) == 1 else ()

    def holds(self, value: Any) -> bool:
        return self.most.holds(value) or value in self.others

    def every(self) -> Sequence[Any] | None:
        values = self.most.every()
        return values and [*values, *self.others]


@dataclass(frozen=True)
class Worded(Domain):
    """A domain in its author's own words."""

    meant: Domain
    words: Sequence[str]

    def phrases(self) -> Sequence[str]:
        return self.words

    def conditions(self) -> Sequence[str]:
        return self.meant.conditions()

    def holds(self, value: Any) -> bool:
        return self.meant.holds(value)

    def every(self) -> Sequence[Any] | None:
        return self.meant.every()

    def unknown(self, unknowns: "Unknowns") -> Unknown:
        return self.meant.unknown(unknowns)


def describe(domain: Domain, names: Sequence[str]) -> str:
    """Sentences such as "`row` and `column` are each from 0 to 15"."""
    if sentence := domain.sentence():
        return " ".join([sentence, *domain.conditions()])
    phrases = domain.phrases()
    named = [(f"`{name}`", phrase) for name, phrase in zip(names, phrases, strict=False)]
    if len(names) == 1 < len(phrases):
        alike = len(set(phrases)) == 1
        named = [
            (f"each of `{names[0]}`", phrases[0]) if alike else (f"`{names[0]}`", domain.phrase())
        ]
    clauses = []
    for phrase, group in groupby((pair for pair in named if pair[1]), key=lambda pair: pair[1]):
        subjects = [name for name, _ in group]
        verb = "are each" if subjects[1:] else "is"
        clauses.append(f"{listed(subjects, 'and')} {verb} {phrase}")
    return " ".join([f"{'; '.join(clauses)}.", *domain.conditions()]) if clauses else ""


def among(number: "Number", values: Iterable[int]) -> "Truth":
    return reduce(or_, (number.within(*run) for run in _runs(values)))


def _runs(values: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each run of three or more, and the other values one by one."""
    runs: list[tuple[int, int]] = []
    for _, group in groupby(enumerate(sorted(set(values))), key=lambda pair: pair[1] - pair[0]):
        run = [value for _, value in group]
        runs += [(run[0], run[-1])] if len(run) > 2 else zip(run, run, strict=True)
    return runs


def _number(value: int) -> str:
    for near, rest in ((abs(value), ""), (value + 1, " - 1")):
        if near >= 1 << 31 and near.bit_count() == 1:
            return f"{'-' * (value < 0)}2**{near.bit_length() - 1}{rest}"
    return f"{value:,}"


def _range(low: int, high: int, show: Callable[[int], str] = _number) -> str:
    return show(low) if low == high else f"from {show(low)} to {show(high)}"


def _character(text: str) -> str:
    return _NAMES.get(text, f"`{text}`")
