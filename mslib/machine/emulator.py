"""Unicorn, loaded with one call and run in slices until something ends it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import unicorn
from unicorn import Uc, UcError

from mslib.machine import limits
from mslib.machine.decode import instruction_at
from mslib.machine.linux import Linux, OnAccess, Refused
from mslib.machine.memory import RETURN_ADDRESS, Memory, Region
from mslib.machine.processor import StopButton, new_processor
from mslib.machine.registers import RUBBISH, UNICORN_ID
from mslib.machine.setup import Setup

SLICE = 20_000
"""Instructions between two looks at the stop button."""

_PC = UNICORN_ID["pc"]
_WFI = 0xD503_207F
_SYSTEM_CALL, _MISALIGNED_DATA = 2, 4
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
    "system-call",
]


class Halt(NamedTuple):
    """Why a run ended."""

    reason: Reason
    pc: int
    refusal: tuple[str, ...] = ()
    """What a refused system call did, and the advice."""


@dataclass
class Stray:
    """An access that its region does not allow."""

    pc: int
    address: int
    size: int
    is_write: bool
    step: int | None = None


class Emulator:
    """Can run again, for the same program with regions of the same sizes."""

    def __init__(self, setup: Setup) -> None:
        self.uc = uc = new_processor()
        for region in setup.regions:
            uc.mem_map(region.mapped.start, len(region.mapped), _protection(region))
        uc.reg_write_batch([(UNICORN_ID[name], value) for name, value in RUBBISH.items()])
        uc.ctl_exits_enabled(True)
        uc.ctl_set_exits([RETURN_ADDRESS, setup.end])
        self._hooks = [
            uc.hook_add(unicorn.UC_HOOK_INTR, self._on_interrupt),
            uc.hook_add(unicorn.UC_HOOK_MEM_INVALID, self._on_fault),
        ]
        self._pristine = uc.context_save()
        self._regions = setup.regions
        self._has_run = False
        self.checks_bounds = False
        self.on_transfer: OnAccess | None = None
        self.current_step: Callable[[], int | None] = lambda: None

    def hook(self, kind: int, callback: Callable[..., None], begin: int = 1, end: int = 0) -> None:
        self._hooks.append(self.uc.hook_add(kind, callback, None, begin, end))

    def close(self) -> None:
        """Hooks tie Unicorn into a reference cycle, which would keep its memory for a long time."""
        for handle in self._hooks:
            self.uc.hook_del(handle)
        # ctypes keeps even a deleted hook in a cycle, and Unicorn has no public way to close.
        if release := getattr(self.uc, "_Uc__finalizer", None):
            release()
        del self.uc, self.on_transfer, self.current_step

    def watch_bounds(self) -> None:
        """Hook only the bytes that are off limits, so that good accesses cost nothing."""
        self.checks_bounds = True
        both = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
        for region in self._regions:
            # Accesses arrive in pieces of at most 8 bytes, and are matched by their first byte.
            edge = max(region.address, region.end - 7)
            self.hook(both, self._on_edge, edge, region.mapped.stop - 1)
            if region.mapped.start < region.address:
                self.hook(both, self._on_edge, region.mapped.start, region.address - 1)
            if region.kind == "buffer" and not region.writable and region.address < edge:
                self.hook(unicorn.UC_HOOK_MEM_WRITE, self._on_edge, region.address, edge - 1)

    def load(self, setup: Setup, linux: Linux) -> None:
        self.setup, self.linux = setup, linux
        self.halt: Halt | None = None
        self.strays: dict[tuple[int, bool], Stray] = {}
        self.whole_slices = 0
        """Instructions run before the slice in which the run ended."""
        self._stray_count = 0
        self._latest: Stray | None = None
        self._pc = setup.entry
        self.uc.context_restore(self._pristine)
        for region in setup.regions:
            # Writing to code would throw away its translation.
            if not self._has_run or region.kind != "section" or region.writable:
                self.uc.mem_write(region.mapped.start, region.image())
        for name, value in setup.registers.items():
            self.uc.reg_write(UNICORN_ID[name], value)
        self.uc.reg_write(_PC, setup.entry)
        self._has_run = True

    def run_until(self, steps: int) -> Halt:
        """Carry on until the run ends or `steps` have run in all."""
        with StopButton() as self._button:
            while not self.halt and self.whole_slices < steps:
                self._run_slice(min(SLICE, steps - self.whole_slices))
                self._button.check()
        return self.halt or Halt("step-limit", self._pc)

    def stop(self, reason: Reason, *refusal: str) -> None:
        self.halt = self.halt or Halt(reason, self.uc.reg_read(_PC), refusal)
        self.uc.emu_stop()

    def memory(self) -> Memory:
        spans = (region.mapped for region in self._regions)
        return Memory(self._regions, (self.uc.mem_read(span.start, len(span)) for span in spans))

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
        elif pc == self.setup.end:
            self.halt = Halt("fell-off", pc)
        else:
            self.whole_slices += count

    def _on_interrupt(self, uc: Uc, number: int, _: None) -> None:
        if number != _SYSTEM_CALL:
            self.stop("misaligned" if number == _MISALIGNED_DATA else "instruction")
            return
        try:
            with self._button.passing():
                self.linux.call(uc, self.setup.regions, self._on_system_access)
        except Refused as refusal:
            self.stop("system-call", *refusal.args)
        if self.linux.exit_code is not None:
            self.stop("exited")

    def _on_system_access(self, address: int, size: int, data: bytes | None) -> None:
        region = next((r for r in self._regions if address in r.mapped), None)
        possible = region and (data is None or region.writable or region.kind == "buffer")
        if possible and self.on_transfer:
            self.on_transfer(address, size, data)
        self._check(address, size, data is not None, behind=4)

    def _on_fault(self, uc: Uc, access: int, address: int, size: int, value: int, _: None) -> bool:
        if access in _FETCHES:
            self.halt = self.halt or Halt("jump", address)
        else:
            self._note(Stray(uc.reg_read(_PC), address, size, access in _WRITES))
            self.stop("memory")
        return False

    def _on_edge(self, uc: Uc, access: int, address: int, size: int, value: int, _: None) -> None:
        self._check(address, size, access in _WRITES)

    def _check(self, address: int, size: int, is_write: bool, behind: int = 0) -> None:
        for region in self._regions:
            if region.holds(address, size) and (region.writable or not is_write):
                return
        self._note(Stray(self.uc.reg_read(_PC) - behind, address, size, is_write))
        self._stray_count += 1
        stack = self.setup.stack
        if self._stray_count >= limits.STRAYS or stack.mapped.start <= address < stack.address:
            self.stop("memory")

    def _note(self, stray: Stray) -> None:
        """Keep the first stray of each instruction, joining the pieces of a wide access."""
        stray.step = self.current_step()
        first = self.strays.setdefault((stray.pc, stray.is_write), stray)
        width = instruction_at(self.setup.program, stray.pc).access_size
        follows = first is self._latest and stray.address == first.address + first.size
        if follows and stray.step == first.step and first.size + stray.size <= width:
            first.size += stray.size
        else:
            self._latest = stray


def _protection(region: Region) -> int:
    if region.name == ".text" and region.kind == "section":
        return int(unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
    locked = region.kind == "section" and not region.writable
    return int(unicorn.UC_PROT_READ | (0 if locked else unicorn.UC_PROT_WRITE))
