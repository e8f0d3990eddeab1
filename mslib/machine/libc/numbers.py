"""Reading a number from the start of some text, as `strtol` and `strtod` do."""

import math
import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from mslib.arm64.floats import to_bits, to_float

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_REAL = re.compile(
    rb"\s*([-+]?)(?:(inf(?:inity)?)|(nan)(?:\(\w*\))?"
    rb"|(0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[-+]?\d+)?)|((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?))",
    re.IGNORECASE,
)
_SMALLEST_NORMAL = {32: 2.0**-126, 64: 2.0**-1022}


class Whole(NamedTuple):
    value: int
    length: int
    """0 if there was no number."""
    out_of_range: bool


class Real(NamedTuple):
    value: float
    length: int
    out_of_range: bool


@cache
def _whole_pattern(base: int) -> re.Pattern[bytes]:
    prefix = "(?:0x)?" if base == 16 else ""
    return re.compile(rf"\s*([-+]?){prefix}([{_DIGITS[:base]}]+)".encode(), re.IGNORECASE)


def read_whole(text: bytes, base: int, signed: bool) -> Whole:
    """With base 0, the number's own prefix chooses."""
    if not base:
        start = text.lstrip().lstrip(b"+-")[:2].lower()
        base = 16 if start == b"0x" else 8 if start[:1] == b"0" else 10
    found = _whole_pattern(base).match(text)
    if not found:
        return Whole(0, 0, False)
    # 65 digits are too many in any base, and Python refuses thousands.
    size = int(found[2].lstrip(b"0")[:65] or b"0", base)
    value = -size if found[1] == b"-" else size
    if signed:
        kept = min(max(value, -(1 << 63)), (1 << 63) - 1)
        return Whole(kept, found.end(), kept != value)
    return Whole(-1 if size >> 64 else value, found.end(), bool(size >> 64))


def read_real(text: bytes, bits: int) -> Real:
    found = _REAL.match(text)
    if not found:
        return Real(0.0, 0, False)
    sign, infinite, _, hexadecimal, decimal = (part and part.decode() for part in found.groups())
    if hexadecimal:
        try:
            size = float.fromhex(hexadecimal)
        except OverflowError:
            size = math.inf
    elif decimal:
        size = _decimal(decimal, bits)
    else:
        size = math.inf if infinite else math.nan
    size = to_float(to_bits(size, bits), bits)
    is_tiny = bool(decimal and size < _SMALLEST_NORMAL[bits] and re.match("[0.]*[1-9]", decimal))
    out_of_range = is_tiny or (size == math.inf and not infinite)
    return Real(math.copysign(size, -1 if sign == "-" else 1), found.end(), out_of_range)


def _decimal(text: str, bits: int) -> float:
    size = float(text)
    # A double that lies halfway between two floats would be rounded a second time.
    if bits == 32 and to_bits(size) % (1 << 29) == 1 << 28 and Decimal(text) != Decimal(size):
        return math.nextafter(size, math.inf if Decimal(text) > Decimal(size) else 0)
    return size
