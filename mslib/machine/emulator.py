"""Unicorn, loaded with one call and run in slices until something ends it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

import unicorn
from unicorn import Uc, UcError

from mslib.asm import c_library
from mslib.asm.program import Program
from mslib.machine import limits
from mslib.machine.assists import assist
from mslib.machine.decode import instruction_at
from mslib.machine.entry import end_of_code
from mslib.machine.linux import Outside, system_call
from mslib.machine.memory import RETURN_ADDRESS
from mslib.machine.process import Process
from mslib.machine.processor import PROGRAM_COUNTER, StopButton, Traps, new_processor
from mslib.machine.registers import RUBBISH, UNICORN_ID
from mslib.machine.request import Stopped
from mslib.machine.setup import Setup
from mslib.machine.space import Space, Stray

SLICE = 20_000
"""Instructions between two looks at the stop button."""

_PC = UNICORN_ID["pc"]
_WFI = 0xD503_207F
_UNDEFINED, _SYSTEM_CALL, _MISALIGNED_DATA = 1, 2, 4
_WRITES = (unicorn.UC_MEM_WRITE, unicorn.UC_MEM_WRITE_UNMAPPED, unicorn.UC_MEM_WRITE_PROT)
_FETCHES = (unicorn.UC_MEM_FETCH_UNMAPPED, unicorn.UC_MEM_FETCH_PROT)

Reason = Literal[
    "returned",
    "exited",
    "fell-off",
    "step-limit",
    "memory",
    "jump",
    "lost-return",
    "instruction",
    "misaligned",
    "refused",
    "call-limit",
    "byte-limit",
]


class Halt(NamedTuple):
    """Why a run ended."""

    reason: Reason
    pc: int


class CallLimit(NamedTuple):
    """How many calls to Linux and the C library end a run, and what each byte of input adds."""

    calls: int
    for_each_byte: int = 0

    def at(self, bytes_read: int) -> int:
        return self.calls + self.for_each_byte * bytes_read


@lru_cache(maxsize=64)
def _makes_calls(program: Program) -> bool:
    addresses = range(program.text.address, end_of_code(program), 4)
    code = (instruction_at(program, address) for address in addresses)
    return bool(program.imports) or any(each.mnemonic == "svc" for each in code)


class Emulator:
    """Can run again, for the same program with regions of the same sizes."""

    def __init__(self, setup: Setup) -> None:
        self.uc = uc = new_processor()
        self.space = Space(uc, setup)
        self._traps = Traps(uc)
        uc.reg_write_batch([(UNICORN_ID[name], value) for name, value in RUBBISH.items()])
        uc.ctl_exits_enabled(True)
        uc.ctl_set_exits([RETURN_ADDRESS, *setup.ends])
        self._hooks = [
            uc.hook_add(unicorn.UC_HOOK_INTR, self._on_interrupt),
            uc.hook_add(unicorn.UC_HOOK_MEM_INVALID, self._on_fault),
        ]
        self._pristine = uc.context_save()
        self.setup = setup
        self.checks_bounds = False

    def hook(self, kind: int, callback: Callable[..., None], begin: int = 1, end: int = 0) -> None:
        self._hooks.append(self.uc.hook_add(kind, callback, None, begin, end))

    def close(self) -> None:
        """Hooks tie Unicorn into a reference cycle, which would keep its memory for a long time."""
        if process := getattr(self, "process", None):
            process.linux.close_all()  # real files, if the run was interrupted
        for handle in self._hooks:
            self.uc.hook_del(handle)
        # ctypes keeps even a deleted hook in a cycle, and Unicorn has no public way to close.
        if release := getattr(self.uc, "_Uc__finalizer", None):
            release()
        vars(self).clear()

    def watch_bounds(self) -> None:
        """Hook only the bytes that are off limits, so that good accesses cost nothing."""
        self.checks_bounds = True
        both = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
        for region in self.setup.regions:
            # Accesses arrive in pieces of at most 8 bytes, and are matched by their first byte.
            edge = max(region.address, region.end - 7)
            self.hook(both, self._on_edge, edge, region.mapped.stop - 1)
            if region.mapped.start < region.address:
                self.hook(both, self._on_edge, region.mapped.start, region.address - 1)
            if region.kind == "buffer" and not region.writable and region.address < edge:
                self.hook(unicorn.UC_HOOK_MEM_WRITE, self._on_edge, region.address, edge - 1)
        if _makes_calls(self.setup.program):  # each hook slows every access a little
            self.hook(both, self._on_heap, self.setup.heap.address, self.setup.break_area.end - 1)

    def load(self, setup: Setup, outside: Outside, call_limit: CallLimit) -> None:
        self.setup, self.call_limit = setup, call_limit
        self.halt: Halt | None = None
        self.whole_slices = 0
        """Instructions run before the slice in which the run ended."""
        self._pc = setup.entry
        self._usable = range(0)
        """Heap bytes that were last seen to be in a live block."""
        self.uc.context_restore(self._pristine)
        self.space.load(setup)
        self.process = Process(self.uc, self._traps, self.space, outside)
        for name, value in setup.start.items():
            self.uc.reg_write(UNICORN_ID[name], value)
        self.uc.reg_write(_PC, setup.entry)

    def run_until(self, steps: int) -> Halt:
        """Carry on until the run ends or `steps` have run in all."""
        with StopButton() as self._button:
            self.process.linux.outside.waiting = self._button.passing
            while not self.halt and self.whole_slices < steps:
                self._run_slice(min(SLICE, steps - self.whole_slices))
                self._button.check()
        return self.halt or Halt("step-limit", self._pc)

    def stop(self, reason: Reason) -> None:
        self.halt = self.halt or Halt(reason, self.uc.reg_read(_PC))
        self.uc.emu_stop()

    def _run_slice(self, count: int) -> None:
        try:
            self.uc.emu_start(self._pc, 0, count=count)
        except UcError:
            self.stop("instruction")
        self._pc = pc = self.uc.reg_read(_PC)
        if self.halt:
            return
        if pc == RETURN_ADDRESS:
            self.halt = Halt("returned", pc)
        elif self.setup.program.word_at(pc - 4) == _WFI:  # it ends a slice as if all were well
            self.halt = Halt("instruction", pc - 4)
        elif pc in self.setup.ends:
            self.halt = Halt("fell-off", pc)
        else:
            self.whole_slices += count

    def _on_interrupt(self, uc: Uc, number: int, _: None) -> None:
        process = self.process
        process.trapped = self._traps.enter()
        pc = process.trapped[PROGRAM_COUNTER]
        self._button.check()  # a slice of calls can take a long time
        try:
            if number == _SYSTEM_CALL:
                self._answer(pc - 4)
            elif number == _UNDEFINED and assist(process, instruction_at(self.setup.program, pc)):
                uc.reg_write(_PC, pc + 4)
            else:
                self.stop("misaligned" if number == _MISALIGNED_DATA else "instruction")
        except Stopped:
            self.stop("refused")

    def _answer(self, address: int) -> None:
        process = self.process
        process.calls += 1
        if process.library and address in c_library.CODE:
            process.library.call(address)
        else:
            system_call(process, address)
        if self.space.heap.has_shrunk:
            self.space.heap.has_shrunk, self._usable = False, range(0)
        if process.exit_code is not None:
            self.stop("exited")
        elif process.calls >= self.call_limit.at(process.linux.bytes_read):
            self.stop("call-limit")
        elif self.space.recorded_bytes > limits.RECORDED_BYTES:
            self.stop("byte-limit")

    def _on_fault(self, uc: Uc, access: int, address: int, size: int, value: int, _: None) -> bool:
        if access in _FETCHES:
            self.halt = self.halt or Halt("jump", address)
        elif self.space.grow_stack(address):
            return True
        else:
            self.space.note(Stray(uc.reg_read(_PC), address, size, access in _WRITES))
            self.stop("memory")
        return False

    def _on_edge(self, uc: Uc, access: int, address: int, size: int, value: int, _: None) -> None:
        is_write = access in _WRITES
        if size > self.space.extent(address, is_write)[0]:
            self._stray(address, size, is_write)

    def _on_heap(self, uc: Uc, access: int, address: int, size: int, value: int, _: None) -> None:
        if not self._usable.start <= address <= self._usable.stop - size:
            self._usable = self.space.heap.usable(address)
            if not self._usable.start <= address <= self._usable.stop - size:
                self._stray(address, size, access in _WRITES)

    def _stray(self, address: int, size: int, is_write: bool) -> None:
        if self.space.note(Stray(self.uc.reg_read(_PC), address, size, is_write)):
            self.stop("memory")
