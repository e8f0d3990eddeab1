"""Running a program on unknowns: every path at once, joined again wherever two meet."""

from collections.abc import Collection, Iterator
from functools import reduce

import z3

from mslib.analysis.proofs.loops import is_in_loop
from mslib.analysis.proofs.pcode import perform
from mslib.analysis.proofs.state import Area, Bytes, Start, State, Store, split
from mslib.analysis.proofs.unknowns import Term, Undecided, mentions
from mslib.arm64.registers import CALLEE_SAVED, FLAG_BITS, VIEWS
from mslib.asm import Program
from mslib.machine import Instruction
from mslib.machine.decode import instruction_at
from mslib.machine.entry import end_of_code
from mslib.machine.registers import SPOILT_BY_ANY_CALL

MOST_STEPS = 500
SECTION_REACH = 1 << 16

Calls = tuple[tuple[int, bool], ...]
"""For each call under way, where it returns to, and whether it went to someone else's function."""


class Execution:
    """`end` is the state in which the program finishes.

    Any of `faults` would mean that it does not finish, or touches memory which is not its own.

    foreign     addresses of functions that may spoil every scratch register
    fragment    whether it may finish without `ret`, and owes its caller nothing
    any_data    whether `.data` and `.bss` may hold anything, as after an earlier call
    """

    def __init__(
        self,
        program: Program,
        entry: int,
        start: Start,
        *,
        fragment: bool,
        foreign: Collection[int] = (),
        any_data: bool = False,
    ) -> None:
        self._program, self._start, self._foreign = program, start, foreign
        self._unknowns = unknowns = start.unknowns
        self._ends = {end_of_code(program), program.text.address + len(program.code)}
        self._fragment = fragment
        self.sections = []
        for section in program.sections:
            content = unknowns.known(section.data)
            content = unknowns.content(content.size) if any_data and section.writable else content
            self.sections.append(
                Area(section.name, unknowns.constant(section.address), content, section.writable)
            )
        self.faults: list[Term] = []
        self.end = self._run(entry)
        if not fragment:
            self.faults += self._broken_promises()

    @property
    def changes_data(self) -> bool:
        return any(store.area in self.sections for store in self.end.stores)

    def _run(self, entry: int) -> State:
        waiting: dict[tuple[Calls, int], State] = {((), entry): State.at(self._start)}
        finished: list[State] = []
        done: set[tuple[Calls, int]] = set()
        for _ in range(MOST_STEPS):
            if not waiting:
                return reduce(State.merged, finished)
            # Deepest and earliest first, so that paths which will meet wait for each other.
            calls, address = place = min(waiting, key=lambda each: (-len(each[0]), each[1]))
            state = waiting.pop(place)
            if address in self._ends:
                if not self._fragment:
                    self.faults.append(state.guard)
                finished.append(state)
                continue
            done.add(place)
            ways = list(self._step(self._instruction(address), calls, state))
            for onward, after in ways:
                if onward is None:
                    finished.append(after)
                elif len(ways) > 1 and onward in done and is_in_loop(self._program, address):
                    raise Undecided("It has a loop that goes round as often as its input says.")
                else:
                    waiting[onward] = waiting[onward].merged(after) if onward in waiting else after
        raise Undecided(f"It runs for more than {MOST_STEPS} instructions.")

    def _instruction(self, address: int) -> Instruction:
        if address % 4 or not 0 <= address - self._program.text.address < len(self._program.code):
            raise Undecided("It can leave its own code.")
        return instruction_at(self._program, address)

    def _step(
        self, instruction: Instruction, calls: Calls, state: State
    ) -> Iterator[tuple[tuple[Calls, int] | None, State]]:
        """Each place that it may lead to, or None for its caller, with the state there."""
        sp = state.register("sp")
        touched: list[tuple[Area, Term]] = []

        def access(address: Term, size: int, data: Bytes | None) -> Bytes:
            area, offset = self._locate(z3.simplify(address))
            touched.append((area, offset))
            room = area.content.size.term
            if area is not self._start.elsewhere:
                self._fault(state, z3.Or(z3.UGE(offset, room), z3.UGE(offset + (size - 1), room)))
            if data is None:
                return state.load(area, offset, size)
            if not area.writable:
                self.faults.append(state.guard)
            state.stores += (Store(area, offset, data),)
            return ()

        exits = perform(instruction, state, access)
        self._check_stack(instruction, state, sp, touched)
        for condition, target in exits:
            condition = None if condition is None else z3.simplify(condition)
            if condition is None or z3.is_true(condition):
                yield self._arrive(instruction, calls, state, target), state
                return
            if not z3.is_false(condition):
                taken, state = state.only_if(condition), state.only_if(z3.Not(condition))
                yield self._arrive(instruction, calls, taken, target), taken

    def _arrive(
        self, instruction: Instruction, calls: Calls, state: State, target: Term | int
    ) -> tuple[Calls, int] | None:
        if not isinstance(target, int) and not z3.is_bv_value(target):
            if instruction.flow == "call" or calls:
                raise Undecided(f"Where `{instruction.text}` goes depends on the input.")
            self._fault(state, target != self._start.register("x30"))
            return None
        address = target if isinstance(target, int) else int(target.as_long())
        if instruction.flow == "call":
            return (*calls, (instruction.address + 4, address in self._foreign)), address
        if calls and address == calls[-1][0]:
            if calls[-1][1]:
                self._spoil(state)
            return calls[:-1], address
        return calls, address

    def _spoil(self, state: State) -> None:
        for register, mask in SPOILT_BY_ANY_CALL.items():
            for name in FLAG_BITS if register == "nzcv" else [register]:
                kept = 0 if register == "nzcv" or mask & 1 else VIEWS["d0"].bits // 8
                rubbish = split(self._start.anything(name))
                state.changed[name] = (
                    *(state.bytes_in(name)[:kept] if kept else ()),
                    *rubbish[kept:],
                )

    def _locate(self, address: Term) -> tuple[Area, Term]:
        """A guess. If it is wrong, the offset is out of bounds, and that is a fault."""
        buffers = (*self._start.buffers, self._start.stack)
        areas = [each for each in buffers if mentions(address, each.anchor)]
        offsets = [(area, z3.simplify(address - area.base)) for area in areas]
        if offsets:
            return next(
                (each for each in offsets if not mentions(each[1], each[0].anchor)), offsets[0]
            )
        near = z3.Model(address.ctx).eval(address, model_completion=True).as_long()
        distances = {
            area: max(section.address - near, near - section.address - len(section.data) + 1, 0)
            for area, section in zip(self.sections, self._program.sections, strict=True)
        }
        nearest = min(distances, key=distances.__getitem__)
        if distances[nearest] < SECTION_REACH:
            return nearest, z3.simplify(address - nearest.base)
        if self._start.elsewhere is None:
            raise Undecided("It uses an address that belongs to no buffer.")
        return self._start.elsewhere, address

    def _check_stack(
        self, instruction: Instruction, state: State, sp: Term, touched: list[tuple[Area, Term]]
    ) -> None:
        """Nothing may be kept below sp, and sp must be a multiple of 16 when it is used."""
        stack = self._start.stack
        if instruction.memory and "[sp" in instruction.text:
            self._fault(state, z3.Extract(3, 0, sp - stack.anchor) != 0)
        for area, offset in touched:
            if area is stack:
                floors = (each - stack.base for each in (sp, state.register("sp")))
                self._fault(state, z3.And(*(z3.ULT(offset, floor) for floor in floors)))

    def _fault(self, state: State, wrong: Term) -> None:
        if not z3.is_false(wrong := z3.simplify(wrong)):
            self.faults.append(z3.And(state.guard, wrong))

    def _broken_promises(self) -> Iterator[Term]:
        before = State.at(self._start)
        for name in (*CALLEE_SAVED, "sp"):
            if VIEWS[name].register in self.end.changed:
                yield self.end.register(name) != before.register(name)
