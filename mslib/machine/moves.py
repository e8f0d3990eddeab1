"""Which bytes of which register each byte of a load or a store belongs to."""

import re
from functools import lru_cache
from typing import NamedTuple

from mslib.arm64.registers import lanes_of, whole
from mslib.machine.decode import Instruction


class Move(NamedTuple):
    """`size` bytes at `address`, which match a register from its byte `start`."""

    operand: str
    """As the instruction spells it: `w3`, `xzr`, `v0.16b` or `v0.b[3]`."""
    start: int
    address: int
    size: int

    @property
    def register(self) -> str | None:
        """The whole register, or None for the zero register."""
        return whole(self.operand)


def status_operand(instruction: Instruction) -> str | None:
    """The register in which an exclusive store says whether it was made."""
    return instruction.operands[0] if re.match("stl?x", instruction.mnemonic) else None


@lru_cache(maxsize=4096)
def layout(instruction: Instruction) -> tuple[Move, ...]:
    """The moves of a load or a store, were it at address 0."""
    data = instruction.operands[bool(status_operand(instruction)) : instruction.address_operand]
    if data[0].startswith("{"):
        return _structure(instruction.mnemonic, data[0])
    size = instruction.access_size // len(data)
    return tuple(Move(name, 0, number * size, size) for number, name in enumerate(data))


def _structure(mnemonic: str, operand: str) -> tuple[Move, ...]:
    listed, _, index = operand.strip("{ ").partition("}")
    names = [name.strip() + index for name in listed.split(",")]
    found = lanes_of(names[0])
    if found is None:
        return ()  # SVE, which does not run
    lanes, size = found
    if mnemonic in ("ld1", "st1"):
        start, size = lanes.start * size, len(lanes) * size
        return tuple(Move(name, start, n * size, size) for n, name in enumerate(names))
    apart = 0 if mnemonic.endswith("r") else len(names)  # ld1r repeats; ld2 to ld4 interleave
    return tuple(
        Move(name, lane * size, (turn * apart + n) * size, size)
        for turn, lane in enumerate(lanes)
        for n, name in enumerate(names)
    )
