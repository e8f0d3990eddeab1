"""Comparisons, conditions, branches, and calls."""

from mslib.arm64.conditions import BY_NAME, depends_on, holds
from mslib.views.explain.moment import Moment, immediate, mark

_RELATIONS = {"==": "equal to", "!=": "different from", "<=": "at most", ">=": "at least"}
_UNSIGNED = _RELATIONS | {"<": "below", ">": "above"}
_SIGNED = _RELATIONS | {"<": "less than", ">": "greater than"}
_FLOAT_ORDER = {
    "vs": ": a NaN is neither smaller, equal nor larger",
    "eq": ": they are equal",
    "mi": ": the first is smaller",
    "gt": ": the first is larger",
}
# What each condition asks of two floating-point numbers, when neither is a NaN.
_FLOAT_RELATIONS = {
    name: _SIGNED[relation]
    for relation, names in {
        "==": "eq",
        "!=": "ne",
        "<": "mi lo lt",
        "<=": "ls le",
        ">": "gt hi",
        ">=": "ge hs pl",
    }.items()
    for name in names.split()
}
_FLAG_WORDS = {" == 1": " set", " == 0": " clear", "==": "equal to", "!=": "different from"}

# What a condition says of an instruction that was no comparison.
_OF_A_RESULT = {"eq": "zero", "ne": "not zero", "mi": "negative", "pl": "not negative"}
_IN_COMMON = {"0": "Yes, so Z is clear", "1": "No, so Z is set", "?": "That is luck, so Z is unset"}

# What a conditional instruction does when its condition holds, and when it does not.
_CHOICES = {
    "csel": ("take {1}", "take {2}"),
    "fcsel": ("take {1}", "take {2}"),
    "csinc": ("take {1}", "take {2} plus 1"),
    "csinv": ("take {1}", "take {2} with every bit flipped"),
    "csneg": ("take {1}", "take {2} negated"),
    "cinc": ("add 1 to {1}", "take {1} as it is"),
    "cinv": ("flip every bit of {1}", "take {1} as it is"),
    "cneg": ("negate {1}", "take {1} as it is"),
    "cset": ("take 1", "take 0"),
    "csetm": ("take all ones", "take 0"),
}


def explain(m: Moment) -> str | None:
    name, operands = m.mnemonic, m.operands
    if name == "cmp":
        return f"Compare {m.given(0)} with {m.given(1)}{_verdict(m)}. Only the flags change."
    if name in ("fcmp", "fcmpe"):
        compared = f"{m.given(0)} with {m.given(1)}{_float_verdict(m)}"
        return f"Compare {compared}. Only the flags change: {m.flags()}."
    if name == "cmn":
        return f"Add {m.given(0)} and {m.given(1)}, and keep only the flags: {m.flags()}."
    if name == "tst":
        both = f"{m.given(0, 'hex')} and {m.given(1, 'hex')}"
        return f"Do {both} have a 1 bit in common? {_IN_COMMON[m.after.flags()[1]]}."
    if name in ("ccmp", "ccmn", "fccmp", "fccmpe"):
        question, yes = _ask(m, operands[3])
        words = "add {} and {} for the flags" if name == "ccmn" else "compare {} with {}"
        action = words.format(m.given(0), m.given(1))
        return f"{question} {action if yes else 'use the flags given here'}: {m.flags()}."
    if name in _CHOICES:
        question, yes = _ask(m, operands[-1])
        inputs = [m.given(index) for index in range(len(operands) - 1)]
        return f"{question} {_CHOICES[name][not yes].format(*inputs)}: {m.now(operands[0])}."
    return _branch(m)


def _float_verdict(m: Moment) -> str:
    if m.after.unset("nzcv"):
        return ""
    flags = m.after.values["nzcv"]
    return next(words for condition, words in _FLOAT_ORDER.items() if holds(condition, flags))


def _branch(m: Moment) -> str | None:
    name, operands = m.mnemonic, m.operands
    arrival = mark(m.names.code(m.step.next_address))
    if name == "b":
        return f"Jump to {m.destination()}."
    if name in ("bl", "blr"):
        callee = m.destination() if name == "bl" else f"{arrival}, from {m.name(operands[0])}"
        return f"Call {callee}. `x30` keeps the way back: {m.value('x30', after=True)}."
    if name in ("ret", "br"):
        register = m.name(operands[0] if operands else "x30")
        return f"{'Return' if name == 'ret' else 'Jump'} to the address in {register}: {arrival}."
    if name.startswith("b."):
        question, taken = _ask(m, name[2:])
    elif name in ("cbz", "cbnz"):
        taken = (m.before.read(operands[0]) == 0) == (name == "cbz")
        question = f"Is {m.given(0)} {'zero' if name == 'cbz' else 'not zero'}? {_so(taken)}"
    elif name in ("tbz", "tbnz"):
        bit, wanted = immediate(operands[1]) or 0, int(name == "tbnz")
        taken = m.before.read(operands[0]) >> bit & 1 == wanted
        question = f"Is bit {bit} of {m.given(0, 'hex')} a {wanted}? {_so(taken)}"
    else:
        return None
    return f"{question} {f'jump to {m.destination()}' if taken else 'go on to the next line'}."


def _so(answer: bool) -> str:
    return "Yes, so" if answer else "No, so"


def _ask(m: Moment, condition: str) -> tuple[str, bool]:
    """A condition as a question with the start of its answer, and whether it holds."""
    before = m.before
    yes, known = holds(condition, before.values["nzcv"]), BY_NAME.get(condition)
    if known is None:
        return "This condition always holds, so", yes
    flags = known.flags
    for symbols, words in _FLAG_WORDS.items():
        flags = flags.replace(symbols, words)
    result = _OF_A_RESULT.get(known.name)
    question = f"Is {flags} ({f'the result {result}' if result else known.title})?"
    if depends_on(condition, before.values["nzcv"], before.unset("nzcv")):
        return f"{question} The flags are unset, so this is luck. {_so(yes)}", yes
    if m.compared and m.compared.in_floats:
        relation = _FLOAT_RELATIONS.get(known.name)
        if holds("vs", before.values["nzcv"]):
            return f"A NaN was compared, so NZCV is 0011. Is {flags}? {_so(yes)}", yes
        left, right = map(m.compared.value, m.compared.operands)
        asked = f"Was {left} {relation} {right}?" if relation else f"Is {flags}?"
        return f"{asked} {_so(yes)}", yes
    style = "unsigned" if known.meaning.endswith("unsigned") else ""
    relation = (_UNSIGNED if style else _SIGNED).get(known.meaning.split()[1])
    if m.compared is None or relation is None:
        return f"{question} {_so(yes)}", yes
    left, right = (m.compared.value(operand, style) for operand in m.compared.operands)
    reading = f", as {style or 'signed'} numbers" if known.meaning.endswith("signed") else ""
    return f"Was {left} {relation} {right}{reading}? {_so(yes)}", yes


def _verdict(m: Moment) -> str:
    if m.after.unset("nzcv"):
        return ""
    flags = m.after.values["nzcv"]
    if holds("eq", flags):
        return ": they are equal"
    less, below = holds("lt", flags), holds("lo", flags)
    verdict = f": the first is {'smaller' if less else 'larger'}"
    if less != below:
        verdict += f" as a signed number, but {'smaller' if below else 'larger'} as an unsigned one"
    return verdict
