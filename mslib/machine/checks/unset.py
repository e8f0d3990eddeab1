"""Values that were never set, followed bit by bit until one decides something.

Copying, saving and restoring an unset value is harmless. It is a mistake only when it decides a
branch, an address, a system call or the result.
"""

from collections.abc import Mapping
from functools import cached_property

from mslib.arm64 import conditions
from mslib.arm64.registers import ALL_FLAGS, GENERAL, SAVED_VECTORS, VECTOR, VIEWS, bits_of, view
from mslib.machine import linux
from mslib.machine.changes import ChangeLog
from mslib.machine.checks.influence import Influence
from mslib.machine.checks.scratch import ScratchWatch
from mslib.machine.checks.shadow import Origin, ShadowMemory, Unset
from mslib.machine.decode import Instruction, decode, instructions, named_registers
from mslib.machine.finding import Finding, blame, line_at, quote
from mslib.machine.history import History, Step
from mslib.machine.outcome import Outcome
from mslib.machine.registers import RUBBISH
from mslib.machine.setup import UPPER_HALF

_EVERYTHING = {
    **dict.fromkeys(GENERAL, (1 << 64) - 1),
    **dict.fromkeys(VECTOR, (1 << 128) - 1),
    "nzcv": ALL_FLAGS,
}


class UnsetValues:
    """`masks` has each register's unset bits at every step, and `findings` where they mattered."""

    def __init__(self, outcome: Outcome, history: History) -> None:
        self._outcome = outcome
        self._setup = setup = outcome.setup
        self._memory = ShadowMemory(setup.stack)
        self._found: dict[tuple[str, str, int | None], Finding] = {}
        self._registers: dict[str, Unset] = {}
        self.masks = ChangeLog(0)
        for name in _EVERYTHING.keys() - setup.registers.keys():
            self._mark(name, Unset(_EVERYTHING[name], Origin("register", name)), 0)
        for name in setup.narrow:
            self._mark(name, Unset(UPPER_HALF, Origin("upper-half", name)), 0)
        has_calls = any(each.flow == "call" for each in instructions(setup.program).values())
        scratch = ScratchWatch(setup) if has_calls else None
        for step, before in history.walk():
            self._follow(step, before)
            for name, lost in scratch.after(step, before) if scratch else ():
                self._mark(name, lost, step.index + 1)
        if outcome.finished:
            self._check_results()
        self.findings = tuple(self._found.values())

    def _mark(self, name: str, value: Unset | None, steps: int) -> None:
        self.masks.note(name, steps, value.mask if value else 0)
        if value:
            self._registers[name] = value
        else:
            del self._registers[name]

    @cached_property
    def _influence(self) -> Influence:
        return Influence()

    def _follow(self, step: Step, before: Mapping[str, int]) -> None:
        instruction, registers = step.instruction, self._registers
        touches_unset = not registers.keys().isdisjoint(instruction.reads)
        results: dict[str, Unset] = {}
        if instruction.memory:
            if touches_unset:
                self._check_address(step)
            results = self._transfer(step, before["sp"])
        elif instruction.mnemonic == "svc":
            self._system_call(step, before["x8"])
        elif touches_unset and instruction.flow != "next":
            self._check_branch(step, before)
        elif touches_unset:
            results = self._compute(step, before)
        for name in step.writes:
            if name in results or name in registers:
                self._mark(name, results.get(name), step.index + 1)
        if step.writes.get("sp", 0) > before["sp"]:
            self._memory.release(before["sp"], step.writes["sp"])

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
        origin = origin if keeps_itself else _used(origin, step)
        return {name: Unset(bits, origin) for name, bits in changed.items() if bits}

    def _transfer(self, step: Step, sp: int) -> dict[str, Unset]:
        instruction, moves = step.instruction, step.moves
        if not moves:
            return {}
        address = moves[0].address
        if instruction.memory == "store":
            for move in moves:
                value = self._registers.get(move.register or "")
                if value and not self._setup.stack.holds(address, 1):
                    value = Unset(value.mask, _used(value.origin, step))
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
            mask, origin = results.pop(register, (0, Origin("stack")))
            mask &= ~(((1 << 8 * size) - 1) << 8 * start)
            if loaded := self._memory.load(move.address, size):
                mask |= loaded.mask << 8 * start
                if instruction.extends_sign and loaded.mask >> 8 * size - 1:
                    mask |= (1 << bits_of(move.operand)) - (1 << 8 * size)
                origin = (
                    _used(loaded.origin, step) if loaded.origin.cause == "stack" else loaded.origin
                )
            if mask:
                results[register] = Unset(mask, origin)
        return results

    def _check_address(self, step: Step) -> None:
        instruction = step.instruction
        for name in named_registers(*instruction.operands[instruction.address_operand :]):
            self._require(name, step, "an address")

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
                self._report(_used(origin, step), "a branch", step)

    def _system_call(self, step: Step, number: int) -> None:
        needed = ("x1", "x2") if number in (linux.READ, linux.WRITE) else ()
        for name in ("x8", "w0", *needed):
            self._require(name, step, "a system call")
        for access in step.accesses:
            if access.is_write:
                self._memory.store(access.address, access.size, None)
            elif value := self._memory.load(access.address, access.size):
                self._report(_used(value.origin, step), "what is printed", step)

    def _require(self, name: str, step: Step, decides: str) -> None:
        part = VIEWS[name]
        if (value := self._registers.get(part.register)) and value.mask & part.mask:
            self._report(_used(value.origin, step), decides, step)

    def _check_results(self) -> None:
        setup, outcome = self._setup, self._outcome
        for address, value in sorted(self._memory.elsewhere.items()):
            for region in setup.buffers.values():
                if region.holds(address, 1):
                    self._report(value.origin, f"what is left in `{region.name}`")
        if setup.returns is None or outcome.halt.reason == "exited" or not outcome.steps:
            return
        guessed = setup.returns == "auto"
        part = view("x0" if guessed else setup.returns)
        result = self._registers.get(part.register)
        if not result or not result.mask & part.mask:
            return
        if result.origin.used:
            self._report(result.origin, "the result")
        elif not guessed:
            last = outcome.tail[1][-1]
            message = f"The result belongs in {setup.returns}, but the code never put it there."
            finding = Finding(
                "uninitialised", line_at(setup.program, last), message, outcome.last_step
            )
            self._found["result", "", None] = finding

    def _report(self, origin: Origin, decides: str, step: Step | None = None) -> None:
        key = (
            origin.cause,
            origin.name,
            origin.used[0] if origin.cause == "stack" and origin.used else None,
        )
        if key in self._found or origin.used is None:
            return
        program, (address, index) = self._setup.program, origin.used
        line = line_at(program, address)
        later = f" on line {step.line}" if step and step.line not in (line, None) else ""
        what, advice = _explain(origin, self._spelling(origin.name, address), self._outcome)
        did = f"{what}, and that decides {decides}{later}"
        self._found[key] = blame(program, address, "uninitialised", did, advice, index)

    def _spelling(self, register: str, address: int) -> str:
        """The name that an instruction uses for a register: w5, say, for x5."""
        operands = decode(self._setup.program.word_at(address), address).operands
        names = [name for name in named_registers(*operands) if VIEWS[name].register == register]
        return names[-1] if names else register


