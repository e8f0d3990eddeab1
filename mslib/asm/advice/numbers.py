"""Numbers that do not fit in the 32 bits of an instruction."""

import re
from collections.abc import Iterator

from mslib.arm64.registers import LETTER_BYTES
from mslib.asm.advice.mistake import Advice, Mistake
from mslib.asm.advice.operands import is_access
from mslib.base import plural

ARITHMETIC = ("add", "adds", "sub", "subs", "cmp", "cmn")
LOGICAL = ("and", "ands", "orr", "eor", "tst", "bic")
SHIFTS = ("lsl", "lsr", "asr", "ror")


def ranges(mistake: Mistake) -> Iterator[Advice]:
    name, operands = mistake.name, mistake.operands
    if "relocatable expression" in mistake.complaint:
        yield Advice(
            "The assembler cannot work out this number. Look for a division by zero, or for "
            "arithmetic on labels other than subtracting one from another."
        )
    if not operands:
        return
    first, last = operands[0], operands[-1]
    letter = mistake.kind(first) or "x"
    value = last.lstrip("#=")
    in_register = f"Put it in a register first (`ldr {letter}9, ={value}`) and use that."
    bits = 32 if letter == "w" else 64
    is_general = bool(mistake.kind(first)) or mistake.register(first) == "sp"
    if is_access(mistake) and "[" in mistake.statement.unquoted:
        yield from _offsets(mistake)
    elif "too large for register" in mistake.complaint:
        yield Advice(f"`{first}` holds 32 bits, and {value} needs more. Use an x register.")
    elif is_general and mistake.is_number(last):
        if name == "mov" and len(operands) == 2:
            yield Advice(
                "One `mov` holds 16 bits of a number, or a mask that is one run of 1 bits, perhaps "
                f"repeated, and {value} is neither. "
                f"Write `ldr {first}, ={value}`, or build it with `mov` and then `movk`."
            )
        if name in ARITHMETIC and len(operands) == (2 if name[0] == "c" else 3):
            yield Advice(
                f"`{name}` holds a number from 0 to 4095, or one of those times 4096, and {value} "
                f"is neither. {in_register}"
            )
        if name in LOGICAL and len(operands) == (2 if name == "tst" else 3):
            yield Advice(
                f"`{name}` holds only a mask that is one run of 1 bits, or such a run repeated "
                f"(0xff, 0x3c, 0x55555555), and {value} is not one. {in_register}"
            )
        if name in SHIFTS and len(operands) == 3:
            yield Advice(f"`{first}` has {bits} bits, so a shift is from 0 to {bits - 1}.")
    if re.search("bf[ix]", name) and len(operands) == 4:
        yield Advice(
            f"The field, given as its lowest bit and its width, must lie within {bits} bits."
        )
    if name in ("movz", "movk", "movn") and len(operands) > 1 and mistake.is_number(operands[1]):
        shifts = "`lsl #16`" if letter == "w" else "`lsl #16`, `lsl #32` or `lsl #48`"
        yield Advice(
            f"`{name}` holds one piece of 16 bits, from 0 to 0xffff. To put the piece further "
            f"left, follow it with a comma and {shifts}."
        )
    if name in ARITHMETIC + LOGICAL and re.match(r"(lsl|lsr|asr)\b", last, re.IGNORECASE):
        yield Advice(
            f"A register can be shifted by 0 to {bits - 1} here, and a number only by `lsl #12`."
        )
    found = re.search(
        r"(?:immediate|lane) must be an integer in range \[(-?\d+), (\d+)\]", mistake.complaint
    )
    if found and any(mistake.is_number(each) or each.endswith("]") for each in operands):
        what = "lane" if "lane" in mistake.complaint else "number"
        yield Advice(f"`{name}` needs a {what} from {found[1]} to {found[2]} here.")


def _offsets(mistake: Mistake) -> Iterator[Advice]:
    name, rest = mistake.name, mistake.statement.unquoted.lower()
    size = _access_bytes(mistake)
    address = rest[rest.index("[") :]
    if size is None or "," not in address:
        return
    further = "For any other offset, work out the address with `add` first."
    index = address.split(",")[1].strip(" ]!")
    if name in ("ldp", "stp"):
        yield Advice(
            f"`{name}` takes two registers, and an offset that is a multiple of {size} from "
            f"{-64 * size} to {63 * size}. {further}"
        )
    elif mistake.register(index):
        shift = size.bit_length() - 1
        allowed = f"can be shifted only by `lsl #{shift}`" if shift else "cannot be shifted"
        yield Advice(f"This moves {plural(size, 'byte')}, so its index {allowed}. {further}")
    elif "!" in address or re.search(r"\]\s*,", address) or "ur" in name:
        yield Advice(f"In this form, the offset is from -256 to 255. {further}")
    else:
        scaled = f", or a multiple of {size} up to {4095 * size}" if size > 1 else ""
        yield Advice(f"The offset is from -256 to {255 if size > 1 else 4095}{scaled}. {further}")


def _access_bytes(mistake: Mistake) -> int | None:
    if found := re.fullmatch(r"(?:ld|st)(?:u?r|p)s?([bhw]?)", mistake.name):
        return LETTER_BYTES.get(found[1] or mistake.register(mistake.operands[0])[:1])
    return None
