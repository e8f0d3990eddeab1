"""Spellings that GNU as takes and LLVM does not, rewritten so that both mean the same."""

import re

from mslib.arm64.floats import float_text
from mslib.arm64.registers import register_named
from mslib.asm.data import FLOAT_BYTES, INTEGER_BYTES, STRINGS
from mslib.asm.source import Source
from mslib.asm.statements import QUOTED, Statement

FLOAT_PREFIX = re.compile(r"(?<![\w.])0[dDeEfFrRsS](?=[-+.\d]|inf|nan)")
COUNTED_LANE = re.compile(r"\.(?:(?:8|16)(b)|[48](h)|[24](s)|[12](d))(?=\s*\[)", re.IGNORECASE)
SHIFT = re.compile(r"(lsl|lsr|asr|ror)\b", re.IGNORECASE)
COMPARES_FLOATS = re.compile(r"fcmpe?|fcm(eq|ge|gt|le|lt)")
JOINED_AMOUNT = re.compile(r"(,\s*(?:ls[lr]|asr|[su]xt[bhwx]))(\d+\s*\])", re.IGNORECASE)
EXTENDING = ("add", "adds", "sub", "subs", "cmp", "cmn")
NARROW_PART = re.compile(r"[su]xt[bhw]\b", re.IGNORECASE)
BITS = re.compile(r"([#=]?)\s*(0[xX][\da-fA-F]{8,16})")
OPEN_CHARACTER = re.compile(rf"{QUOTED.pattern}|'(\\.|[^\\'\s])(?=$|,)")
# GNU as drops a backslash that means nothing. Before a letter, that is more likely a mistake.
ESCAPE = re.compile(r"""\\(?:([^\w\\"(@+])|.)""")
RENAMED = {".eqv": ".set", ".even": ".balign 2"}
POOL_LABEL = 1_000_000_007

# `.struct` names offsets, and stores nothing. This constant stands for its place, the dot.
OFFSET = ".Lmslib_offset"
DOT = re.compile(rf"{QUOTED.pattern}|(?<![\w.$])(\.)(?![\w.$])")


def restates_register(statement: Statement) -> bool:
    """`fp = x29` does nothing, as `fp` already means that."""
    if statement.name != ".set" or len(statement.operands) != 2:
        return False
    name, value = map(register_named, statement.operands)
    return name is not None and name == value


def for_llvm(statement: Statement, source: Source) -> str:
    name, text = statement.name, statement.text
    if name in FLOAT_BYTES:
        return FLOAT_PREFIX.sub("", text)
    if name in STRINGS:
        return ESCAPE.sub(lambda found: found[1] or found[0], text)
    if restates_register(statement):
        return ""
    if name in RENAMED:
        return f"{RENAMED[name]} {statement.rest}"
    if "'" in text and (name in INTEGER_BYTES or not statement.is_directive):
        text = OPEN_CHARACTER.sub(lambda found: f"'{found[1]}'" if found[1] else found[0], text)
    if not source.is_instruction(statement) or len(statement.operands) < 2:
        return text
    text = COUNTED_LANE.sub(lambda found: "." + found[found.lastindex or 0], text)
    text = JOINED_AMOUNT.sub(r"\1 \2", text) if "[" in text else text
    return (
        _integer_form(statement, source)
        or _float_form(statement, source)
        or text.replace(":pg_hi21:", "")
    )


def _integer_form(statement: Statement, source: Source) -> str | None:
    name, (*others, before, last) = statement.name, statement.operands
    register = source.register(before, statement.line) or " "
    if name == "mov" and len(others) == 1 and SHIFT.match(last) and register[0] in "xw":
        return f"orr {others[0]}, {register[0]}zr, {before}, {last}"
    if name in EXTENDING and NARROW_PART.match(last) and register[0] == "x":
        return f"{name} {', '.join(others)}, w{register[1:]}, {last}"
    return None


def _float_form(statement: Statement, source: Source) -> str | None:
    name, (*others, last) = statement.name, statement.operands
    if COMPARES_FLOATS.fullmatch(name) and source.number(last) == 0:
        return f"{name} {', '.join(others)}, #0.0"
    bits = BITS.fullmatch(last)
    width = bits and {"d": 64, "s": 32}.get((source.register(others[0], statement.line) or " ")[0])
    if not bits or not width:
        return None
    if name == "fmov" and bits[1] != "=":
        return f"fmov {others[0]}, #{float_text(int(bits[2], 16), width)}"
    if name == "ldr" and bits[1] == "=":
        data = f".balign {width // 8};{POOL_LABEL}: .{width // 8}byte {bits[2]}"
        return f"ldr {others[0]}, {POOL_LABEL}f;.pushsection .rodata;{data};.popsection"
    return None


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
