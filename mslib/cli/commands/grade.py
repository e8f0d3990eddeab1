"""Mark a class's work, and write a sheet, feedback pages and a summary.

DIR holds a folder or a file for each student, or is the zip that a learning platform exports.
Only `%%exercise` cells and NAME.s files are read: no student's Python is ever run. The exit code
is 0 once the sheet is written, whatever the marks. With --roster and --upload, the totals also go
into Moodle's or Canvas's own sheet.
"""

import argparse
import os
import re
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from pathlib import Path

from mslib.base import check_writable
from mslib.cli import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("place", metavar="DIR", type=Path, help="the class's work: a folder or a zip")
    add("--csv", metavar="FILE", type=Path, required=True, help="the sheet to write")
    add("--exercise", metavar="NAME", action="append", help="mark this (default: all handed in)")
    add("--catalog", metavar="DIR", type=Path, action="append", help="a folder of your exercises")
    add("--seed", default=os.environ.get("MSLIB_SEED", "0"), help="your private seed: any text")
    add("--feedback", metavar="DIR", type=Path, help="where pages go (default: beside the sheet)")
    add("--jobs", metavar="N", type=int, help="how many cores to use (default: all)")
    add("--decimal-comma", action="store_true", help="write 0,5 and part columns with `;`")
    add("--weight", metavar="NAME=N", action="append", help="an exercise's weight (default: 1)")
    add("--due", metavar="TIME", help="such as '2026-02-03 23:59', where the export has times")
    add("--no-late", action="store_true", help="count only work that was on time")
    add("--roster", metavar="FILE", type=Path, help="the sheet that Moodle or Canvas exported")
    add("--upload", metavar="FILE", type=Path, help="where to write it back, with the marks")
    add("--column", metavar="NAME", help="which of its columns to fill in")


def main(args: argparse.Namespace) -> int:
    from mslib.classroom.grading.platforms import RosterError
    from mslib.exercises.library import ExerciseError

    if args.jobs is not None and args.jobs < 1:
        raise BadInput("--jobs must be at least 1.")
    if (args.upload or args.column) and not args.roster:
        raise BadInput("--upload and --column need --roster, the sheet that your platform exports.")
    outputs = [path for path in (args.csv, args.upload) if path]
    files = [path.resolve() for path in (*outputs, args.roster, args.place, args.feedback) if path]
    if twice := [path for path in outputs if files.count(path.resolve()) > 1]:
        raise BadInput(f"{twice[0]} is named twice, and would be overwritten. Choose another name.")
    for path in outputs:
        check_writable(path)
    try:
        with ExitStack() as archives:
            _grade(args, outputs, archives)
    except (ExerciseError, RosterError) as error:
        raise BadInput(_printable(str(error))) from None
    return 0


def _grade(args: argparse.Namespace, outputs: list[Path], archives: ExitStack) -> None:
    from tqdm import tqdm

    from mslib.classroom.grading import gradebook
    from mslib.classroom.grading.enrolment import Enrolment
    from mslib.classroom.grading.marking import Assignment, grade
    from mslib.classroom.grading.roster import read_roster
    from mslib.classroom.grading.survey import survey
    from mslib.classroom.grading.worksheet import read_worksheet
    from mslib.exercises.library import all_exercises, index

    pages = args.feedback or args.csv.with_name(f"{args.csv.stem}-feedback")
    roots = _trusted_folders(args.catalog, args.place)
    known = {exercise.name: exercise for exercise in all_exercises(roots)}
    chosen = _chosen(args.exercise or (), roots)
    sheet = read_worksheet(args.roster, args.column) if args.roster else None
    students = read_roster(
        args.place,
        archives,
        known,
        [*outputs, pages, *roots, *([args.roster] if args.roster else [])],
        enrolled=[person.name for person in sheet.people] if sheet else (),
        due=_due(args.due),
    )
    found = survey(students, known, chosen)
    enrolment = Enrolment(sheet, students) if sheet else None
    only, weights = chosen[0] if len(chosen) == 1 else None, _weights(args.weight, found.exercises)
    assignment = Assignment(
        index(roots), found.exercises, only, args.seed, weights, count_late=not args.no_late
    )
    gradebook.prepare_pages(pages)

    jobs = min(args.jobs or os.cpu_count() or 1, len(students))
    marking = grade(
        students, assignment, jobs, partial(gradebook.write_feedback, pages, assignment)
    )
    reports = list(tqdm(marking, total=len(students), unit="student"))

    marks, listing = enrolment.fill(reports, assignment) if enrolment else ({}, {})
    strays = {"Not marked, since so few handed them in. --exercise would add them": found.strays}
    overview = gradebook.summary(reports, assignment, {**strays, **listing})
    gradebook.write_summary(pages, reports, assignment, overview)
    gradebook.remove_old_pages(pages, reports)
    gradebook.write_sheet(args.csv, reports, decimal_comma=args.decimal_comma)
    print(_printable(overview.text))
    print(f"\nWrote {args.csv} and {pages / 'summary.html'}.")
    if sheet and args.upload:
        sheet.write(args.upload, marks)
        filled = f"{len(marks)} of {len(sheet.people)} filled in, out of {sheet.points:g} points"
        print(f"Wrote {args.upload} for {sheet.platform}: {filled}.")


def _printable(text: str) -> str:
    """Students' text must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)


def _chosen(names: Sequence[str], roots: list[Path]) -> list[str]:
    from mslib.classroom.grading.survey import CATALOG_CURE
    from mslib.exercises.library import ExerciseError, find

    try:
        return list(dict.fromkeys(find(name, roots).name for name in names))
    except ExerciseError as error:
        raise BadInput(f"{error} {CATALOG_CURE}") from None


def _due(text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        # A day alone lasts until its end.
        return datetime.fromisoformat(text if ":" in text else f"{text} 23:59").astimezone()
    except (ValueError, OverflowError):
        raise BadInput(f"--due {text}: write a time like '2026-02-03 23:59'.") from None


def _weights(given: list[str] | None, exercises: Sequence[str]) -> dict[str, float]:
    weights = {}
    for text in given or ():
        name, _, number = (part.strip() for part in text.partition("="))
        if not re.fullmatch(r"\d{1,9}(\.\d*)?|\.\d+", number) or name in weights:
            raise BadInput(f"--weight {text}: give each exercise one weight, like {name}=2.5.")
        if name not in exercises:
            raise BadInput(f"--weight {text}: the exercises to mark are {', '.join(exercises)}.")
        weights[name] = float(number)
    if not any(weights.get(name, 1) for name in exercises):
        raise BadInput("Every --weight is 0, so there is nothing to total.")
    return weights


def _trusted_folders(given: list[Path] | None, place: Path) -> list[Path]:
    """A `spec.py` is Python, so none is picked up from among the students' work."""
    from mslib.exercises.library import folders_in, load, local_folders
    from mslib.exercises.verify import spec_problems

    for folder in given or ():
        if not folders_in(folder):
            raise BadInput(f"There are no exercises in {folder}.")
    found = [each for each in local_folders() if not each.resolve().is_relative_to(place.resolve())]
    for folder in (each for root in given or found for each in folders_in(root)):
        if fault := next(spec_problems(load(folder)), None):
            raise BadInput(f"{folder / 'spec.py'}: {fault}.")
    return [each.resolve() for each in given or found]
