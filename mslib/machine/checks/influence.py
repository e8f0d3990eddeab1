"""Which bits of an instruction's results depend on given bits of its inputs.

Rules written by hand for a thousand instructions would raise false alarms. So the instruction
is tried with other values in those bits, and a result bit counts only if it is seen to change.
"""

import random
from collections.abc import Iterator, Mapping

from unicorn import UcError

from mslib.machine.decode import Instruction
from mslib.machine.memory import PAGE
from mslib.machine.processor import new_processor
from mslib.machine.registers import UNICORN_ID

_TRIAL_BUDGET = 1000
_RANDOM_FILLS = 5
_EVERY_BYTE = int.from_bytes(bytes([1]) * 16)


class Influence:
    def __init__(self) -> None:
        self._uc = new_processor()
        self._places: dict[int, int] = {}
        self._trials = 0
        self._always: dict[tuple[int, tuple[int, ...]], dict[str, int]] = {}

    def spread(
        self, instruction: Instruction, values: Mapping[str, int], masks: Mapping[str, int]
    ) -> dict[str, int]:
        """For each register written, the bits that depend on the masked bits of the inputs."""
        site = (instruction.word, tuple(masks.values()))
        if self._trials >= _TRIAL_BUDGET and site in self._always:
            return self._always[site]  # in a long run, rely on what has held every time so far
        self._trials += 1
        inputs = {name: values[name] for name in sorted(instruction.reads)}
        actual = self._execute(instruction, inputs)
        changed = dict.fromkeys(actual, 0)
        for fill in _fills(instruction, inputs, masks):
            trial = {name: inputs[name] & ~mask | fill[name] & mask for name, mask in masks.items()}
            for name, value in self._execute(instruction, inputs | trial).items():
                changed[name] |= value ^ actual[name]
        before = self._always.get(site, changed)
        self._always[site] = {name: bits & before[name] for name, bits in changed.items()}
        return changed

    def _execute(self, instruction: Instruction, inputs: Mapping[str, int]) -> dict[str, int]:
        uc, address = self._uc, self._place(instruction.word)
        for name, value in inputs.items():
            uc.reg_write(UNICORN_ID[name], value)
        try:
            uc.emu_start(address, 0, count=1)
        except UcError:
            return dict.fromkeys(instruction.writes, 0)
        return {name: uc.reg_read(UNICORN_ID[name]) for name in instruction.writes}

    def _place(self, word: int) -> int:
        """Each word gets its own address: Unicorn would run stale code at a reused one."""
        if word not in self._places:
            self._places[word] = address = PAGE + 8 * len(self._places)
            if address % PAGE == 0:
                self._uc.mem_map(address, PAGE)
            self._uc.mem_write(address, word.to_bytes(4, "little") + _STAY)
        return self._places[word]


_STAY = (0x1400_0000).to_bytes(4, "little")  # b .


def _fills(
    instruction: Instruction, inputs: Mapping[str, int], masks: Mapping[str, int]
) -> Iterator[Mapping[str, int]]:
    # Chance would never make a comparison come out equal, so its other side is tried too.
    others = {value for name, value in inputs.items() if name not in masks}
    for operand in instruction.operands:
        if operand.startswith("#") and "." not in operand:
            number = int(operand[1:], 16 if "x" in operand else 10)
            others |= {number, -number}
    for value in (0, -1, _EVERY_BYTE, *sorted(others)):
        yield dict.fromkeys(masks, value)
    yield {name: ~inputs[name] for name in masks}
    for attempt in range(_RANDOM_FILLS):
        # Seeded by the value, so that two copies of one unset value stay equal.
        yield {
            name: random.Random((inputs[name] & 0xFFFF_FFFF) << 3 | attempt).getrandbits(128)
            for name in masks
        }
