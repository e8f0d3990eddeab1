"""The learner's own names for registers and addresses."""

from collections import Counter
from functools import cache, cached_property

from mslib.arm64.registers import SAVED
from mslib.asm.c_library import function_at
from mslib.machine import Trace, instructions
from mslib.machine.decode import Instruction
from mslib.machine.memory import RETURN_ADDRESS, STACK_TOP

NEAR = 128
"""A value this close to a buffer is shown as a pointer into it."""


def character(value: int) -> str:
    """A byte as an assembly character literal, or nothing if it does not print."""
    if value == ord("\n"):
        return r"'\n'"
    return f"'{chr(value)}'" if 32 <= value < 127 else ""


def is_float_work(instruction: Instruction) -> bool:
    """Whether it treats a register as floating point. Most forms of `fmov` only copy bits."""
    name, operands = instruction.mnemonic, instruction.operands
    if name == "fmov":
        return operands[1].startswith("#")
    return bool(operands) and (name.startswith("f") or name.endswith("cvtf"))


class Names:
    """What to call the registers and the addresses of one trace."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.program = trace.program
        # Where labels share an address, a function's name says more than a local one.
        symbols = sorted(self.program.symbols.items(), key=lambda item: item[0][:2] != ".L")
        self.labels = {address: name for name, address in symbols}
        self.stack = next(region for region in trace.regions if region.kind == "stack")
        self.macros = {line for line, n in Counter(self.program.lines.values()).items() if n > 1}
        """The lines that stand for several instructions."""
        called = trace.has_caller
        initial = trace.state(0).registers
        self.callers = {initial[name]: name for name in (*SAVED, "x29") if called}
        """The saved register in which the caller left each of these values."""
        self._imported = {address: name for name, address in self.program.imports.items()}
        self._places: dict[int, str | None] = {}
        self._aliases_on = cache(self.program.parsed.aliases_on)

    @cached_property
    def uses_floats(self) -> bool:
        """Whether a d or s register is likelier to hold a number than the lanes of a vector."""
        code = instructions(self.program).values()
        has_lanes = any("." in op and op[0] in "v{" for each in code for op in each.operands)
        return not has_lanes or any(map(is_float_work, code))

    def alias(self, register: str | None, line: int | None) -> str:
        """The `.req` name by which this line mentions a register, if it does."""
        return self._aliases_on(line).get(register, "") if register and line else ""

    def code(self, address: int) -> str:
        """Where a branch goes: a label, a line, or back to the caller."""
        if address == RETURN_ADDRESS:
            return "the caller"
        if function := function_at(address):
            return function.name
        line = self.program.lines.get(address)
        return self.program.where(line) if line else f"{address:#x}"

    def place(self, address: int) -> str | None:
        """A pointer as `board+3`; None for a value that points at nothing we know."""
        if address not in self._places:
            self._places[address] = self._place(address)
        return self._places[address]

    def _in_library(self, address: int) -> bool:
        return bool(self._imported and address % 4 == 0 and function_at(address))

    def _place(self, address: int) -> str | None:
        if address == RETURN_ADDRESS or address in self.program.lines or self._in_library(address):
            return self.code(address)
        if name := self._imported.get(address):
            return name
        located = self.trace.locate(address)
        if located is None or not -NEAR <= located[1] <= located[0].size + NEAR:
            return None
        region, offset = located
        name = region.name
        if region.kind == "stack":
            name, offset = "stack", address - STACK_TOP
        elif starts := [at for at in self.labels if region.address <= at <= address]:
            name, offset = self.labels[max(starts)], address - max(starts)
        return f"{name}{offset:+}" if offset else name
