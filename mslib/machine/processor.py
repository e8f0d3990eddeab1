"""A Unicorn processor in user mode, and running it so that the stop button works."""

import ctypes
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from types import FrameType

from unicorn import UC_ARCH_ARM64, UC_MODE_ARM, UC_PROT_EXEC, Uc
from unicorn.arm64_const import UC_CPU_ARM64_MAX

from mslib.arm64.registers import VECTOR
from mslib.machine.memory import CALLER, PAGE, RETURN_ADDRESS
from mslib.machine.registers import SPOILT, UNICORN_ID

# Unicorn starts at EL1, where privileged instructions work. These four drop to EL0.
_ENTER_USER_MODE = (
    0xD518_1040,  # msr cpacr_el1, x0    allow the vector registers
    0xD518_4021,  # msr elr_el1, x1      where eret goes
    0xD518_401F,  # msr spsr_el1, xzr    and at which level
    0xD69F_03E0,  # eret
)


def new_processor() -> Uc:
    uc = Uc(UC_ARCH_ARM64, UC_MODE_ARM)
    uc.ctl_set_cpu_model(UC_CPU_ARM64_MAX)
    uc.ctl_set_tcg_buffer_size(4 << 20)  # the default reserves 1 GB
    uc.mem_map(CALLER, PAGE, UC_PROT_EXEC)
    uc.mem_write(CALLER, b"".join(word.to_bytes(4, "little") for word in _ENTER_USER_MODE))
    uc.reg_write(UNICORN_ID["x0"], 3 << 20)
    uc.reg_write(UNICORN_ID["x1"], RETURN_ADDRESS)
    uc.emu_start(CALLER, RETURN_ADDRESS, count=len(_ENTER_USER_MODE) + 1)
    return uc


TRAPPED = (*(f"x{n}" for n in range(9)), "x30", "sp", "pc")
"""The registers that a call to Linux or to the C library is likely to need."""
LINK, STACK_POINTER, PROGRAM_COUNTER = (TRAPPED.index(name) for name in ("x30", "sp", "pc"))


class Batch:
    """Registers that Unicorn reads or writes in one go. Its own batches are slow to build.

    `words` has one for each register, and two for a vector register, low half first.
    """

    def __init__(self, uc: Uc, values: Mapping[str, int]) -> None:
        words: list[int] = []
        offsets = []
        for name, value in values.items():
            offsets.append(8 * len(words))
            words += divmod(value, 1 << 64)[::-1] if name in VECTOR else [value]
        self.words, count = (ctypes.c_uint64 * len(words))(*words), len(values)
        places = (ctypes.addressof(self.words) + offset for offset in offsets)
        names = (ctypes.c_int * count)(*(UNICORN_ID[name] for name in values))
        arguments = (names, (ctypes.c_void_p * count)(*places), count)
        self.read = partial(uc._do_reg_read_batch, *arguments)
        self.write = partial(uc._do_reg_write_batch, *arguments)


class Traps:
    """The way into and out of a trap. Going one register at a time would double a call's cost."""

    def __init__(self, uc: Uc) -> None:
        self._uc = uc
        self._trapped = Batch(uc, dict.fromkeys(TRAPPED, 0))
        self._result = Batch(uc, {"x0": 0, "pc": 0})

    @cached_property
    def _spoilt(self) -> Batch:
        return Batch(self._uc, SPOILT)

    def enter(self) -> list[int]:
        """The values of `TRAPPED`."""
        self._trapped.read()
        return self._trapped.words[:]

    def spoil(self) -> None:
        self._spoilt.write()

    def leave(self, pc: int, writes: Mapping[str, int]) -> None:
        if len(writes) == 1 and "x0" in writes:
            self._result.words[0], self._result.words[1] = writes["x0"], pc
            self._result.write()
            return
        for name, value in writes.items():
            self._uc.reg_write(UNICORN_ID[name], value)
        self._uc.reg_write(UNICORN_ID["pc"], pc)


class StopButton:
    """Holds back Ctrl-C while Unicorn runs, because one raised inside a hook is lost."""

    def __init__(self) -> None:
        self._pressed = False
        self._passing = False

    def __enter__(self) -> "StopButton":
        self._previous = None
        if threading.current_thread() is threading.main_thread():
            previous = signal.getsignal(signal.SIGINT)
            if callable(previous):
                self._previous = previous
                signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._previous:
            signal.signal(signal.SIGINT, self._previous)
        self.check()

    def _press(self, number: int, frame: FrameType | None) -> None:
        self._pressed = True
        if self._passing:
            self.check()

    def check(self) -> None:
        if self._pressed and self._previous:
            self._pressed = False
            self._previous(signal.SIGINT, None)

    @contextmanager
    def passing(self) -> Iterator[None]:
        """Let Ctrl-C through at once, for code that may wait on a terminal."""
        self._passing = True
        try:
            self.check()
            yield
        finally:
            self._passing = False
