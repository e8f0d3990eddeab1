"""From a learner's source to a verdict: sweep many cases, record a few, shrink the failing one."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from mslib.asm import AssemblyError
from mslib.exercises.inputs import parts
from mslib.exercises.library import Exercise, ExerciseError, explain_error, find, suggestion
from mslib.exercises.predictions import judge_predictions
from mslib.exercises.rare_paths import rare_looks
from mslib.exercises.trial import Outcome, Sample, Trial, samples
from mslib.exercises.verdict import Cost, Failure, Verdict
from mslib.machine import Finding

T = TypeVar("T")

# Recording is several hundred times slower than sweeping, so it is rationed by steps.
RECORDED_CASES = 20
RECORDED_STEPS = 6_000
LONGEST_RECORDING = 60_000
LOOP_RECORDING = 1_000
SHRINK_TRIES = 400
MOST_FINDINGS = 6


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
    entry = exercise.spec.entry
    if entry is not None and entry not in program.symbols:
        guess = suggestion(entry, program.symbols).replace("Did you mean", "Did you misspell it as")
        message = (
            f"The checker starts at the label `{entry}`, and your code has none. Put `{entry}:` "
            f"before its first instruction; capitals matter.{guess}"
        )
        return Finding("assembly", None, message, None)
    trial = Trial(exercise, program, own_lines)
    if not trial.code.instructions:
        return Finding("assembly", None, "There are no instructions here yet.", None)
    if entry is not None and program.symbols[entry] not in program.lines:
        message = f"The label `{entry}` must stand just before an instruction, in `.text`."
        return Finding("assembly", None, message, None)
    return trial


def first_failure(trial: Trial, seed: int | str) -> tuple[Outcome | None, int]:
    """The first run that goes wrong, if any, and how many cases were right before it."""
    cases = samples(trial.exercise, seed)
    for index, sample in enumerate(cases):
        if (outcome := trial.sweep(sample)).kind:
            return outcome, index
    return next((outcome for outcome in close_looks(trial, cases) if outcome.kind), None), len(
        cases
    )


def close_looks(trial: Trial, cases: Sequence[Sample]) -> Iterator[Outcome]:
    """The few runs that show what a sweep cannot: values never set, and rules about the run."""
    spec = trial.exercise.spec
    typical = Sample.of(trial.exercise, spec.par_input)
    whole = any(rule.on_run and rule.needs_recording for rule in spec.rules)
    outcome = trial.record(typical, LONGEST_RECORDING if whole else RECORDED_STEPS)
    yield trial.with_run_rules(outcome)
    seen = set(outcome.trace.addresses)
    chosen = {id(each): each for each in [*cases[:4], *spread(cases, RECORDED_CASES)]}
    left = RECORDED_STEPS
    for sample in sorted(chosen.values(), key=lambda each: each.size):
        outcome = trial.with_run_rules(trial.record(sample, left))
        yield outcome
        seen.update(outcome.trace.addresses)
        left -= len(outcome.trace)
        if left <= 0:
            break
    yield from rare_looks(trial, cases, seen)
    if not all(rule.needs_recording for rule in spec.rules):
        for sample in (typical, max(cases, key=lambda each: each.size)):
            yield trial.with_run_rules(trial.sweep(sample))


def spread(items: Sequence[T], count: int) -> Sequence[T]:
    """Up to `count` items, evenly spaced."""
    if len(items) <= count:
        return items
    return [items[index * (len(items) - 1) // (count - 1)] for index in range(count)]


def _judge(trial: Trial, verdict: Verdict, seed: int | str) -> Verdict:
    broken = trial.broken_in_code()[:MOST_FINDINGS]
    outcome, cases = first_failure(trial, seed)
    verdict = replace(verdict, cases=cases)
    if outcome is not None:
        findings, failure = _diagnose(trial, _shrink(trial, outcome))
        return replace(verdict, findings=(*findings, *broken), failure=failure)
    verdict = replace(verdict, cost=cost(trial), par=par(trial.exercise))
    return replace(verdict, findings=tuple(broken), status="failed" if broken else "passed")


def cost(trial: Trial) -> Cost:
    trace = trial.sweep(Sample.of(trial.exercise, trial.exercise.spec.par_input)).trace
    return Cost(len(trace), 4 * len(trial.code.instructions))


@lru_cache(maxsize=128)
def par(exercise: Exercise) -> Cost | None:
    trial = None if exercise.solution is None else prepare(exercise, exercise.solution)
    return cost(trial) if isinstance(trial, Trial) else None


def _shrink(trial: Trial, worst: Outcome) -> Outcome:
    """Simplify the input for as long as it goes wrong in the same way."""
    if worst.kind == "rule":
        # A limit on steps or stack means most on the input that was chosen to test it.
        return worst
    recorded = worst.trace.recorded

    def attempt(value: Any) -> tuple[Outcome, int]:
        """The run, and how many of the tries it uses up."""
        sample = Sample.of(trial.exercise, value)
        if recorded:
            outcome = trial.record(sample, RECORDED_STEPS)
            return outcome, 4 + len(outcome.trace) // 100
        outcome = trial.sweep(sample, patient=False)
        return outcome, sample.allowance // 4_000 if outcome.ran_out else 1

    shrink = trial.exercise.spec.inputs.shrink
    candidates, seen = iter(shrink(worst.sample.value)), {repr(worst.sample.value)}
    tries, done = SHRINK_TRIES, object()
    while tries > 0 and (value := next(candidates, done)) is not done:
        if repr(value) not in seen:
            seen.add(repr(value))
            outcome, price = attempt(value)
            tries -= price
            if outcome.kind == worst.kind:
                worst, candidates = outcome, iter(shrink(value))
    return worst


def _diagnose(trial: Trial, outcome: Outcome) -> tuple[list[Finding], Failure]:
    """Record the failing run, which finds the cause as well as the effect."""
    close = outcome
    if not outcome.trace.recorded:
        limit = LOOP_RECORDING if outcome.ran_out else LONGEST_RECORDING
        close = trial.with_run_rules(trial.record(outcome.sample, limit))
    findings = list(close.findings())
    if close.ran_out and close is not outcome:
        # The recording stopped short, so the sweep's account covers what came after.
        known = {(each.kind, each.line) for each in findings}
        later = (each for each in outcome.findings() if (each.kind, each.line) not in known)
        findings += (replace(each, step=None) for each in later)
    findings = [
        _blame_caller(trial, close, each) for each in _brief(findings or outcome.findings())
    ]
    step = min((each.step for each in findings if each.step is not None), default=None)
    # The start of a run is worth showing if it holds the fault, or the loop that never ends.
    shown = not close.ran_out or step is not None or outcome.ran_out
    inputs = _named(trial.exercise, outcome.sample.value)
    trace = close.trace if shown else None
    return findings, Failure(inputs, outcome.sample.case, outcome.mismatches, trace, step)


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
    names = list(inspect.signature(exercise.spec.case).parameters)
    if len(names) < len(values):
        names = [f"input {position + 1}" for position in range(len(values))]
    return dict(zip(names, values, strict=False))
