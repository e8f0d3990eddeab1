"""Overruns of data that has a `.size`, found by following each pointer from the label it came from.

Other labels have no bounds of their own, because code walks from one to the next on purpose.
"""

from collections.abc import Iterator
from functools import lru_cache

from mslib.arm64.registers import SCRATCH, whole
from mslib.asm.program import Program
from mslib.base import plural
from mslib.machine.decode import instructions, named_registers
from mslib.machine.finding import Finding, blame
from mslib.machine.history import Step
from mslib.machine.outcome import Outcome
from mslib.machine.suspects import takes_address

_KEEP_POINTERS = ("mov", "add", "adds", "sub", "subs", "madd", "smaddl", "umaddl")

_Touch = tuple[str, int, int, int, bool, str]
"""A label, the instruction to blame, the address, the size, whether it wrote, and how."""


def overruns(outcome: Outcome) -> Iterator[Finding]:
    program = outcome.setup.program
    if outcome.history is None or not (sources := _sources(program)):
        return
    pointers, seen = _Pointers(sources), set()
    for step, _ in outcome.history.walk():
        for label, site, address, size, is_write, how in pointers.follow(step):
            offset, room = address - program.symbols[label], program.sizes[label]
            if (offset < 0 or offset + size > room) and site not in seen:
                seen.add(site)
                place = f"{'reaching ' * (size > 1)}{offset + size - room:,} past the end"
                place = f"{-offset:,} before the start" if offset < 0 else place
                did = (
                    f"{'wrote' if is_write else 'read'} {plural(size, 'byte')}{how}, {place} of "
                    f"`{label}`, which holds {plural(room, 'byte')}"
                )
                advice = (
                    "What lies beside it is other data. Check the offset, and where the loop stops."
                )
                kind = "out-of-bounds-write" if is_write else "out-of-bounds-read"
                yield blame(program, site, kind, did, advice, step.index)


@lru_cache(maxsize=64)
def _sources(program: Program) -> dict[int, str]:
    """The instructions that take the address of a label with a size."""
    every = instructions(program).values() if program.sizes else ()
    labels = ((each.address, takes_address(program, each)) for each in every)
    return {address: label for address, label in labels if label and program.sizes.get(label)}


class _Pointers:
    """The label behind each register, and behind each 8 bytes of memory that one was stored in."""

    def __init__(self, sources: dict[int, str]) -> None:
        self._sources = sources
        self._registers: dict[str | None, str] = {}
        self._memory: dict[int, tuple[str, bytes]] = {}

    def follow(self, step: Step) -> Iterator[_Touch]:
        registers, instruction = self._registers, step.instruction
        results: dict[str | None, str | None] = {}
        if step.address in self._sources:
            results[whole(instruction.operands[0])] = self._sources[step.address]
        elif call := step.library or step.system:
            for use in call.uses:
                register = use.argument.register if use.argument else ""
                if label := registers.get(whole(register)):
                    wrote = use.how == "write"
                    yield label, call.site, use.address, use.size, wrote, f" through {register}"
            if step.library:
                results = {name: None for name in registers if name in SCRATCH}
        elif instruction.memory and step.accesses:
            names = named_registers(*instruction.operands[instruction.address_operand :])
            if label := self._one_of(names):
                _, address, size, is_write, _ = step.accesses[-1]
                yield label, step.address, address, size, is_write, ""
            if names:  # a base that moves on still points into the same object
                results[whole(names[0])] = registers.get(whole(names[0]))
            results |= self._transfer(step)
        elif not registers.keys().isdisjoint(instruction.reads) and step.writes:
            names = named_registers(*instruction.operands[1:])
            is_difference = (
                instruction.mnemonic.startswith("sub")
                and whole(names[-1]) in registers
                and names[1:]
            )
            if (
                instruction.mnemonic in _KEEP_POINTERS
                and instruction.operands[0][0] == "x"
                and not is_difference
            ):
                results[whole(instruction.operands[0])] = self._one_of(names)
        for name in results.keys() | step.writes.keys():
            if label := results.get(name):
                registers[name] = label
            else:
                registers.pop(name, None)

    def _one_of(self, names: list[str]) -> str | None:
        labels = [self._registers[name] for name in names if name in self._registers]
        return labels[0] if len(labels) == 1 else None

    def _transfer(self, step: Step) -> dict[str | None, str | None]:
        if not self._memory and step.instruction.memory == "load":
            return dict.fromkeys(move.register for move in step.moves)
        results: dict[str | None, str | None] = {}
        access = step.accesses[-1]
        for move in step.moves:
            data = access.data[move.address - access.address :][: move.size]
            if not access.is_write:
                # Whatever else has written there since will have changed the bytes.
                label, stored = self._memory.get(move.address, (None, b""))
                results[move.register] = label if stored == data else None
            elif move.operand in self._registers:
                self._memory[move.address] = (self._registers[move.operand], data)
            else:
                self._memory.pop(move.address, None)
        return results
