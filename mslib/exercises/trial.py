"""One built answer, run on one input at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal

from mslib.arm64.registers import VIEWS
from mslib.asm import Diagnostic, Program
from mslib.asm.program import Section
from mslib.asm.source import parse
from mslib.exercises.compare import Mismatch, explain, mismatches, register_bits
from mslib.exercises.library import Exercise
from mslib.exercises.rules import Breach, Code
from mslib.exercises.spec import Case
from mslib.machine import KINDS, Buffer, Finding, Trace, instructions, limits, run

# A first allowance for each case: over ten times what unoptimised compiler output needs.
BASE_STEPS = 100_000
STEPS_A_BYTE = 2_000
QUICK_SHARE = 10
# A case that outruns it is tried again, with the most that any case gets. Only so many are, so
# that an answer which merely dawdles on every case still gets a verdict.
MOST_STEPS = 20_000_000
SPARE_STEPS = 400_000_000
LARGE_STEPS = 30_000_000
# A call to Linux or the C library takes as long as a thousand instructions, so has its own limit.
BASE_CALLS = 3_000
CALLS_A_BYTE = 10
LARGE_CALLS = 30_000
# Recording is several hundred times slower than sweeping, so it is rationed by steps.
RECORDED_STEPS = 3_000
SPARE_REGISTER = "x17"
MINE = ord("*")


@dataclass(frozen=True, eq=False)
class Sample:
    """An input with its case, and the case's size in bytes."""

    value: Any
    case: Case
    size: int
    large: bool = False
    earlier: tuple["Sample", ...] = ()
    """Calls that come first, and leave the answer's own data as they will."""

    @classmethod
    def of(cls, exercise: Exercise, value: Any, *, large: bool = False) -> "Sample":
        case = exercise.spec.case_for(value)
        return cls(value, case, case.size, large)

    @property
    def call_allowance(self) -> int:
        calls = BASE_CALLS + CALLS_A_BYTE * self.size
        return min(calls, LARGE_CALLS) if self.large else calls

    @property
    def allowance(self) -> int:
        return min(BASE_STEPS + STEPS_A_BYTE * self.size, MOST_STEPS)


@lru_cache(maxsize=16)
def samples(exercise: Exercise, seed: int | str) -> tuple[Sample, ...]:
    """Smallest first, so that the first to fail is already small, and emulators are reused."""
    every = (Sample.of(exercise, value) for value in exercise.spec.inputs.ordinary(seed))
    return tuple(sorted(every, key=lambda sample: sample.size))


@dataclass(frozen=True)
class Outcome:
    """One run. `faults` are the machine's findings and broken rules; the rest is the result."""

    sample: Sample
    trace: Trace
    faults: tuple[Finding, ...]
    mismatches: tuple[Mismatch, ...] = ()
    objection: str | None = None
    """What the case's judge said."""

    @property
    def right(self) -> bool:
        return self.trace.finished and not self.mismatches and not self.objection

    @property
    def kind(self) -> str | None:
        """The kind of the first thing wrong."""
        if self.faults:
            return self.faults[0].kind
        return "wrong-result" if self.mismatches or self.objection else None

    @property
    def ran_out(self) -> bool:
        return self.trace.ran_out

    def findings(self) -> Iterator[Finding]:
        yield from self.faults
        unset = any(fault.kind == "uninitialised" for fault in self.faults)
        note = self.sample.case.note
        for mismatch in self.mismatches:
            finding = explain(mismatch, self.trace)
            if not (unset and finding.step is None and register_bits(mismatch.name)):
                yield replace(finding, advice=f"{note} {finding.advice}".strip())
                note = ""
        if self.objection:
            yield Finding("wrong-result", None, self.objection, None)


