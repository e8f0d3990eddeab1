"""`math.h`, from Python's. Where that raises an error, C gives an infinity or a NaN."""

import math
from collections.abc import Callable

from mslib.arm64.floats import to_bits
from mslib.machine.libc.offers import library_of, offers
from mslib.machine.linux import Failure
from mslib.machine.request import Request

_LONGS = range(-(1 << 63), 1 << 63)


def _to_whole(rounding: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: math.copysign(rounding(x), x) if math.isfinite(x) else x


def _half_away(x: float) -> int:
    fraction, whole = math.modf(abs(x))
    return int(whole) + (fraction >= 0.5)


def _choosing(choose: Callable[..., float]) -> Callable[[float, float], float]:
    """A NaN is passed over, and -0 counts as below 0."""
    return lambda x, y: (
        y
        if math.isnan(x)
        else x
        if math.isnan(y)
        else choose(x, y, key=lambda v: (v, math.copysign(1, v)))
    )


_SAME_IN_PYTHON = (
    "sqrt cbrt pow hypot exp exp2 log log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh "
    "fabs fmod copysign ldexp"
)
_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in _SAME_IN_PYTHON.split()},
    "floor": _to_whole(math.floor),
    "ceil": _to_whole(math.ceil),
    "trunc": _to_whole(math.trunc),
    "round": _to_whole(_half_away),
    "rint": _to_whole(round),
    "fmin": _choosing(min),
    "fmax": _choosing(max),
}


def _both(*names: str) -> list[str]:
    return [name + suffix for name in names for suffix in ("", "f")]


@offers(*_both(*_FUNCTIONS))
def compute(call: Request, *values: float) -> float:
    name = call.function.name.removesuffix("f")
    try:
        return _FUNCTIONS[name](*values)
    except (ValueError, OverflowError) as error:
        x = values[0]
        is_infinite = isinstance(error, OverflowError) or (x == 0 and name != "fmod")
    library_of(call).fail(call, Failure("ERANGE" if is_infinite else "EDOM"))
    if not is_infinite:
        return math.nan
    keeps_sign = name in ("sinh", "ldexp") or (name == "pow" and values[1] % 2 == 1)
    return -math.inf if name.startswith("log") else math.copysign(math.inf, x if keeps_sign else 1)


@offers(*_both("lround"))
def lround(call: Request, x: float) -> int:
    if math.isnan(x):
        return 0
    size = _half_away(x) if math.isfinite(x) else _LONGS.stop
    return max(-size, _LONGS.start) if x < 0 else min(size, _LONGS.stop - 1)


@offers(*_both("frexp"))
def frexp(call: Request, x: float, place: int) -> float:
    fraction, power = math.frexp(x)
    call.store(place, power, 4)
    return fraction


@offers(*_both("modf"))
def modf(call: Request, x: float, place: int) -> float:
    fraction, whole = math.modf(x)
    bits = 32 if call.function.name == "modff" else 64
    call.store(place, to_bits(whole, bits), bits // 8)
    return fraction
