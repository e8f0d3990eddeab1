"""What is unset at this point of a run, and the findings for the unset values that mattered."""

from collections.abc import Hashable

from mslib.arm64.registers import ALL_FLAGS, GENERAL, VECTOR, VIEWS
from mslib.machine.changes import ChangeLog
from mslib.machine.checks.shadow import Origin, ShadowMemory, Unset
from mslib.machine.checks.unset_words import explain
from mslib.machine.decode import instruction_at, named_registers
from mslib.machine.finding import Finding, blame, line_at
from mslib.machine.history import Step
from mslib.machine.setup import UPPER_HALF, Setup

_EVERYTHING = {
    **dict.fromkeys(GENERAL, (1 << 64) - 1),
    **dict.fromkeys(VECTOR, (1 << 128) - 1),
    "nzcv": ALL_FLAGS,
}


class Marks:
    def __init__(self, setup: Setup) -> None:
        self.program = setup.program
        self.memory = ShadowMemory(setup.stack)
        self.registers: dict[str, Unset] = {}
        self.masks = ChangeLog(0)
        """Each register's unset bits at every step so far."""
        self.changed = set(_EVERYTHING)
        """The registers that have been marked since this was last emptied."""
        self.found: dict[Hashable, Finding] = {}
        for name in _EVERYTHING.keys() - setup.registers.keys():
            self.mark(name, Unset(_EVERYTHING[name], Origin("register", name)), 0)
        for name in setup.narrow:
            self.mark(name, Unset(UPPER_HALF, Origin("upper-half", name)), 0)
        for address in setup.narrow_slots:
            self.memory.fill(address + 4, 4, Origin("upper-half"))

    def mark(self, name: str, value: Unset | None, steps: int) -> None:
        self.masks.note(name, steps, value.mask if value else 0)
        self.changed.add(name)
        if value:
            self.registers[name] = value
        else:
            self.registers.pop(name, None)

    def require(self, name: str, step: Step, decides: str) -> None:
        part = VIEWS[name]
        if (value := self.registers.get(part.register)) and value.mask & part.mask:
            self.report(used(value.origin, step), decides, step)

    def report(self, origin: Origin, decides: str, step: Step | None = None) -> None:
        """One finding for each register, and for each instruction that loads unset memory."""
        if origin.used is None:
            return
        program, (address, index) = self.program, origin.used
        key = (origin.cause, origin.name or address)
        if key not in self.found:
            line = step.line if step and step.line != line_at(program, address) else None
            later = f" on {program.where(line)}" if line else ""
            what, advice = explain(program, origin, self._spelling(origin.name, address))
            did = f"{what}, and that decides {decides}{later}"
            self.found[key] = blame(program, address, "uninitialised", did, advice, index)

    def _spelling(self, register: str, address: int) -> str:
        """The name that an instruction uses for a register: w5, say, for x5."""
        operands = instruction_at(self.program, address).operands
        names = [name for name in named_registers(*operands) if VIEWS[name].register == register]
        return names[-1] if names else register


def used(origin: Origin, step: Step) -> Origin:
    address = step.library.site if step.library else step.address
    return origin if origin.used else origin._replace(used=(address, step.index))
