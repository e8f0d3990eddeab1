"""A recording, opened up: any step, and the state of the machine before or after it."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mslib.arm64 import registers as names
from mslib.machine.arguments import Buffer
from mslib.machine.decode import Instruction, instruction_at
from mslib.machine.emulator import Halt
from mslib.machine.memory import Memory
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


class History:
    """Replays a recording. Nothing is worked out until it is asked for."""

    def __init__(self, setup: Setup, recording: Recording, halt: Halt) -> None:
        self.setup = setup
        self.recording = recording
        self._final_pc = halt.pc
        stuck = halt.reason in ("memory", "instruction", "misaligned")
        failed = halt.reason == "system-call" or stuck and halt.pc in recording.addresses[-1:]
        self._failed_step = len(recording.addresses) - 1 if failed else None
        self._checkpoints = [_Cursor(0, setup.initial)]
        self._plans: dict[int, tuple[Instruction, list[str], list[str]]] = {}

    def pc(self, index: int) -> int:
        addresses = self.recording.addresses
        return addresses[index] if index < len(addresses) else self._final_pc

    @cached_property
    def accesses(self) -> tuple[Access, ...]:
        recording, memory = self.recording, Memory(self.setup.regions)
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
        return Memory(self.setup.regions)

    def read(self, address: int, size: int, steps: int) -> bytes:
        data = bytearray(self._initial_memory.read(address, size))
        for write in self.writes[: bisect_left(self.writes, (steps,))]:
            offset = write.address - address
            if -write.size < offset < size:
                piece = write.data[max(-offset, 0) : size - offset]
                data[max(offset, 0) : max(offset, 0) + len(piece)] = piece
        return bytes(data)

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
            step = Step(index, address, line, instruction, writes, touched, following, depth, done)
            yield step, cursor.registers
            cursor.registers.update(writes)

    def _seek(self, steps: int) -> _Cursor:
        checkpoints = self._checkpoints
        cursor = checkpoints[min(steps // _CHECKPOINT_EVERY, len(checkpoints) - 1)].copy()
        while cursor.index < steps:
            cursor.registers.update(self._advance(cursor)[1])
            if cursor.index == len(checkpoints) * _CHECKPOINT_EVERY:
                checkpoints.append(cursor.copy())
        return cursor

    def _plan(self, address: int) -> tuple[Instruction, list[str], list[str]]:
        if address not in self._plans:
            instruction = instruction_at(self.setup.program, address)
            self._plans[address] = (instruction, *written_in_order(instruction))
        return self._plans[address]

    def _advance(self, cursor: _Cursor) -> tuple[Instruction, dict[str, int]]:
        """Move past one step, and give its register writes for the caller to apply."""
        instruction, scalars, vectors = self._plan(self.recording.addresses[cursor.index])
        values, offset, writes = self.recording.values, cursor.value_offset, {}
        for name in scalars:
            writes[name] = values[offset]
            offset += 1
        for name in vectors:
            writes[name] = values[offset] | values[offset + 1] << 64
            offset += 2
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
