"""Marking a class with the learner's own checker."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import SimpleQueue

from mslib.classroom.grading.roster import Student
from mslib.classroom.grading.submission import Answer, Submission
from mslib.classroom.grading.worker import Worker, WorkerLost
from mslib.exercises import Exercise, Verdict, check
from mslib.exercises.credit import credit
from mslib.exercises.library import load
from mslib.views import Picture, listing, note, stacked
from mslib.views.verdicts import verdict_picture

ANSWER_SECONDS = 120
LISTED_LINES = 2_000


@dataclass(frozen=True)
class Mark:
    """One answer. `status` is a verdict's, or `missing`, or `error` if checking broke down."""

    status: str
    score: float = 0.0
    mistakes: tuple[tuple[str, str], ...] = ()
    """The kind and the text of the first finding of each kind."""
    reason: str = ""
    """Why it scores nothing, where it does."""
    note: str = ""
    """Anything about it that the teacher should look at."""
    origin: str = ""
    late: bool = False


@dataclass(frozen=True)
class Report:
    """One student's mark for every exercise, and the trouble with their files."""

    student: str
    id: str
    marks: Mapping[str, Mark]
    problems: tuple[str, ...]
    doubts: tuple[str, ...]
    """On who they are. These may name others, so they stay off the student's page."""


Feedback = Callable[[Report, Mapping[str, Picture]], None]


@dataclass(frozen=True)
class Assignment:
    """What to mark. A source file of any other name is taken to answer `only`."""

    folders: Mapping[str, Path]
    exercises: Sequence[str]
    only: str | None = None
    seed: str = "0"
    weights: Mapping[str, float] = field(default_factory=dict)
    count_late: bool = True

    def weight(self, exercise: str) -> float:
        return self.weights.get(exercise, 1)

    @property
    def most(self) -> float:
        return sum(map(self.weight, self.exercises))

    def total(self, report: Report) -> float:
        return sum(self.weight(name) * mark.score for name, mark in report.marks.items())


def grade(
    students: Sequence[Student], assignment: Assignment, jobs: int, feedback: Feedback
) -> Iterator[Report]:
    """Reports in the order of `students`. Pictures go to `feedback` at once and are not kept."""
    known = {name: load(folder) for name, folder in assignment.folders.items()}
    workers = [Worker(ANSWER_SECONDS) for _ in range(jobs)]
    idle: SimpleQueue[Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)
    stopped = False

    def one(student: Student) -> Report:
        worker = idle.get()
        try:
            report, pictures = _grade_student(student, assignment, known, worker)
        finally:
            idle.put(worker)
        if not stopped:
            feedback(report, pictures)
        return report

    threads = ThreadPoolExecutor(jobs)
    try:
        yield from threads.map(one, students)
    finally:
        stopped = True
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.close()
        threads.shutdown()


def _grade_student(
    student: Student, assignment: Assignment, known: Mapping[str, Exercise], worker: Worker
) -> tuple[Report, dict[str, Picture]]:
    submission = Submission(student.uploads, known, assignment.only)
    problems = submission.problems
    if submission.answers and submission.answers.keys().isdisjoint(assignment.exercises):
        file, names = next(iter(submission.files.items()))
        others = ", ".join(f"`{name}`" for name in sorted(names)[:3])
        problems.append(f"{file} may be the wrong file: it answers {others}, which was not set.")
    all_late = bool(student.uploads) and all(each.late for each in student.uploads)
    marks, pictures = {}, {}
    for name in assignment.exercises:
        if versions := submission.answers.get(name):
            results = [_attempt(worker, assignment, name, each) for each in versions]
            marks[name], pictures[name] = _counted(results, assignment.count_late)
        else:
            reason = f"No answer to `{name}` was found."
            marks[name] = Mark("missing", reason=reason, late=all_late)
    return Report(student.called, student.id, marks, (*problems,), (*student.notes,)), pictures


def _counted(results: Sequence[tuple[Mark, Picture]], count_late: bool) -> tuple[Mark, Picture]:
    """The best version, with a word about the others. Of equals, one that was on time."""

    def rank(result: tuple[Mark, Picture]) -> tuple[bool, float, bool]:
        return count_late or not result[0].late, result[0].score, not result[0].late

    mark, picture = max(reversed(results), key=rank)
    every = [each for each, _ in results]
    notes = [mark.note]
    on_time, late = ([m.score for m in every if m.late is flag] for flag in (False, True))
    if late and not count_late:
        notes.append(f"Late work, which would score {max(late):g}, does not count.")
        mark = replace(mark, score=0.0) if mark.late else mark
    elif late and on_time:
        notes.append(f"On time it scores {max(on_time):g}, and late {max(late):g}.")
    if len(every) > 1:
        scores = "; ".join(f"{each.origin}: {each.score:g}" for each in every)
        notes.append(f"Duplicate answers that differ ({scores}): the best one counts.")
    if mark.score < 1 and (lost := next((m for m in every if m.status == "error"), None)):
        # The version that could not be checked may be the better one.
        mark = replace(mark, status="error")
        notes.append(lost.note)
    return replace(mark, note=" ".join(filter(None, dict.fromkeys(notes)))), picture


def _attempt(
    worker: Worker, assignment: Assignment, name: str, answer: Answer
) -> tuple[Mark, Picture]:
    # An earlier release's starter is no attempt either.
    source = answer.source if answer.tried else ""
    try:
        mark, picture = worker.call(mark_answer, assignment.folders[name], source, assignment.seed)
    except WorkerLost as error:
        mark = Mark("error", note=f"Not checked, so mark it by hand: {error}.")
        picture = stacked(note("This answer could not be checked.", "orange"), _code(source))
    if answer.misplaced:
        remark = f"It was in {answer.misplaced}, and was marked all the same."
        mark = replace(mark, note=f"{mark.note} {remark}".strip())
    return replace(mark, origin=answer.origin, late=answer.late), picture


def mark_answer(folder: Path, source: str, seed: str) -> tuple[Mark, Picture]:
    """What a worker does with one answer."""
    verdict = check(load(folder), source, seed)
    earned = credit(verdict, seed)
    reasons = " ".join(earned.reasons)
    if verdict.status == "not-tried":
        return Mark(verdict.status, reason=reasons), note(reasons, "grey")
    firsts = {each.kind: f"{each!s:.300}" for each in reversed(verdict.findings)}
    mistakes = tuple(
        (kind, firsts[kind]) for kind in dict.fromkeys(f.kind for f in verdict.findings)
    )
    picture = stacked(
        note(f"Score: {earned.score:g} of 1. {reasons}"),
        _code(source, verdict),
        verdict_picture(verdict, None),
    )
    return Mark(verdict.status, earned.score, mistakes, "" if earned.score else reasons), picture


def _code(source: str, verdict: Verdict | None = None) -> Picture:
    marked = {each.line: "red" for each in verdict.findings if each.line} if verdict else {}
    cut = f", to line {LISTED_LINES:,}" if source.count("\n") > LISTED_LINES else ""
    return listing(source, f"Your answer{cut}", tints=marked, lines=range(1, LISTED_LINES + 1))
