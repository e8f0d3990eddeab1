"""Misspelt mnemonics, and habits from 32-bit Arm, x86, RISC-V and Python."""

import re
from collections.abc import Iterator

from mslib.arm64 import conditions
from mslib.arm64.registers import register_named
from mslib.asm.advice.mistake import Advice, Mistake, lookalikes
from mslib.asm.advice.vocabulary import (
    DIRECTIVES,
    EXAMPLES,
    FOREIGN,
    FOREIGN_DIRECTIVES,
)

X86_REGISTER = re.compile(r"[re][abcd]x|[abcd]x|[re](si|di|bp|sp|ip)|[abcd]l|r\d+[dbw]|[xy]mm\d+")
CONDITION_LIST = (
    "The conditions are eq, ne; lt, le, gt, ge for signed numbers; "
    "lo, ls, hi, hs for unsigned ones; and mi, pl, vs, vc."
)
OTHER_LANGUAGE = re.compile(
    r"(print|import|from|def|for|if|else|while|int|void|char)\b.*[(:=]|import |[\w.]+\(|.*[-+]="
)
M4 = re.compile(r"(define|ifdef|ifelse|include|divert|changequote)\(|dnl\b")
NO_FLAG_FORM = "orr orn eor eon mvn mov mul madd msub udiv sdiv lsl lsr asr ror".split()  # noqa: SIM905
JOINED = re.compile(r"([a-z]+?)([xw]\d+)")
NOT_AN_INSTRUCTION = ("unrecognized instruction mnemonic", "unexpected token at start")


def mnemonic(mistake: Mistake) -> Iterator[Advice]:
    name, statement = mistake.name, mistake.statement
    if not name:
        yield _no_mnemonic(statement.text)
    elif M4.match(statement.text):
        yield Advice(_m4(statement.text))
    elif name[-1] == "s" and name[:-1] in NO_FLAG_FORM:
        yield Advice(
            f"There is no `{name}`: only `adds`, `subs`, `negs`, `adcs`, `sbcs`, `ands` and `bics` "
            f"set the flags as they work. Use `{name[:-1]}`, then `cmp` or `tst` on its result."
        )
    elif OTHER_LANGUAGE.match(statement.text) and name not in EXAMPLES:
        yield Advice(
            "This looks like Python or C. A line of assembly is one instruction, such as "
            "`add x0, x0, #1`. Python goes in a cell of its own."
        )
    elif "condition code" in mistake.complaint:
        yield Advice(f"`{name}` needs a condition that Arm64 knows. {CONDITION_LIST}")
    elif name not in EXAMPLES and name not in FOREIGN and (needs := _extension(mistake)):
        yield Advice(
            f"`{name}` needs the `{needs}` extension here, which not every Arm64 processor has. "
            f"To use it anyway, put `.arch armv8-a+{needs}` above."
        )
    may_be_label = name == "loop" and statement.rest not in mistake.source.labels
    if name in FOREIGN and not may_be_label and not _uses_vectors(mistake):
        what = (
            "works only on vector registers" if name in EXAMPLES else "is not an Arm64 instruction"
        )
        yield Advice(f"`{name}` {what}. {FOREIGN[name]}")
    if name and name not in EXAMPLES and _is_unknown(mistake):
        yield from _unknown(mistake)


def _m4(text: str) -> str:
    cause = "This is for m4, a macro processor. `mslib run` uses it on a file that ends in `.asm`."
    found = re.fullmatch(r"define\(\s*`?(\w+)'?\s*,\s*`?([-\w]+)'?\s*\)", text)
    if found is None:
        return f"{cause} Here, use `.req` to name a register, and `.macro` for a macro."
    name, value = found.groups()
    instead = f"{name} .req {value}" if register_named(value) else f".equ {name}, {value}"
    return f"{cause} Here, write `{instead}`."


def _extension(mistake: Mistake) -> str | None:
    found = re.match(r"instruction requires: (\S+)", mistake.complaint)
    return found[1] if found else None


def _is_unknown(mistake: Mistake) -> bool:
    """LLVM reads the operands first, so it may complain of those when the mnemonic is unknown."""
    words = mistake.statement.rest.split()
    return (
        mistake.complaint.startswith(NOT_AN_INSTRUCTION)
        or f".{mistake.name}" in DIRECTIVES
        or mistake.name in FOREIGN_DIRECTIVES
        or (
            bool(words) and words[0].lower() in (*EXAMPLES, *DIRECTIVES, *FOREIGN_DIRECTIVES, "equ")
        )
        or bool(JOINED.fullmatch(mistake.name))
        or (len(words) > 1 and "," not in mistake.statement.rest)
    )


def _uses_vectors(mistake: Mistake) -> bool:
    names = [name.split(".")[0] for name in mistake.statement.names]
    return mistake.name in EXAMPLES and any(mistake.register(n)[:1] in ("v", "d") for n in names)


