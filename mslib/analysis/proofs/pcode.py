"""What one instruction does to a state, by way of Ghidra's description of Arm64 in p-code."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import pypcode
import z3

from mslib.analysis.proofs.operations import NAMED, TESTS, VALUES
from mslib.analysis.proofs.state import Bytes, State, split, whole
from mslib.analysis.proofs.unknowns import Term, Undecided, resized
from mslib.arm64.registers import GENERAL, LETTER_BYTES, VECTOR, ZERO, bits_of, lanes_of
from mslib.arm64.registers import whole as register_of
from mslib.machine import Instruction
from mslib.machine.decode import named_registers

# Ghidra's description has mistakes, so only what the tests hold against Unicorn is trusted.
MODELLED = re.compile(
    r"(add|sub|adc|sbc|neg|ngc|and|bic)s?|orr|orn|eor|eon|mvn|mov[nzk]?|adrp?|nop"
    r"|cmp|cmn|tst|ccm[pn]|csel|cs(inc|inv|neg|et|etm)|c(inc|inv|neg)"
    r"|ls[lr]|asr|ror|extr|[su]bf(x|iz)|bf(i|xil|c)|[su]xt[bhw]|cl[sz]|rbit|rev(16|32)?"
    r"|mul|m(add|sub|neg)|[su]m(ull|ulh|addl|subl|negl)|[su]div"
    r"|b|b\.\w\w|bl|blr|br|ret|[ct]bn?z|(ld|st)u?r[bh]?|ldu?rs[bhw]|(ld|st)p"
    r"|movi|mvni|fmov|dup|[su]mov|ld[1-4]r?|st[1-4]|tb[lx]|cnt|cm(eq|hi|hs|gt|ge|lt|le|tst)"
    r"|shl|[su]shr|uq(add|sub)|u(min|max)v?|add[vp]|uaddlv|uaddlp|bsl|bi[tf]|ext"
    r"|ushll2?|xtn2?|shrn2?|u(add|sub)[lw]2?|(zip|uzp|trn)[12]"
)
_FLAG_NAMES = {"NG": "N", "ZR": "Z", "CY": "C", "OV": "V"}
_BRANCHES = ("BRANCH", "CBRANCH", "CALL")
_THROUGH_REGISTER = ("BRANCHIND", "CALLIND", "RETURN")


class Place(NamedTuple):
    space: str
    offset: int
    size: int


class Operation(NamedTuple):
    name: str
    output: Place | None
    inputs: tuple[Place, ...]


Exit = tuple[Term | None, Term | int]
"""A condition, or None for always, and the address that the instruction then goes to."""
Access = Callable[[Term, int, Bytes | None], Bytes]
"""Load so many bytes from an address, or store these."""


@cache
def _processor() -> pypcode.Context:
    return pypcode.Context("AARCH64:LE:64:v8A")


@cache
def _register_bytes() -> dict[int, tuple[str, int]]:
    """Our register, and the byte of it, at each offset of Ghidra's."""
    names = {name: name for name in (*GENERAL, "sp")} | _FLAG_NAMES
    names |= {f"q{name[1:]}": name for name in VECTOR}
    theirs = _processor().registers
    return {
        theirs[name].offset + index: (ours, index)
        for name, ours in names.items()
        for index in range(theirs[name].size)
    }


@lru_cache(maxsize=4096)
def _operations(word: int, address: int) -> tuple[Operation, ...]:
    def place(node: pypcode.Varnode) -> Place:
        return Place(node.space.name, node.offset, node.size)

    translated = _processor().translate(word.to_bytes(4, "little"), address, max_instructions=1)
    operations = []
    for each in translated.ops[1:]:
        name, inputs = each.opcode.name, each.inputs  # type: ignore[attr-defined]
        if name == "CALLOTHER":
            name, inputs = inputs[0].getUserDefinedOpName(), inputs[1:]
        elif name in ("LOAD", "STORE"):
            inputs = inputs[1:]
        output = place(each.output) if each.output else None
        operations.append(Operation(name, output, tuple(map(place, inputs))))
    return tuple(operations)


def perform(instruction: Instruction, state: State, access: Access) -> list[Exit]:
    """Change the state, and give the ways out in order. The first that applies is taken."""
    try:
        if not MODELLED.fullmatch(instruction.mnemonic) or _is_doubtful(instruction):
            raise LookupError
        exits = _Performance(state, access).run(instruction)
    except (LookupError, TypeError, pypcode.BadDataError, pypcode.UnimplError):
        raise Undecided(f"`{instruction.text}` is not modelled.") from None
    _extend_sign(instruction, state)
    _clear_above(instruction, state)
    return exits


def _extend_sign(instruction: Instruction, state: State) -> None:
    """Ghidra fills with zeros after some of the loads that should fill with the sign."""
    if instruction.extends_sign and (name := register_of(instruction.operands[0])):
        loaded = whole(state.bytes_in(name)[: instruction.access_size])
        state.changed[name] = split(z3.SignExt(64 - loaded.size(), loaded))


