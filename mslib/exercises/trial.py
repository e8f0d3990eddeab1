"""One built answer, run on one input at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from mslib.asm import Diagnostic, Program
from mslib.exercises.compare import Mismatch, explain, mismatches, register_bits
from mslib.exercises.library import Exercise
from mslib.exercises.rules import Breach, Code
from mslib.exercises.spec import Case
from mslib.machine import Buffer, Finding, Trace, instructions, run

# A first allowance for each case: over ten times what unoptimised compiler output needs.
BASE_STEPS = 100_000
STEPS_A_BYTE = 2_000
QUICK_SHARE = 10
# A case that outruns it is tried again, with the most that any case gets. Only so many are, so
# that an answer which merely dawdles on every case still gets a verdict.
MOST_STEPS = 20_000_000
SPARE_STEPS = 400_000_000
# A system call takes as long as a thousand instructions, so code that makes any gets less rope.
LINUX_SHARE = 4
MINE = ord("*")


@dataclass(frozen=True)
class Sample:
    """An input with its case, and the case's size in bytes."""

    value: Any
    case: Case
    size: int

    @classmethod
    def of(cls, exercise: Exercise, value: Any) -> "Sample":
        case = exercise.spec.case_for(value)
        given = (*case.args, *case.registers.values())
        size = len(case.stdin) + sum(len(each) for each in given if isinstance(each, Buffer))
        printed = case.expect.get("stdout")
        return cls(value, case, size + (len(printed) if isinstance(printed, bytes | str) else 0))

    @property
    def allowance(self) -> int:
        return min(BASE_STEPS + STEPS_A_BYTE * self.size, MOST_STEPS)


@lru_cache(maxsize=16)
def samples(exercise: Exercise, seed: int | str) -> tuple[Sample, ...]:
    """Smallest first, so that the first to fail is already small, and emulators are reused."""
    every = (Sample.of(exercise, value) for value in exercise.spec.inputs.values(seed))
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
        for mismatch in self.mismatches:
            finding = explain(mismatch, self.trace)
            if not (unset and finding.step is None and register_bits(mismatch.name)):
                yield finding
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
        self._calls_linux = any(each.mnemonic == "svc" for each in instructions(program).values())
        self.spare_steps = SPARE_STEPS
        self.warnings: dict[tuple[str, int | None], Diagnostic] = {}
        """The first finding of each kind and line that the spec lowers to a warning."""

    def sweep(self, sample: Sample, *, patient: bool = True, decoy: int = MINE) -> Outcome:
        """Run at nearly native speed. A `patient` run tells a slow answer from an endless one."""
        if self._calls_linux:
            return self._run(sample, "bounds", sample.allowance // LINUX_SHARE, decoy)
        quick = self._run(sample, "bounds", sample.allowance // QUICK_SHARE, decoy)
        # A run that has already gone wrong has failed however it ends.
        if quick.kind != "step-limit":
            return quick
        # A loop that is stuck near a buffer's end trips the bounds check each time round, which
        # is slow. So whether it ends at all is found out with no checks.
        limit = sample.allowance
        bare = self._run(sample, False, limit, decoy)
        while patient and bare.ran_out and limit < MOST_STEPS and self.spare_steps > 0:
            limit = min(limit * 16, MOST_STEPS)
            self.spare_steps -= limit
            bare = self._run(sample, False, limit, decoy)
        return bare if bare.ran_out else self._run(sample, "bounds", limit, decoy)

    def record(self, sample: Sample, limit: int) -> Outcome:
        """Record the first `limit` steps. Reaching that limit is no fault of the answer's."""
        outcome = self._run(sample, True, limit)
        if not outcome.ran_out:
            return outcome
        faults = (each for each in outcome.faults if each.kind != "step-limit")
        return replace(outcome, faults=tuple(self._unexcused(faults)))

    def broken_in_code(self) -> list[Finding]:
        rules = self.exercise.spec.rules
        broken = (_broken(breach) for rule in rules for breach in rule.on_code(self.code))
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

    def _unexcused(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        for each in findings:
            if each.kind in self.exercise.spec.warn:
                warning = Diagnostic(min(each.line or 1, self.own_lines), each.message)
                self.warnings.setdefault((each.kind, each.line), warning)
            else:
                yield each

    def _run(
        self, sample: Sample, record: bool | Literal["bounds"], limit: int, decoy: int = MINE
    ) -> Outcome:
        case, spec = sample.case, self.exercise.spec
        trace = run(
            self.program,
            *case.args,
            entry=spec.entry,
            record=record,
            max_steps=limit,
            returns=next(filter(register_bits, case.expect), None),
            registers=case.registers,
            fragment=self.exercise.is_fragment,
            foreign=self._supplied,
            stdin=case.stdin,
            read_size=case.read_size,
            stack_size=spec.stack_size,
            decoy=decoy,
        )
        if not trace.finished:
            # There is no result, so what stopped the run cannot be only a warning.
            return Outcome(sample, trace, trace.findings)
        wrong = tuple(mismatches(case, trace))
        faults = tuple(self._unexcused(trace.findings))
        return Outcome(sample, trace, faults, wrong, None if wrong else _judge(case, trace))


def _judge(case: Case, trace: Trace) -> str | None:
    try:
        return case.judge(trace) if case.judge else None
    except (ValueError, LookupError) as error:
        # A judge that parses the result meets these when the result is nonsense.
        return f"The result is not in the form that the task describes ({error})."


def _broken(breach: Breach) -> Finding:
    return Finding("rule", *breach, None)
