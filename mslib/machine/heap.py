"""The heap: blocks with gaps between them, kept out of use for a while once they are freed."""

from bisect import bisect_right
from collections import defaultdict, deque
from typing import NamedTuple

from mslib.machine import limits
from mslib.machine.memory import BREAK_START, HEAP_START, Region

_GAP = 32
"""Bytes before each block, so that an overrun of one does not land in the next."""
_RESTING_BYTES = 8 << 20
"""How much must be freed after a block before its place is used again."""


class Block(NamedTuple):
    """Memory from `malloc` and its kin, `mmap` or `brk`. Steps are known only in a recording."""

    number: int
    address: int
    size: int
    zeroed: bool
    function: str
    site: int
    """The address of the call that made it."""
    made: int | None = None
    freed: int | None = None
    freed_by: int | None = None
    """The address of the call that freed it."""

    @property
    def name(self) -> str:
        return f"block{self.number}"

    @property
    def end(self) -> int:
        return self.address + self.size

    @property
    def region(self) -> Region:
        return Region(self.name, self.address, b"", "heap", True, blank=self.size)


class Heap:
    """Knows only addresses. The bytes are in `Space`."""

    def __init__(self, keeps_history: bool = False) -> None:
        self.top = HEAP_START
        self.has_shrunk = False
        """Tells whoever remembers an answer of `usable` to forget it."""
        self.break_block: Block | None = None
        self.history: dict[int, Block] | None = {} if keeps_history else None
        self._count = self._live = self._resting_bytes = 0
        self._starts: list[int] = []
        """Each place that a block has had, in order. A place keeps its room for good."""
        self._rooms: dict[int, int] = {}
        self._blocks: dict[int, Block] = {}
        self._resting: deque[int] = deque()
        self._spare: defaultdict[int, list[int]] = defaultdict(list)

    def allocate(
        self, size: int, alignment: int, zeroed: bool, function: str, site: int, step: int | None
    ) -> Block | None:
        if self._live >= limits.HEAP_BLOCKS or size > limits.HEAP:
            return None
        room = _room_for(size)
        address = (
            self._reuse(room, alignment)
            or self._extend(room, alignment)
            or self._any(room, alignment)
        )
        if address is None:
            return None
        self._count += 1
        self._live += 1
        block = self._blocks[address] = Block(
            self._count, address, size, zeroed, function, site, step
        )
        return self._noted(block)

    def free(self, block: Block, site: int, step: int | None) -> None:
        self._blocks[block.address] = self._noted(block._replace(freed=step, freed_by=site))
        self._live -= 1
        self.has_shrunk = True
        self._resting.append(block.address)
        self._resting_bytes += self._rooms[block.address] + _GAP
        self._wake(_RESTING_BYTES)

    @property
    def break_end(self) -> int:
        return self.break_block.end if self.break_block else BREAK_START

    def move_break(self, end: int, site: int, step: int | None) -> None:
        """The break is one block. In the history, each of its sizes is a block of its own."""
        if old := self.break_block:
            self._noted(old._replace(freed=step, freed_by=site))
        self._count += 1
        self.has_shrunk = True
        block = Block(self._count, BREAK_START, end - BREAK_START, True, "brk", site, step)
        self.break_block = self._noted(block)

    def at(self, address: int) -> Block | None:
        """The last block that started exactly here."""
        return self._blocks.get(address)

    def near(self, address: int) -> Block | None:
        """The block that an address is in, or else the nearest, freed or not."""
        if address >= BREAK_START:
            return self.break_block
        if not self._starts:
            return None
        index = bisect_right(self._starts, address)
        block = self._blocks[self._starts[max(index - 1, 0)]]
        if address >= block.end and index < len(self._starts):
            following = self._blocks[self._starts[index]]
            # Overruns are far commoner than underruns.
            if following.address - address <= _GAP // 4:
                return following
        return block

    def usable(self, address: int) -> range:
        """The live block that an address is in, if there is one."""
        block = self.near(address)
        is_inside = block and block.freed_by is None and block.address <= address < block.end
        return range(block.address, block.end) if block and is_inside else range(0)

    def _noted(self, block: Block) -> Block:
        if self.history is not None:
            self.history[block.number] = block
        return block

    def _wake(self, keep: int) -> None:
        while self._resting_bytes > keep:
            address = self._resting.popleft()
            self._resting_bytes -= self._rooms[address] + _GAP
            self._spare[self._rooms[address]].append(address)

    def _reuse(self, room: int, alignment: int) -> int | None:
        spare = self._spare.get(room)
        return spare.pop() if spare and spare[-1] % alignment == 0 else None

    def _extend(self, room: int, alignment: int) -> int | None:
        address = -(-(self.top + _GAP) // alignment) * alignment
        if address + room + _GAP > HEAP_START + limits.HEAP:
            return None
        self.top = address + room
        self._starts.append(address)
        self._rooms[address] = room
        return address

    def _any(self, room: int, alignment: int) -> int | None:
        """When the heap is full, any freed place that is large enough will do."""
        self._wake(0)
        fits = (self._reuse(each, alignment) for each in sorted(self._spare) if each >= room)
        return next(filter(None, fits), None)


def _room_for(size: int) -> int:
    """Eight sizes of place to each doubling, so that a freed one soon fits another block."""
    unit = max(16, 1 << max(size.bit_length() - 4, 0))
    return max(-(-size // unit), 1) * unit
