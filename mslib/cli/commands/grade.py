"""Mark a class's work, and write a sheet, feedback pages and a summary.

DIR holds a folder or a file for each student, or is the zip that a learning platform exports.
Only `%%exercise` cells and NAME.s files are read: no student's Python is ever run. The exit code
is 0 once the sheet is written, whatever the marks.
"""

import argparse
import os
import re
from contextlib import ExitStack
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


def main(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from mslib.classroom.grading import gradebook
    from mslib.classroom.grading.marking import Assignment, grade
    from mslib.classroom.grading.roster import RosterError, read_roster
    from mslib.exercises.library import ExerciseError, all_exercises, find, index

    if args.jobs is not None and args.jobs < 1:
        raise BadInput("--jobs must be at least 1.")
    check_writable(args.csv)
    pages = args.feedback or args.csv.with_name(f"{args.csv.stem}-feedback")
    roots = _trusted_folders(args.catalog, args.place)
    try:
        chosen = list(dict.fromkeys(find(name, roots).name for name in args.exercise or ()))
        in_order = [exercise.name for exercise in all_exercises(roots)]
        assignment = Assignment(index(roots), chosen, args.seed)
        with ExitStack() as archives:
            students = read_roster(args.place, archives, in_order, [args.csv, pages, *roots])
            pages.mkdir(parents=True, exist_ok=True)
            jobs = min(args.jobs or os.cpu_count() or 1, len(students))
            feedback = partial(gradebook.write_feedback, pages, chosen)
            marking = grade(students, assignment, jobs, feedback)
            reports = list(tqdm(marking, total=len(students), unit="student"))
    except (ExerciseError, RosterError) as error:
        raise BadInput(str(error)) from None
    exercises = chosen or [name for name in in_order if any(name in r.marks for r in reports)]
    gradebook.write_summary(pages, reports, exercises)
    gradebook.write_sheet(args.csv, reports, exercises, decimal_comma=args.decimal_comma)
    # Students' text must not be able to steer the terminal.
    print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", gradebook.summary(reports, exercises).text))
    print(f"\nWrote {args.csv} and {pages / 'summary.html'}.")
    return 0


def _trusted_folders(given: list[Path] | None, place: Path) -> list[Path]:
    """A `spec.py` is Python, so none is picked up from among the students' work."""
    from mslib.exercises.library import folders_in, local_folders

    for folder in given or ():
        if not folders_in(folder):
            raise BadInput(f"There are no exercises in {folder}.")
    found = [each for each in local_folders() if not each.resolve().is_relative_to(place.resolve())]
    return [each.resolve() for each in given or found]
