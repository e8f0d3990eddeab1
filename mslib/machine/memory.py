"""The memory of a run: named regions, exact to the byte, with decoy bytes round them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from mslib.machine import limits
from mslib.machine.arguments import Grid

PAGE = 4096
GUARD = 2 * PAGE
"""Mapped bytes on each side of a buffer, so that a stray read can be watched and not just fail."""
BUFFER_SPACING = 1 << 32
"""Buffers lie above 32 bits, as on a real machine, so an address kept in a w register breaks."""
BUFFER_OFFSET = 0x1000
"""With a low half of zero, a leftover address in x0 would pass for a result of 0 in w0."""
HEAP_START = 0x55_1000_0000
BREAK_START = 0x58_1000_0000
STACK_TOP = 0x7F_0000_0000
ARGV_START = 0x7F_8000_0000
STACK_RUBBISH = 0xA5
CALLER = 0x7E_0000_0000
RETURN_ADDRESS = CALLER + 0x100

Kind = Literal["buffer", "section", "stack", "heap", "system"]


@dataclass(frozen=True, eq=False, init=False)
class Region:
    """A buffer, a section of the program, the stack, a heap block, or the system's own data."""

    name: str
    address: int
    content: bytes = field(repr=False)
    kind: Kind
    writable: bool
    grid: Grid | None
    decoy: int
    blank: int
    """Bytes of decoy that come before `content`. Most of a stack is never touched, or made."""
    element: str | None
    """What it is a list of, if it came from an `Array`."""

    def __init__(
        self,
        name: str,
        address: int,
        initial: bytes,
        kind: Kind,
        writable: bool,
        grid: Grid | None = None,
        decoy: int = 0,
        blank: int = 0,
        element: str | None = None,
    ) -> None:
        vars(self).update(name=name, address=address, content=initial, kind=kind, writable=writable)
        vars(self).update(grid=grid, decoy=decoy, blank=blank, element=element)

    @property
    def initial(self) -> bytes:
        return bytes([self.decoy]) * self.blank + self.content if self.blank else self.content

    @property
    def size(self) -> int:
        return self.blank + len(self.content)

    @cached_property
    def end(self) -> int:
        return self.address + self.size

    @cached_property
    def mapped(self) -> range:
        """The whole pages that hold the region and its decoys."""
        guard = GUARD if self.kind in ("buffer", "stack") else 0
        last = max(self.end, self.address + 1) + guard
        return range((self.address - guard) // PAGE * PAGE, -(-last // PAGE) * PAGE)

    @property
    def locked(self) -> bool:
        """Whether a write to it faults. One to an input buffer is only noted."""
        return self.kind == "section" and not self.writable

    def image(self, span: range | None = None) -> bytes:
        """What the mapped pages, or some of them, hold at the start."""
        span = span or self.mapped
        first, decoy = self.address + self.blank, bytes([self.decoy])
        before = decoy * (min(first, span.stop) - span.start)
        content = self.content[max(span.start - first, 0) : max(span.stop - first, 0)]
        return (before + content).ljust(len(span), decoy)

    def holds(self, address: int, size: int) -> bool:
        return self.address <= address and address + size <= self.end

    def distance(self, address: int) -> int:
        return max(self.address - address, address - self.end + 1, 0)


def heap_areas(rubbish: int) -> tuple[Region, Region]:
    """The addresses from which `malloc` and `mmap` hand out blocks, and those that `brk` does."""
    return (
        Region("heap", HEAP_START, b"", "heap", True, decoy=rubbish, blank=limits.HEAP),
        Region("break", BREAK_START, b"", "heap", True, blank=limits.HEAP),
    )


def by_page(address: int, size: int) -> Iterator[tuple[int, int, int, int]]:
    """Each page of a span: its number, the start and stop in it, and the bytes before it."""
    done = 0
    while done < size:
        page, start = divmod(address + done, PAGE)
        stop = min(start + size - done, PAGE)
        yield page, start, stop, done
        done += stop - start


def locate(regions: Iterable[Region], address: int) -> tuple[Region, int] | None:
    """The region that an address is in or near, and its offset, which may lie outside it."""
    nearest = min(regions, key=lambda region: region.distance(address))
    reach = PAGE if nearest.kind in ("section", "system") else 1 << 24
    return (nearest, address - nearest.address) if nearest.distance(address) <= reach else None


class Memory:
    """The bytes of every page at one moment: as they began, but for the `changed` spans."""

    def __init__(
        self, regions: Sequence[Region], changed: Sequence[tuple[range, bytearray]] = ()
    ) -> None:
        self._regions = regions
        self._changed = changed
        self._pages: dict[int, bytearray] = {}

    def page(self, number: int) -> bytearray:
        """A page that is kept, so that writing to it lasts."""
        if number not in self._pages:
            self._pages[number] = bytearray(self._source(number * PAGE))
        return self._pages[number]

    def _source(self, start: int) -> bytes | bytearray:
        for span, image in self._changed:
            if start in span:
                return image[start - span.start : start - span.start + PAGE]
        for region in self._regions:
            if start in region.mapped:
                return region.image(range(start, start + PAGE))
        raise ValueError(f"There is no memory at address {start:#x}.")

    def read(self, address: int, size: int) -> bytes:
        number, start = divmod(address, PAGE)
        if start + size <= PAGE:
            return bytes((self._pages.get(number) or self.page(number))[start : start + size])
        return b"".join(
            (self._pages.get(number) or self._source(number * PAGE))[start:stop]
            for number, start, stop, _ in by_page(address, size)
        )

    def write(self, address: int, data: bytes) -> None:
        number, start = divmod(address, PAGE)
        if start + len(data) <= PAGE:
            self.page(number)[start : start + len(data)] = data
            return
        for number, start, stop, done in by_page(address, len(data)):
            self.page(number)[start:stop] = data[done : done + stop - start]
