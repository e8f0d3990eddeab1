"""What `scanf` makes of a format and its input."""

import re
import string
from functools import lru_cache

from mslib.arm64.floats import to_bits
from mslib.machine.libc.misuse import check_scanned
from mslib.machine.libc.numbers import read_real, read_whole
from mslib.machine.libc.printing import SIZES, refuse_rarities, shown
from mslib.machine.libc.streams import Stream
from mslib.machine.request import Request

_DIRECTIVE = re.compile(
    r"%(\d+\$)?(\*?)(\d*)(hh|ll|[hlqLjzt]|)(?:(\[)(\^?\]?[^\]]*)\]|(.?))|\s+|[^%]",
    re.DOTALL | re.ASCII,
)
_SPACE, _WORD, _ANY = (re.compile(each, re.DOTALL) for each in (rb"\s*", rb"\S*", rb".*"))
# glibc takes characters for as long as they could still become a number, and gives none back.
_WHOLE = {
    base: re.compile(rb"[-+]?(?:%s)" % digits, re.IGNORECASE)
    for base, digits in {
        0: rb"0x[\da-f]*|0[0-7]*|\d*",
        8: rb"[0-7]*",
        10: rb"\d*",
        16: rb"(?:0x)?[\da-f]*",
    }.items()
}
_BASES = {"d": 10, "u": 10, "i": 0, "o": 8, "x": 16, "X": 16, "p": 16}
_REAL = re.compile(
    rb"[-+]?(?:n(?:an?)?|i(?:n(?:f(?:i(?:n(?:i(?:ty?)?)?)?)?)?)?"
    rb"|0x(?:(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[-+]?\d*)?|\.?)"
    rb"|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d*)?|\.?)",
    re.IGNORECASE,
)
_UNFINISHED_WORD = re.compile(rb"[-+]?(?:na?|in?|infi(?:n(?:it?)?)?)", re.IGNORECASE)


class Scan:
    """One call. `taken` is all that it has read."""

    def __init__(self, call: Request, stream: Stream) -> None:
        self._call = call
        self._stream = stream
        self.taken = bytearray()
        self.ended = False
        """Whether it stopped because the input had."""

    def run(self, template: int) -> int:
        stored = 0
        for directive in _parse(self._call.string(template)):
            if directive[0][0] in string.whitespace:
                self._match(_SPACE)
            elif directive[0][0] != "%":
                if not self._literal(directive[0]):
                    break
            elif (count := self._convert(directive)) is not None:
                stored += count
            else:
                break
        return -1 if self.ended and not stored else stored

    def _match(self, pattern: re.Pattern[bytes], width: int | None = None) -> bytes:
        text = self._stream.match(pattern, width)
        self.taken += text
        return text

    def _has_input(self) -> bool:
        self.ended = not self._stream.peek()
        return not self.ended

    def _literal(self, character: str) -> bool:
        fits = self._has_input() and self._stream.peek()[0] == ord(character)
        return fits and bool(self._match(_ANY, 1))

    def _convert(self, directive: re.Match[str]) -> int | None:
        """How many values it stored, or None if it failed."""
        call, text = self._call, directive[0]
        position, skips, digits, length, bracket, listed, letter = directive.groups()
        letter, width = bracket or letter, int(digits.lstrip("0")[:12] or 0) or None
        refuse_rarities(call, text, position, length, letter)
        if not bracket and not (letter and letter in "%ncsfFeEgGaAduioxXp"):
            advice = "Use %d, %ld, %u, %x, %c, %s, %f or %lf. scanf takes no precision."
            call.complain(f"has {shown(text)} in its format, which is no conversion", advice)
            return None
        if letter == "n":
            if not skips:
                call.store(call.next_argument(text, "int *"), len(self.taken), SIZES[length])
            return 0
        if letter not in "c[":
            self._match(_SPACE)
        if letter == "%":
            return 0 if self._literal("%") else None
        if not self._has_input():
            return None
        if letter in "cs[":
            pattern = _set(listed) if bracket else _WORD if letter == "s" else _ANY
            found = self._match(pattern, width or (1 if letter == "c" else None))
            c_type, data = "char *", found and found + b"\0" * (letter != "c")
        else:
            c_type, data = self._number(letter, length, width)
        if data and not skips:
            address = call.next_argument(text, c_type)
            if letter not in "cs[":
                check_scanned(call, address, len(data))
            call.write(address, data)
        return int(not skips) if data else None

    def _number(self, letter: str, length: str, width: int | None) -> tuple[str, bytes]:
        """The type of the pointer that it needs, and the bytes to store, if there was a number."""
        if letter in _BASES:
            size, base = 8 if letter == "p" else SIZES[length], _BASES[letter]
            whole = read_whole(self._match(_WHOLE[base], width), base, signed=letter in "di")
            data = (whole.value % (1 << 8 * size)).to_bytes(size, "little")
            return "long *" if size == 8 else "int *", data if whole.length else b""
        if width in (2, 3) and re.fullmatch(rb"[-+]?0[xX]", self._stream.peek(width)):
            width -= 1  # with no room for a digit after it, the x is left unread
        bits, text = 64 if length == "l" else 32, self._match(_REAL, width)
        if _UNFINISHED_WORD.fullmatch(text):
            if len(text) != width:
                self._match(_ANY, 1)  # the letter that did not fit is lost too
            return "", b""
        real = read_real(text, bits)
        is_number = real.length and text.lower().lstrip(b"+-") != b"0x"
        data = to_bits(real.value, bits).to_bytes(bits // 8, "little")
        return "double *" if bits == 64 else "float *", data if is_number else b""


@lru_cache(maxsize=256)
def _parse(template: bytes) -> tuple[re.Match[str], ...]:
    return tuple(_DIRECTIVE.finditer(template.decode("latin-1")))


@lru_cache(maxsize=64)
def _set(listed: str) -> re.Pattern[bytes]:
    members = listed.removeprefix("^")
    chosen = set()
    for index, character in enumerate(members):
        low, high = members[index - 1 : index], members[index + 1 : index + 2]
        is_range = character == "-" and index and high and low <= high
        chosen |= {*range(ord(low), ord(high) + 1)} if is_range else {ord(character)}
    if members != listed:
        chosen = {*range(256)} - chosen
    return re.compile(b"[%s]*" % re.escape(bytes(sorted(chosen))) if chosen else b"")
