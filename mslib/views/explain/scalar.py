"""Moves, arithmetic, logic and bit fields in the general registers."""

from mslib.arm64.registers import whole
from mslib.views.explain.moment import Moment, immediate, mark

_ARITHMETIC = {
    "add": "Add {1} and {2}",
    "adc": "Add {1}, {2} and the carry flag",
    "sub": "Subtract {2} from {1}",
    "sbc": "Subtract {2} and any borrow from {1}",
    "ngc": "Subtract {1} and any borrow from 0",
    "neg": "Negate {1}",
    "mul": "Multiply {1} by {2}",
    "smull": "Multiply {1} by {2}, into 64 bits",
    "smulh": "Multiply {1} by {2}, and keep the top 64 of the 128 bits",
    "mneg": "Multiply {1} by {2}, and negate it",
    "madd": "Multiply {1} by {2}, and add {3}",
    "smaddl": "Multiply {1} by {2}, and add {3}",
    "msub": "Multiply {1} by {2}, and subtract that from {3}",
    "smsubl": "Multiply {1} by {2}, and subtract that from {3}",
    "sdiv": "Divide {1} by {2}, dropping the remainder",
    "lsl": "Shift {1} left by {2}, filling with zeros",
    "asr": "Shift {1} right by {2}, keeping its sign",
    "sxtb": "Take the low byte of {1} as a signed number",
    "sxth": "Take the low 16 bits of {1} as a signed number",
    "sxtw": "Widen {1} to 64 bits, keeping its sign",
    "uxtb": "Keep only the low byte of {1}",
    "uxth": "Keep only the low 16 bits of {1}",
    "movz": "Take {1}",
}
_UNSIGNED = {
    "udiv": _ARITHMETIC["sdiv"],
    "umull": _ARITHMETIC["smull"],
    "umulh": _ARITHMETIC["smulh"],
    "umaddl": _ARITHMETIC["madd"],
    "umsubl": _ARITHMETIC["msub"],
    "lsr": "Shift {1} right by {2}, filling with zeros",
}
_BITWISE = {
    "and": "Keep the bits that are 1 in both {1} and {2}",
    "orr": "Keep the bits that are 1 in either {1} or {2}",
    "eor": "Keep the bits that differ between {1} and {2}",
    "eon": "Keep the bits that agree between {1} and {2}",
    "bic": "Take {1}, and clear the bits that are 1 in {2}",
    "orn": "Take {1}, and set the bits that are 0 in {2}",
    "mvn": "Flip every bit of {1}",
    "movn": "Flip every bit of {1}",
    "movk": "Replace 16 bits with {1}, and keep the rest",
    "ror": "Rotate {1} right by {n2} bits",
    "rbit": "Reverse the order of the bits of {1}",
    "rev": "Reverse the order of the bytes of {1}",
    "rev16": "Swap the two bytes in each 16 bits of {1}",
    "rev32": "Reverse the bytes in each half of {1}",
    "extr": "Join {1} above {2}, and take a register's worth from bit {n3} up",
    "ubfx": "Take {n3} bits of {1}, from bit {n2} up",
    "sbfx": "Take {n3} bits of {1}, from bit {n2} up, as a signed number",
    "ubfiz": "Take the low {n3} bits of {1}, and shift them left by {n2}",
    "sbfiz": "Take the low {n3} bits of {1} as a signed number, and shift it left by {n2}",
    "bfi": "Put the low {n3} bits of {1} at bit {n2}, and keep the rest",
    "bfxil": "Copy {n3} bits of {1}, from bit {n2} up, to the bottom, and keep the rest",
    "bfc": "Clear {n2} bits from bit {n1} up, and keep the rest",
}
_COUNTS = {
    "clz": "Count the 0 bits above the highest 1 in {1}",
    "cls": "Count the bits below the sign bit of {1} that match it",
}
# Each table, with the style of its inputs and of its result.
_FAMILIES = (
    (_ARITHMETIC, "", ""),
    (_UNSIGNED, "unsigned", "unsigned"),
    (_BITWISE, "hex", "hex"),
    (_COUNTS, "hex", ""),
)
_SETS_FLAGS = ("adds", "adcs", "subs", "sbcs", "negs", "ngcs", "ands", "bics")


def explain(m: Moment) -> str | None:
    name, operands = m.mnemonic, m.operands
    if name == "nop":
        return "Do nothing."
    if name == "mov":
        if whole(operands[1]):
            return f"Copy {m.given(1)} into {m.name(operands[0])}{_top_half(m)}."
        return f"Put {m.given(1)} in {m.name(operands[0])}{_top_half(m)}."
    if name == "adr":
        return f"Work out an address: {m.now(operands[0])}."
    if name == "adrp":
        page = mark(f"{m.after.read(operands[0]):#x}")
        return f"Put the address of the label's 4 KB page, {page}, in {m.name(operands[0])}."
    if name in ("add", "sub") and operands[:2] == ("sp", "sp"):
        verb = "Make room for {} bytes on" if name == "sub" else "Give {} bytes back to"
        return f"{verb.format(m.given(2))} the stack: {m.now('sp')}."
    sets_flags = name in _SETS_FLAGS
    for table, style, result_style in _FAMILIES:
        if words := table.get(name[:-1] if sets_flags else name):
            inputs = [m.given(index, style) for index in range(len(operands))]
            numbers = {
                f"n{index}": inputs[index] if whole(operand) else immediate(operand)
                for index, operand in enumerate(operands)
            }
            sentence = f"{words.format(*inputs, **numbers)}: {m.now(operands[0], result_style)}."
            return f"{sentence} The flags become {m.flags()}." if sets_flags else sentence
    return None


def _top_half(m: Moment) -> str:
    """Mention that writing a w register clears the top of its x register, when that shows."""
    target, wide = m.operands[0], whole(m.operands[0])
    if wide is None or target[0] != "w" or m.before.unset(target):
        return ""
    return f", which clears the top half of `{wide}`" if m.before.values[wide] >> 32 else ""
