"""A recording, opened up: any step, and the state of the machine before or after it."""

import builtins
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from mslib.arm64 import registers as names
from mslib.arm64.floats import to_float
from mslib.asm import c_library
from mslib.asm.program import TEXT_ADDRESS
from mslib.machine.arguments import Buffer
from mslib.machine.calls import LibraryCall
from mslib.machine.decode import Instruction, instruction_at
from mslib.machine.emulator import Halt
from mslib.machine.memory import PAGE, Memory, by_page
from mslib.machine.moves import Move, layout
from mslib.machine.recorder import Recording, written_in_order
from mslib.machine.setup import Setup

_CHECKPOINT_EVERY = 256


class Access(NamedTuple):
    """One instruction's read or write of memory."""

    step: int
    address: int
    size: int
    is_write: bool
    data: bytes


class Call(NamedTuple):
    """A `bl` or `blr` that has not yet returned."""

    step: int
    target: int
    return_address: int
    sp: int


class Flags(NamedTuple):
    n: bool
    z: bool
    c: bool
    v: bool


@dataclass(frozen=True, slots=True)
class Step:
    """One instruction, as it ran."""

    index: int
    address: int
    line: int | None
    instruction: Instruction
    writes: Mapping[str, int]
    """The new value of each register that it wrote."""
    accesses: tuple[Access, ...]
    next_address: int
    depth: int
    """How many calls deep it ran."""
    completed: bool = True
    """False if the run stopped in it. Then `writes` and `accesses` hold only what it got done."""
    library: LibraryCall | None = None
    """The call, if this step is the work of a function of the C library. `line` made the call."""
    system: LibraryCall | None = None
    """The same for a system call."""

    @property
    def moves(self) -> tuple[Move, ...]:
        """The bytes that a load or a store moved between memory and each register."""
        kind = self.instruction.memory
        access = next((a for a in self.accesses if a.is_write == (kind == "store")), None)
        if access is None or kind not in ("load", "store") or not self.completed:
            return ()
        return tuple(
            Move(operand, start, access.address + offset, size)
            for operand, start, offset, size in layout(self.instruction)
        )


_Facts = tuple[Instruction, Mapping[str, int], tuple[Access, ...], int, int, bool]
"""The fields of a `Step` from its instruction to whether it completed."""


class _Frame(NamedTuple):
    """The call stack as a linked list, so that checkpoints share it."""

    call: Call
    outer: "_Frame | None"
    depth: int


@dataclass
class _Cursor:
    index: int
    registers: dict[str, int]
    value_offset: int = 0
    frame: _Frame | None = None

    def copy(self) -> "_Cursor":
        return _Cursor(self.index, dict(self.registers), self.value_offset, self.frame)


@dataclass(frozen=True, repr=False)
class State:
    """The machine after `steps` instructions."""

    steps: int
    pc: int
    registers: Mapping[str, int]
    calls: tuple[Call, ...]
    _history: "History" = field(compare=False)

    def register(self, name: str, signed: bool = False) -> int:
        return names.read(self.registers, name, signed)

    def float(self, name: str) -> builtins.float:
        return float_in(self.registers, name)

    @property
    def flags(self) -> Flags:
        return Flags(*(bool(self.registers["nzcv"] & bit) for bit in names.FLAG_BITS.values()))

    def read(self, address: int, size: int) -> bytes:
        return self._history.read(address, size, self.steps)

    def buffer(self, which: str | Buffer) -> bytes:
        region = self._history.setup.region(which)
        return self.read(region.address, region.size)

    def __repr__(self) -> str:
        return f"<State after {self.steps} steps>"


def float_in(registers: Mapping[str, int], name: str) -> float:
    bits = names.view(name).bits
    if bits not in (16, 32, 64):
        raise ValueError(f"A float is in a d, s or h register, such as d0, and not in {name}.")
    return to_float(names.read(registers, name), bits)


