"""The kinds of field that instruction layouts are built from, and how each is put in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from mslib.arm64.registers import to_signed

Role = Literal["kind", "option", "register", "constant"]
Values = Mapping[str, int]
"""The value of each field of one word, by name. A field's meaning may rest on the others."""


@dataclass(frozen=True)
class Part:
    name: str
    width: int
    role: Role
    explain: Callable[[Values], str]


def choice(name: str, *meanings: str) -> Part:
    """A field with one meaning for each of its values."""
    width = (len(meanings) - 1).bit_length()
    return Part(name, width, "option", lambda values: meanings[values[name]])


def option(name: str, width: int, meaning: str, known: Mapping[int, str] | None = None) -> Part:
    """A field with many values, of which only the `known` ones are named."""
    return Part(name, width, "option", lambda values: (known or {}).get(values[name], meaning))


def constant(name: str, width: int, sentence: str, *, is_signed: bool = False) -> Part:
    """A number, which takes the place of `{}` in the sentence."""

    def explain(values: Values) -> str:
        return sentence.format(to_signed(values[name], width) if is_signed else values[name])

    return Part(name, width, "constant", explain)


def offset(
    name: str, width: int, scale: Callable[[Values], int], *, is_signed: bool = True
) -> Part:
    """A distance that is stored in units of `scale` bytes."""

    def explain(values: Values) -> str:
        units, size = to_signed(values[name], width) if is_signed else values[name], scale(values)
        working = f"{units} × {size} = " if size > 1 else ""
        return f"an offset in bytes: {working}{units * size}"

    return Part(name, width, "constant", explain)


def distance(name: str, width: int) -> Part:
    """How far away a branch's target is. Instructions are 4 bytes, so it counts in fours."""

    def explain(values: Values) -> str:
        words = to_signed(values[name], width)
        return f"the distance from this instruction, in bytes: {words} × 4 = {4 * words}"

    return Part(name, width, "constant", explain)


def by_sf(values: Values) -> str:
    return "wx"[values["sf"]]


def register(
    name: str,
    purpose: str,
    bank: str | Callable[[Values], str] = by_sf,
    *,
    stack: bool | Callable[[Values], bool] = False,
) -> Part:
    """A register's number. 31 is the stack pointer where `stack` holds, else the zero register."""

    def explain(values: Values) -> str:
        letter, number = bank(values) if callable(bank) else bank, values[name]
        if number < 31 or letter not in "wx":
            return f"{purpose}: `{letter}{number}`"
        if stack(values) if callable(stack) else stack:
            return f"{purpose}: `{'wsp' if letter == 'w' else 'sp'}`, the stack pointer"
        return f"{purpose}: `{letter}zr`, the zero register"

    return Part(name, 5, "register", explain)


def mask_pattern(values: Values) -> tuple[int, int]:
    """The length of a logical immediate's repeating pattern, and the run of ones in it."""
    # The highest 0 in imms marks the length, unless N says that it is 64.
    length = 1 << (values["N"] << 6 | ~values["imms"] & 0x3F).bit_length() - 1
    return length, values["imms"] % length + 1


def mask(values: Values) -> int:
    """The constant that N, immr and imms stand for."""
    length, ones = mask_pattern(values)
    run, turn = (1 << ones) - 1, values["immr"] % length
    pattern = (run >> turn | run << (length - turn)) & ((1 << length) - 1)
    return sum(pattern << start for start in range(0, 32 << values["sf"], length))