class Trial:
    """An answer on trial. `own_lines` is where the learner's source ends and `helper.s` begins."""

    def __init__(self, exercise: Exercise, program: Program, own_lines: int) -> None:
        self.exercise = exercise
        self.program = program
        self.own_lines = own_lines
        own = {
            address: instruction
            for address, instruction in instructions(program).items()
            if program.lines.get(address, own_lines + 1) <= own_lines
        }
        self.code = Code(program, own)
        self._supplied = exercise.supplied
        self.entry = entry_label(exercise, program)
        self.spare_steps = SPARE_STEPS
        self.data = own_data(exercise, program)
        self.initial_data = tuple(each.data[: len(span)] for each, span in self.data.items())
        self._after: dict[tuple[Sample, ...], Program] = {(): program}
        self.warnings: dict[tuple[str, int | None], Diagnostic] = {}
        """The first finding of each kind and line that the spec lowers to a warning."""

    def sweep(self, sample: Sample, *, patient: bool = True, decoy: int = MINE) -> Outcome:
        """Run at nearly native speed. A `patient` run tells a slow answer from an endless one."""
        if sample.large:
            return self.outcome(sample, self.run_large(sample))
        quick = self._trace(sample, "bounds", sample.allowance // QUICK_SHARE, decoy)
        if not quick.ran_out or quick.calls >= sample.call_allowance:
            return self.outcome(sample, quick)
        # A loop that is stuck near a buffer's end trips the bounds check each time round, which
        # is slow. So whether it ends at all is found out with no checks.
        limit = sample.allowance
        first = bare = self._trace(sample, False, limit, decoy)
        if bare.ran_out and not patient:
            return self.outcome(sample, quick)
        # Findings are slow to work out, and only a stray access is missing from the bare run's.
        told = quick if quick.strayed else first
        # A run that has already gone wrong has failed however it ends.
        if bare.ran_out and told.findings[0].kind != "step-limit":
            return self.outcome(sample, told)
        while (
            bare.ran_out
            and bare.calls < sample.call_allowance
            and limit < MOST_STEPS
            and self.spare_steps > 0
        ):
            limit = min(limit * 16, MOST_STEPS)
            self.spare_steps -= limit
            bare = self._trace(sample, False, limit, decoy)
        # Naming the loop means running again, so it is the shortest run that is told.
        return (
            self.outcome(sample, first)
            if bare.ran_out
            else self._run(sample, "bounds", limit, decoy)
        )

    def run_large(self, sample: Sample) -> Trace:
        limit = min(BASE_STEPS + STEPS_A_BYTE * sample.size, LARGE_STEPS)
        trace = self._trace(sample, "bounds", limit)
        if trace.finished or trace.ran_out or trace.findings[0].kind != "stack-overflow":
            return trace
        # With what Linux gives, so that recursion is not failed for the size of the case.
        return self._trace(sample, "bounds", limit, stack_size=limits.PROCESS_STACK)

    def bare(self, sample: Sample, steps: int = 0, calls: int = 0) -> Trace:
        """Run with no checks, within these limits or else the sample's first allowance."""
        return self._trace(sample, False, steps or sample.allowance, calls=calls)

    def record(self, sample: Sample, limit: int) -> Outcome:
        """Record the first `limit` steps. Reaching that limit is no fault of the answer's."""
        outcome = self._run(sample, True, limit)
        return replace(outcome, faults=tuple(f for f in outcome.faults if f.kind != "step-limit"))

    def broken_in_code(self) -> list[Finding]:
        rules = self.exercise.spec.rules
        broken = (_broken(breach) for rule in rules for breach in rule.on_code(self.code))
        return list(self._unexcused(broken))

    def never_run(self, has_run: Callable[[set[int]], bool]) -> list[Finding]:
        """Rules that only an instruction which never runs would meet."""
        broken = []
        for rule in self.exercise.spec.rules:
            if (meeting := rule.met_by(self.code)) and not has_run(meeting):
                own = (self.program.lines[at] for at in meeting if at in self.code.instructions)
                message = (
                    f"This exercise asks you to {rule.description}, and on no input does that "
                    "happen.\nIt is not enough that the instruction is there: it has to run."
                )
                broken.append(_broken((min(own, default=None), message)))
        return list(self._unexcused(broken))

    def with_run_rules(self, outcome: Outcome) -> Outcome:
        """The outcome, with any rule that its run broke among its faults."""
        trace, value = outcome.trace, outcome.sample.value
        broken = [
            _broken(breach)
            for rule in self.exercise.spec.rules
            if rule.on_run and trace.finished and (trace.recorded or not rule.needs_recording)
            for breach in rule.on_run(self.code, trace, value)
        ]
        return replace(outcome, faults=(*outcome.faults, *self._unexcused(broken)))

    def _unexcused(self, broken_rules: Iterable[Finding]) -> Iterable[Finding]:
        if "rule" not in self.exercise.spec.warn:
            return broken_rules
        self._warn(broken_rules)
        return ()

    def _warn(self, findings: Iterable[Finding]) -> None:
        for each in findings:
            warning = Diagnostic(min(each.line or 1, self.own_lines), each.message)
            self.warnings.setdefault((each.kind, each.line), warning)

    def _run(
        self, sample: Sample, record: bool | Literal["bounds"], limit: int, decoy: int = MINE
    ) -> Outcome:
        return self.outcome(sample, self._trace(sample, record, limit, decoy))

    def _trace(
        self,
        sample: Sample,
        record: bool | Literal["bounds"],
        limit: int,
        decoy: int = MINE,
        stack_size: int = 0,
        calls: int = 0,
    ) -> Trace:
        case, spec = sample.case, self.exercise.spec
        stack_size = max(spec.stack_size, stack_size)
        return run(
            self._program_after(sample.earlier),
            *case.args,
            entry=self.entry,
            record=record,
            max_steps=limit,
            returns=next(filter(register_bits, case.expect), None),
            registers=case.registers,
            fragment=self.exercise.is_fragment,
            foreign=self._supplied,
            stdin=case.stdin,
            read_size=case.read_size,
            argv=case.argv,
            files=case.files,
            # Left to itself, the machine gives a whole program more than a function.
            stack_size=None if stack_size == limits.DEFAULT_STACK else stack_size,
            max_calls=calls or sample.call_allowance,
            spoil="uninitialised" not in spec.warn,
            warn=[kind for kind in spec.warn if kind in KINDS],
            decoy=decoy,
        )

    def _program_after(self, calls: tuple[Sample, ...]) -> Program:
        """The program, starting with its own data as these calls leave it."""
        if calls not in self._after:
            call = replace(calls[-1], case=_moved(calls[-1].case), earlier=calls[:-1])
            trace = self.sweep(call).trace
            left = {s: trace.read(span.start, len(span)) for s, span in self.data.items()}
            sections = (
                replace(each, data=left[each] + each.data[len(left[each]) :])
                if each in left
                else each
                for each in self.program.sections
            )
            self._after[calls] = replace(self.program, sections=tuple(sections))
        return self._after[calls]

    def left_changed(self, calls: tuple[Sample, ...]) -> list[str]:
        """The labels whose data these calls leave changed."""
        after = dict(zip(self.program.sections, self._program_after(calls).sections, strict=True))
        names = []
        for section, span in self.data.items():
            labels = {
                at - span.start: name for name, at in self.program.symbols.items() if at in span
            }
            for start, stop in pairwise([*sorted(labels), len(span)]):
                if section.data[start:stop] != after[section].data[start:stop]:
                    names.append(labels[start])
        return names

    def outcome(self, sample: Sample, trace: Trace) -> Outcome:
        case = sample.case
        self._warn(trace.warnings)
        if not trace.finished:
            return Outcome(sample, trace, trace.findings)
        wrong = tuple(mismatches(case, trace))
        return Outcome(sample, trace, trace.findings, wrong, None if wrong else _judge(case, trace))


def _moved(case: Case) -> Case:
    """The same call with its buffers at other addresses, so that a pointer which is kept shows."""
    if not case.handed.keys() <= VIEWS.keys() - {SPARE_REGISTER}:
        return case
    return Case(registers={SPARE_REGISTER: Buffer(1, "spacer"), **case.handed})


def entry_label(exercise: Exercise, program: Program) -> str | None:
    """A whole program that is asked for at `main` may do without it, and have its own `_start`."""
    entry = exercise.spec.entry
    return "_start" if entry == "main" and "_start" in program.symbols else entry


def own_data(exercise: Exercise, program: Program) -> dict[Section, range]:
    """The addresses of the answer's writable data. What `helper.s` declares comes after it."""
    supplied = [program.symbols.get(name, 0) for name in parse(exercise.helper).labels]
    spans = {}
    for section in program.sections:
        whole = range(section.address, section.address + len(section.data))
        end = min((at for at in supplied if at in whole), default=whole.stop)
        if section.writable and end > whole.start:
            spans[section] = range(whole.start, end)
    return spans


def _judge(case: Case, trace: Trace) -> str | None:
    try:
        return case.judge(trace) if case.judge else None
    except (ValueError, LookupError) as error:
        # A judge that parses the result meets these when the result is nonsense.
        return f"The result is not in the form that the task describes ({error})."


def _broken(breach: Breach) -> Finding:
    return Finding("rule", *breach, None)
