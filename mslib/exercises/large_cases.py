"""The few large inputs, on which a narrow counter wraps or a buffer of fixed size overflows."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from mslib.exercises.library import Exercise
from mslib.exercises.trial import LARGE_STEPS, Outcome, Sample, Trial

# How many of the largest ordinary cases show an answer's pace, and how far it may then slow down.
PACE_CASES = 8
PACE_MARGIN = 4


@lru_cache(maxsize=16)
def large_samples(exercise: Exercise, seed: int | str) -> tuple[Sample, ...]:
    made = []
    for value in exercise.spec.inputs.largest(seed):
        # An author who left the sizes to the family may have written `case` for small ones.
        with suppress(ValueError, OverflowError, LookupError, RecursionError, struct.error):
            made.append(Sample.of(exercise, value, large=True))
    return tuple(sorted(made, key=lambda sample: sample.size))


def large_runs(trial: Trial, ordinary: Sequence[Sample], seed: int | str) -> Iterator[Outcome]:
    """They stop at the first that an answer is merely too slow for: being slow is not wrong."""
    for sample in large_samples(trial.exercise, seed):
        trace = trial.run_large(sample)
        if trace.ran_out and _is_slow(trial, ordinary, sample):
            return
        yield trial.outcome(sample, trace)


def _is_slow(trial: Trial, ordinary: Sequence[Sample], large: Sample) -> bool:
    """Whether its pace on the ordinary cases explains running out on a large one."""
    for sample in ordinary[-PACE_CASES:]:
        share = sample.size / (large.size * PACE_MARGIN + 1)
        steps, calls = (int(limit * share) + 1 for limit in (LARGE_STEPS, large.call_allowance))
        if trial.bare(sample, steps, calls).ran_out:
            return True
    return False
