"""Proving that an answer does what the solution does, for every input that the task allows."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from mslib.analysis.proofs.execution import Execution
from mslib.analysis.proofs.state import Start, memory_differs
from mslib.analysis.proofs.unknowns import (
    Content,
    Number,
    Term,
    Undecided,
    Unknowns,
    Witness,
    fresh_unknowns,
    joined,
    resized,
    table,
)
from mslib.arm64.registers import ARGUMENTS, FLAG_BITS, VIEWS
from mslib.exercises.compare import register_bits
from mslib.exercises.domains import Unknown
from mslib.exercises.spec import Case, Spec, UnknownBuffer
from mslib.exercises.trial import Sample, Trial
from mslib.machine import Buffer, Int32
from mslib.machine.entry import default_entry

EFFORT = 1_500_000
"""In Z3's own steps."""
SMALL_SIZES = (4, 300)


def counterexamples(answer: Trial, solution: Trial, cases: Sequence[Sample]) -> list[Any] | None:
    """No inputs if the answer is proved, one to try if it seems wrong, and None if unknown."""
    spec = answer.exercise.spec
    with suppress(Undecided), fresh_unknowns() as unknowns:
        case, read = _unknown_case(spec, unknowns)
        start = _start(spec, case, unknowns)
        ours, theirs = (_execute(trial, start) for trial in (solution, answer))
        differences = _differences(start, ours, theirs, cases)
        goal = unknowns.any_of([*differences, *ours.faults, *theirs.faults])
        if (witness := _witness(unknowns, goal)) is None:
            return []
        value = read(witness)
        return [value] if spec.inputs.domain.holds(value) else None
    return None


def _unknown_case(spec: Spec, unknowns: Unknowns) -> Unknown:
    """A case that stands for all: what `case` makes of unknowns, or else a table of cases."""
    facts = len(unknowns.facts)
    # The author's code may fail on unknowns in any way that it likes.
    with suppress(Exception):
        value, read = spec.inputs.domain.unknown(unknowns)
        if _is_plain(case := spec.case_for(value)):
            return case, read
    del unknowns.facts[facts:], unknowns.refinements[:], unknowns.sizes[:]
    values = spec.inputs.domain.every()
    if not values:
        raise Undecided("Its inputs cannot be made unknown.")
    which, cases = unknowns.number(0, len(values) - 1), [spec.case_for(each) for each in values]
    if len({(len(each.args), *each.registers) for each in cases}) > 1:
        raise Undecided("Its cases are given different registers.")
    if not all(map(_is_plain, cases)):
        raise Undecided("Its cases are judged by more than registers and buffers.")

    def any_of(given: Sequence[Any]) -> Any:
        first = given[0]
        if all(isinstance(each, Int32) for each in given):
            return Int32(any_of([each.value for each in given]))
        if all(isinstance(each, int) and -(1 << 63) <= each < 1 << 64 for each in given):
            return Number(table(given, which.term, 64), min(given), max(given))
        if (
            all(type(each) is Buffer for each in given)
            and len({(b.name, b.writable, len(b)) for b in given}) == 1
        ):
            columns = zip(*(each.content for each in given), strict=True)
            content = unknowns.known([table(column, which.term, 8) for column in columns])
            return UnknownBuffer(content, first.name, first.writable)
        raise Undecided("Its cases are given different kinds of thing.")

    if any(len(set(each.buffers)) < len(each.buffers) for each in cases):
        raise Undecided("It is given one buffer twice.")
    case = Case(
        *map(any_of, zip(*(each.args for each in cases), strict=True)),
        registers={
            name: any_of([each.registers[name] for each in cases]) for name in cases[0].registers
        },
    )
    return case, lambda witness: values[witness.number(which)]


def _is_plain(case: Case) -> bool:
    return not (case.judge or case.is_process)


def _start(spec: Spec, case: Case, unknowns: Unknowns) -> Start:
    stacked = case.args[len(ARGUMENTS) :]
    start = Start(unknowns, spec.stack_size, 8 * len(stacked))
    addresses: dict[Buffer, Term] = {}

    def term(given: Any, bits: int = 64) -> Term:
        if isinstance(given, Int32):
            return joined([resized(term(given.value), 32), unknowns.bits(32)])
        if isinstance(given, int):
            return unknowns.constant(given, bits)
        if isinstance(given, Number) and (bits <= 64 or 0 <= given.low <= given.high < 1 << 64):
            return given.term
        if not isinstance(given, Buffer) or getattr(given, "element", None) == "pointer":
            raise Undecided(f"It is given a {type(given).__name__}.")
        if given not in addresses:
            content: Content = (
                vars(given)["unknown"]
                if isinstance(given, UnknownBuffer)
                else unknowns.known(given.content)
            )
            name = given.name or f"buffer{len(addresses)}"
            addresses[given] = start.add_buffer(name, content, given.writable).base
        return addresses[given]

    for name, given in (dict(zip(ARGUMENTS, case.args, strict=False)) | case.registers).items():
        if not register_bits(name) or VIEWS[name].register in ("sp", "x30"):
            raise Undecided(f"It is given {name}.")
        start.give(name, term(given, VIEWS[name].bits))
    for number, given in enumerate(stacked):
        start.push_argument(number, term(given))
    return start


def _execute(trial: Trial, start: Start) -> Execution:
    exercise, program = trial.exercise, trial.program
    entry = program.symbols[trial.entry] if trial.entry else default_entry(program)
    foreign = [program.symbols[name] for name in exercise.supplied]
    for any_data in (False, True):
        execution = Execution(
            program, entry, start, fragment=exercise.is_fragment, foreign=foreign, any_data=any_data
        )
        # What one call writes, the next may find there.
        if not execution.changes_data:
            break
    return execution


def _differences(
    start: Start, ours: Execution, theirs: Execution, cases: Sequence[Sample]
) -> list[Term]:
    """In whatever any case has an expectation of."""
    sizes: dict[str, int] = {}
    for sample in cases:
        for name, wanted in sample.case.expect.items():
            lanes = 8 * len(wanted) if isinstance(wanted, bytes | str) else register_bits(name) or 0
            sizes[name] = max(sizes.get(name, 0), lanes)
    buffers = {area.name: area for area in start.buffers}
    found = []
    for name, bits in sizes.items():
        if register_bits(name) or name in FLAG_BITS:
            results = [resized(each.end.register(name), bits or 8) for each in (ours, theirs)]
            found.append(results[0] != results[1])
        elif name in buffers:
            found += memory_differs(buffers[name], ours.end, theirs.end)
        else:
            raise Undecided(f"It leaves a result in {name}.")
    return found


def _witness(unknowns: Unknowns, goal: Term) -> Witness | None:
    """One that keeps to every fact, and is small if it can be."""
    witness = unknowns.find(goal, effort=EFFORT)
    if witness is None or not (unknowns.sizes or unknowns.refinements):
        return witness
    for most in SMALL_SIZES:
        small = [(size <= max(most, size.low)).term for size in unknowns.sizes]
        with suppress(Undecided):
            if found := unknowns.find(goal, *unknowns.refinements, *small, effort=EFFORT // 4):
                return found
    return unknowns.find(goal, *unknowns.refinements, effort=EFFORT)
