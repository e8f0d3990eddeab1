"""Follow a trace forward, giving each step its words and each stack slot its name."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from mslib.arm64.floats import float_text
from mslib.arm64.registers import VECTOR, whole
from mslib.machine import Access, Step, Trace
from mslib.machine.memory import STACK_TOP
from mslib.views.explain.moment import Moment, Registers
from mslib.views.explain.names import Names
from mslib.views.stepping.data import is_text

SLOT = 8
MOST_NAMED = 256
"""How many bytes of one write to the stack are followed."""


@dataclass(frozen=True)
class Saved:
    """Bytes on the stack: the register that they came from, and its value then."""

    size: int
    name: str
    value: int | str


class Replay:
    def __init__(self, trace: Trace, first: int, names: Names | None = None) -> None:
        self.trace = trace
        self.names = names or Names(trace)
        self.jump(first)
        start = trace.state(0)
        self.saved = {
            slot: Saved(SLOT, name, int.from_bytes(start.read(slot, SLOT), "little"))
            for slot, name in zip(count(STACK_TOP, SLOT), _on_entry(self.names))
        }
        self._compared: Moment | None = None

    def jump(self, steps: int) -> None:
        self.registers = Registers(self.names, steps, self.trace.state(steps).registers)

    def advance(self, step: Step) -> Moment:
        before = self.registers
        self.registers = Registers(self.names, step.index + 1, {**before.values, **step.writes})
        moment = Moment(step, before, self.registers, self.names, self._compared)
        if "nzcv" in step.writes:
            plain = moment.mnemonic in ("cmp", "fcmp", "fcmpe") and len(moment.operands) == 2
            self._compared = Moment(step, before, before, self.names, None) if plain else None
        self.follow_stores(step)
        return moment

    def on_stack(self, address: int) -> bool:
        return self.names.stack.holds(address, 1)

    def follow_stores(self, step: Step) -> None:
        """Name what a step puts on the stack. It needs nothing of the steps before."""
        for access in step.accesses:
            if not (access.is_write and self.on_stack(access.address)):
                continue
            reach = range(access.address - 15, access.address + access.size)
            for address in (
                reach if access.size <= MOST_NAMED else [*filter(reach.__contains__, self.saved)]
            ):
                old = self.saved.get(address)
                if old and address + old.size > access.address:
                    del self.saved[address]
            self.saved.update(self._stored(step, access) if step.moves else _filled(access))

    def _stored(self, step: Step, access: Access) -> Iterator[tuple[int, Saved]]:
        for operand, start, address, size in step.moves:
            if start:
                continue  # a lane is left as plain data
            number = int.from_bytes(access.data[address - access.address :][:size], "little")
            before = Registers(self.names, step.index, {whole(operand) or "": number})
            is_float = operand[0] in "ds" and whole(operand) in VECTOR
            value = float_text(number, 8 * size) if is_float else number
            name = Moment(step, before, before, self.names, None).name(operand).strip("`")
            yield address, Saved(size, name, before.unknown(operand, 8 * size) or value)


def _on_entry(names: Names) -> list[str]:
    """What is in each slot from sp upwards at the start."""
    trace = names.trace
    if not trace.is_process:
        return [f"argument {9 + n}" for n in range((names.stack.end - STACK_TOP) // SLOT)]
    if trace.has_caller:
        return []
    argc = int.from_bytes(trace.state(0).read(STACK_TOP, SLOT), "little")
    return ["argc", *(f"argv[{n}]" for n in range(min(argc, MOST_NAMED)))]


def _filled(access: Access) -> Iterator[tuple[int, Saved]]:
    """What came from no register, such as input, a slot at a time."""
    address, data = access.address, access.data[:MOST_NAMED]
    text = is_text(data)
    while data:
        piece = data[: SLOT - address % SLOT]
        value = repr(piece)[1:].replace("\\x00", "\\0") if text else int.from_bytes(piece, "little")
        yield address, Saved(len(piece), "", value)
        address, data = address + len(piece), data[len(piece) :]
