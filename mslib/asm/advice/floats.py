"""Slips with floating point."""

import re
from collections.abc import Iterator

from mslib.asm.advice.mistake import Advice, Mistake
from mslib.asm.advice.vocabulary import EXAMPLES

NUMBER = re.compile(r"[#=]?\s*(-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")
IN_FLOATS = {"sdiv": "fdiv", "udiv": "fdiv", "div": "fdiv", "sqrt": "fsqrt"} | {
    name: f"f{name}" for name in ("add", "sub", "mul", "madd", "msub", "neg", "cmp", "csel")
}
CONVERTING = ("fmov", "fcvt")


def floats(mistake: Mistake) -> Iterator[Advice]:
    name, operands = mistake.name, mistake.operands
    letters = [mistake.register(each)[:1] for each in operands if mistake.register(each) != "sp"]
    in_floats = bool(letters) and letters[0] in ("d", "s")
    number = NUMBER.fullmatch(operands[-1]) if operands else None
    if in_floats and name in IN_FLOATS:
        cause = f"`{name}` is for whole numbers. In floating point, use `{IN_FLOATS[name]}`."
        yield Advice(cause, mistake.rewritten(operands, IN_FLOATS[name]))
        yield Advice(cause)
    if in_floats and number and name in ("mov", "fmov", "ldr") and len(operands) == 2:
        yield from _constant(operands[0], letters[0], number[1])
    if name not in EXAMPLES or not name.startswith("f") or name.startswith(CONVERTING):
        return
    if "x" in letters or "w" in letters:
        yield Advice(
            f"`{name}` works on d registers (doubles) or s registers (floats). "
            "Convert a whole number first, as in `scvtf d1, x1`."
        )
    if "d" in letters and "s" in letters:
        yield Advice(
            f"`{name}` cannot mix doubles (d) and floats (s). Widen the float: `fcvt d1, s1`."
        )
    if in_floats and number:
        but = " but `#0.0`" if name.startswith("fcmp") else ""
        yield Advice(
            f"`{name}` takes no constant{but}. Put {number[1]} in a register first, with `fmov` "
            "or from a `.double`."
        )


def _constant(register: str, letter: str, value: str) -> Iterator[Advice]:
    yield Advice(
        "`fmov` puts a simple constant in a floating-point register.",
        f"fmov {register}, #{float(value)}",
    )
    directive = ".double" if letter == "d" else ".float"
    yield Advice(
        f"{value} does not fit inside an instruction: `fmov` makes only simple constants, such as "
        f"0.5 or 10.0. Put `number: {directive} {value}` in `.data`, then load it with "
        f"`adr x9, number` and `ldr {register}, [x9]`."
    )
