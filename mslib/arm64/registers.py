"""The registers: their names, their widths, and their roles in the calling convention.

A *whole* register is one of `ALL`. Source code also names the low part of one: w3 of x3, d0 of v0.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

GENERAL = tuple(f"x{n}" for n in range(31))
VECTOR = tuple(f"v{n}" for n in range(32))
ALL = (*GENERAL, "sp", "nzcv", *VECTOR)
ZERO = ("xzr", "wzr")
NICKNAMES = {"fp": "x29", "lr": "x30", "ip0": "x16", "ip1": "x17"}

ARGUMENTS = GENERAL[:8]
SCRATCH = GENERAL[:19]
RESERVED = GENERAL[16:19]
"""Scratch too, but x16 and x17 are the linker's during a call, and x18 the operating system's."""
SAVED = GENERAL[19:29]
FRAME = ("x29", "x30", "sp")
SAVED_VECTORS = VECTOR[8:16]
"""Only the low half of each is saved: d8 to d15."""
CALLEE_SAVED = (*SAVED, "x29", *(f"d{name[1:]}" for name in SAVED_VECTORS))
"""All that a function must leave as it found it, but for sp."""

FLAG_BITS = {"N": 1 << 31, "Z": 1 << 30, "C": 1 << 29, "V": 1 << 28}
ALL_FLAGS = sum(FLAG_BITS.values())

LETTER_BYTES = {"b": 1, "h": 2, "s": 4, "w": 4, "d": 8, "x": 8, "q": 16, "v": 16}
"""The size that a letter stands for, in the name of a register or of a lane."""


class View(NamedTuple):
    """The low `bits` of a whole register."""

    register: str
    bits: int

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1


VIEWS = {
    letter + name[1:]: View(name, 8 * size)
    for letter, size in LETTER_BYTES.items()
    for name in (GENERAL if letter in "xw" else VECTOR)
} | {
    **{nickname: View(name, 64) for nickname, name in NICKNAMES.items()},
    "sp": View("sp", 64),
    "wsp": View("sp", 32),
    "nzcv": View("nzcv", 32),
}


class Lanes(NamedTuple):
    """Which lanes of a vector an operand such as `v0.8h` or `v0.b[3]` means, and their bytes."""

    numbers: range
    size: int


_LANES = re.compile(r"v\d+\.(\d*)([bhsdq])(?:\[(\w+)\])?")


def view(name: str) -> View:
    try:
        return VIEWS[name.lower()]
    except KeyError:
        raise ValueError(
            f"There is no register called {name!r}. "
            "The names are x0 to x30, w0 to w30, sp, nzcv, and v0 to v31."
        ) from None


def register_named(word: str) -> str | None:
    """The plain name of a register in source code (`LR` is `x30`), or None for any other word."""
    name = NICKNAMES.get(word.lower(), word.lower())
    return name if name in ZERO or (name in VIEWS and name != "nzcv") else None


def whole(operand: str) -> str | None:
    """The whole register in a lower-case operand: x3 for `w3`, v0 for `v0.8h`, None for `xzr`."""
    found = VIEWS.get(operand.partition(".")[0])
    return found.register if found else None


def bits_of(operand: str) -> int:
    """The width of the register in a lower-case operand. A number counts as 64 bits."""
    found = VIEWS.get(operand.partition(".")[0])
    return found.bits if found else 32 if operand == "wzr" else 64


def lanes_of(operand: str) -> Lanes | None:
    found = _LANES.fullmatch(operand)
    if found is None:
        return None
    first, count = (int(found[3], 0), 1) if found[3] else (0, int(found[1] or 1))
    return Lanes(range(first, first + count), LETTER_BYTES[found[2]])


def to_signed(value: int, bits: int) -> int:
    return value - (1 << bits) if value >> (bits - 1) else value


def read(registers: Mapping[str, int], name: str, signed: bool = False) -> int:
    """A register by any of its names, from the values of the whole ones."""
    part = view(name)
    value = registers[part.register] & part.mask
    return to_signed(value, part.bits) if signed else value
