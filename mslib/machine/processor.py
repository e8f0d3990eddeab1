"""A Unicorn processor in user mode, and running it so that the stop button works."""

import ctypes
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import FrameType

from unicorn import UC_ARCH_ARM64, UC_MODE_ARM, UC_PROT_EXEC, Uc
from unicorn.arm64_const import UC_CPU_ARM64_MAX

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


class _Batch:
    """Registers that Unicorn reads or writes in one go. Its own batches are slow to build."""

    def __init__(self, values: Mapping[str, int]) -> None:
        count = len(values)
        self.words = (ctypes.c_uint64 * (2 * count))()
        self.words[:] = [half for value in values.values() for half in divmod(value, 1 << 64)[::-1]]
        places = (ctypes.addressof(self.words) + 16 * number for number in range(count))
        names = (ctypes.c_int * count)(*(UNICORN_ID[name] for name in values))
        self.arguments = (names, (ctypes.c_void_p * count)(*places), count)


class Traps:
    """The way into and out of a trap. Going one register at a time would double a call's cost."""

    _SPOILT = _Batch(SPOILT)

    def __init__(self, uc: Uc) -> None:
        self._uc = uc
        self._read, self._write = uc._do_reg_read_batch, uc._do_reg_write_batch
        self._trapped = _Batch(dict.fromkeys(TRAPPED, 0))
        self._result = _Batch({"x0": 0, "pc": 0})

    def enter(self) -> list[int]:
        """The values of `TRAPPED`."""
        self._read(*self._trapped.arguments)
        return list(self._trapped.words[::2])

    def spoil(self) -> None:
        self._write(*self._SPOILT.arguments)

    def leave(self, pc: int, writes: Mapping[str, int]) -> None:
        if len(writes) == 1 and "x0" in writes:
            self._result.words[0], self._result.words[2] = writes["x0"], pc
            self._write(*self._result.arguments)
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
