"""Everything that is settled before the first instruction runs."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from mslib.arm64.registers import view
from mslib.asm.program import Program
from mslib.machine import limits
from mslib.machine.arguments import Argument, Buffer, Int32, fit
from mslib.machine.decode import instruction_at, instructions
from mslib.machine.entry import default_entry
from mslib.machine.memory import (
    BUFFER_OFFSET,
    BUFFER_SPACING,
    RETURN_ADDRESS,
    STACK_RUBBISH,
    STACK_TOP,
    Region,
)
from mslib.machine.registers import RUBBISH

UPPER_HALF = 0xFFFF_FFFF << 32
_LINUX_START = bytes(48)  # argc of 0, then empty argument, environment and auxiliary lists


class Setup:
    """A call, checked and laid out: where it starts, its registers, and its memory."""

    def __init__(
        self,
        program: Program,
        args: Sequence[Argument],
        *,
        entry: str | None,
        returns: str | None,
        registers: Mapping[str, Argument],
        fragment: bool,
        foreign: Iterable[str],
        stack_size: int,
        decoy: int,
    ) -> None:
        self.program = program
        self.fragment = fragment
        self.returns = returns
        if returns not in (None, "auto"):
            view(returns)
        self.entry = _entry(program, entry)
        self.end = _end_of_code(program)
        self.is_process = self.entry == program.symbols.get("_start") and not fragment
        self.foreign = {_label(program, name) for name in foreign}
        self.buffers: dict[Buffer, Region] = {}
        self.narrow: set[str] = set()
        """Registers that hold a 32-bit argument."""
        self.registers: dict[str, int] = {}
        self._decoy = fit(decoy, 8, "decoy")

        for number, argument in enumerate(args[:8]):
            self._give(f"x{number}", argument, f"Argument {number + 1}")
        stacked = b"".join(
            self._value(argument, 64, f"Argument {number}").to_bytes(8, "little")
            for number, argument in enumerate(args[8:], 9)
        )
        for name, argument in registers.items():
            self._give(name, argument, f"The value for {name}")
        self.given = tuple(self.registers)

        self.stack = _stack(stack_size, stacked or (_LINUX_START if self.is_process else b""))
        self.registers.setdefault("sp", STACK_TOP)
        self.registers.setdefault("x30", 0 if self.is_process else RETURN_ADDRESS)
        self.sections = tuple(
            Region(s.name, s.address, s.data, "section", s.writable, decoy=self._decoy * bool(n))
            for n, s in enumerate(program.sections)
        )
        self.regions = (*self.buffers.values(), *self.sections, self.stack)

    @property
    def initial(self) -> dict[str, int]:
        return RUBBISH | self.registers

    def region(self, which: str | Buffer) -> Region:
        for region in self.regions:
            if region.name == which or (
                isinstance(which, Buffer) and self.buffers.get(which) is region
            ):
                return region
        known = ", ".join(region.name for region in self.regions)
        raise ValueError(f"This run was given no buffer {which!r}. It has: {known}.")

    def _give(self, name: str, argument: Argument, what: str) -> None:
        register, bits = view(name)
        self.registers[register] = self._value(argument, bits, what)
        if isinstance(argument, Int32) and bits == 64:
            self.narrow.add(register)

    def _value(self, argument: Argument, bits: int, what: str) -> int:
        if isinstance(argument, Int32):
            rubbish = RUBBISH["x0"] & UPPER_HALF if bits == 64 else 0
            return rubbish | fit(argument.value, 32, what)
        if not isinstance(argument, Buffer):
            return fit(argument, bits, what)
        if bits < 64:
            raise ValueError(f"{what} is an address, which needs a 64-bit x register.")
        if argument not in self.buffers:
            self.buffers[argument] = self._place(argument)
        return self.buffers[argument].address

    def _place(self, buffer: Buffer) -> Region:
        number = len(self.buffers)
        name = buffer.name or f"buffer{number}"
        if any(region.name == name for region in self.buffers.values()):
            raise ValueError(f"Two buffers are called {name!r}. Give each its own name.")
        if number == limits.BUFFERS or sum(map(len, self.buffers)) + len(buffer) > limits.MEMORY:
            raise ValueError(
                f"The limit for a run is {limits.BUFFERS} buffers, "
                f"holding {limits.MEMORY:,} bytes in all."
            )
        address = (number + 1) * BUFFER_SPACING + BUFFER_OFFSET
        return Region(
            name, address, buffer.content, "buffer", buffer.writable, buffer.grid, self._decoy
        )


@lru_cache(maxsize=4)
def _stack(size: int, above: bytes) -> Region:
    if not 0 <= size <= limits.STACK or size % 16:
        raise ValueError(f"stack_size must be a multiple of 16, up to {limits.STACK:,}.")
    initial = bytes([STACK_RUBBISH]) * size + above
    return Region("stack", STACK_TOP - size, initial, "stack", True, decoy=STACK_RUBBISH)


def _label(program: Program, name: str) -> int:
    text = program.text
    code = {
        label: address
        for label, address in program.symbols.items()
        if text.address <= address <= text.address + len(text.data)
    }
    if name in code:
        return code[name]
    close = difflib.get_close_matches(str(name), code, n=1)
    advice = f"Did you mean `{close[0]}`?" if close else f"Write `{name}:` where it starts."
    raise ValueError(f"The code has no label `{name}`. {advice}")


@lru_cache(maxsize=64)
def _entry(program: Program, name: str | None) -> int:
    if name is not None:
        return _label(program, name)
    return default_entry(program)


@lru_cache(maxsize=64)
def _end_of_code(program: Program) -> int:
    """Where a run with no `ret` falls off. Instructions written as `.word` run; constants don't."""
    constants = {*program.symbols.values()} | {
        int(instruction.operands[-1][1:], 0)
        for instruction in instructions(program).values()
        if instruction.memory and "[" not in instruction.text
    }
    end = max(program.lines, default=program.text.address - 4) + 4
    while instruction_at(program, end).valid and (end not in constants or not program.lines):
        end += 4
    return end
