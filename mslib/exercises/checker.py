"""From a learner's source to a verdict: sweep many cases, record a few, shrink the failing one."""

import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any

from mslib.analysis.proofs.loops import is_in_loop
from mslib.asm import AssemblyError
from mslib.base import listed, plural
from mslib.exercises.domains import parts
from mslib.exercises.inputs import spread
from mslib.exercises.large_cases import large_runs
from mslib.exercises.library import Exercise, ExerciseError, explain_error, find, suggestion
from mslib.exercises.predictions import judge_predictions
from mslib.exercises.rare_paths import ever_runs, rare_looks
from mslib.exercises.second_calls import SecondCalls
from mslib.exercises.shrinking import shrink
from mslib.exercises.trial import RECORDED_STEPS, Outcome, Sample, Trial, entry_label, samples
from mslib.exercises.verdict import Cost, Failure, Verdict
from mslib.machine import Finding, instructions

__all__ = ["Search", "check", "examine", "prepare", "spread"]

RECORDED_CASES = 10
BUDGETED_SIZES = 20
TYPICAL_RECORDING = 1_500
LONGEST_RECORDING = 60_000
LOOP_RECORDING = 1_000
MOST_FINDINGS = 6
_ONLY_WHEN_LARGE = (
    "It goes wrong only on a large input. Look for a count or an index that is kept in too few "
    "bits, or for room of a fixed size."
)


def check(exercise: Exercise | str, source: str, seed: int | str = 0) -> Verdict:
    """Judge an answer. The same source and seed always give the same verdict."""
    if isinstance(exercise, str):
        exercise = find(exercise)
    if not source.strip() or source.split() == exercise.starter.split():
        return Verdict(exercise, source, "not-tried")
    return examine(exercise, source, seed)


def examine(exercise: Exercise, source: str, seed: int | str = 0) -> Verdict:
    """Judge any source, even an untouched starter."""
    trial = prepare(exercise, source)
    if isinstance(trial, Finding):
        return Verdict(exercise, source, "failed", (trial,))
    verdict = Verdict(exercise, source, "failed", warnings=trial.program.warnings)
    try:
        if exercise.spec.predict:
            return judge_predictions(trial, verdict)
        verdict = _judge(trial, verdict, seed)
        lowered = list(trial.warnings.values())[:MOST_FINDINGS]
        return replace(verdict, warnings=(*verdict.warnings, *lowered))
    except Exception as error:
        problem = explain_error(error)
        raise ExerciseError(
            f"Exercise `{exercise.name}` could not be checked. {problem}"
        ) from error


def prepare(exercise: Exercise, source: str) -> Trial | Finding:
    """Build an answer, or say why it cannot be run."""
    own_lines = len(source.rstrip().replace("\r\n", "\n").replace("\r", "\n").split("\n"))
    try:
        program = exercise.assemble(source)
    except AssemblyError as error:
        if error.line <= own_lines or not exercise.helper:
            return Finding("assembly", error.line, error.message, None)
        message = (
            f"Your code does not fit the code supplied with the exercise, at its line "
            f"`{error.text.strip()}`. Keep the starter's labels as they are. {error.message}"
        )
        return Finding("assembly", None, message, None)
    entry = entry_label(exercise, program)
    if entry is not None and entry not in program.symbols:
        guess = suggestion(entry, program.symbols).replace("Did you mean", "Did you misspell it as")
        message = (
            f"The checker starts at the label `{entry}`, and your code has none. Put `{entry}:` "
            f"before its first instruction; capitals matter.{guess}"
        )
        message += " A program with its own `_start` will do too." * (entry == "main")
        return Finding("assembly", None, message, None)
    trial = Trial(exercise, program, own_lines)
    if not trial.code.instructions:
        return Finding("assembly", None, "There are no instructions here yet.", None)
    if entry is not None and program.symbols[entry] not in program.lines:
        message = f"The label `{entry}` must stand just before an instruction, in `.text`."
        return Finding("assembly", None, message, None)
    return trial


