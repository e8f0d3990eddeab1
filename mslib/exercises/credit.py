"""Partial credit for an answer that does not pass, with the reasons for it.

Right with a finding earns 0.6, half right at most 0.45, and an answer that hangs at most 0.3.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from mslib.base import plural
from mslib.exercises.checker import cost, examine, prepare, spread
from mslib.exercises.library import Exercise
from mslib.exercises.predictions import read_predictions
from mslib.exercises.trial import Sample, Trial, samples
from mslib.exercises.verdict import Verdict
from mslib.machine import Finding

MARKED_CASES = 48
MOST_RUNAWAYS = 4
FOR_PROGRESS, FOR_RIGHT_CASES = 0.8, 0.1
BEST_FAILING = 0.9
WITH_A_FINDING = 2 / 3
IF_IT_HANGS = 1 / 3

Flaw = tuple[str, str]
"""A finding's kind, and the shape of what it blames: enough to know it again after an edit."""


@dataclass(frozen=True)
class Credit:
    score: float
    reasons: tuple[str, ...]
    """How the score came about, in sentences for the student."""


@dataclass(frozen=True)
class _Run:
    right: bool = False
    flaws: frozenset[Flaw] = frozenset()
    hung: bool = False
    elusive: bool = False
    """It failed for the checker, but only among mines or when called again."""

    @property
    def clean(self) -> bool:
        return self.right and not self.flaws


def score(verdict: Verdict, seed: int | str = 0) -> float:
    return credit(verdict, seed).score


def credit(verdict: Verdict, seed: int | str = 0) -> Credit:
    """1 for a pass. Otherwise up to 0.9, for how far the answer has come from doing nothing."""
    exercise = verdict.exercise
    if verdict.passed:
        return Credit(1.0, ("It passed, which earns the whole mark.",))
    if verdict.status != "failed":
        return Credit(0.0, ("Not tried: the cell is empty, or still holds the starter.",))
    if exercise.spec.predict:
        asked = len(read_predictions(exercise.starter))
        reason = f"Predictions right: {verdict.cases} of {asked}. The score is that share."
        return Credit(round(min(verdict.cases / asked, BEST_FAILING), 2), (reason,))
    trial = prepare(exercise, verdict.source)
    if not isinstance(trial, Trial):
        return Credit(0.0, ("It cannot be run, so no case is right.",))
    cases, starter_runs, starter, starter_size = _baseline(exercise, seed)
    if starter and trial.program.sections == starter.program.sections:
        return Credit(0.0, ("Its instructions are those of the starter, which earn nothing.",))
    every, runs = _runs(trial, verdict, cases)
    # The starter was not run on a case that was added for this answer.
    before = [*starter_runs, *[_Run()] * len(every)][: len(runs)]
    if runs[-1].elusive:
        # A run cannot show that it has mended the starter's fault of that sort.
        runs = [old if old.elusive else run for run, old in zip(runs, before, strict=True)]
    if any(ours < its for ours, its in zip(_size(trial, verdict), starter_size, strict=False)):
        # Where the task is to meet a budget, coming nearer to it is work.
        before = [replace(old, flaws=frozenset(map(_outgrown, old.flaws))) for old in before]
    hangs = any(run.hung for run in runs) or any(f.kind == "step-limit" for f in verdict.findings)
    return _weigh(every[: len(runs)], runs, before, hangs)


def _weigh(
    cases: Sequence[Sample], runs: Sequence[_Run], before: Sequence[_Run], hangs: bool
) -> Credit:
    right = [run for run in runs if run.right]
    reasons = [f"The result was right on {len(right)} of {plural(len(runs), 'marked case')}."]
    # Where the starter's only fault is a finding, the task is to be rid of that finding.
    done = [
        run.right and not (old.right and run.flaws & old.flaws)
        for run, old in zip(runs, before, strict=True)
    ]
    expected = [repr(sample.case.expect) for sample in cases]
    guesses = set(expected) if len(set(expected)) > 1 else set()
    luck = max((_progress([e == g for e in expected], before) for g in guesses), default=0.0)
    progress = _progress(done, before)
    if not progress:
        still = "It mends nothing that the starter gets wrong, or breaks all that it gets right."
        return Credit(0.0, (*reasons, still) if right else tuple(reasons))
    answers = {each for each, run in zip(expected, runs, strict=True) if run.right}
    if guesses and len(answers) == 1:
        return Credit(0.0, (*reasons, "Giving one fixed result every time would do as well."))
    progress = max(0.0, (progress - luck) / (1 - luck)) if luck < 1 else progress
    for_cases = round(FOR_RIGHT_CASES * len(right) / len(runs), 2)
    for_progress = round(FOR_PROGRESS * progress, 2)
    total = for_cases + for_progress
    reasons.append(
        f"That earns {for_cases:.2f} of {FOR_RIGHT_CASES}. It has "
        f"come {progress:.0%} of the way from the starter, or a fixed guess, to every case right, "
        f"which earns {for_progress:.2f} of {FOR_PROGRESS}."
    )
    if flawed := [run for run in right if run.flaws]:
        kept = 1 - (1 - WITH_A_FINDING) * len(flawed) / len(right)
        kinds = ", ".join(sorted({f"`{kind}`" for run in flawed for kind, _ in run.flaws}))
        reasons.append(
            f"{len(flawed)} of the right cases had a finding ({kinds}). Each such case counts two "
            f"thirds, so the sum is multiplied by {kept:.2f}."
        )
        total *= kept
    if hangs:
        reasons.append("On some input it never ends, so it keeps a third of that.")
        total *= IF_IT_HANGS
    return Credit(round(total, 2), tuple(reasons))


