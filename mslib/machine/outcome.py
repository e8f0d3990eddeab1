"""The raw facts of a finished run, and running it again for what was not written down."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import unicorn

from mslib.asm import c_library
from mslib.asm.program import Program
from mslib.machine.decode import instruction_at
from mslib.machine.emulator import SLICE, Emulator, Halt
from mslib.machine.history import History
from mslib.machine.registers import RUBBISH, SPOILT, UNICORN_ID


@lru_cache(maxsize=64)
def _vectors_written(program: Program, end: int) -> set[str]:
    code = (instruction_at(program, address) for address in range(program.text.address, end, 4))
    written = {name for instruction in code for name in instruction.writes}
    return {name for name in written.union(["v0"] if program.imports else ()) if name[0] == "v"}


class Outcome:
    """Copied out of the emulator, which may go on to another run."""

    def __init__(
        self, emulator: Emulator, halt: Halt, max_steps: int, history: History | None
    ) -> None:
        self.setup, process = emulator.setup, emulator.process
        process.finish(returned=halt.reason == "returned")
        self.outside = process.linux.outside
        self.stdout, self.stderr = (bytes(process.linux.captured[n]) for n in (1, 2))
        self.files = process.linux.files
        self.exit_code = process.exit_code
        self.calls, self.called = process.calls, frozenset(process.called)
        self.complaints = tuple(process.complaints.values())
        self.halt = halt
        self.max_steps = max_steps
        self.call_limit = emulator.call_limit
        self.history = history
        self.sequel: Outcome | None = None
        """If a recording was cut short because the run would end badly: how it does end."""
        self.heap = emulator.space.heap
        self.strays = tuple(emulator.space.strays.values())
        self.memory = emulator.space.snapshot()
        self._context = emulator.uc.context_save()
        # A saved context gives only 64 bits of a vector register, so those are read now.
        self._vectors = {
            name: emulator.uc.reg_read(UNICORN_ID[name])
            for name in _vectors_written(self.setup.program, self.setup.ends[0])
        }
        if self.setup.spoil and self.called:
            spoilt = (name for name in SPOILT if name[0] == "v")
            self._vectors |= {name: emulator.uc.reg_read(UNICORN_ID[name]) for name in spoilt}
        self.whole_slices = emulator.whole_slices
        self._checked_bounds = emulator.checks_bounds

    @property
    def finished(self) -> bool:
        reason = self.halt.reason
        return reason in ("returned", "exited") or (reason == "fell-off" and self.setup.fragment)

    @property
    def ran_out(self) -> bool:
        return (self.sequel or self).halt.reason in ("step-limit", "call-limit", "byte-limit")

    @property
    def owes_convention(self) -> bool:
        """Whether it ran as a function that came back to its caller."""
        return self.halt.reason == "returned" and not self.setup.fragment

    def register(self, name: str) -> int:
        if name[0] == "v":
            return int(self._vectors.get(name, self.setup.start.get(name, RUBBISH[name])))
        return int(self._context.reg_read(UNICORN_ID[name]))

    @property
    def steps(self) -> int:
        if self.history is None and self.halt.reason == "step-limit":
            return self.whole_slices
        skipped, addresses = self.tail
        return skipped + len(addresses)

    @property
    def last_step(self) -> int | None:
        """The index of the last step, if there is a recording to look it up in."""
        return max(self.steps - 1, 0) if self.history else None

    @property
    def last_line_address(self) -> int:
        """The program's own last instruction, since the very last may be the C library's."""
        own = (address for address in reversed(self.tail[1]) if address not in c_library.CODE)
        return next(own, self.setup.entry)

    @cached_property
    def tail(self) -> tuple[int, Sequence[int]]:
        """How many steps came first, and the addresses of the rest.

        Counting as it goes would slow a bare run a hundredfold. Runs are repeatable, so this
        runs again, and watches only the last stretch.
        """
        if self.history:
            return 0, self.history.recording.addresses
        addresses: list[int] = []
        skipped = max(self.whole_slices - SLICE, 0)
        again = Emulator(self.setup)
        try:
            if self._checked_bounds:
                again.watch_bounds()
            again.load(self.setup, self.outside.replay(), self.call_limit)
            again.run_until(skipped)
            again.hook(unicorn.UC_HOOK_CODE, lambda uc, address, *_: addresses.append(address))
            again.uc.ctl_flush_tb()  # code translated earlier would ignore the new hook
            again.run_until(min(self.whole_slices + SLICE, self.max_steps))
        finally:
            again.close()
        return skipped, [address for address in addresses if not address & 3]
