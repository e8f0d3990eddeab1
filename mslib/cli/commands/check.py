"""Check an answer to an exercise.

The verdict is the one that `%%exercise NAME` gives in a notebook. The exit code is 0 for a pass,
and 1 for an answer that fails or has not been started.
"""

import argparse
import json
import sys
from pathlib import Path

from mslib.cli import BadInput, read_source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the exercise; `mslib exercise` lists them")
    parser.add_argument("file", metavar="FILE.s", help="your answer, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    parser.add_argument("--seed", default="0", help="choose other random cases")
    parser.add_argument(
        "--catalog", metavar="DIR", type=Path, action="append", help="a folder of more exercises"
    )


def main(args: argparse.Namespace) -> int:
    from mslib.exercises import ExerciseError, check, find
    from mslib.exercises.progress import Progress
    from mslib.views.coaching import IN_TERMINAL
    from mslib.views.verdicts import verdict_picture

    try:
        verdict = check(find(args.name, args.catalog), read_source(args.file), args.seed)
    except ExerciseError as error:
        raise BadInput(str(error)) from None
    progress = Progress()
    progress.add(verdict)
    if args.json:
        print(json.dumps(verdict.as_json(), indent=2))
    else:
        print(verdict_picture(verdict, IN_TERMINAL, with_stepper=False))
    for notice in progress.notices:
        print(notice, file=sys.stderr)
    return 0 if verdict.passed else 1
