"""What `printf` makes of a format and its values."""

import math
import re
import struct
from functools import lru_cache
from typing import Any, NamedTuple

from mslib.arm64.floats import to_bits
from mslib.arm64.registers import to_signed
from mslib.machine import limits
from mslib.machine.libc.misuse import check_printed
from mslib.machine.linux import reason
from mslib.machine.linux.files import Full
from mslib.machine.request import Request
from mslib.machine.startup import ERRNO

SIZES = {"hh": 1, "h": 2, "": 4, **dict.fromkeys(["l", "ll", "q", "L", "j", "z", "t"], 8)}
"""The bytes in a whole number, for each length in a format."""

_FIELD = re.compile(
    r"%(\d+\$)?([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?(hh|ll|[hlqLjzt]|)(.?)|[^%]+", re.DOTALL
)
_BASES = {"d": "d", "i": "d", "u": "d", "o": "o", "x": "x", "X": "X", "b": "b"}
_CHOICES = "%d, %u, %x, %c, %s, %f and %p, with l for 64 bits as in %ld. %% prints a % sign."


class Field(NamedTuple):
    text: str
    position: str | None
    flags: str
    width: str
    precision: str | None
    length: str
    letter: str


class Values:
    """The arguments after a format, in registers and on the stack."""

    def __init__(self, call: Request) -> None:
        self.call = call

    def take(self, name: str, c_type: str) -> Any:
        return self.call.next_argument(name, c_type)


class ListedValues(Values):
    """The arguments in a `va_list`: saved registers, and then the stack."""

    def __init__(self, call: Request, address: int) -> None:
        super().__init__(call)
        fields = struct.unpack("<QQQii", call.read(address, 32))
        self._stack, self._tops, self._offsets = fields[0], fields[1:3], list(fields[3:])

    def take(self, name: str, c_type: str) -> Any:
        kind = int(c_type == "double")
        if self._offsets[kind] < 0:
            address = (self._tops[kind] + self._offsets[kind]) % (1 << 64)
            self._offsets[kind] += 16 if kind else 8
        else:
            address, self._stack = self._stack, self._stack + 8
        bits = self.call.number(address, 4 if c_type in ("int", "unsigned") else 8)
        return self.call.took(name, c_type, "", bits)


@lru_cache(maxsize=256)
def _parse(template: bytes) -> tuple[Field | str, ...]:
    return tuple(
        Field(found[0], *found.groups()) if found[0][0] == "%" else found[0]
        for found in _FIELD.finditer(template.decode("latin-1"))
    )


def formatted(values: Values, template: int) -> bytes:
    """Text is worked on as Latin-1, in which each byte is one character."""
    pieces, size = [], 0
    for part in _parse(values.call.string(template)):
        pieces.append(part if isinstance(part, str) else _convert(values, part, size))
        size += len(pieces[-1])
        if size > limits.OUTPUT:
            raise Full(f"would print more than {limits.OUTPUT:,} bytes, the limit")
    values.call.process.calls += size // limits.BYTES_A_CALL
    return "".join(pieces).encode("latin-1")


def _convert(values: Values, field: Field, printed: int) -> str:
    call, letter, flags = values.call, field.letter, field.flags
    if letter == "%":
        return "%"
    refuse_rarities(call, field.text, field.position, field.length, letter)
    width = _amount(values, field, field.width) if field.width else 0
    precision = None if field.precision is None else _amount(values, field, field.precision)
    if width < 0:
        width, flags = -width, flags + "-"
    if precision is not None and precision < 0:
        precision = None
    prefix, zeros = "", False
    if letter in _BASES:
        size, signed = SIZES[field.length], letter in "di"
        c_type = ("long" if signed else "size_t") if size == 8 else "int" if signed else "unsigned"
        value = _take(values, field, c_type) & ((1 << 8 * size) - 1)
        number = to_signed(value, 8 * size) if signed else value
        prefix, body = _whole(number, letter, flags, precision)
        zeros = precision is None
    elif letter and letter in "fFeEgGaA":
        value = _take(values, field, "double")
        prefix, body = _real(value, letter, flags, precision)
        zeros = math.isfinite(value)
    elif letter == "s":
        body = _string(call, _take(values, field, "const char *"), precision)
    elif letter == "c":
        body = chr(_take(values, field, "int") & 0xFF)
    elif letter == "p":
        value = values.take(field.text, "void *")
        prefix, body = _whole(value, "x", "#", precision) if value else ("", "(nil)")
        prefix, zeros = (
            _sign(False, flags) * bool(value) + prefix,
            bool(value) and precision is None,
        )
    elif letter == "m":
        body = reason(call.number(ERRNO, 4))[:precision]
    elif letter == "n":
        call.store(values.take(field.text, "int *"), printed, SIZES[field.length])
        return ""
    else:
        call.complain(
            f"has {shown(field.text)} in its format, which is no conversion", f"Use {_CHOICES}"
        )
        return field.text if letter else ""
    if "-" in flags:
        return (prefix + body).ljust(width)
    if zeros and "0" in flags:
        return prefix + body.rjust(width - len(prefix), "0")
    return (prefix + body).rjust(width)


