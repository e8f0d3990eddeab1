"""IEEE 754 numbers of 16, 32 and 64 bits: from their bits, to their bits, and as text."""

import math
import struct

_CODES = {16: "<e", 32: "<f", 64: "<d"}


def to_float(bits: int, width: int = 64) -> float:
    """The number that the low `width` bits stand for."""
    data = (bits & ((1 << width) - 1)).to_bytes(width // 8, "little")
    return float(struct.unpack(_CODES[width], data)[0])


def to_bits(value: float, width: int = 64) -> int:
    """The bits of the nearest number of that width, which may be an infinity."""
    try:
        data = struct.pack(_CODES[width], value)
    except OverflowError:
        data = struct.pack(_CODES[width], math.copysign(math.inf, value))
    return int.from_bytes(data, "little")


def float_text(bits: int, width: int = 64) -> str:
    """The shortest text that reads back as these bits: `0.1`, `6.25`, `1e+20`, `-inf`, `nan`."""
    value = to_float(bits, width)
    if width == 64 or not math.isfinite(value):
        return repr(value)
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return repr(next(each for each in rounded if to_bits(each, width) == to_bits(value, width)))
