"""Marking a class with the learner's own checker."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue

from mslib.classroom.grading.roster import Student
from mslib.classroom.grading.submission import Answer, Submission
from mslib.classroom.grading.worker import Worker, WorkerLost
from mslib.exercises import Exercise, check
from mslib.exercises.credit import score
from mslib.exercises.library import load
from mslib.views import Picture, listing, note, stacked
from mslib.views.verdicts import verdict_picture

ANSWER_SECONDS = 120
LISTED_LINES = 400


@dataclass(frozen=True)
class Mark:
    """One answer. `status` is a verdict's, or `missing`, or `error` if checking broke down."""

    status: str
    score: float = 0.0
    mistakes: tuple[tuple[str, str], ...] = ()
    """The kind and the text of the first finding of each kind."""
    note: str = ""
    origin: str = ""


@dataclass(frozen=True)
class Report:
    """One student's marks, and the trouble with their files."""

    student: str
    marks: Mapping[str, Mark]
    problems: tuple[str, ...]

    def mark(self, exercise: str) -> Mark:
        return self.marks.get(exercise, Mark("missing"))


Feedback = Callable[[Report, Mapping[str, Picture]], None]


@dataclass(frozen=True)
class Assignment:
    """What to mark. With nothing `chosen`, that is every exercise that is handed in."""

    folders: Mapping[str, Path]
    chosen: Sequence[str] = ()
    seed: str = "0"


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
    chosen = assignment.chosen
    submission = Submission(student.uploads, known, chosen[0] if len(chosen) == 1 else None)
    marks, pictures = {}, {}
    for name, versions in submission.answers.items():
        if chosen and name not in chosen:
            continue
        folder = assignment.folders[name]
        results = [_attempt(worker, folder, each, assignment.seed) for each in versions]
        mark, pictures[name] = max(reversed(results), key=lambda result: result[0].score)
        if len(versions) > 1:
            origins = "; ".join(each.origin for each in versions)
            duplicate = f"Duplicate answers that differ ({origins}): the best one counts."
            mark = replace(mark, note=f"{mark.note} {duplicate}".strip())
        marks[name] = mark
    return Report(student.name, marks, tuple(submission.problems)), pictures


def _attempt(worker: Worker, folder: Path, answer: Answer, seed: str) -> tuple[Mark, Picture]:
    try:
        mark, picture = worker.call(mark_answer, folder, answer.source, seed)
    except WorkerLost as error:
        mark = Mark("error", note=f"Not checked, so mark it by hand: {error}")
        picture = stacked(note("This answer could not be checked.", "orange"))
    return replace(mark, origin=answer.origin), picture


def mark_answer(folder: Path, source: str, seed: str) -> tuple[Mark, Picture]:
    """What a worker does with one answer."""
    verdict = check(load(folder), source, seed)
    if verdict.status == "not-tried":
        return Mark(verdict.status), note("Not tried: this is still the starter.", "grey")
    firsts = {each.kind: f"{each!s:.300}" for each in reversed(verdict.findings)}
    mistakes = tuple(
        (kind, firsts[kind]) for kind in dict.fromkeys(f.kind for f in verdict.findings)
    )
    picture = verdict_picture(verdict, None)
    if not verdict.passed and not (verdict.failure and verdict.failure.trace):
        lines = range(1, LISTED_LINES + 1)
        marked = {each.line: "red" for each in verdict.findings if each.line}
        picture = stacked(picture, listing(source, "Your answer", tints=marked, lines=lines))
    return Mark(verdict.status, score(verdict, seed), mistakes), picture