def _no_mnemonic(text: str) -> Advice:
    if text.startswith("%"):
        return Advice("A `%` command is for the notebook. `%%arm64` must be its cell's first line.")
    return Advice(
        f"A line cannot start with `{text[:1]}`. It starts with a label, an instruction or a "
        "directive; for a comment, use `//`."
    )


def _unknown(mistake: Mistake) -> Iterator[Advice]:
    name, rest, source = mistake.name, mistake.statement.rest, mistake.source
    written = mistake.statement.text[: len(name)]
    first = rest.split()[0].lower() if rest else ""
    unknown = f"`{written}` is not an Arm64 instruction."
    if name in source.macros:
        where = source.where(source.macros[name].line)
        yield Advice(f"The macro `{written}` is defined on {where}. Move it above its first use.")
    if name[-2:] in conditions.BY_NAME and name[:-2].rstrip(".") in (*EXAMPLES, "bx"):
        yield Advice(f"{unknown} {_conditional(name[:-2].rstrip('.'), name[-2:])}")
    if f".{name}" in DIRECTIVES:
        yield Advice(f"A directive starts with a dot: write `.{name}`.")
    if first in ("equ", ".equ"):
        yield Advice(f"Define a constant with `.equ {written}, {rest[len(first) :].strip()}`.")
    if first == "req":
        yield Advice(f"A directive starts with a dot: write `{written} .{rest}`.")
    if name in FOREIGN_DIRECTIVES:
        yield Advice(f"{unknown} This assembler calls it `{FOREIGN_DIRECTIVES[name]}`.")
    if first in FOREIGN_DIRECTIVES:
        yield Advice(
            f"Write the label as `{written}:`, and `{first}` as `{FOREIGN_DIRECTIVES[first]}`."
        )
    if name[0].isdigit() and rest:
        yield Advice("A line cannot start with a number. Remove any line numbers or addresses.")
    if first in (*EXAMPLES, *DIRECTIVES):
        yield Advice(f"If `{written}` is a label, it needs a colon: `{written}: {rest}`.")
    if joined := JOINED.fullmatch(name):
        yield Advice("A space must follow the mnemonic.", f"{joined[1]} {joined[2]}{rest}")
    guesses = lookalikes(name, EXAMPLES)
    is_target = any(written in each.names for each in source.statements)
    if not is_target:
        yield from (Advice(unknown, f"{guess} {rest}".strip()) for guess in guesses)
    if not rest:
        yield Advice(f"{unknown} If it is a label, it needs a colon: `{written}:`.")
    guesses = lookalikes(name, (*source.macros, *EXAMPLES))
    if guesses and ("," in rest or guesses[0] in source.macros):
        yield Advice(f"{unknown} Did you mean `{guesses[0]}`?")
    yield Advice(f"{unknown} Check its spelling. If this line is a comment, start it with `//`.")


def _conditional(base: str, condition: str) -> str:
    opposite = "Branch past it on the opposite condition"
    instead = {
        "add": f"To add one, use `cinc w0, w0, {condition}`; to choose between values, `csel`",
        "mov": f"Choose between two registers with `csel x0, x1, x2, {condition}`",
        "sub": f"Work out the difference, then choose with `csel x0, x1, x2, {condition}`",
        "cmp": f"Chain comparisons with `ccmp x0, x1, #0, {condition}`",
    }
    return f"Only 32-bit Arm can put a condition on any instruction. {instead.get(base, opposite)}."


def operands(mistake: Mistake) -> Iterator[Advice]:
    source, rest = mistake.source, mistake.statement.unquoted
    for name in mistake.statement.names:
        if mistake.register(name) or name in source.labels or name in source.constants:
            continue
        if found := re.fullmatch(r"[rR](\d{1,2})", name):
            yield Advice(
                f"`{name}` is a register of 32-bit Arm. In Arm64, write `x{found[1]}` for all "
                f"64 bits or `w{found[1]}` for the low 32."
            )
        if X86_REGISTER.fullmatch(name.lower()):
            yield Advice(
                f"`{name}` is an x86 register. Arm64 has x0 to x30 (64 bits), whose low halves "
                "are w0 to w30."
            )
        if name.lower() == "pc":
            yield Advice(
                "Unlike 32-bit Arm, Arm64 has no register called `pc`. Return with `ret`, jump "
                "with `b` or `br`, and take an address with `adr`."
            )
    if re.search(r"(^|[\s,\[])(\$|%[a-z])", rest):
        fixed = re.sub(r"%(?=[a-z])|\$(?=[a-z])", "", mistake.statement.text).replace("$", "#")
        yield Advice("Arm64 writes a register bare, and a number after `#`.", fixed)
    if re.search(r"\b(byte|word|dword|qword)\s+(ptr|\[)", rest, re.IGNORECASE):
        yield Advice(
            "In Arm64 the instruction gives the size: `ldrb` and `strb` for a byte, `ldrh` and "
            "`strh` for two, `ldr` and `str` for a whole register."
        )