class Search:
    """The search for a run that goes wrong, cheapest first."""

    def __init__(self, trial: Trial, seed: int | str) -> None:
        self.trial, self.seed = trial, seed
        self.cases = samples(trial.exercise, seed)
        self.right = 0
        """How many cases have given the right answer."""
        self.proved = False
        self._seen: set[int] = set()

    def first_failure(self) -> Outcome | None:
        trial, again = self.trial, SecondCalls(self.trial)
        for sample in self.cases:
            if (outcome := trial.sweep(sample)).kind:
                return outcome
            again.note(outcome)
            self.right += 1
        for outcome in self._close_looks():
            if outcome.kind:
                return outcome
        for outcome in chain(again.runs(self.cases), large_runs(trial, self.cases, self.seed)):
            if outcome.kind and _is_fair(trial.exercise, outcome.sample):
                return outcome
            self.right += not outcome.kind
        return next((outcome for outcome in self._try_to_prove() if outcome.kind), None)

    def _try_to_prove(self) -> Iterator[Outcome]:
        """A counterexample is only one more case, and counts when it has really failed."""
        trial = self.trial
        if not may_be_proved(trial) or (solution := solution_of(trial.exercise)) is None:
            return
        from mslib.exercises.proving import counterexamples

        values = counterexamples(trial, solution, self.cases)
        self.proved = values == []
        for value in values or ():
            sample = Sample.of(trial.exercise, value)
            if _is_fair(trial.exercise, sample):
                yield trial.sweep(sample)
                yield trial.record(sample, RECORDED_STEPS)

    def has_run(self, addresses: set[int]) -> bool:
        return bool(addresses & self._seen) or ever_runs(self.trial, self.cases, addresses)

    def _close_looks(self) -> Iterator[Outcome]:
        """The few runs that show what a sweep cannot: values never set, and rules about the run."""
        trial, cases, spec = self.trial, self.cases, self.trial.exercise.spec
        typical = Sample.of(trial.exercise, spec.par_input)
        whole = any(rule.on_run and rule.needs_recording for rule in spec.rules)
        chosen = dict.fromkeys([*cases[:4], *spread(cases, RECORDED_CASES)])
        left = RECORDED_STEPS
        for sample in sorted(chosen, key=lambda each: each.size):
            outcome = self._record(sample, left)
            yield outcome
            left -= len(outcome.trace)
            if left <= 0:
                break
        yield self._record(typical, LONGEST_RECORDING if whole else TYPICAL_RECORDING)
        yield from map(trial.with_run_rules, rare_looks(trial, cases, self._seen))
        if not all(rule.needs_recording for rule in spec.rules):
            for sample in (typical, cases[-1]):
                yield trial.with_run_rules(trial.sweep(sample))
            # A budget is most often missed at an edge, such as a row of exactly one vector.
            for sample in list({each.size: each for each in cases}.values())[:BUDGETED_SIZES]:
                outcome = trial.with_run_rules(trial.sweep(sample))
                if outcome.kind and _keeps_the_rules(trial.exercise, sample):
                    yield outcome

    def _record(self, sample: Sample, limit: int) -> Outcome:
        outcome = self.trial.record(sample, limit)
        self._seen.update(outcome.trace.addresses)
        return self.trial.with_run_rules(outcome)


def may_be_proved(trial: Trial) -> bool:
    """Whether it is worth loading the solver."""
    program = trial.program
    if program.imports or any(each.mnemonic == "svc" for each in instructions(program).values()):
        return False
    # Every loop has a branch that goes backwards.
    code = trial.code.instructions.values()
    backwards = (each for each in code if each.target is not None and each.target <= each.address)
    return not any(is_in_loop(program, each.address) for each in backwards)


def _is_fair(exercise: Exercise, sample: Sample) -> bool:
    """Large cases and second calls come unasked, so they count only if the solution gets by."""
    solution = solution_of(exercise)
    return solution is None or not solution.sweep(sample).kind


def _keeps_the_rules(exercise: Exercise, sample: Sample) -> bool:
    """Whether the solution is there, and shows that the rules can be kept on this case."""
    solution = solution_of(exercise)
    return solution is not None and not solution.with_run_rules(solution.sweep(sample)).kind


def _judge(trial: Trial, verdict: Verdict, seed: int | str) -> Verdict:
    broken = trial.broken_in_code()[:MOST_FINDINGS]
    search = Search(trial, seed)
    outcome = search.first_failure()
    verdict = replace(verdict, cases=search.right)
    if outcome is not None:
        findings, failure = _diagnose(trial, shrink(trial, outcome))
        return replace(verdict, findings=(*findings, *broken), failure=failure)
    broken += trial.never_run(search.has_run)
    verdict = replace(verdict, cost=cost(trial), par=par(trial.exercise))
    if broken:
        return replace(verdict, findings=tuple(broken))
    return replace(verdict, status="passed", proved=search.proved)


def cost(trial: Trial) -> Cost:
    trace = trial.sweep(Sample.of(trial.exercise, trial.exercise.spec.par_input)).trace
    return Cost(len(trace), 4 * len(trial.code.instructions))


def solution_of(exercise: Exercise) -> Trial | None:
    trial = None if exercise.solution is None else prepare(exercise, exercise.solution)
    return trial if isinstance(trial, Trial) else None


@lru_cache(maxsize=128)
def par(exercise: Exercise) -> Cost | None:
    trial = solution_of(exercise)
    return cost(trial) if trial else None