def shown(text: str) -> str:
    return f"`{text[:20].encode('unicode_escape').decode()}`"


def refuse_rarities(
    call: Request, text: str, position: str | None, length: str, letter: str
) -> None:
    if position:
        lacking, advice = "numbered arguments", "Pass the values in the order of the format."
    elif length in ("L", "ll", "q") and letter and letter in "fFeEgGaA":
        lacking, advice = "`long double`", "For a double, write %lf."
    elif (length == "l" and letter in ("s", "[")) or letter in ("S", "C"):
        lacking, advice = "wide characters", "For ordinary text, write %s or %c."
    else:
        return
    call.refuse(f"has {shown(text)} in its format, and this C library lacks {lacking}", advice)


def _take(values: Values, field: Field, c_type: str) -> Any:
    value = values.take(field.text, c_type)
    check_printed(values.call, field.letter)
    return value


def _amount(values: Values, field: Field, text: str) -> int:
    amount: int = values.take("*", "int") if text == "*" else int(text.lstrip("0")[:12] or 0)
    is_unlimited = text == "*" and amount < 0 and field.width != "*"
    if abs(amount) > limits.FIELD and not is_unlimited:
        source = f", which it took from {values.call.latest.register}" if text == "*" else ""
        values.call.refuse(
            f"asks for a field of {abs(amount):,} characters in {shown(field.text)}{source}",
            f"The limit for a width or a precision is {limits.FIELD:,}.",
        )
    return amount


def _sign(is_negative: bool, flags: str) -> str:
    return "-" if is_negative else "+" if "+" in flags else " " if " " in flags else ""


def _whole(number: int, letter: str, flags: str, precision: int | None) -> tuple[str, str]:
    digits = format(abs(number), _BASES[letter])
    if precision is not None:
        digits = (digits if number else "").rjust(precision, "0")
    if letter in "di":
        return _sign(number < 0, flags), digits
    if "#" in flags and letter == "o":
        return "", digits if digits.startswith("0") else "0" + digits
    return "0" + letter if "#" in flags and number and letter in "xXb" else "", digits


def _real(value: float, letter: str, flags: str, precision: int | None) -> tuple[str, str]:
    prefix = _sign(math.copysign(1, value) < 0, flags)
    if letter in "aA" and math.isfinite(value):
        prefix, body = prefix + "0x", _hexadecimal(abs(value), precision, "#" in flags)
        return (prefix.upper(), body.upper()) if letter == "A" else (prefix, body)
    style = {"a": "f", "A": "F"}.get(letter, letter)
    template = f"%{'#' * ('#' in flags)}.{6 if precision is None else precision}{style}"
    return prefix, template % abs(value)


def _hexadecimal(value: float, precision: int | None, keeps_point: bool) -> str:
    exponent, fraction = divmod(to_bits(value), 1 << 52)
    number = fraction | bool(exponent) << 52
    if precision is not None and precision < 13:
        number = _rounded(number, 4 * (13 - precision))
    first, rest = divmod(number, 1 << 52)
    digits = f"{rest:013x}"
    digits = digits.rstrip("0") if precision is None else digits[:precision].ljust(precision, "0")
    power = max(exponent, 1) - 1023 if value else 0
    return f"{first}{'.' * bool(digits or keeps_point)}{digits}p{power:+}"


def _rounded(number: int, bits: int) -> int:
    """To a multiple of two to the power `bits`, and halves to the even one."""
    return (number + (1 << bits - 1) - 1 + (number >> bits & 1)) >> bits << bits


def _string(call: Request, address: int, precision: int | None) -> str:
    if not address:
        call.complain(
            f"was given 0 in {call.latest.register or 'its list'} for `{call.latest.name}`, "
            "where the address of a string belongs",
            "glibc prints (null) for that, and other libraries crash. Check for 0 first.",
        )
        return "(null)" if precision is None or precision >= 6 else ""
    return call.string(address, limits.MEMORY if precision is None else precision).decode("latin-1")
