"""Follow a trace forward, giving each step its words and each stack slot its name."""

from dataclasses import dataclass

from mslib.machine import Step, Trace
from mslib.machine.memory import STACK_TOP
from mslib.views.explain.moment import Moment, Registers
from mslib.views.explain.names import Names

SLOT = 8


@dataclass(frozen=True)
class Saved:
    """Bytes on the stack: the register that they came from, and its value then."""

    size: int
    name: str
    value: int | str


class Replay:
    def __init__(self, trace: Trace, first: int) -> None:
        self.trace = trace
        self.names = Names(trace)
        state = trace.state(first)
        self.registers = Registers(self.names, first, state.registers)
        self.arguments = range(STACK_TOP, 0 if trace.is_process else self.names.stack.end, SLOT)
        """The slots in which the caller passed the arguments after the eighth."""
        self.saved = {
            slot: Saved(SLOT, f"argument {n}", int.from_bytes(state.read(slot, SLOT), "little"))
            for n, slot in enumerate(self.arguments, 9)
        }
        self._compared: Moment | None = None

    def advance(self, step: Step) -> Moment:
        before = self.registers
        self.registers = Registers(self.names, step.index + 1, {**before.values, **step.writes})
        moment = Moment(step, before, self.registers, self.names, self._compared)
        if "nzcv" in step.writes:
            plain = moment.mnemonic == "cmp" and len(moment.operands) == 2
            self._compared = Moment(step, before, before, self.names, None) if plain else None
        self._follow_stores(moment)
        return moment

    def on_stack(self, address: int) -> bool:
        return self.names.stack.holds(address, 1)

    def _follow_stores(self, moment: Moment) -> None:
        for access in moment.step.accesses:
            if not (access.is_write and self.on_stack(access.address)):
                continue
            for address in range(access.address - 15, access.address + access.size):
                old = self.saved.get(address)
                if old and address + old.size > access.address:
                    del self.saved[address]
            for operand, start, address, size in moment.step.moves:
                if start:
                    continue  # a lane is left as plain data
                number = int.from_bytes(access.data[address - access.address :][:size], "little")
                value = moment.before.unknown(operand, 8 * size) or number
                self.saved[address] = Saved(size, moment.name(operand).strip("`"), value)
