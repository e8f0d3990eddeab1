"""Making a failing input simpler, for as long as it goes wrong in the same way."""

from dataclasses import replace
from typing import Any

from mslib.exercises.trial import RECORDED_STEPS, Outcome, Sample, Trial

# The allowance is counted in work and not in seconds, so that the result is the same every time.
TRIES = 400
CALLS_A_TRY = 250
SPARE_BYTES = 300_000
"""The bytes of input that the tries may have in all, beside three times the first one's."""


def shrink(trial: Trial, worst: Outcome) -> Outcome:
    if worst.kind == "rule":
        # A limit on steps or stack means most on the input that was chosen to test it.
        return worst
    if worst.ran_out and worst.sample.large:
        # Each try would take as long as the whole check.
        return worst
    # Naming an endless loop is slow, so it is done once, at the end.
    endless = worst.kind == "step-limit"
    recorded, best = worst.trace.recorded, worst.sample

    def attempt(sample: Sample) -> tuple[bool, int]:
        """Whether it goes wrong in the same way, and how many of the tries that used up."""
        nonlocal worst
        if endless:
            trace = trial.bare(sample)
            return trace.ran_out, sample.allowance // 8_000 + trace.calls // CALLS_A_TRY
        if recorded:
            outcome = trial.record(sample, RECORDED_STEPS)
            price = 4 + len(outcome.trace) // 100
        else:
            outcome = trial.sweep(sample, patient=False)
            price = sample.allowance // 20_000 + 20 if outcome.ran_out else 1
        price += outcome.trace.calls // CALLS_A_TRY
        if same := outcome.kind == worst.kind:
            worst = outcome
        return same, price

    simpler = trial.exercise.spec.inputs.shrink
    candidates, seen = iter(simpler(best.value)), {hash(repr(best.value))}
    tries, room = TRIES, 3 * best.size + SPARE_BYTES
    value: Any
    while min(tries, room) > 0 and (value := next(candidates, seen)) is not seen:
        if (key := hash(repr(value))) not in seen:
            seen.add(key)
            sample = Sample.of(trial.exercise, value, large=best.large)
            sample = replace(sample, earlier=best.earlier)
            same, price = attempt(sample)
            tries, room = tries - price, room - sample.size
            if same:
                best, candidates = sample, iter(simpler(value))
    return worst if worst.sample is best else trial.outcome(best, trial.bare(best))
