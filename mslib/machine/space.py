"""The memory of a run while it runs: mapped as it is needed, and exact about what is whose."""

from collections.abc import Callable
from dataclasses import dataclass

import unicorn
from unicorn import Uc

from mslib.asm import c_library
from mslib.machine import limits
from mslib.machine.assists import runnable_code
from mslib.machine.decode import SVC, instruction_at
from mslib.machine.heap import Block, Heap
from mslib.machine.memory import GUARD, PAGE, STACK_TOP, Memory, Region
from mslib.machine.setup import Setup

_FIRST_PIECE = 64 << 10
_LARGEST_PIECE = 16 << 20
_READ, _WRITE, _EXECUTE = unicorn.UC_PROT_READ, unicorn.UC_PROT_WRITE, unicorn.UC_PROT_EXEC


@dataclass
class Stray:
    """An access that its region does not allow."""

    pc: int
    address: int
    size: int
    is_write: bool
    step: int | None = None
    block: Block | None = None
    """The nearest heap block, as it was then."""
    passed: tuple[str, int] | None = None
    """If a call made it: the register and the value of the pointer that it was given."""
    length: tuple[str, int] | None = None
    """And those of the size, if it was given one."""


class Space:
    """Can be loaded again, for the same program with regions of the same sizes."""

    def __init__(self, uc: Uc, setup: Setup) -> None:
        self._uc = uc
        self._fixed = [_first_piece(region) for region in setup.regions]
        self._grown: list[range] = []
        for region, span in zip(setup.regions, self._fixed, strict=True):
            is_code = region is setup.sections[0]
            uc.mem_map(
                span.start, len(span), _READ | _EXECUTE * is_code | _WRITE * (not region.locked)
            )
            if region.locked:  # only once: writing to code would throw away its translation
                uc.mem_write(span.start, region.image(span))
        uc.mem_write(setup.program.text.address, runnable_code(setup.program))
        if setup.program.imports:
            uc.mem_map(c_library.CODE.start, len(c_library.CODE), _READ | _EXECUTE)
            stubs = len(c_library.FUNCTIONS) * c_library.STUB_BYTES // 4
            uc.mem_write(c_library.CODE.start, SVC.to_bytes(4, "little") * stubs)
        self.current_step: Callable[[], int | None] = lambda: None
        self.previous_address: Callable[[], int | None] = lambda: None
        self.on_transfer: Callable[[int, int, bytes | None], None] | None = None
        """Told of each access that Python makes for the program, with the bytes of a write."""

    def load(self, setup: Setup) -> None:
        self.setup = setup
        self.heap = Heap(keeps_history=self.on_transfer is not None)
        self.strays: dict[tuple[int, bool], Stray] = {}
        self.stray_count = 0
        self.recorded_bytes = 0
        self._latest: Stray | None = None
        while self._grown:
            span = self._grown.pop()
            self._uc.mem_unmap(span.start, len(span))
        for region, span in zip(setup.regions, self._fixed, strict=True):
            if not region.locked:
                self._uc.mem_write(span.start, region.image(span))
        self._stack_floor = self._fixed[-1].start
        self._tops = {area: area.address for area in (setup.heap, setup.break_area)}

    @property
    def mapped_bytes(self) -> int:
        return sum(map(len, self._fixed + self._grown))

    def snapshot(self) -> Memory:
        regions = zip(self.setup.regions, self._fixed, strict=True)
        spans = [span for region, span in regions if not region.locked] + self._grown
        images = [(span, self._uc.mem_read(span.start, len(span))) for span in spans]
        return Memory(self.setup.areas, images)

    def grow_stack(self, address: int) -> bool:
        """Map the stack down to an address, if that is what it lacks."""
        floor, stack = self._stack_floor, self.setup.stack
        if not stack.mapped.start <= address < floor:
            return False
        wanted = min(address // PAGE * PAGE, floor - (STACK_TOP - floor))
        self._stack_floor = max(wanted, stack.mapped.start)
        self._map(stack, range(self._stack_floor, floor))
        return True

    def grow_heap(self, area: Region, end: int) -> None:
        """Map a heap area up to an address and a little beyond, so that an overrun is watched."""
        top = self._tops[area]
        if end + GUARD > top < area.end:
            doubled = top + min(max(top - area.address, _FIRST_PIECE), _LARGEST_PIECE)
            self._tops[area] = min(max(doubled, -(-(end + GUARD) // PAGE) * PAGE), area.end)
            self._map(area, range(top, self._tops[area]))

    def _map(self, region: Region, span: range) -> None:
        self._uc.mem_map(span.start, len(span), _READ | _WRITE)
        if region.decoy:
            self._uc.mem_write(span.start, region.image(span))
        self._grown.append(span)

    def extent(self, address: int, is_write: bool = False) -> tuple[int, int]:
        """The bytes from here that are the program's to use, and those that it can touch at all."""
        for region in self.setup.regions:
            if address in region.mapped:
                if is_write and region.locked:
                    return 0, 0
                allowed = address >= region.address and (region.writable or not is_write)
                return max(region.end - address, 0) * allowed, region.mapped.stop - address
        for area, top in self._tops.items():
            if area.address <= address < top:
                return max(self.heap.usable(address).stop - address, 0), top - address
        return 0, 0

    def peek(self, address: int, size: int) -> bytes:
        """Bytes that can be touched, with no note made of it."""
        if address < self._stack_floor:
            self.grow_stack(address)
        return bytes(self._uc.mem_read(address, size))

    def note_read(self, address: int, size: int) -> None:
        if self.on_transfer:
            self.recorded_bytes += size
            self.on_transfer(address, size, None)

    def read(self, address: int, size: int) -> bytes:
        self.note_read(address, size)
        return self.peek(address, size)

    def write(self, address: int, data: bytes) -> None:
        if self.on_transfer:
            self.recorded_bytes += len(data)
            self.on_transfer(address, len(data), data)
        self.grow_stack(address)
        self._uc.mem_write(address, data)

    def note(self, stray: Stray) -> bool:
        """Keep each instruction's first stray, joining its pieces. Says whether to stop the run."""
        setup = self.setup
        stray.step = self.current_step()
        if any(area.holds(stray.address, 1) for area in self._tops):
            stray.block = self.heap.near(stray.address)
        first = self.strays.setdefault((stray.pc, stray.is_write), stray)
        width = instruction_at(setup.program, stray.pc).access_size
        follows = first is self._latest and stray.address == first.address + first.size
        if follows and stray.step == first.step and first.size + stray.size <= width:
            first.size += stray.size
        else:
            self._latest = stray
        if f"out-of-bounds-{'write' if stray.is_write else 'read'}" not in setup.warn:
            self.stray_count += 1
        overflow = setup.stack.mapped.start <= stray.address < setup.stack.address
        return overflow or self.stray_count >= limits.STRAYS


def _first_piece(region: Region) -> range:
    """Filling and copying 8 MiB of stack would cost more than most runs."""
    if region.kind == "stack" and region.blank > _FIRST_PIECE:
        return range(STACK_TOP - _FIRST_PIECE, region.mapped.stop)
    return region.mapped
