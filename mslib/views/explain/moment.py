"""One step with the registers on both sides of it, and the phrases that describe its operands."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from mslib.arm64.floats import float_text, to_float
from mslib.arm64.registers import FLAG_BITS, NICKNAMES, ZERO, bits_of, to_signed, whole
from mslib.machine import Step
from mslib.views.explain.names import Names, character, is_float_work

MARK = "\x01"
UNSET = "unset"
SCALAR_FLOAT = re.compile(r"[dsh]\d+")

_MODIFIER = re.compile(r"(lsl|lsr|asr|ror|msl|[su]xt[bhwx])(?: #(\w+))?")
_SHIFTS = {
    "lsl": "shifted left",
    "msl": "shifted left",
    "lsr": "shifted right",
    "asr": "shifted right (signed)",
    "ror": "rotated right",
}
_PARTS = {"b": "byte", "h": "16 bits", "w": "32 bits", "x": "64 bits"}


def mark(value: object) -> str:
    return f"{MARK}{value}{MARK}"


def immediate(operand: str) -> int | None:
    try:
        return int(operand.removeprefix("#"), 0)
    except ValueError:
        return None


@dataclass(frozen=True)
class Registers:
    """Every register after so many steps, in the words that a reader sees."""

    names: Names
    steps: int
    values: Mapping[str, int]

    def read(self, operand: str) -> int:
        register = whole(operand)
        if register is None:
            return immediate(operand) or 0
        return self.values[register] & ((1 << bits_of(operand)) - 1)

    def signed(self, operand: str) -> int:
        return to_signed(self.read(operand), bits_of(operand))

    def real(self, operand: str) -> float:
        """A d, s or h register as a floating-point number."""
        return to_float(self.read(operand), bits_of(operand))

    def unset(self, operand: str) -> int:
        """The bits of an operand that the program never set."""
        name = operand.partition(".")[0]
        return self.names.trace.unset(name, self.steps) if whole(name) else 0

    def unknown(self, operand: str, width: int = 0) -> str:
        """What to show for an operand, or for its low `width` bits, unless all of it is set."""
        width = width or bits_of(operand)
        every = (1 << width) - 1
        if not self.unset(operand) & every:
            return ""
        if (digits := self.digits(operand)[-width // 4 :]).strip("?"):
            return f"partly {UNSET}: 0x{digits}"
        owner = self.names.callers.get(self.read(operand) & every)
        return f"caller's {owner}" if owner else UNSET

    def digits(self, operand: str) -> str:
        """In hexadecimal, with `?` for each digit that has an unset bit."""
        count, mask = bits_of(operand) // 4, self.unset(operand)
        value = f"{self.read(operand):0{count}x}"
        pairs = zip(value, f"{mask:0{count}x}", strict=True)
        return "".join(digit if unset == "0" else "?" for digit, unset in pairs) if mask else value

    def flags(self) -> str:
        """N, Z, C and V, each as 0, 1 or `?`."""
        value, mask = self.values["nzcv"], self.unset("nzcv")
        return "".join("?" if mask & bit else "01"[value & bit > 0] for bit in FLAG_BITS.values())


@dataclass(frozen=True)
class Moment:
    step: Step
    before: Registers
    after: Registers
    names: Names
    compared: "Moment | None"
    """The comparison that set the flags, if it was a comparison that last did."""

    @property
    def mnemonic(self) -> str:
        return self.step.instruction.mnemonic

    @property
    def operands(self) -> tuple[str, ...]:
        return self.step.instruction.operands

    @cached_property
    def source(self) -> str:
        """The step's line, without labels or comments."""
        return " ".join(
            each.text for each in self.names.program.parsed.on_line(self.step.line or 0)
        )

    @cached_property
    def in_floats(self) -> bool:
        """Whether the d, s and h registers of this step hold floating-point numbers."""
        if self.mnemonic == "fmov" or self.step.instruction.memory:
            return self.names.uses_floats and bool(self.operands)
        return is_float_work(self.step.instruction)

    def name(self, operand: str) -> str:
        """An operand as the learner wrote it."""
        alias = self.names.alias(whole(operand), self.step.line)
        _, dot, lanes = operand.partition(".")
        raw = NICKNAMES.get(operand, operand)
        return f"`{alias + dot + lanes if alias else raw}`"

    def value(self, operand: str, style: str = "", *, after: bool = False) -> str:
        """An operand's value. `style` is "hex", "signed", "unsigned", "char", or the likeliest."""
        registers = self.after if after else self.before
        if unknown := registers.unknown(operand):
            return mark(unknown)
        if self.in_floats and not style and SCALAR_FLOAT.fullmatch(operand):
            return mark(float_text(registers.read(operand), bits_of(operand)))
        if self.in_floats and operand[0] == "#" and "." in operand:
            return mark(float(operand[1:]))
        if whole(operand) is None:
            width = bits_of(self.operands[0])
            return self.number(registers.read(operand) % (1 << width), width, style)
        return self.number(registers.read(operand), bits_of(operand), style)

    def number(self, value: int, width: int, style: str = "") -> str:
        if width == 64 and style != "signed" and (place := self.names.place(value)):
            return mark(place)
        if (style == "char" or "'" in self.source) and character(value):
            return mark(f"{value} {character(value)}")
        number = value if style == "unsigned" or width < 32 else to_signed(value, width)
        in_hex = style == "hex" or "0x" in self.source.lower() or abs(number) >= 1 << 32
        in_hex = in_hex and not (self.in_floats and style.endswith("signed"))
        return mark(f"{value:#x}" if in_hex and value > 9 else number)

    def given(self, index: int, style: str = "") -> str:
        """An input, such as "`x1` (5)", with any shift or extension that follows it."""
        operand = self.operands[index]
        text = self.value(operand, style)
        if whole(operand):
            text = f"{self.name(operand)} ({text})"
        following = self.operands[index + 1 : index + 2]
        return modified(text, following[0]) if following else text

    def now(self, operand: str, style: str = "") -> str:
        if operand in ZERO:
            return "the result is thrown away"
        return f"{self.name(operand)} is now {self.value(operand, style, after=True)}"

    def flags(self) -> str:
        flags = self.after.flags()
        each = (f"{name}={flag}" for name, flag in zip(FLAG_BITS, flags, strict=True))
        return mark(UNSET if flags == "????" else " ".join(each))

    def changes(self) -> str:
        """What became of each register that the step wrote."""
        spelt = {whole(operand): operand for operand in reversed(self.operands)}
        changes = (
            f"the flags become {self.flags()}"
            if name == "nzcv"
            else self.now(spelt.get(name, name))
            for name in self.step.writes
        )
        return " and ".join(changes) or "no register changes"

    def destination(self) -> str:
        """Where a direct branch leads, by the label on the line if there is one."""
        program, target = self.names.program, self.step.instruction.target or 0
        for word in reversed(program.parsed.words_on(self.step.line or 0)):
            if target in (program.symbols.get(word), program.imports.get(word)):
                return f"`{word}`"
        return self.names.code(target)


def modified(text: str, modifier: str) -> str:
    """Add the words for `lsl #2` or `sxtw`, if that is what `modifier` is."""
    match = _MODIFIER.fullmatch(modifier)
    if match is None:
        return text
    kind, amount = match[1], int(match[2] or "0", 0)
    if kind in _SHIFTS:
        return f"{text} {_SHIFTS[kind]} by {amount}"
    text = f"the low {_PARTS[kind[-1]]} of {text}, {'signed' if kind[0] == 's' else 'unsigned'},"
    return f"{text} shifted left by {amount}" if amount else text
