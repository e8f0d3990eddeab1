"""NEON instructions."""

from mslib.arm64.floats import float_text
from mslib.arm64.registers import VECTOR, lanes_of, whole
from mslib.views.explain.floats import ARITHMETIC
from mslib.views.explain.moment import UNSET, Moment, Registers, immediate, mark

_MASK = "all ones where {1} is %s {2}, and 0 elsewhere"
_LANEWISE = {
    "add": "add {1} and {2}",
    "sub": "subtract {2} from {1}",
    "mul": "multiply {1} by {2}",
    "mla": "multiply {1} by {2}, and add that to {0}",
    "mls": "multiply {1} by {2}, and subtract that from {0}",
    "neg": "negate {1}",
    "abs": "drop the sign of {1}",
    "and": "keep the bits that are 1 in both {1} and {2}",
    "orr": "keep the bits that are 1 in either {1} or {2}",
    "eor": "keep the bits that differ between {1} and {2}",
    "bic": "take {1}, and clear the bits that are 1 in {2}",
    "orn": "take {1}, and set the bits that are 0 in {2}",
    "mvn": "flip every bit of {1}",
    "cnt": "count the 1 bits of {1}",
    "cmeq": "put " + _MASK % "equal to",
    "cmhi": "put " + _MASK % "above (unsigned)",
    "cmhs": "put " + _MASK % "at least (unsigned)",
    "cmgt": "put " + _MASK % "greater than",
    "cmge": "put " + _MASK % "at least",
    "cmlt": "put " + _MASK % "less than",
    "cmle": "put " + _MASK % "at most",
    "cmtst": "put all ones where {1} and {2} have a 1 bit in common, and 0 elsewhere",
    "bsl": "take {1} where {0} has ones, and {2} where it has zeros",
    "bit": "take {1} where {2} has ones, and keep {0} elsewhere",
    "bif": "take {1} where {2} has zeros, and keep {0} elsewhere",
    "umax": "take the larger of {1} and {2}",
    "umin": "take the smaller of {1} and {2}",
    "smax": "take the larger (signed) of {1} and {2}",
    "smin": "take the smaller (signed) of {1} and {2}",
    "uqadd": "add {1} and {2}, stopping at the largest value",
    "uqsub": "subtract {2} from {1}, stopping at 0",
    "shl": "shift {1} left by {2}",
    "ushr": "shift {1} right by {2}",
    "sshr": "shift {1} right by {2}, keeping its sign",
    "usra": "shift {1} right by {2}, and add that to {0}",
    "ssra": "shift {1} right by {2}, keeping its sign, and add that to {0}",
    "shrn": "shift {1} right by {2}, and keep the low half",
    "xtn": "keep the low half of {1}",
    "ushll": "widen {1}, and shift it left by {2}",
    "uaddl": "widen {1} and {2}, and add them",
    "uaddw": "widen {2}, and add it to {1}",
    **{name: words[0].lower() + words[1:] for name, words in ARITHMETIC.items()},
    "tbl": "look up the byte of {1} that {2} numbers, or 0 if there is none",
    "tbx": "look up the byte of {1} that {2} numbers, or keep {0} if there is none",
}
_ACROSS = {
    "movi": "Put {1} in every lane",
    "mvni": "Put {1}, with every bit flipped, in every lane",
    "dup": "Copy {1} into every lane",
    "ext": "Lay {2} after {1}, and take a register's worth from byte {3} on",
    "addv": "Add up the lanes of {1}",
    "uaddlv": "Add up the lanes of {1}, with room for a larger total",
    "saddlv": "Add up the signed lanes of {1}, with room for a larger total",
    "umaxv": "Find the largest lane of {1}",
    "uminv": "Find the smallest lane of {1}",
    "addp": "Add each pair of neighbouring lanes",
    "faddp": "Add each pair of neighbouring lanes",
    "uaddlp": "Add each pair of neighbouring lanes of {1}, into lanes twice as wide",
    "umaxp": "Take the larger of each pair of neighbouring lanes of {1}, then of {2}",
    "uminp": "Take the smaller of each pair of neighbouring lanes of {1}, then of {2}",
    "zip1": "Interleave the low halves of {1} and {2}",
    "zip2": "Interleave the high halves of {1} and {2}",
    "uzp1": "Take the even lanes of {1}, then of {2}",
    "uzp2": "Take the odd lanes of {1}, then of {2}",
    "rev64": "Reverse the lanes in each half of {1}",
    **dict.fromkeys(("mov", "fmov", "umov", "smov", "ins"), "Copy {1}"),
}


def explain(m: Moment) -> str | None:
    operands = m.operands
    if (
        not any(whole(each) in VECTOR for each in operands)
        or whole(operands[0]) not in m.step.writes
    ):
        return None
    inputs = [_given(m, index) for index in range(len(operands))]
    if m.mnemonic in ("orr", "bic") and operands[1].startswith("#"):
        inputs.insert(0, inputs[0])
    lanes = _lanes(m.after, operands[0])
    if m.mnemonic in _LANEWISE:
        scope = f"In each of {len(lanes)} lanes" if len(lanes) > 1 else "In one lane"
        action = f"{scope}, {_LANEWISE[m.mnemonic].format(*inputs)}"
    elif m.mnemonic in _ACROSS:
        action = _ACROSS[m.mnemonic].format(*inputs)
    else:
        action = f"Run `{m.mnemonic}` on {', '.join(inputs[1:])}"
    if not operands[0].startswith("v"):
        return f"{action}: {m.changes()}."
    shown = " ".join(lanes)
    if (m.mnemonic in ARITHMETIC or m.mnemonic == "faddp") and "?" not in shown:
        numbers = " ".join(float_text(int(lane, 16), 4 * len(lane)) for lane in lanes)
        return f"{action}: {m.name(operands[0])} is now {mark(numbers)}."
    result = f"{mark(shown)} in hexadecimal" if shown.strip("? ") else mark(UNSET)
    return f"{action}: {m.name(operands[0])} is now {result}."


def _given(m: Moment, index: int) -> str:
    operand = m.operands[index]
    if operand.startswith("{"):
        return " and ".join(map(m.name, operand.strip("{ }").split(", ")))
    if operand.startswith("#") and immediate(operand) is None:
        # Capstone prints a float, or a zero mask, in a form that is not a Python integer.
        return mark(float(operand[1:]) if "." in operand else operand[1:].lstrip("0") or 0)
    if operand.startswith("v") or (index == 0 and whole(operand)):
        return m.name(operand)
    return m.given(index)


def _lanes(registers: Registers, operand: str) -> list[str]:
    """Each lane in hexadecimal, lane 0 first."""
    digits = registers.digits(operand)
    numbers, size = lanes_of(operand) or (range(1), len(digits) // 2)
    ends = (len(digits) - 2 * size * number for number in numbers)
    return [digits[end - 2 * size : end] for end in ends]
