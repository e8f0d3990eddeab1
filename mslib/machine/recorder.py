"""Hooks that write down each step compactly: its address, what it wrote, and what it touched."""

from array import array
from collections.abc import Callable

import unicorn
from unicorn import Uc

from mslib.asm import c_library
from mslib.asm.program import Program
from mslib.machine.calls import LibraryCall
from mslib.machine.decode import Instruction, instruction_at
from mslib.machine.emulator import Emulator, Halt
from mslib.machine.processor import Batch
from mslib.machine.returns import ReturnWatch

_LOW_64 = (1 << 64) - 1

_Plan = tuple[Callable[[], object] | None, memoryview, Instruction | None]
"""How to read what an instruction wrote, where that lands, and itself if it calls or returns."""
_NO_PLAN: _Plan = (None, memoryview(b""), None)


def written_in_order(instruction: Instruction) -> tuple[list[str], list[str]]:
    """The order of a step's values in a recording: scalar registers, then vector registers."""
    # A library call keeps its own.
    names = [] if instruction.address in c_library.CODE else sorted(instruction.writes)
    return [n for n in names if n[0] != "v"], [n for n in names if n[0] == "v"]


class Recording:
    """Flat arrays, because an object a step would cost ten times the memory."""

    def __init__(self) -> None:
        self.addresses = array("I")
        self.values = array("Q")
        """The new value of each register written. A vector register takes two, low half first."""
        self.access_steps = array("I")
        self.access_addresses = array("Q")
        self.access_sizes = array("i")
        """Negative for a write. A wide access arrives in pieces."""
        self.written = bytearray()
        self.calls: dict[int, LibraryCall] = {}
        """Each call to the C library or to Linux, by its step."""


class Recorder:
    """Reads only the registers that each instruction writes, just before the next one runs."""

    def __init__(self, emulator: Emulator, program: Program) -> None:
        self.recording = recording = Recording()
        self._emulator = emulator
        plans: dict[int, _Plan] = {}
        previous, addresses = _NO_PLAN, recording.addresses
        add_values, returns = recording.values.frombytes, ReturnWatch()

        def plan(address: int) -> _Plan:
            instruction = instruction_at(program, address)
            scalars, vectors = written_in_order(instruction)
            batch = Batch(emulator.uc, dict.fromkeys(scalars + vectors, 0))
            plans[address] = (
                batch.read if scalars or vectors else None,
                memoryview(batch.words).cast("B") if scalars or vectors else _NO_PLAN[1],
                instruction if instruction.flow in ("call", "return") else None,
            )
            return plans[address]

        def on_step(uc: Uc | None, address: int, size: int, _: None) -> None:
            nonlocal previous
            read, values, call_or_return = previous
            if read:
                read()
                add_values(values)
            if uc is None:
                return
            lost = call_or_return is not None and returns.is_lost(call_or_return, address)
            if lost or address & 3 or address >> 32:
                previous = _NO_PLAN
                emulator.stop("lost-return" if lost else "jump")
                return
            previous = plans.get(address) or plan(address)
            addresses.append(address)

        def on_access(uc: Uc, access: int, address: int, size: int, value: int, _: None) -> None:
            if access == unicorn.UC_MEM_WRITE:
                self._add_access(address, size, (value & _LOW_64).to_bytes(8, "little")[:size])
            else:
                self._add_access(address, size, None)

        self._on_step = on_step
        emulator.hook(unicorn.UC_HOOK_CODE, on_step)
        emulator.hook(unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, on_access)
        space = emulator.space
        space.on_transfer = self._add_access
        space.current_step = lambda: len(addresses) - 1
        space.previous_address = lambda: addresses[-2] if len(addresses) > 1 else None

    def _add_access(self, address: int, size: int, data: bytes | None) -> None:
        recording = self.recording
        recording.access_steps.append(len(recording.addresses) - 1)
        recording.access_addresses.append(address % (1 << 64))
        recording.access_sizes.append(size if data is None else -size)
        if data:
            recording.written += data

    def finish(self, halt: Halt) -> Recording:
        """Collect the last instruction's results, and drop any access of it that failed."""
        self._on_step(None, halt.pc, 0, None)
        recording, space = self.recording, self._emulator.space
        recording.calls = self._emulator.process.recorded or {}
        while halt.reason == "memory" and recording.access_steps:
            address, size = recording.access_addresses[-1], recording.access_sizes[-1]
            if abs(size) <= space.extent(address, size < 0)[1]:
                break
            recording.access_steps.pop()
            recording.access_addresses.pop()
            recording.access_sizes.pop()
            del recording.written[len(recording.written) + min(size, 0) :]
        return recording
