"""Calling a function again, with its `.data` and `.bss` as an earlier call left them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

from mslib.asm import AssemblyError
from mslib.exercises.inputs import spread
from mslib.exercises.trial import Outcome, Sample, Trial, own_data

FIRST_CALLS = 6
SECOND_CALLS = 8
LONGEST_RUN_OF_CALLS = 8


class SecondCalls:
    """Notes the calls that leave something behind, then follows each with more."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._applies = _may_be_called_again(trial)
        self._first_calls: dict[int, Sample] = {}

    def note(self, outcome: Outcome) -> None:
        sample, trace = outcome.sample, outcome.trace
        if self._applies and not trace.is_process and _stands_alone(self._trial, sample):
            left = tuple(trace.read(span.start, len(span)) for span in self._trial.data.values())
            if left != self._trial.initial_data:
                self._first_calls.setdefault(hash(left), sample)

    def runs(self, cases: Sequence[Sample]) -> Iterator[Outcome]:
        firsts = spread(list(self._first_calls.values()), FIRST_CALLS)
        seconds = (
            spread([each for each in cases if _stands_alone(self._trial, each)], SECOND_CALLS)
            if firsts
            else ()
        )
        for first in firsts:
            for second in (*seconds, first):
                yield self._trial.sweep(replace(second, earlier=(first,)))
        # Something that only builds up, or is put right every other time.
        calls = list(islice(cycle(reversed(firsts)), LONGEST_RUN_OF_CALLS))
        for count in range(2, len(calls)):
            yield self._trial.sweep(replace(calls[count], earlier=tuple(calls[:count])))


def _may_be_called_again(trial: Trial) -> bool:
    exercise = trial.exercise
    if not trial.data or exercise.is_fragment or exercise.spec.keeps_state:
        return False
    # A block of the heap does not outlast its run, so a pointer to one could not be kept.
    if not {"malloc", "calloc", "realloc", "strdup", "fopen"}.isdisjoint(trial.program.imports):
        return False
    if exercise.solution is not None:
        return True
    # With no solution to show that a second call is fair, data in the starter may be the task's.
    try:
        return not own_data(exercise, exercise.assemble(exercise.starter))
    except AssemblyError:
        return True


def _stands_alone(trial: Trial, sample: Sample) -> bool:
    """Input that was read ahead, and a result that is left at a label, are meant to last."""
    return not sample.case.is_process and trial.program.symbols.keys().isdisjoint(
        sample.case.expect.keys() - {buffer.name for buffer in sample.case.buffers}
    )
