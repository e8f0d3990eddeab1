"""Values that were never set, followed bit by bit until one decides something.

Copying, saving and restoring an unset value is harmless. It is a mistake only when it decides a
branch, an address, a system call or the result.
"""

from collections.abc import Mapping
from functools import cached_property

from mslib.arm64 import conditions
from mslib.arm64.registers import VIEWS, bits_of, view, whole
from mslib.machine.checks.influence import Influence
from mslib.machine.checks.marks import Marks, used
from mslib.machine.checks.scratch import ScratchWatch
from mslib.machine.checks.shadow import NEW_STACK, Origin, Unset
from mslib.machine.checks.unset_calls import follow_call
from mslib.machine.decode import Instruction, named_registers
from mslib.machine.finding import Finding, line_at
from mslib.machine.history import Step
from mslib.machine.outcome import Outcome
from mslib.machine.registers import RUBBISH


class UnsetValues:
    def __init__(self, outcome: Outcome, has_calls: bool) -> None:
        self._outcome = outcome
        self._setup = outcome.setup
        self.marks = marks = Marks(outcome.setup)
        self._registers, self._memory, self.found = marks.registers, marks.memory, marks.found
        self._scratch = ScratchWatch(outcome.setup) if has_calls else None

    @cached_property
    def _influence(self) -> Influence:
        return Influence()

    def follow(self, step: Step, before: Mapping[str, int]) -> None:
        instruction, registers = step.instruction, self._registers
        touches_unset = not registers.keys().isdisjoint(instruction.reads)
        results: dict[str, Unset] = {}
        if step.library:
            follow_call(self.marks, step, step.library)
        elif instruction.memory:
            if touches_unset:
                self._check_address(step)
            results = self._transfer(step, before["sp"])
        elif instruction.mnemonic == "svc":
            self.marks.require("w8", step, "a system call")
            if step.system:
                follow_call(self.marks, step, step.system)
        elif step.accesses:  # `dc zva`
            self._memory.fill(step.accesses[0].address, step.accesses[0].size, None)
        elif touches_unset and instruction.flow != "next":
            self._check_branch(step, before)
        elif touches_unset:
            results = self._compute(step, before)
        for name in () if step.library else step.writes:
            if name in results or name in registers:
                self.marks.mark(name, results.get(name), step.index + 1)
        if step.writes.get("sp", 0) > before["sp"]:
            self._memory.release(before["sp"], step.writes["sp"])
        for name, lost in self._scratch.after(step, before) if self._scratch else ():
            self.marks.mark(name, lost, step.index + 1)

    def _unset_inputs(self, instruction: Instruction) -> dict[str, Unset]:
        """Each input's unset bits, as far as the instruction's spelling of it reaches."""
        reach: dict[str, int] = {}
        for name in named_registers(*instruction.operands):
            reach[VIEWS[name].register] = reach.get(VIEWS[name].register, 0) | VIEWS[name].mask
        found = {}
        for name in sorted(instruction.reads & self._registers.keys()):
            mask, origin = self._registers[name]
            if mask := mask & reach.get(name, mask):
                found[name] = Unset(mask, origin)
        return found

    def _compute(self, step: Step, before: Mapping[str, int]) -> dict[str, Unset]:
        inputs = self._unset_inputs(step.instruction)
        if not inputs or not step.writes:
            return {}
        masks = {name: value.mask for name, value in inputs.items()}
        changed = self._influence.spread(step.instruction, before, masks)
        # Blame the input that was relied on first.
        origin = min((value.origin for value in inputs.values()), key=_age)
        keeps_itself = (
            step.instruction.operands[0].endswith("]") and inputs.keys() <= changed.keys()
        )
        origin = origin if keeps_itself else used(origin, step)
        return {name: Unset(bits, origin) for name, bits in changed.items() if bits}

    def _transfer(self, step: Step, sp: int) -> dict[str, Unset]:
        instruction, moves = step.instruction, step.moves
        if not moves:
            return self._atomic(step) if instruction.memory == "both" and step.accesses else {}
        address = moves[0].address
        if instruction.memory == "store":
            for move in moves:
                value = self._registers.get(move.register or "")
                if value and not self._setup.stack.holds(address, 1):
                    value = Unset(value.mask, used(value.origin, step))
                part = value and Unset(value.mask >> 8 * move.start, value.origin)
                self._memory.store(move.address, move.size, part)
            return {}
        if self._setup.stack.address <= address < min(sp, step.writes.get("sp", sp)):
            return {}  # reading below sp has a finding of its own
        one_lane = instruction.operands[0].endswith("]")
        kept = self._registers.keys() & step.writes.keys() if one_lane else ()
        results = {name: self._registers[name] for name in kept}
        for move in moves:
            register, start, size = move.register, move.start, move.size
            if register is None:
                continue
            mask, origin = results.pop(register, (0, NEW_STACK))
            mask &= ~(((1 << 8 * size) - 1) << 8 * start)
            if loaded := self._memory.load(move.address, size):
                mask |= loaded.mask << 8 * start
                if instruction.extends_sign and loaded.mask >> 8 * size - 1:
                    mask |= (1 << bits_of(move.operand)) - (1 << 8 * size)
                origin = _loaded(loaded.origin, step)
            if mask:
                results[register] = Unset(mask, origin)
        return results

    def _atomic(self, step: Step) -> dict[str, Unset]:
        """The old bytes go to a register. The new ones are unset if what they are made from is."""
        instruction, (_, address, size, *_) = step.instruction, step.accesses[0]
        old = self._memory.load(address, size)
        old = old and Unset(old.mask, _loaded(old.origin, step))
        name = instruction.operands[instruction.mnemonic.startswith("cas")]
        new = self._registers.get(whole(name) or "")
        new = Unset(new.mask, used(new.origin, step)) if new and new.mask % 256**size else None
        if any(access.is_write for access in step.accesses):
            replaces = instruction.mnemonic.startswith(("swp", "cas"))
            self._memory.store(address, size, new if replaces else new or old)
        return dict.fromkeys(step.writes, old) if old and size <= 8 else {}

    def _check_address(self, step: Step) -> None:
        instruction = step.instruction
        for name in named_registers(*instruction.operands[instruction.address_operand :]):
            self.marks.require(name, step, "an address")

    def _check_branch(self, step: Step, before: Mapping[str, int]) -> None:
        instruction = step.instruction
        for name, (mask, origin) in self._unset_inputs(instruction).items():
            if name == "nzcv":
                matters = conditions.depends_on(instruction.mnemonic[2:], before[name], mask)
            elif instruction.mnemonic in ("cbz", "cbnz"):
                matters = not before[name] & view(instruction.operands[0]).mask & ~mask
            elif instruction.mnemonic in ("tbz", "tbnz"):
                matters = bool(mask >> int(instruction.operands[1][1:], 0) & 1)
            elif instruction.flow == "return":
                # A return to a register's first rubbish has a finding of its own.
                matters = origin.cause != "register" or before[name] != RUBBISH.get(origin.name)
            else:
                matters = True
            if matters:
                self.marks.report(used(origin, step), "a branch", step)

    def check_results(self) -> None:
        setup, outcome = self._setup, self._outcome
        for region in setup.buffers.values():
            for origin in self._memory.origins(region.address, region.size):
                self.marks.report(origin, f"what is left in `{region.name}`")
        if setup.returns is None or outcome.halt.reason == "exited" or not outcome.steps:
            return
        guessed = setup.returns == "auto"
        part = view(("w0" if setup.is_process else "x0") if guessed else setup.returns)
        result = self._registers.get(part.register)
        if not result or not result.mask & part.mask:
            return
        if result.origin.used:
            self.marks.report(result.origin, "the exit code" if setup.is_process else "the result")
        elif not guessed or (setup.is_process and setup.has_caller):
            last = outcome.last_line_address
            message = (
                "`main` returned with nothing in w0, which is its exit code.\n"
                "Put `mov w0, #0` before the return. A call before that may spoil w0."
                if guessed
                else f"The result belongs in {setup.returns}, but the code never put it there."
            )
            finding = Finding(
                "uninitialised", line_at(setup.program, last), message, outcome.last_step
            )
            self.found["result"] = finding


def _loaded(origin: Origin, step: Step) -> Origin:
    """Loading memory that was never set is its first use. Restoring a saved register is none."""
    is_memory = origin.cause in ("stack", "heap") or not origin.name
    return used(origin, step) if is_memory else origin


def _age(origin: Origin) -> float:
    return origin.used[1] if origin.used else float("inf")