class _PageHistory:
    """The writes to one page, with a copy of the page after every so many."""

    def __init__(self) -> None:
        self.writes: list[Access] = []
        self._copies: list[bytes] = []

    def after(self, steps: int, number: int, initial: Memory) -> bytearray:
        count, copies = bisect_left(self.writes, (steps,)), self._copies
        if not copies:
            copies.append(bytes(initial.page(number)))
        done = min(count // _CHECKPOINT_EVERY, len(copies) - 1) * _CHECKPOINT_EVERY
        page = bytearray(copies[done // _CHECKPOINT_EVERY])
        for write in self.writes[done:count]:
            offset = write.address - number * PAGE
            piece = write.data[max(-offset, 0) : PAGE - offset]
            page[max(offset, 0) : max(offset, 0) + len(piece)] = piece
            done += 1
            if done == len(copies) * _CHECKPOINT_EVERY:
                copies.append(bytes(page))
        return page


class History:
    """Replays a recording. Nothing is worked out until it is asked for."""

    def __init__(self, setup: Setup, recording: Recording, halt: Halt) -> None:
        self.setup = setup
        self.recording = recording
        self._final_pc = halt.pc
        stuck = halt.reason in ("memory", "instruction", "misaligned")
        failed = halt.reason == "refused" or stuck and halt.pc in recording.addresses[-1:]
        self._failed_step = len(recording.addresses) - 1 if failed else None
        self._checkpoints = [_Cursor(0, setup.initial)]
        self._plans: dict[int, tuple[Instruction, list[str], list[str]]] = {}

    def pc(self, index: int) -> int:
        addresses = self.recording.addresses
        return addresses[index] if index < len(addresses) else self._final_pc

    @cached_property
    def accesses(self) -> tuple[Access, ...]:
        recording, memory = self.recording, Memory(self.setup.areas)
        joined: list[Access] = []
        used = 0
        for step, address, size in zip(
            recording.access_steps, recording.access_addresses, recording.access_sizes, strict=True
        ):
            if is_write := size < 0:
                data = bytes(recording.written[used : used - size])
                used -= size
                memory.write(address, data)
            else:
                data = memory.read(address, size)
            last = joined[-1] if joined else None
            if (
                last
                and (last.step, last.is_write) == (step, is_write)
                and address == last.address + last.size
            ):
                address, data = last.address, joined.pop().data + data
            joined.append(Access(step, address, len(data), is_write, data))
        return tuple(joined)

    @cached_property
    def writes(self) -> list[Access]:
        return [access for access in self.accesses if access.is_write]

    @cached_property
    def _initial_memory(self) -> Memory:
        return Memory(self.setup.areas)

    @cached_property
    def _pages(self) -> dict[int, _PageHistory]:
        pages: defaultdict[int, _PageHistory] = defaultdict(_PageHistory)
        for write in self.writes:
            number, start = divmod(write.address, PAGE)
            pages[number].writes.append(write)
            if start + write.size > PAGE:
                for later in range(number + 1, number + (start + write.size - 1) // PAGE + 1):
                    pages[later].writes.append(write)
        return dict(pages)

    def read(self, address: int, size: int, steps: int) -> bytes:
        initial, pages = self._initial_memory, self._pages
        return b"".join(
            pages[number].after(steps, number, initial)[start:stop]
            if number in pages
            else initial.read(number * PAGE + start, stop - start)
            for number, start, stop, _ in by_page(address, size)
        )

    def state(self, steps: int) -> State:
        cursor = self._seek(steps)
        calls, frame = [], cursor.frame
        while frame:
            calls.append(frame.call)
            frame = frame.outer
        return State(steps, self.pc(steps), cursor.registers, tuple(reversed(calls)), self)

    def walk(self, start: int = 0) -> Iterator[tuple[Step, Mapping[str, int]]]:
        """Each step, with the registers before it. They change when the next step is asked for."""
        cursor, accesses, lines = self._seek(start), self.accesses, self.setup.program.lines
        first = last = bisect_left(accesses, (start,))
        calls = self.recording.calls
        for index in range(start, len(self.recording.addresses)):
            while last < len(accesses) and accesses[last].step == index:
                last += 1
            depth = cursor.frame.depth if cursor.frame else 0
            instruction, writes = self._advance(cursor)
            address, touched, first = instruction.address, accesses[first:last], last
            line, following = lines.get(address), self.pc(index + 1)
            if not (done := index != self._failed_step):
                writes = {
                    name: new for name, new in writes.items() if new != cursor.registers[name]
                }
            facts = (instruction, writes, touched, following, depth, done)
            if index in calls:
                step = self._call_step(index, facts)
            else:
                step = Step(index, address, line, *facts)
            yield step, cursor.registers
            cursor.registers.update(writes)

    def _call_step(self, index: int, facts: _Facts) -> Step:
        address, call = self.pc(index), self.recording.calls[index]
        line = self.setup.program.lines.get(call.site)
        if address in c_library.CODE:
            return Step(index, address, line, *facts, library=call)
        return Step(index, address, line, *facts, system=call)

    def _seek(self, steps: int) -> _Cursor:
        checkpoints = self._checkpoints
        cursor = checkpoints[min(steps // _CHECKPOINT_EVERY, len(checkpoints) - 1)].copy()
        while cursor.index < steps:
            cursor.registers.update(self._advance(cursor)[1])
            if cursor.index == len(checkpoints) * _CHECKPOINT_EVERY:
                checkpoints.append(cursor.copy())
        return cursor

    def _plan(self, address: int) -> tuple[Instruction, list[str], list[str]]:
        instruction = instruction_at(self.setup.program, address)
        return self._plans.setdefault(address, (instruction, *written_in_order(instruction)))

    def _advance(self, cursor: _Cursor) -> tuple[Instruction, dict[str, int]]:
        """Move past one step, and give its register writes for the caller to apply."""
        address = self.recording.addresses[cursor.index]
        instruction, scalars, vectors = self._plans.get(address) or self._plan(address)
        values, offset, writes = self.recording.values, cursor.value_offset, {}
        for name in scalars:
            writes[name] = values[offset]
            offset += 1
        for name in vectors:
            writes[name] = values[offset] | values[offset + 1] << 64
            offset += 2
        if address < TEXT_ADDRESS and cursor.index in self.recording.calls:
            answered = self.recording.calls[cursor.index]
            writes = dict(answered.writes)
            if answered.callback is not None:  # which returns to the second trap of the stub
                stub = c_library.ADDRESSES[answered.name]
                instruction = replace(instruction, address=stub, flow="call")
        frame = cursor.frame
        if instruction.flow == "call":
            target, sp = self.pc(cursor.index + 1), cursor.registers["sp"]
            call = Call(cursor.index, target, instruction.address + 4, sp)
            cursor.frame = _Frame(call, frame, frame.depth + 1 if frame else 1)
        elif frame and instruction.flow != "next":
            back = self.pc(cursor.index + 1) == frame.call.return_address
            if back and instruction.flow in ("return", "indirect"):
                cursor.frame = frame.outer
        cursor.index += 1
        cursor.value_offset = offset
        return instruction, writes
