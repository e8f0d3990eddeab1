"""Loads and stores."""

import re

from mslib.arm64.registers import VECTOR
from mslib.base import plural
from mslib.machine.moves import status_operand
from mslib.views.explain.moment import SCALAR_FLOAT, Moment, mark


def explain(m: Moment) -> str | None:
    kind, moves = m.step.instruction.memory, m.step.moves
    status = status_operand(m.step.instruction)
    if status and m.after.read(status):
        return f"Store nothing, as no exclusive load reserved these bytes: {m.now(status)}."
    if kind == "both" and m.step.accesses:
        return _atomic(m)
    if not moves:
        return None
    access = next(each for each in m.step.accesses if each.is_write == (kind == "store"))
    registers = [move.operand for move in moves]
    is_float = m.in_floats and all(map(SCALAR_FLOAT.fullmatch, registers))
    vector = not is_float and any(move.register in VECTOR for move in moves)
    registers = list(dict.fromkeys(registers)) if vector else registers
    size = plural(access.size, "byte")
    where = _where(m, access.address)
    style = "char" if access.size == 1 and _is_text(m, access.address) else ""
    names = " and ".join(map(m.name, registers))
    bracket = next((operand for operand in m.operands if operand.startswith("[")), None)
    if bracket is None:
        return f"Load a constant that is kept beside the code: {m.now(registers[0])}."
    if vector:
        action = f"Load {size} from {where} into {names}"
        if kind == "store":
            action = f"Store {size} of {names} at {where}"
        elif re.fullmatch(r"ld\dr", m.mnemonic):
            action += ", copied to every lane"
        elif re.fullmatch(r"ld[234]", m.mnemonic):
            action += ", dealt out to each in turn"
    elif kind == "load":
        extension = ", keeping the sign" if m.step.instruction.extends_sign else ""
        results = " and ".join(m.now(register, "" if is_float else style) for register in registers)
        action = f"Load {size} from {where}{extension}: {results}"
    elif access.size < 4 and not is_float:
        part = "byte" if access.size == 1 else "2 bytes"
        value = m.number(int.from_bytes(access.data, "little"), 8 * access.size, style)
        if unknown := m.before.unknown(registers[0], 8 * access.size):
            value = mark(unknown)
        action = f"Store the low {part} of {names} ({value}) at {where}"
    else:
        values = " and ".join(f"{m.name(name)} ({m.value(name)})" for name in registers)
        action = f"Store {values} in the {size} at {where}"
    if status:
        return f"{action}, which an exclusive load reserved: {m.now(status)}."
    base = bracket.strip("[]!").split(",")[0]
    if bracket.endswith("!"):
        return f"First move {m.name(base)} to {m.value(base, after=True)}. {action}."
    if m.operands[-1] != bracket:
        return f"{action}. Then move {m.name(base)} to {m.value(base, after=True)}."
    return f"{action}."


def _where(m: Moment, address: int) -> str:
    return mark(m.names.place(address) or f"{address:#x}")


def _atomic(m: Moment) -> str:
    first = m.step.accesses[0]
    size, where = plural(m.step.instruction.access_size, "byte"), _where(m, first.address)
    return f"Read and update {size} at {where}, with nothing in between: {m.changes()}."


def _is_text(m: Moment, address: int) -> bool:
    """Whether a byte here is better read as a character than as a number."""
    located = m.names.trace.locate(address)
    if located is None or located[0].kind == "stack":
        return False
    region = located[0]
    if region.grid is not None:
        return region.grid.glyphs is None
    return all(byte in b"\0\t\r\n" or 32 <= byte < 127 for byte in region.initial[:64])
