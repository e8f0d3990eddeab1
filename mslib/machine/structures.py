"""Bytes that know their fields, so that a difference can be told by name."""

import struct
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

ELEMENT_CODES = {
    **{"int8": "b", "int16": "h", "int32": "i", "int64": "q", "float": "f", "double": "d"},
    **{"uint8": "B", "uint16": "H", "uint32": "I", "uint64": "Q", "pointer": "Q"},
}
"""The `struct` module's code for each of an `Array`'s elements."""


class Member(NamedTuple):
    """One number in a structure: `lost`, `offsets[3]`, or `[3]` in a plain array."""

    name: str
    offset: int
    code: str

    @property
    def size(self) -> int:
        return struct.calcsize(f"<{self.code}")

    def value_in(self, data: bytes) -> Any:
        return struct.unpack_from(f"<{self.code}", data, self.offset)[0]


class Structure:
    """Named fields in the `struct` module's codes, each aligned as C aligns it.

    `Structure(offsets="8q", lost="i").pack(...)` takes nine numbers.
    """

    def __init__(self, **fields: str) -> None:
        self._fields: list[tuple[Member, int | None]] = []
        layout = "<"
        for name, written in fields.items():
            count, code = written[:-1], written[-1]
            layout += "x" * (-struct.calcsize(layout) % struct.calcsize(f"<{code}"))
            first = Member(name, struct.calcsize(layout), code)
            self._fields.append((first, int(count) if count else None))
            layout += written
        self._struct = struct.Struct(layout)
        self.size = self._struct.size

    def pack(self, *values: Any) -> "Packed":
        packed = Packed(self._struct.pack(*values))
        packed.structure = self
        return packed

    def unpack(self, data: bytes) -> tuple[Any, ...]:
        return self._struct.unpack(data)

    def __iter__(self) -> Iterator[Member]:
        for first, count in self._fields:
            if count is None:
                yield first
            for index in range(count or 0):
                offset = first.offset + index * first.size
                yield Member(f"{first.name}[{index}]", offset, first.code)

    def member_at(self, offset: int) -> Member | None:
        """None for padding."""
        return next((each for each in self if 0 <= offset - each.offset < each.size), None)


class Packed(bytes):
    """What `Structure.pack` gives."""

    structure: Structure

    def __bytes__(self) -> "Packed":
        # So that a Buffer made of it keeps the fields.
        return self


def packed_array(values: Sequence[Any], code: str) -> Packed:
    """Numbers of one type, such as `"I"` for unsigned 32-bit ones."""
    return Structure(**{"": f"{len(values)}{code}"}).pack(*values)
