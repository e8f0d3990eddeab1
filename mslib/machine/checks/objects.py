"""Overruns of data that has a `.size`, found by following each pointer from the label it came from.

Other labels have no bounds of their own, because code walks from one to the next on purpose.
"""

from collections.abc import Hashable, Mapping
from functools import lru_cache

from mslib.arm64.registers import SCRATCH, whole
from mslib.asm.program import Program
from mslib.base import plural
from mslib.machine.calls import LibraryCall
from mslib.machine.decode import Instruction, instructions, named_registers
from mslib.machine.finding import Finding, blame
from mslib.machine.history import Step
from mslib.machine.suspects import takes_address

_KEEP_POINTERS = ("mov", "add", "adds", "sub", "subs", "madd", "smaddl", "umaddl")
_DISTANCE = "a distance"
"""Stands for the label of the gap between two objects, which leads from one to the other."""

_Labels = dict[str | None, str | None]


class ObjectWatch:
    """Knows the label behind each register, and behind each place where one was stored."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._sources = _sources(program)
        self._registers: dict[str | None, str] = {}
        self._memory: dict[int, tuple[str, bytes]] = {}
        self.found: dict[Hashable, Finding] = {}

    def follow(self, step: Step, before: Mapping[str, int]) -> None:
        registers, instruction = self._registers, step.instruction
        results: _Labels = {}
        if step.address in self._sources:
            results[whole(instruction.operands[0])] = self._sources[step.address]
        elif call := step.library or step.system:
            results = self._call(step, call)
        elif instruction.memory and step.accesses:
            results = self._transfer(step)
        elif instruction.mnemonic in _KEEP_POINTERS and instruction.operands[0][0] == "x":
            results[instruction.operands[0]] = self._derived(instruction)
        for name in (*results, *step.writes):
            if label := results.get(name):
                registers[name] = label
            else:
                registers.pop(name, None)

    def _one_of(self, names: list[str]) -> str | None:
        labels = [self._registers[name] for name in names if name in self._registers]
        return labels[0] if len(labels) == 1 else None

    def _derived(self, instruction: Instruction) -> str | None:
        """A pointer plus or minus a number is one still."""
        if self._registers.keys().isdisjoint(instruction.reads):
            return None
        names = named_registers(*instruction.operands[1:])
        if instruction.mnemonic.startswith("sub") and (subtracted := self._one_of(names[1:])):
            return None if subtracted == self._one_of(names[:1]) else _DISTANCE
        return self._one_of(names)

    def _call(self, step: Step, call: LibraryCall) -> _Labels:
        for use in call.uses:
            if use.argument and (label := self._registers.get(use.argument.register)):
                how = f" through {use.argument.register}"
                self._check(label, step, use.address, use.size, use.how == "write", how)
        return dict.fromkeys(self._registers.keys() & SCRATCH if step.library else ())

    def _transfer(self, step: Step) -> _Labels:
        instruction, access = step.instruction, step.accesses[-1]
        results: _Labels = {}
        if not self._registers.keys().isdisjoint(instruction.reads):
            names = named_registers(*instruction.operands[instruction.address_operand :])
            if label := self._one_of(names):
                self._check(label, step, access.address, access.size, access.is_write)
                results[names[0]] = self._registers.get(names[0])  # a base may move on
        elif not self._memory:
            return results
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

    def _check(
        self, label: str, step: Step, address: int, size: int, is_write: bool, how: str = ""
    ) -> None:
        program, site = self._program, step.library.site if step.library else step.address
        if label == _DISTANCE:
            return
        offset, room = address - program.symbols[label], program.sizes[label]
        if 0 <= offset <= room - size or site in self.found:
            return
        after = f"{'reaching ' * (size > 1)}{offset + size - room:,} past the end"
        place = f"{-offset:,} before the start" if offset < 0 else after
        did = (
            f"{'wrote' if is_write else 'read'} {plural(size, 'byte')}{how}, {place} of "
            f"`{label}`, which holds {plural(room, 'byte')}"
        )
        advice = "What lies beside it is other data. Check the offset, and where any loop stops."
        kind = "out-of-bounds-write" if is_write else "out-of-bounds-read"
        self.found[site] = blame(program, site, kind, did, advice, step.index)


@lru_cache(maxsize=64)
def _sources(program: Program) -> dict[int, str]:
    """The instructions that take the address of a label with a size."""
    labels = ((at, takes_address(program, each)) for at, each in instructions(program).items())
    return {address: label for address, label in labels if label and program.sizes.get(label)}
