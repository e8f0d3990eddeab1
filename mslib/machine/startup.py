"""What a process finds in memory when it starts: its arguments, and the C library's variables."""

import os
from collections.abc import Sequence
from functools import cache

from mslib.asm import c_library
from mslib.machine import limits
from mslib.machine.arguments import pack
from mslib.machine.memory import ARGV_START, Region

_PADDING = 256
"""Runs whose memory has the same sizes can share an emulator."""

STREAMS = range(c_library.DATA.start + 0x100, c_library.DATA.stop, 16)[: limits.OPEN_FILES]
"""The FILE pointers, the three standard ones first. What they point at is private, as in C."""
ERRNO = c_library.DATA.start + 0x80
SPARE = range(STREAMS.stop, c_library.DATA.stop)
"""Room for the tables and strings that the library hands out."""


class Arguments:
    """`argv`: a pointer to each string, a 0, an empty environment, and then the strings."""

    def __init__(self, argv: Sequence[str | bytes]) -> None:
        if isinstance(argv, str | bytes) or not all(isinstance(a, str | bytes) for a in argv):
            raise TypeError('argv must be a list of strings, such as ["program", "9"].')
        strings = [os.fsencode(each) + b"\0" for each in argv]
        if sum(len(each) + 8 for each in strings) > limits.ARGUMENT_BYTES:
            raise ValueError(f"argv may hold up to {limits.ARGUMENT_BYTES:,} bytes.")
        self.count = len(strings)
        self.environment = ARGV_START + 8 * (self.count + 1)
        pointers, address = [], self.environment + 8
        for string in strings:
            pointers.append(address)
            address += len(string)
        content = pack([*pointers, 0, 0], "uint64") + b"".join(strings)
        self.region = Region("argv", ARGV_START, _padded(content), "system", True)
        self.on_stack = _padded(pack([self.count, *pointers, 0, 0, 0, 0], "uint64"))
        """What `_start` finds at sp: the count, then those lists and an empty auxiliary one."""


def _padded(content: bytes) -> bytes:
    return content + bytes(-len(content) % _PADDING)


@cache
def library_data() -> Region:
    values = {"stdin": STREAMS[0], "stdout": STREAMS[1], "stderr": STREAMS[2]}
    guard = 0x5AFE_57AC_C0DE_D000
    content = pack([values.get(name, guard) for name in c_library.OBJECTS], "uint64")
    data = c_library.DATA
    return Region("libc", data.start, content.ljust(len(data), b"\0"), "system", True)