def _clear_above(instruction: Instruction, state: State) -> None:
    """Writing the low part of a register clears the rest, which Ghidra often leaves out."""
    count = instruction.address_operand if instruction.memory == "load" else not instruction.memory
    for operand in instruction.operands[:count]:
        for part in () if operand.endswith("]") else operand.strip("{}").split(", "):
            if (name := register_of(part)) in instruction.writes:
                lanes = lanes_of(part)
                size = len(lanes.numbers) * lanes.size if lanes else bits_of(part) // 8
                data = state.bytes_in(name)
                if spare := len(data) - size:
                    state.changed[name] = (
                        *data[:size],
                        *split(state.start.unknowns.constant(0, 8 * spare)),
                    )


def _is_doubtful(instruction: Instruction) -> bool:
    """Whether it is a form that Ghidra gets wrong, or that the architecture leaves open."""
    operands = instruction.operands
    if any(re.search(r"\b[zp]\d", each) for each in operands):
        return True
    if instruction.mnemonic in ("adcs", "sbcs", "ngcs"):
        return operands[0] in ZERO
    if instruction.memory:
        at = instruction.address_operand
        data = [name[1:] for name in named_registers(*operands[:at]) if name[0] in "xw"]
        moves_base = operands[at].endswith("!") or len(operands) > at + 1
        base = named_registers(operands[at])[:1] if moves_base else []
        return (
            len(set(operands[:at])) < at
            and instruction.memory == "load"
            or any(name[1:] in data for name in base)
        )
    return False


class _Performance:
    """Operations that a branch within the instruction may skip are done under a condition."""

    def __init__(self, state: State, access: Access) -> None:
        self._state, self._access = state, access
        self._constant = state.start.unknowns.constant
        self._scratch: dict[tuple[str, int], tuple[Term, int]] = {}
        self._active: Term | None = None

    def run(self, instruction: Instruction) -> list[Exit]:
        operations = _operations(instruction.word, instruction.address)
        exits: list[Exit] = []
        rejoining: dict[int, list[Term]] = {}
        for index, (name, output, inputs) in enumerate(operations):
            if index in rejoining:
                self._active = z3.Or(self._active, *rejoining[index])
            if name in _BRANCHES or name in _THROUGH_REGISTER:
                taken = self._condition(inputs[1] if name == "CBRANCH" else None)
                target = inputs[0]
                if name in _THROUGH_REGISTER:
                    exits.append((taken, z3.simplify(whole(self._read(target)))))
                elif target.space == "ram":
                    exits.append((taken, target.offset))
                elif 0 < target.offset <= len(operations) and taken is not None:
                    rejoining.setdefault(index + target.offset, []).append(taken)
                else:
                    raise LookupError
                if taken is None:
                    return exits
                self._active = self._and(z3.Not(taken))
            elif name == "STORE":
                self._transfer(inputs[0], inputs[1].size, self._read(inputs[1]))
            elif output:
                self._write(output, self._result(name, output.size, inputs))
        # A branch to the next instruction, as `ccmp` has, is no branch.
        after = instruction.address + 4
        return [
            *(each for each in exits if not (isinstance(each[1], int) and each[1] == after)),
            (None, after),
        ]

    def _and(self, condition: Term) -> Term:
        return condition if self._active is None else z3.And(self._active, condition)

    def _condition(self, flag: Place | None) -> Term | None:
        return self._active if flag is None else self._and(whole(self._read(flag)) != 0)

    def _result(self, name: str, size: int, inputs: tuple[Place, ...]) -> Bytes:
        if name == "LOAD":
            return self._transfer(inputs[0], size, None)
        if name == "COPY":
            return self._read(inputs[0])
        values = [whole(self._read(each)) for each in inputs]
        if name == "INT_MULT":
            return split(self._state.start.unknowns.multiply(*values))
        if name in TESTS:
            return split(z3.If(TESTS[name](*values), self._constant(1, 8), self._constant(0, 8)))
        return split(resized((VALUES.get(name) or NAMED[name])(*values), 8 * size))

    def _transfer(self, address: Place, size: int, data: Bytes | None) -> Bytes:
        if self._active is not None:
            raise LookupError
        return self._access(whole(self._read(address)), size, data)

    def _read(self, place: Place) -> Bytes:
        if place.space == "const":
            return split(self._constant(place.offset, 8 * place.size))
        if place.space == "ram":
            return self._access(self._constant(place.offset), place.size, None)
        if ours := place.space == "register" and _register_bytes().get(place.offset):
            data = self._state.bytes_in(ours[0])[ours[1] : ours[1] + place.size]
            if len(data) < place.size:
                raise LookupError
            return data
        return tuple(self._scratch[place.space, place.offset + n] for n in range(place.size))

    def _write(self, place: Place, data: Bytes) -> None:
        ours = place.space == "register" and _register_bytes().get(place.offset)
        if len(data) != place.size or place.space == "ram":
            raise LookupError
        if self._active is not None and (ours or (place.space, place.offset) in self._scratch):
            data = split(z3.If(self._active, whole(data), whole(self._read(place))))
        if not ours:
            self._scratch |= {(place.space, place.offset + n): each for n, each in enumerate(data)}
            return
        name, start = ours
        size = 1 if len(name) == 1 else LETTER_BYTES["v" if name in VECTOR else "x"]
        old = self._state.bytes_in(name) if place.size < size else ()
        self._state.changed[name] = (*old[:start], *data, *old[start + place.size :])[:size]
