"""What a routine can be given: whole numbers, floats, buffers and lists."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mslib.arm64.floats import to_bits, to_float
from mslib.machine import limits

ELEMENTS = {
    **{f"{sign}int{8 * size}": size for size in (1, 2, 4, 8) for sign in ("", "u")},
    "float": 4,
    "double": 8,
    "pointer": 8,
}
"""What an `Array` may hold, and the bytes in each item."""


@dataclass(frozen=True)
class Grid:
    """How to draw a buffer as a board: cell (row, col) is byte `offset + row * stride + col`."""

    width: int
    height: int
    stride: int
    offset: int = 0
    glyphs: Mapping[int, str] | None = None
    """What each byte looks like. None means that the bytes are text."""


@dataclass(frozen=True)
class Int32:
    """A 32-bit argument. As in a real call, the upper half of its register holds rubbish."""

    value: int


@dataclass(frozen=True)
class Float32:
    """A single-precision argument, which goes in an s register. A plain float is a double."""

    value: float


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Buffer:
    """Memory to hand to a routine: some bytes, some text, or a number of zero bytes.

    A run never changes a Buffer. Ask the trace for the result: `trace.buffer(out)`.
    """

    content: bytes
    name: str | None
    writable: bool
    grid: Grid | None

    def __init__(
        self,
        content: bytes | bytearray | str | int,
        name: str | None = None,
        *,
        writable: bool = True,
        grid: Grid | None = None,
    ) -> None:
        fields = {"content": _as_bytes(content), "name": name, "writable": writable, "grid": grid}
        vars(self).update(fields)

    def __len__(self) -> int:
        return len(self.content)

    def __repr__(self) -> str:
        return f"<Buffer{f' {self.name}' if self.name else ''}: {len(self)} bytes>"


class Array(Buffer):
    """A list in memory. `element` is one of `ELEMENTS`, and by default fits the items.

    The items of a list of pointers are Buffers, strings (a NUL is added), lists, or None for 0.
    """

    element: str
    targets: tuple[Buffer | None, ...]
    """What each pointer points at. Their addresses are known only in a run."""

    def __init__(
        self,
        items: Iterable[Any],
        element: str | None = None,
        name: str | None = None,
        *,
        writable: bool = True,
    ) -> None:
        items = list(items)
        element = element or _likely_element(items)
        if element not in ELEMENTS:
            raise ValueError(
                f"An Array's element is one of {', '.join(ELEMENTS)}, not {element!r}."
            )
        targets = tuple(map(_target, items)) if element == "pointer" else ()
        content = bytes(8 * len(targets)) if targets else pack(items, element)
        super().__init__(content, name, writable=writable)
        vars(self).update(element=element, targets=targets)


Argument = int | float | Int32 | Float32 | Buffer | list[Any]


def _likely_element(items: Sequence[object]) -> str:
    for kinds, element in (
        (Buffer | str | bytes | list | None, "pointer"),
        (Float32, "float"),
        (float, "double"),
        (Int32, "int32"),
    ):
        if any(isinstance(item, kinds) for item in items):
            return element
    return "int64"


def _target(item: object) -> Buffer | None:
    if isinstance(item, str | bytes):
        return Buffer(_as_bytes(item) + b"\0")
    if isinstance(item, list):
        return Array(item)
    if item is None or isinstance(item, Buffer):
        return item
    raise TypeError(
        f"A list of pointers holds Buffers, strings, lists and None, not {type(item).__name__}."
    )


def pack(items: Iterable[Any], element: str) -> bytes:
    size = ELEMENTS[element]
    encode = fit_float if element in ("float", "double") else fit
    numbers = (item.value if isinstance(item, Int32 | Float32) else item for item in items)
    return b"".join(
        encode(number, 8 * size, f"Item {index} of the list").to_bytes(size, "little")
        for index, number in enumerate(numbers)
    )


def unpack(data: bytes, element: str) -> list[int] | list[float]:
    size, signed = ELEMENTS[element], element.startswith("int")
    starts = range(0, len(data) - size + 1, size)
    numbers = [int.from_bytes(data[at : at + size], "little", signed=signed) for at in starts]
    if element in ("float", "double"):
        return [to_float(number, 8 * size) for number in numbers]
    return numbers


def fit_float(value: object, bits: int, what: str) -> int:
    if not isinstance(value, int | float):
        raise TypeError(f"{what} must be a number, not {type(value).__name__}.")
    return to_bits(value, bits)


def _as_bytes(content: bytes | bytearray | str | int) -> bytes:
    if isinstance(content, str):
        content = content.encode()
    size = len(content) if hasattr(content, "__len__") else content
    if not hasattr(size, "__index__"):
        raise TypeError(f"A Buffer takes bytes, text or a size, not {type(content).__name__}.")
    if not 0 <= size <= limits.MEMORY:
        raise ValueError(
            f"A Buffer of {size:,} bytes is not possible. "
            f"Its size must be from 0 to {limits.MEMORY:,}, the memory limit."
        )
    return bytes(content)


def fit(value: object, bits: int, what: str) -> int:
    """The two's complement bits of a whole number, or an error that names `what` was wrong."""
    if not hasattr(value, "__index__"):
        advice = " Put it in memory with Buffer(...)." if isinstance(value, str | bytes) else ""
        raise TypeError(
            f"{what} must be a whole number or a Buffer, not {type(value).__name__}.{advice}"
        )
    number = operator.index(value)
    if not -(1 << (bits - 1)) <= number < 1 << bits:
        raise ValueError(f"{what} does not fit in {bits} bits.")
    return number & ((1 << bits) - 1)
