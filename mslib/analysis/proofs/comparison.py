"""Two programs on the same unknown registers, and the simplest values on which they differ."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import z3

from mslib.analysis.proofs.assumptions import Assumptions, ProofError
from mslib.analysis.proofs.execution import Execution
from mslib.analysis.proofs.proof import MEMORY, Registers
from mslib.analysis.proofs.state import Area, Start, State, memory_differs
from mslib.analysis.proofs.unknowns import (
    AnyContent,
    Number,
    Term,
    Undecided,
    Unknowns,
    Witness,
    fresh_unknowns,
    mentions,
    resized,
)
from mslib.arm64.registers import ALL, FLAG_BITS, VIEWS
from mslib.asm import Program
from mslib.machine import Buffer, instructions, limits
from mslib.machine.decode import named_registers
from mslib.machine.entry import default_entry

GUESSED_BYTES = 256
SHRINKING_TRIES = 100
SHRINKING_SHARE = 20
"""Each try at a smaller counterexample gets this much less effort than the proof."""


class _NeedsBuffers(Undecided):
    """They differ on memory that no run could be given."""


def counterexample(
    programs: Sequence[Program], outputs: Sequence[str], assumed: Assumptions, effort: int
) -> Registers | None:
    """None if there is none."""
    try:
        return _search(programs, outputs, assumed, effort, within_bounds=False)
    except _NeedsBuffers as needs:
        numbers = {VIEWS[name].register for name in assumed.registers}
        guessed = {name: GUESSED_BYTES for name in _pointers(programs) if name not in numbers}
        assumed = replace(assumed, buffers=guessed | assumed.buffers)
        found = _search(programs, outputs, assumed, effort, within_bounds=True)
        if found is None:
            raise needs
        return found


def _search(
    programs: Sequence[Program],
    outputs: Sequence[str],
    assumed: Assumptions,
    effort: int,
    within_bounds: bool,
) -> Registers | None:
    with fresh_unknowns() as unknowns:
        start = _start(unknowns, assumed)
        if assumed.comparisons and unknowns.find(effort=effort) is None:
            raise ProofError(f"No input meets these assumptions: {', '.join(assumed.texts)}.")
        first, second = (Execution(p, default_entry(p), start, fragment=True) for p in programs)
        differs = unknowns.any_of(_differences(start, first.end, second.end, outputs))
        faults = unknowns.any_of([*first.faults, *second.faults])
        witness = unknowns.find(goal := z3.And(differs, z3.Not(faults)), effort=effort)
        if witness is None and not within_bounds:
            witness = unknowns.find(goal := faults, effort=effort)
        if witness is None:
            return None
        assert start.elsewhere and isinstance(start.elsewhere.content, AnyContent)
        stores = (*first.end.stores, *second.end.stores)
        if start.elsewhere.content.read or any(each.area is start.elsewhere for each in stores):
            raise _NeedsBuffers(
                'They use memory. Say what a register points at: "x1 points at 16 bytes".'
            )
        inputs = _inputs(start, assumed, z3.simplify(goal))
        witness = _smallest(unknowns, inputs, goal, witness, effort // SHRINKING_SHARE + 1)
        return _registers(start, inputs, witness)


def _start(unknowns: Unknowns, assumed: Assumptions) -> Start:
    start = Start(unknowns, limits.DEFAULT_STACK)
    everywhere = unknowns.content(unknowns.number(0, 0))
    start.elsewhere = Area(MEMORY, unknowns.constant(0), everywhere, True)
    for name, size in assumed.buffers.items():
        content = unknowns.content(unknowns.number(size, size))
        start.give(name, start.add_buffer(name, content, True).base)

    def number(side: str | int) -> Number:
        if isinstance(side, int):
            return unknowns.number(side, side)
        bits, term = VIEWS[side].bits, State.at(start).register(side)
        if side in assumed.signed:
            return Number(z3.SignExt(64 - bits, term), -1 << bits - 1, (1 << bits - 1) - 1)
        return Number(resized(term, 64), 0, (1 << bits) - 1)

    for left, test, right in assumed.comparisons:
        unknowns.require(test(number(left), number(right)))
    return start


def _differences(start: Start, first: State, second: State, outputs: Sequence[str]) -> list[Term]:
    found = [first.register(name) != second.register(name) for name in outputs if name != MEMORY]
    for area in (*start.buffers, start.elsewhere) if MEMORY in outputs else ():
        assert area
        found += memory_differs(area, first, second)
    return found


def _inputs(start: Start, assumed: Assumptions, goal: Term) -> dict[str, Term]:
    """The registers whose first value has a say, but for those that hold addresses."""
    named = {VIEWS[name].register for name in assumed.registers}
    found = {}
    for name in (*ALL, *FLAG_BITS):
        if name in start.registers and name not in ("sp", "x30", *assumed.buffers):
            term = start.registers[name]
            # A flag is one unknown bit, padded to a byte.
            if name in named or mentions(goal, term.arg(0) if name in FLAG_BITS else term):
                found[name] = term
    return found


def _smallest(
    unknowns: Unknowns, inputs: Mapping[str, Term], goal: Term, witness: Witness, effort: int
) -> Witness:
    """Lower each register in turn, by halving the range in which its least value lies."""
    settled, tries = [goal], SHRINKING_TRIES
    # A try that is too hard ends the search, with what has been found so far.
    with suppress(Undecided):
        for term in inputs.values():
            low, high = 0, witness.bits(term)
            while low < high and (tries := tries - 1) > 0:
                limit = _between(low, high)
                if found := unknowns.find(*settled, z3.ULE(term, limit), effort=effort):
                    witness, high = found, found.bits(term)
                else:
                    low = limit + 1
            settled.append(term == witness.bits(term))
    return witness


def _between(low: int, high: int) -> int:
    """0 first, then halfway in bits while they are far apart, and then halfway."""
    if low and high.bit_length() - low.bit_length() > 1:
        return (1 << (low.bit_length() + high.bit_length()) // 2) - 1
    return (low + high) // 2 if low else 0


def _registers(start: Start, inputs: Mapping[str, Term], witness: Witness) -> Registers:
    found: Registers = {}
    flags = {}
    for name, term in inputs.items():
        if name in FLAG_BITS:
            flags[name] = FLAG_BITS[name] * witness.bits(term)
        else:
            found[name] = witness.bits(term)
    for area in start.buffers:
        assert isinstance(area.content, AnyContent)
        found[area.name] = Buffer(witness.content(area.content, 0), f"at_{area.name}")
    if flags:
        found["nzcv"] = sum(flags.values())
    return {name: found[name] for name in ALL if name in found}


def _pointers(programs: Sequence[Program]) -> list[str]:
    """The registers that a load or a store starts from, where no earlier line writes them."""
    found = []
    for program in programs:
        written = {"sp"}
        for each in instructions(program).values():
            if each.memory:
                bases = named_registers(each.operands[each.address_operand])[:1]
                found += [name for name in bases if name not in written]
            written |= each.writes
    return found
