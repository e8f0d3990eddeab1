"""`string.h`. Each function relies only on the bytes that it must look at."""

import re
from collections.abc import Callable

from mslib.machine import limits
from mslib.machine.libc.offers import library_of, offers
from mslib.machine.linux import reason
from mslib.machine.linux.system_calls import allocate
from mslib.machine.request import Request

_FIRST_LOOK = 64
_ALL = limits.MEMORY


@offers("strlen", "strnlen")
def strlen(call: Request, text: int, size: int = _ALL) -> int:
    return len(call.string(text, size))


def _check_apart(call: Request, to: int, source: int, size: int) -> None:
    if 0 < abs(to - source) < size:
        call.complain(
            "was given places in x0 and x1 that overlap",
            "A real library may copy in any order, and spoil the bytes. Use `memmove`.",
        )


@offers("strcpy", "stpcpy")
def strcpy(call: Request, to: int, source: int) -> int:
    text = call.string(source)
    _check_apart(call, to, source, len(text) + 1)
    call.write(to, text + b"\0")
    return to + len(text) if call.function.name == "stpcpy" else to


@offers("strncpy")
def strncpy(call: Request, to: int, source: int, size: int) -> int:
    text = call.string(source, size)
    call.allow(to, size, True)
    call.write(to, text.ljust(size, b"\0"))
    return to


@offers("strcat", "strncat")
def strcat(call: Request, to: int, source: int, size: int = _ALL) -> int:
    call.write(to + len(call.string(to)), call.string(source, size) + b"\0")
    return to


def _first_difference(a: bytes, b: bytes) -> int:
    """Or the length of the shorter, if it is the start of the other."""
    size = min(len(a), len(b))
    different = int.from_bytes(a[:size]) ^ int.from_bytes(b[:size])
    return size - (different.bit_length() + 7) // 8


@offers("strcmp", "strncmp", "strcasecmp", "strncasecmp")
def strcmp(call: Request, a: int, b: int, size: int = _ALL) -> int:
    texts = call.look(a, size), call.look(b, size)
    first, second = (text.lower() for text in texts) if "case" in call.function.name else texts
    index = _first_difference(first, second)
    is_decided = index == size or first[:index].endswith(b"\0")
    for address, text in zip((a, b), texts, strict=True):
        call.rely(address, text[: index + 1], ran_out=index == len(text) and not is_decided)
    return 0 if is_decided else sum(first[index : index + 1]) - sum(second[index : index + 1])


@offers("memcmp")
def memcmp(call: Request, a: int, b: int, size: int) -> int:
    if not size:
        return 0
    for address in (a, b):
        call.allow(address, size, False)
    index = min(_first_difference(call.space.peek(a, size), call.space.peek(b, size)), size - 1)
    return call.read(a, index + 1)[index] - call.read(b, index + 1)[index]


def _search(
    call: Request, text: int, find: Callable[[bytes], int], width: int = 1
) -> tuple[int, bool]:
    """Where `find` first succeeds in a string, or else where that ends; and which it was.

    It looks at a little and then more, so that a walk along a long string stays linear.
    """
    limit = _FIRST_LOOK
    while True:
        data = call.look(text, limit)
        index, is_ended = find(data), data.endswith(b"\0")
        if index >= 0:
            call.rely(text, data[: index + width])
            return text + index, True
        if is_ended or len(data) < limit:
            call.rely(text, data, ran_out=not is_ended)
            return text + len(data) - is_ended, False
        limit *= 4


def _among(call: Request, members: int, wanted: bool) -> Callable[[bytes], int]:
    """Finds the first character that is in a set, or the first that is not."""
    listed = re.escape(call.string(members))
    pattern = re.compile(
        b"[^\\0%s]" % listed if not wanted else b"[%s]" % listed if listed else b"(?!)"
    )
    return lambda data: found.start() if (found := pattern.search(data)) else -1


@offers("strchr")
def strchr(call: Request, text: int, character: int) -> int:
    address, found = _search(call, text, lambda data: data.find(character & 0xFF))
    return address if found else 0


@offers("strrchr")
def strrchr(call: Request, text: int, character: int) -> int:
    index = (call.string(text) + b"\0").rfind(character & 0xFF)
    return text + index if index >= 0 else 0


@offers("strstr")
def strstr(call: Request, text: int, part: int) -> int:
    wanted = call.string(part)
    address, found = _search(call, text, lambda data: data.find(wanted), len(wanted))
    return address if found else 0


@offers("strspn", "strcspn")
def strspn(call: Request, text: int, members: int) -> int:
    return _search(call, text, _among(call, members, call.function.name == "strcspn"))[0] - text


@offers("strpbrk")
def strpbrk(call: Request, text: int, members: int) -> int:
    address, found = _search(call, text, _among(call, members, True))
    return address if found else 0


@offers("strtok")
def strtok(call: Request, text: int, separators: int) -> int:
    library = library_of(call)
    start, found = _search(call, text or library.rest_of_words, _among(call, separators, False))
    library.rest_of_words = start
    if not found:
        return 0
    end, found = _search(call, start, _among(call, separators, True))
    if found:
        call.write(end, b"\0")
    library.rest_of_words = end + found
    return start


@offers("strdup", "strndup")
def strdup(call: Request, text: int, size: int = _ALL) -> int:
    data = call.string(text, size) + b"\0"
    address = allocate(call, len(data))
    call.write(address, data)
    return address


@offers("strerror")
def strerror(call: Request, number: int) -> int:
    return library_of(call).constant(call, reason(number).encode() + b"\0")


@offers("memcpy", "memmove")
def memmove(call: Request, to: int, source: int, size: int) -> int:
    call.copy(to, source, size)
    if call.function.name == "memcpy":
        _check_apart(call, to, source, size)
    return to


@offers("memset")
def memset(call: Request, to: int, byte: int, size: int) -> int:
    call.fill(to, byte, size)
    return to


@offers("bzero")
def bzero(call: Request, to: int, size: int) -> None:
    call.fill(to, 0, size)


@offers("memchr")
def memchr(call: Request, source: int, byte: int, size: int) -> int:
    data = call.look(source, size, until=byte & 0xFF)
    found = data.endswith(bytes([byte & 0xFF]))
    call.read(source, len(data) if found else size)
    return source + len(data) - 1 if found else 0
