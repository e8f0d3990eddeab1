"""Values that were never set, followed bit by bit until one decides something.

Copying, saving and restoring an unset value is harmless. It is a mistake only when it decides a
branch, an address, a system call or the result.
"""

from collections.abc import Mapping
from functools import cached_property
from itertools import islice

from mslib.arm64 import conditions
from mslib.arm64.registers import (
    ALL_FLAGS,
    GENERAL,
    SAVED_VECTORS,
    VECTOR,
    VIEWS,
    bits_of,
    view,
    whole,
)
from mslib.machine.calls import LibraryCall, Passed, Use
from mslib.machine.changes import ChangeLog
from mslib.machine.checks.influence import Influence
from mslib.machine.checks.scratch import ScratchWatch
from mslib.machine.checks.shadow import NEW_STACK, Origin, ShadowMemory, Unset
from mslib.machine.checks.unset_words import explain, explain_argument, explain_string
from mslib.machine.decode import Instruction, decode, instructions, named_registers
from mslib.machine.finding import Finding, blame, line_at
from mslib.machine.history import History, Step
from mslib.machine.outcome import Outcome
from mslib.machine.registers import RUBBISH, SPOILT_BY_THE_LIBRARY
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
        for address in setup.narrow_slots:
            self._memory.fill(address + 4, 4, Origin("upper-half"))
        self._spoilt: dict[int, dict[str, Unset]] = {}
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
        if step.library:
            self._library_call(step, step.library)
            return
        if instruction.memory:
            if touches_unset:
                self._check_address(step)
            results = self._transfer(step, before["sp"])
        elif instruction.mnemonic == "svc":
            self._require("w8", step, "a system call")
            if step.system:
                self._answered(step, step.system)
        elif step.accesses:  # `dc zva`
            self._memory.fill(step.accesses[0].address, step.accesses[0].size, None)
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
            return self._atomic(step) if instruction.memory == "both" and step.accesses else {}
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
        new = Unset(new.mask, _used(new.origin, step)) if new and new.mask % 256**size else None
        if any(access.is_write for access in step.accesses):
            replaces = instruction.mnemonic.startswith(("swp", "cas"))
            self._memory.store(address, size, new if replaces else new or old)
        return dict.fromkeys(step.writes, old) if old and size <= 8 else {}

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

    def _library_call(self, step: Step, call: LibraryCall) -> None:
        """Afterwards only its result, or what it passes to a callback, is set."""
        self._answered(step, call)
        if not step.completed:
            return
        if call.site not in self._spoilt:
            self._spoilt[call.site] = {
                name: Unset(mask, Origin("call", name, call.site))
                for name, mask in SPOILT_BY_THE_LIBRARY.items()
            }
        after: dict[str, Unset | None] = {**self._spoilt[call.site], "x30": None}
        if call.callback is not None:
            after |= dict.fromkeys(("x0", "x1") if call.name != "exit" else ())
        elif result := call.function.result:
            part = VIEWS[result.register]
            # A program that takes an `int` for 64 bits gets away with it until one is negative.
            is_short = result.type == "int" and call.result is not None and call.result < 0
            after[part.register] = (
                Unset(UPPER_HALF, Origin("result", "x0", call.site)) if is_short else None
            )
        registers = self._registers
        for name, value in after.items():
            old = registers.get(name)
            if old and value and old.mask | value.mask == old.mask and name in SAVED_VECTORS:
                continue
            if old and value and old.mask == value.mask:
                registers[name] = value
            elif old or value:
                self._mark(name, value, step.index + 1)

    def _answered(self, step: Step, call: LibraryCall) -> None:
        """A call relies on its arguments and on what it reads. What it writes is set."""
        for argument in call.arguments:
            part = VIEWS.get(argument.register)
            value = self._registers.get(part.register) if part else None
            if part and value and value.mask & part.mask & _needed(argument):
                self._report_argument(value.origin, step, call, argument)
        moved = {to for to, _, _ in call.copies}
        if call.fresh:
            self._memory.fill(call.fresh.start, len(call.fresh), Origin("heap", call=call.site))
        for use in call.uses:
            if use.how == "write" and use.address not in moved:
                self._memory.fill(use.address, use.size, None)
            elif use.how in ("read", "string"):
                for offset, origin in islice(self._memory.unset_in(use.address, use.size), 1):
                    self._report_use(offset, origin, step, call, use)
        self._memory.copy(call.copies)

    def _report_argument(
        self, origin: Origin, step: Step, call: LibraryCall, argument: Passed
    ) -> None:
        if origin.used or step.system or call.resumed:
            decides = "a system call" if step.system else f"what `{call.name}` does"
            self._report(_used(origin, step), decides, step)
        else:
            did, advice = explain_argument(self._setup.program, origin, call, argument)
            finding = blame(
                self._setup.program, call.site, "uninitialised", did, advice, step.index
            )
            self._found.setdefault(("argument", "", call.site), finding)

    def _report_use(
        self, offset: int, origin: Origin, step: Step, call: LibraryCall, use: Use
    ) -> None:
        if (
            use.argument
            and use.argument.register.startswith("[")
            and use.how == "read"
            and not origin.used
        ):
            did, advice = explain_argument(self._setup.program, origin, call, use.argument)
        elif use.how == "string" and not origin.used:
            did, advice = explain_string(use, offset)
        else:
            decides = "what is printed" if call.printed else f"what `{call.name}` does"
            self._report(_used(origin, step), decides, step)
            return
        finding = blame(self._setup.program, call.site, "uninitialised", did, advice, step.index)
        self._found.setdefault(("argument", "", call.site), finding)

    def _require(self, name: str, step: Step, decides: str) -> None:
        part = VIEWS[name]
        if (value := self._registers.get(part.register)) and value.mask & part.mask:
            self._report(_used(value.origin, step), decides, step)

    def _check_results(self) -> None:
        setup, outcome = self._setup, self._outcome
        for region in setup.buffers.values():
            for _, origin in self._memory.unset_in(region.address, region.size):
                self._report(origin, f"what is left in `{region.name}`")
        if setup.returns is None or outcome.halt.reason == "exited" or not outcome.steps:
            return
        guessed = setup.returns == "auto"
        part = view(("w0" if setup.is_process else "x0") if guessed else setup.returns)
        result = self._registers.get(part.register)
        if not result or not result.mask & part.mask:
            return
        if result.origin.used:
            self._report(result.origin, "the exit code" if setup.is_process else "the result")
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
            self._found["result", "", None] = finding

    def _report(self, origin: Origin, decides: str, step: Step | None = None) -> None:
        key = (
            origin.cause,
            origin.name,
            origin.used[0] if origin.cause in ("stack", "heap") and origin.used else None,
        )
        if key in self._found or origin.used is None:
            return
        program, (address, index) = self._setup.program, origin.used
        line = line_at(program, address)
        elsewhere = step and step.line and step.line != line
        later = f" on {program.where(step.line)}" if step and step.line and elsewhere else ""
        what, advice = explain(program, origin, self._spelling(origin.name, address))
        did = f"{what}, and that decides {decides}{later}"
        self._found[key] = blame(program, address, "uninitialised", did, advice, index)

    def _spelling(self, register: str, address: int) -> str:
        """The name that an instruction uses for a register: w5, say, for x5."""
        operands = decode(self._setup.program.word_at(address), address).operands
        names = [name for name in named_registers(*operands) if VIEWS[name].register == register]
        return names[-1] if names else register


def _used(origin: Origin, step: Step) -> Origin:
    address = step.library.site if step.library else step.address
    return origin if origin.used else origin._replace(used=(address, step.index))


def _loaded(origin: Origin, step: Step) -> Origin:
    """Loading memory that was never set is its first use. Restoring a saved register is none."""
    is_memory = origin.cause in ("stack", "heap") or not origin.name
    return _used(origin, step) if is_memory else origin


def _needed(argument: Passed) -> int:
    """A character is often loaded with whatever lies beside it."""
    is_byte = (
        argument.name in ("character", "byte", "status")
        or argument.name[-1] == "c"
        and argument.name[0] == "%"
    )
    return 0xFF if is_byte else -1


def _age(origin: Origin) -> float:
    return origin.used[1] if origin.used else float("inf")
