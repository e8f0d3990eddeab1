"""Floating-point arithmetic and conversions, on one number at a time."""

import math
import re

from mslib.arm64.registers import VECTOR, whole
from mslib.views.explain.moment import Moment, immediate, mark

_ROUNDING = {
    "n": "to the nearest whole number (a half goes to the even one)",
    "a": "to the nearest whole number (a half goes away from zero)",
    "m": "down to a whole number",
    "p": "up to a whole number",
    "z": "towards zero, dropping the fraction",
    **dict.fromkeys("ix", "to a whole number, by the current rounding mode"),
}
ARITHMETIC = {
    "fadd": "Add {1} and {2}",
    "fsub": "Subtract {2} from {1}",
    "fmul": "Multiply {1} by {2}",
    "fdiv": "Divide {1} by {2}",
    "fnmul": "Multiply {1} by {2}, and negate it",
    "fmadd": "Multiply {1} by {2}, and add {3}, rounding only once",
    "fmsub": "Multiply {1} by {2}, and subtract that from {3}, rounding only once",
    "fnmadd": "Multiply {1} by {2}, add {3}, and negate it, rounding only once",
    "fnmsub": "Multiply {1} by {2}, and subtract {3}, rounding only once",
    "fmla": "Multiply {1} by {2}, and add that to {0}, rounding only once",
    "fmls": "Multiply {1} by {2}, and subtract that from {0}, rounding only once",
    "fneg": "Negate {1}",
    "fabs": "Drop the sign of {1}",
    "fabd": "Find the distance between {1} and {2}",
    "fsqrt": "Take the square root of {1}",
    "fmin": "Take the smaller of {1} and {2}",
    "fmax": "Take the larger of {1} and {2}",
    "fminnm": "Take the smaller of {1} and {2}, passing over a NaN",
    "fmaxnm": "Take the larger of {1} and {2}, passing over a NaN",
    "frecpe": "Estimate 1 divided by {1}",
    "frsqrte": "Estimate 1 divided by the square root of {1}",
    **{f"frint{letter}": f"Round {{1}} {words}" for letter, words in _ROUNDING.items()},
}
_FORMATS = {"d": "a double", "s": "a float", "h": "a half-precision number"}
_TO_INTEGER = re.compile(r"fcvt([nampz])([su])")


def explain(m: Moment) -> str | None:
    name, operands = m.mnemonic, m.operands
    if not m.in_floats or operands[0][0] == "v" or name.startswith(("ld", "st")):
        return None
    if name == "fmov":
        return _move(m)
    if any(each[0] == "v" for each in operands):
        return None
    target = operands[0]
    if name in ARITHMETIC:
        action = ARITHMETIC[name].format(*map(m.given, range(len(operands))))
    elif name == "fcvt":
        action = f"Convert {m.given(1)} from {_FORMATS[operands[1][0]]} to {_FORMATS[target[0]]}"
    elif name in ("scvtf", "ucvtf"):
        number = m.given(1, "unsigned" if name == "ucvtf" else "signed")
        scale = f", divided by {_scale(m)}," if operands[2:] else ""
        action = f"Convert the whole number {number}{scale} to {_FORMATS[target[0]]}"
    elif found := _TO_INTEGER.fullmatch(name):
        return _to_integer(m, found[1], "unsigned" if found[2] == "u" else "signed")
    else:
        return None
    return f"{action}: {m.now(target)}.{_remark(m)}"


def _scale(m: Moment) -> str:
    return mark(1 << (immediate(m.operands[2]) or 0))


def _move(m: Moment) -> str | None:
    target, source = m.operands
    if source[0] == "#":
        return f"Put {m.given(1)} in {m.name(target)}."
    if source[0] == "v":
        return None
    if whole(source) in VECTOR and whole(target) in VECTOR:
        return f"Copy {m.given(1)} into {m.name(target)}."
    bits = m.given(1, "" if whole(source) in VECTOR else "hex")
    result = m.now(target, "" if whole(target) in VECTOR else "hex")
    return f"Copy the bits of {bits}, with no conversion: {result}."


def _to_integer(m: Moment, rounding: str, style: str) -> str:
    target, source = m.operands[:2]
    scale = f" times {_scale(m)}" if m.operands[2:] else ""
    sentence = f"Round {m.given(1)}{scale} {_ROUNDING[rounding]}: {m.now(target, style)}."
    if m.before.unset(source) or whole(target) is None:
        return sentence
    value = m.before.real(source) * 2 ** (immediate(m.operands[-1]) or 0)
    if math.isnan(value):
        return f"{sentence} A NaN gives 0."
    result = m.after.signed(target) if style == "signed" else m.after.read(target)
    is_cut = math.isinf(value) or abs(int(value) - result) > 1
    return f"{sentence} That is the nearest {style} number that fits." if is_cut else sentence


def _remark(m: Moment) -> str:
    """Explain a special value where it first appears."""
    target, *sources = (each for each in m.operands if whole(each) in VECTOR)
    if m.after.unset(target) or m.mnemonic.endswith("cvtf"):
        return ""
    result, inputs = m.after.real(target), [m.before.real(each) for each in sources]
    if math.isnan(result) and not any(map(math.isnan, inputs)):
        return " That means not a number: there is no answer."
    if math.isinf(result) and all(map(math.isfinite, inputs)):
        by_zero = m.mnemonic == "fdiv" and inputs[1] == 0
        return " Dividing by zero gives infinity." if by_zero else " It is too large to hold."
    return ""
