"""`ctype.h`, in the plain C locale. A test gives its class's bit, as in glibc, and not just 1."""

import string
from collections.abc import Callable
from functools import cache

from mslib.machine.arguments import pack
from mslib.machine.libc.offers import library_of, offers
from mslib.machine.request import Request

_VISIBLE = string.ascii_letters + string.digits + string.punctuation
_CLASSES = {
    "isupper": (0x100, string.ascii_uppercase),
    "islower": (0x200, string.ascii_lowercase),
    "isalpha": (0x400, string.ascii_letters),
    "isdigit": (0x800, string.digits),
    "isxdigit": (0x1000, string.hexdigits),
    "isspace": (0x2000, string.whitespace),
    "isprint": (0x4000, _VISIBLE + " "),
    "isgraph": (0x8000, _VISIBLE),
    "isblank": (0x1, " \t"),
    "iscntrl": (0x2, "".join(map(chr, [*range(32), 127]))),
    "ispunct": (0x4, string.punctuation),
    "isalnum": (0x8, string.ascii_letters + string.digits),
}
_CHARACTERS = range(-128, 256)
"""A signed `char`, an unsigned one, or -1 for the end of input."""


def _classes(character: int) -> int:
    return sum(bit for bit, members in _CLASSES.values() if chr(character & 0xFF) in members)


def _capital(character: int) -> int:
    return _recased(character, bytes.upper)


def _small(character: int) -> int:
    return _recased(character, bytes.lower)


def _recased(character: int, change: Callable[[bytes], bytes]) -> int:
    is_byte = character in _CHARACTERS and character != -1
    return change(bytes([character & 0xFF]))[0] if is_byte else character


@offers(*_CLASSES)
def is_in_class(call: Request, character: int) -> int:
    if character not in _CHARACTERS:
        call.complain(
            f"was given {character:,} in w0, which is not a character",
            "Pass one byte, loaded with `ldrb`: not its address, and not a whole word.",
        )
        return 0
    bit, members = _CLASSES[call.function.name]
    return bit if chr(character & 0xFF) in members else 0


@offers("toupper")
def toupper(call: Request, character: int) -> int:
    return _capital(character)


@offers("tolower")
def tolower(call: Request, character: int) -> int:
    return _small(character)


@cache
def _table(name: str) -> bytes:
    entry = _capital if "upper" in name else _small if "lower" in name else _classes
    return pack(map(entry, _CHARACTERS), "uint16" if entry is _classes else "int32")


@offers("__ctype_b_loc", "__ctype_toupper_loc", "__ctype_tolower_loc")
def table_place(call: Request) -> int:
    """The address of a pointer to the entry for character 0."""
    library, table = library_of(call), _table(call.function.name)
    middle = library.constant(call, table) + len(table) // len(_CHARACTERS) * -_CHARACTERS.start
    return library.constant(call, pack([middle], "pointer"))
