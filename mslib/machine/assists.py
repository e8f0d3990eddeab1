"""Instructions that Unicorn refuses or gets wrong, though they run under Linux.

Each traps as undefined, and Python does its work.
"""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from mslib.arm64.registers import bits_of, to_signed, whole
from mslib.asm.program import Program
from mslib.machine.decode import Instruction, instructions, named_registers
from mslib.machine.registers import UNICORN_ID

if TYPE_CHECKING:
    from mslib.machine.process import Process

_ZEROED_BYTES = 64
_SYSTEM_REGISTERS = {
    "cntfrq_el0": 1_000_000_000,
    "ctr_el0": 0x8444_C004,  # cache lines of 64 bytes
    "midr_el1": 0x000F_0510,
    "mpidr_el1": 0x8000_0000,
    "revidr_el1": 0,
}
_CACHE_UPKEEP = ("cvau", "cvac", "cvap", "civac", "ivau")
_SIGNED_ATOMIC = re.compile(r"(?:ld|st)s(max|min)\w*")


def _is_miscomputed(instruction: Instruction) -> bool:
    """Below 64 bits, Unicorn compares these as unsigned."""
    return (
        _SIGNED_ATOMIC.fullmatch(instruction.mnemonic) is not None and instruction.access_size < 8
    )


@lru_cache(maxsize=64)
def runnable_code(program: Program) -> bytes:
    """The code, with an undefined word in place of each that Unicorn would get wrong."""
    for address, instruction in instructions(program).items():
        if instruction.memory == "both" and _is_miscomputed(instruction):
            program = program.with_word(address, 0)
    return program.code


def assist(process: "Process", instruction: Instruction) -> bool:
    """Do the instruction's work, if it is one of these."""
    name, operands = instruction.mnemonic, instruction.operands
    if name == "mrs" and operands[1] == "cntvct_el0":
        _write(process, operands[0], process.linux.outside.nanoseconds(since_1970=False))
    elif name == "mrs" and operands[1] in _SYSTEM_REGISTERS:
        _write(process, operands[0], _SYSTEM_REGISTERS[operands[1]])
    elif name == "dc" and operands[0] == "zva":
        address = _read(process, operands[1]) & -_ZEROED_BYTES
        process.touch(instruction.address, address, _ZEROED_BYTES, is_write=True)
        process.space.write(address, bytes(_ZEROED_BYTES))
    elif _is_miscomputed(instruction):
        _signed_atomic(process, instruction)
    else:
        return name in ("dc", "ic") and operands[0] in _CACHE_UPKEEP
    return True


def _signed_atomic(process: "Process", instruction: Instruction) -> None:
    operands, size = instruction.operands, instruction.access_size
    address = _read(process, named_registers(operands[-1])[0])
    process.touch(instruction.address, address, size, is_write=True)
    old = int.from_bytes(process.space.read(address, size), "little")
    offered = _read(process, operands[0]) & ((1 << 8 * size) - 1)
    choose = max if "max" in instruction.mnemonic else min
    new = choose(old, offered, key=lambda value: to_signed(value, 8 * size))
    process.space.write(address, new.to_bytes(size, "little"))
    if len(operands) == 3:
        _write(process, operands[1], old)


def _read(process: "Process", operand: str) -> int:
    register = whole(operand)
    return process.register(register) & ((1 << bits_of(operand)) - 1) if register else 0


def _write(process: "Process", operand: str, value: int) -> None:
    if register := whole(operand):
        process.uc.reg_write(UNICORN_ID[register], value)