def _used(origin: Origin, step: Step) -> Origin:
    return origin if origin.used else origin._replace(used=(step.address, step.index))


def _age(origin: Origin) -> float:
    return origin.used[1] if origin.used else float("inf")


def _explain(origin: Origin, name: str, outcome: Outcome) -> tuple[str, str]:
    """What the instruction did wrong, and what to try."""
    program = outcome.setup.program
    if origin.cause == "stack":
        return "used stack bytes that were never set", (
            "New stack space holds whatever was there before. Store to it before you load from it, "
            "at the same offset and width."
        )
    if origin.cause == "upper-half":
        narrow = "w" + origin.name[1:]
        return f"used all of {origin.name}, whose upper half the caller never set", (
            f"The argument has 32 bits. Use {narrow}, or widen it first: `mov {narrow}, {narrow}` "
            f"if it is unsigned, `sxtw {origin.name}, {narrow}` if it is signed."
        )
    if origin.call is not None:
        call = f"{quote(program, origin.call)} on line {line_at(program, origin.call)}"
        if name == "nzcv":
            return f"trusted the flags after {call}", "A call may change them. Compare after it."
        did = "overwrote" if origin.cause == "overwritten" else "is free to overwrite"
        if origin.name in SAVED_VECTORS:
            return f"trusted the upper half of {origin.name}, which {call} {did}", (
                f"A call keeps only its low 64 bits, d{origin.name[1:]}. "
                f"Save q{origin.name[1:]} on the stack to keep all 128."
            )
        lost, kept = "x0 to x18", "x19 to x28"
        if origin.name in VECTOR:
            lost, kept = "v0 to v7 or v16 to v31", "d8 to d15, if it fits in 64 bits"
        return f"trusted {name}, which {call} {did}", (
            f"A call need not keep {lost}. Put what must outlive it in {kept}, "
            "saving those first, or on the stack."
        )
    if name == "nzcv":
        return "used the flags before anything set them", (
            "Put a `cmp` before it. `add` and `sub` leave the flags alone; `subs` sets them."
        )
    return f"used {name} before anything set it", (
        "A register starts with whatever was left in it, not with zero. Give it a value first."
    )