def _diagnose(trial: Trial, outcome: Outcome) -> tuple[list[Finding], Failure]:
    """Record the failing run, which finds the cause as well as the effect."""
    close = outcome if outcome.trace.recorded else _recording(trial, outcome)
    findings = list(close.findings())
    if close.ran_out and close is not outcome:
        # The recording stopped short, so the sweep's account covers what came after.
        known = {(each.kind, each.line) for each in findings}
        later = (each for each in outcome.findings() if (each.kind, each.line) not in known)
        findings += (replace(each, step=None) for each in later)
    findings = [
        _blame_caller(trial, close, each) for each in _brief(findings or outcome.findings())
    ]
    findings = _without_misleading_advice(findings)
    if outcome.sample.large:
        findings[0] = replace(findings[0], advice=_ONLY_WHEN_LARGE)
    if outcome.sample.earlier:
        findings.insert(0, _second_call(trial, outcome.sample))
    step = min((each.step for each in findings if each.step is not None), default=None)
    # The start of a run is worth showing if it holds the fault, or the loop that never ends.
    shown = not close.ran_out or step is not None or outcome.ran_out
    inputs = _named(trial.exercise, outcome.sample.value)
    trace = close.trace if shown else None
    return findings, Failure(inputs, outcome.sample.case, outcome.mismatches, trace, step)


def _recording(trial: Trial, outcome: Outcome) -> Outcome:
    """The start of the run, or all of it if the fault comes later and it is not too long."""
    sample = outcome.sample
    close = trial.record(sample, LOOP_RECORDING if outcome.ran_out else RECORDED_STEPS)
    missed = (
        close.ran_out and not outcome.ran_out and all(f.kind != outcome.kind for f in close.faults)
    )
    if missed and not trial.bare(sample, LONGEST_RECORDING).ran_out:
        close = trial.record(sample, LONGEST_RECORDING)
    elif outcome.ran_out and not close.faults:
        # A long start, such as clearing a grid, may fill the recording before the loop begins.
        seen = {trial.program.lines.get(address) for address in close.trace.addresses}
        if outcome.faults and outcome.faults[-1].line not in seen:
            close = trial.record(sample, LONGEST_RECORDING)
    return trial.with_run_rules(close)


def _without_misleading_advice(findings: list[Finding]) -> list[Finding]:
    """After a value that was never set, a stray access is its effect, and no mistake of its own."""
    first = next(
        (n for n, each in enumerate(findings) if each.kind == "uninitialised"), len(findings)
    )
    effects = ("out-of-bounds-read", "out-of-bounds-write", "read-only-write", "step-limit")
    return [
        replace(each, advice="") if n > first and each.kind in effects else each
        for n, each in enumerate(findings)
    ]


def _second_call(trial: Trial, sample: Sample) -> Finding:
    names = trial.left_changed(sample.earlier)
    count, last = len(sample.earlier), _named(trial.exercise, sample.earlier[-1].value)
    given = ", ".join(f"{name} = {reprlib.repr(value)}" for name, value in last.items())
    cause = (
        f"Your code is right when it is called once, but not after {plural(count, 'earlier call')}"
        f"{f' (the last with {given})' if given else ''}, which left "
        f"{listed((f'`{name}`' for name in names), 'and') if names else 'its data'} changed."
    )
    advice = (
        "`.data` and `.bss` are filled once, when the program is loaded, and not at each call. "
        "Set them at the start of the function, or keep the values in registers or on the stack."
    )
    return Finding("wrong-result", None, cause=cause, advice=advice)


def _brief(findings: Iterable[Finding]) -> list[Finding]:
    """Two of each kind: one slip in an unrolled loop would otherwise fill the screen."""
    kept: list[Finding] = []
    for finding in findings:
        if sum(each.kind == finding.kind for each in kept) < 2:
            kept.append(finding)
    return kept[:MOST_FINDINGS]


def _blame_caller(trial: Trial, outcome: Outcome, finding: Finding) -> Finding:
    """Move a finding in `helper.s`, which the learner cannot edit, to their line that led there."""
    if finding.line is None or finding.line <= trial.own_lines:
        return finding
    lines = (outcome.trace[index].line for index in reversed(range(finding.step or 0)))
    line = next((each for each in lines if each and each <= trial.own_lines), None)
    where = "After this line, in the supplied code" if line else "In the supplied code"
    return replace(finding, line=line, cause=f"{where}: {finding.cause}")


def _named(exercise: Exercise, value: Any) -> dict[str, Any]:
    """The input's parts, under the names that the spec's `case` gives them."""
    values = parts(value)
    names = exercise.spec.input_names
    if len(names) < len(values):
        names = [f"input {position + 1}" for position in range(len(values))]
    return dict(zip(names, values, strict=False))
