"""What a recording keeps of one call to the C library or to Linux."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from mslib.asm.c_library import Function


class Passed(NamedTuple):
    """One argument, or a result."""

    name: str
    """The parameter's name, or the part of a format that asked for it, such as `%d`."""
    type: str
    register: str
    """Such as w1 or d0; or `[sp, #8]`; or empty, for a value from a `va_list`."""
    value: int | float
    text: bytes | None = None
    """The start of the string that it pointed at, if the call read one."""

    @property
    def is_pointer(self) -> bool:
        return self.type.endswith("*") or self.type in ("function", "va_list")


class Use(NamedTuple):
    """Memory that a call touched. It relies on what it reads, but not on what it only carries."""

    how: Literal["string", "read", "carry", "write"]
    address: int
    size: int
    argument: Passed | None


class ConsoleText(NamedTuple):
    """Bytes that a step took from standard input (0), or gave to output (1) or error (2)."""

    step: int
    stream: int
    data: bytes


class LibraryCall(NamedTuple):
    """A call that Python answered, in one step. `qsort` takes one more after each callback."""

    function: Function
    site: int
    """The address of the instruction that made the call."""
    arguments: tuple[Passed, ...]
    result: int | float | None
    """None if it gives none, ended the program, or has called back."""
    error: int
    """Linux's number for the reason that it failed, or 0."""
    callback: int | None
    resumed: bool
    """Whether this step carries on after a callback, whose result is then its only argument."""
    writes: Mapping[str, int]
    uses: tuple[Use, ...]
    copies: tuple[tuple[int, int, int], ...]
    """Bytes that it moved unseen, all at one moment: where to, where from, and how many."""
    fresh: range | None
    """Heap bytes that it handed out unset."""
    console: tuple[ConsoleText, ...]

    @property
    def name(self) -> str:
        return self.function.name

    @property
    def printed(self) -> bytes:
        return b"".join(each.data for each in self.console if each.stream)

    @property
    def consumed(self) -> bytes:
        return b"".join(each.data for each in self.console if not each.stream)