def _progress(done: Sequence[bool], before: Sequence[_Run]) -> float:
    """The share of the starter's failures that are mended, times that of its successes kept."""
    product = 1.0
    for clean in (False, True):
        group = [each for each, old in zip(done, before, strict=True) if old.clean == clean]
        product *= sum(group) / len(group) if group else 1
    return product


@lru_cache(maxsize=32)
def _baseline(
    exercise: Exercise, seed: int | str
) -> tuple[list[Sample], list[_Run], Trial | None, list[int]]:
    """The cases to mark on, what the starter does on them, the starter, and its size."""
    chosen = spread(samples(exercise, seed), MARKED_CASES)
    # Shuffled, so that the cases so far are a fair sample when runaways end the marking early.
    cases = Random(0).sample(chosen, len(chosen))
    # Even no instruction at all may be right on some cases.
    for source in (exercise.starter, f"{exercise.starter}\nnop"):
        if isinstance(trial := prepare(exercise, source), Trial):
            verdict = examine(exercise, source, seed)
            return *_runs(trial, verdict, cases), trial, _size(trial, verdict)
    return cases, [], None, []


def _size(trial: Trial, verdict: Verdict) -> list[int]:
    """For code that breaks a rule: its instructions, its registers, and its steps at par."""
    kinds = {each.kind for each in verdict.findings}
    if "rule" not in kinds or "step-limit" in kinds:
        return []
    used = {name for _, each in trial.code for name in each.reads | each.writes} - {"nzcv"}
    return [len(trial.code.instructions), len(used), cost(trial).steps]


def _outgrown(flaw: Flaw) -> Flaw:
    return ("rule", "as the starter broke it") if flaw[0] == "rule" else flaw


def _runs(
    trial: Trial, verdict: Verdict, cases: Sequence[Sample]
) -> tuple[list[Sample], list[_Run]]:
    """The cases, with the verdict's own if the rest all go right, and the runs on them."""
    lines = verdict.source.split("\n")
    every, runs = list(cases), []
    runaways = 0

    def attempt(sample: Sample, decoy: int) -> _Run:
        known = runaways or any(each.kind == "step-limit" for each in verdict.findings)
        outcome = trial.sweep(sample, patient=not known, decoy=decoy)
        flaws = frozenset(_flaw(each, lines) for each in outcome.faults)
        return _Run(outcome.right, flaws, outcome.ran_out)

    for sample in cases:
        # With zeros round the buffers and not mines, a stray read need not spoil the result.
        runs.append(attempt(sample, 0))
        runaways += runs[-1].hung
        if runaways == MOST_RUNAWAYS:
            return every, runs
    seen = {"wrong-result", "step-limit", *(kind for run in runs for kind, _ in run.flaws)}
    unseen = [each for each in verdict.findings if each.kind not in seen]
    if verdict.failure and (unseen or all(run.clean for run in runs)):
        sample = replace(max(cases, key=lambda each: each.size), case=verdict.failure.case)
        own = attempt(sample, 0)
        unseen = [each for each in unseen if all(each.kind != kind for kind, _ in own.flaws)]
        if all(run.clean for run in runs) and not unseen:
            every.append(sample)
            runs.append(_Run(elusive=True) if own.clean else own)
    # What only a close look shows, such as a broken rule, counts against every case.
    everywhere = {_flaw(each, lines) for each in unseen}
    return every, [replace(run, flaws=run.flaws | everywhere) for run in runs]


def _flaw(finding: Finding, lines: Sequence[str]) -> Flaw:
    if finding.kind == "rule":
        return finding.kind, re.sub(r"`.*?`|\(.*?\)|[\d,]+", "", finding.cause)
    blamed = lines[finding.line - 1] if finding.line and finding.line <= len(lines) else ""
    return finding.kind, re.sub(r"//.*|[\d\s#]+", "", blamed).lower()
