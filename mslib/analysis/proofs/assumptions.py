"""What a proof may take for granted, written in words: "x0 is a byte", "w1 < w2"."""

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from mslib.arm64.registers import VIEWS, register_named
from mslib.base import MslibError

MOST_BYTES = 4096
_KINDS = {"bit": 1, "nibble": 4, "byte": 8, "halfword": 16, "word": 32}
_TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
FORMS = (
    'Write "x0 is a byte" (or a bit, nibble, halfword or word), "x0 is from 1 to 8", '
    '"w1 < w2", "0 < x1 <= 30" or "x1 points at 16 bytes".'
)


class ProofError(MslibError, ValueError):
    """A proof that was asked for in a way that makes no sense."""


@dataclass
class Assumptions:
    """A register counts as unsigned, unless it is set beside a negative number."""

    texts: list[str] = field(default_factory=list)
    comparisons: list[tuple[str | int, Callable[[Any, Any], Any], str | int]] = field(
        default_factory=list
    )
    signed: set[str] = field(default_factory=set)
    buffers: dict[str, int] = field(default_factory=dict)

    @property
    def registers(self) -> list[str]:
        sides = (side for left, _, right in self.comparisons for side in (left, right))
        return list(dict.fromkeys(side for side in sides if isinstance(side, str)))


def read_assumptions(assume: str | Iterable[str]) -> Assumptions:
    """Commas, `and` and semicolons part them too."""
    found = Assumptions()
    for each in [assume] if isinstance(assume, str) else assume:
        if not isinstance(each, str):
            raise ProofError(f"An assumption is text, not {type(each).__name__}. {FORMS}")
        for text in re.split(r",(?!\d{3}\b)|[;\n]|\band\b", each):
            if text := " ".join(text.split()):
                found.texts.append(text)
                _read(text, found)
    if twice := found.buffers.keys() & {VIEWS[name].register for name in found.registers}:
        raise ProofError(f"{min(twice)} cannot both point at bytes and be a number with limits.")
    return found


def _read(text: str, found: Assumptions) -> None:
    words = text.lower()
    if match := re.fullmatch(r"(\w+) points (?:at|to) (\S+) bytes?", words):
        name, size = _side(match[1], text), _side(match[2], text)
        if not (isinstance(name, str) and name[0] == "x" and size in range(1, MOST_BYTES + 1)):
            raise ProofError(f'In "{text}", an x register may point at 1 to {MOST_BYTES:,} bytes.')
        found.buffers[name] = int(size)
        return
    if match := re.fullmatch(rf"(\w+) is an? ({'|'.join(_KINDS)})", words):
        words = f"{match[1]} < {1 << _KINDS[match[2]]}"
    elif match := re.fullmatch(r"(\w+) is (?:from )?(\S+) to (\S+)", words):
        words = f"{match[2]} <= {match[1]} <= {match[3]}"
    else:
        words = words.replace(" is not ", " != ").replace(" is ", " == ")
    pieces = re.split(f"({'|'.join(_TESTS)})", words)
    sides = [_side(piece.strip(), text) for piece in pieces[::2]]
    names = [side for side in sides if isinstance(side, str)]
    if len(sides) < 2 or not names:
        raise ProofError(f'"{text}" is not an assumption about a register. {FORMS}')
    if any(isinstance(side, int) and side < 0 for side in sides):
        found.signed.update(names)
    found.comparisons += zip(sides, map(_TESTS.__getitem__, pieces[1::2]), sides[1:], strict=False)


def _side(word: str, text: str) -> str | int:
    name = register_named(word)
    if name and name[0] in "xw" and name in VIEWS and VIEWS[name].register not in ("sp", "x30"):
        return name
    try:
        power = re.fullmatch(r"2\s*\*\*\s*(\d\d?)", word)
        value = 1 << int(power[1]) if power else int(word.lstrip("#").replace(",", ""), 0)
    except ValueError:
        raise ProofError(
            f'In "{text}", `{word}` is no x or w register and no number. {FORMS}'
        ) from None
    if not -(1 << 63) <= value < 1 << 64:
        raise ProofError(f'In "{text}", {word} does not fit in a register.')
    return value
