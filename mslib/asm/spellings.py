"""Spellings that GNU as takes and LLVM does not, rewritten so that both mean the same."""

import re

from mslib.asm.data import FLOAT_BYTES, INTEGER_BYTES
from mslib.asm.source import Source
from mslib.asm.statements import QUOTED, Statement

FLOAT_PREFIX = re.compile(r"(?<![\w.])0[dDeEfFrRsS](?=[-+.\d]|inf|nan)")
COUNTED_LANE = re.compile(r"\.(?:(?:8|16)(b)|[48](h)|[24](s)|[12](d))(?=\s*\[)", re.IGNORECASE)
SHIFT = re.compile(r"(lsl|lsr|asr|ror)\b", re.IGNORECASE)
COMPARES_FLOATS = re.compile(r"fcmpe?|fcm(eq|ge|gt|le|lt)")

# `.struct` names offsets, and stores nothing. This constant stands for its place, the dot.
OFFSET = ".Lmslib_offset"
DOT = re.compile(rf"{QUOTED.pattern}|(?<![\w.$])(\.)(?![\w.$])")


def for_llvm(statement: Statement, source: Source) -> str:
    name, operands = statement.name, statement.operands
    if name in FLOAT_BYTES:
        return FLOAT_PREFIX.sub("", statement.text)
    if not source.is_instruction(statement) or not operands:
        return statement.text
    if COMPARES_FLOATS.fullmatch(name) and operands[-1].lstrip("# ") == "0":
        return f"{name} {', '.join(operands[:-1])}, #0.0"
    if name == "mov" and len(operands) == 3 and SHIFT.match(operands[2]):
        kind = (source.register(operands[1], statement.line) or " ")[0]
        if kind in "xw":
            return f"orr {operands[0]}, {kind}zr, {operands[1]}, {operands[2]}"
    return COUNTED_LANE.sub(lambda found: "." + found[found.lastindex or 0], statement.text)


def struct_lines(statement: Statement, text: str) -> list[str]:
    """What a statement below `.struct` becomes. `text` is the statement as tidied."""
    name, operands = statement.name, statement.operands
    first = operands[0] if operands else "0"
    labels = [f".set {label}, {OFFSET}" for label in statement.labels]
    if name == ".struct":
        place = first
    elif name in (".skip", ".space", ".zero"):
        place = f". + ({first})"
    elif width := (INTEGER_BYTES | FLOAT_BYTES).get(name):
        place = f". + {width * len(operands)}"
    elif name in (".balign", ".align", ".p2align"):
        step = f"({first})" if name == ".balign" else f"(1 << ({first}))"
        place = f"(. + {step} - 1) / {step} * {step}"
    else:
        return [*labels, _without_dot(text)]
    return [*labels, f".set {OFFSET}, {_without_dot(place)}"]


def _without_dot(text: str) -> str:
    return DOT.sub(lambda found: OFFSET if found[1] else found[0], text)
