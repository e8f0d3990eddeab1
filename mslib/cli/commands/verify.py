"""Check exercises themselves: each solution passes, and each starter fails.

With no argument, every exercise is checked, or with --catalog every one of yours. `--mutants` also
breaks each solution, one instruction at a time, and lists the broken copies that still pass.
"""

import argparse
from collections import Counter
from pathlib import Path

from mslib.cli import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("targets", metavar="DIR|NAME", nargs="*", help="folders or exercises")
    parser.add_argument(
        "--catalog", metavar="DIR", type=Path, action="append", help="a folder of your exercises"
    )
    parser.add_argument("--mutants", action="store_true", help="run mutation testing too")
    parser.add_argument("--why", action="store_true", help="list the equivalent mutants too")


def main(args: argparse.Namespace) -> int:
    from mslib.exercises.library import ExerciseError, load
    from mslib.exercises.quiz import read_questions
    from mslib.exercises.verify import problems

    folders, quizzes = _chosen(args.targets, args.catalog)
    tally: Counter[str] = Counter()
    for folder in folders:
        remarks: list[str] = []
        try:
            found = list(problems(load(folder))) or _unfit_to_pack(folder)
            if not found and (args.mutants or args.why):
                found, remarks = _survivors(folder, tally)
        except ExerciseError as error:
            found = [str(error)]
        tally["unsound"] += bool(found)
        lines = [*found, *(remarks if args.why else ())]
        print("\n  ".join([f"{'FAIL' if found else 'ok  '} {folder.name}", *lines]), flush=True)
    for quiz in quizzes:
        try:
            read_questions(quiz)
            print(f"ok   {quiz.name}")
        except ExerciseError as error:
            tally["questions"] += 1
            print(f"FAIL {quiz.name}\n  {error}")
    print(f"{len(folders) - tally['unsound']} of {len(folders)} exercises are sound.")
    if args.mutants or args.why:
        print(
            f"Mutants: {tally['caught']:,} caught, {tally['proved']:,} proved right, "
            f"{tally['equivalent']:,} declared equivalent, {tally['survived']:,} unexplained."
        )
    return 1 if tally["unsound"] or tally["questions"] else 0


def _chosen(targets: list[str], catalogs: list[Path] | None) -> tuple[list[Path], list[Path]]:
    """The exercises' folders, and the files of quick questions."""
    from mslib.exercises.library import folders_in, index, local_folders, suggestion

    known = index(catalogs)
    if not targets and not catalogs:
        quizzes = [quiz for root in local_folders() for quiz in sorted(root.glob("*.toml"))]
        return sorted(known.values()), quizzes
    folders, quizzes = [], []
    for target in targets or map(str, catalogs or ()):
        inside, questions = folders_in(Path(target)), sorted(Path(target).glob("*.toml"))
        if inside or questions:
            folders += inside
            quizzes += questions
        elif target.endswith(".toml"):
            quizzes.append(Path(target))
        elif target in known:
            folders.append(known[target])
        else:
            guess = suggestion(target, known)
            raise BadInput(f"`{target}` is neither an exercise nor a folder of them.{guess}")
    return folders, quizzes


def _unfit_to_pack(folder: Path) -> list[str]:
    from mslib.classroom.handout import HandoutError
    from mslib.classroom.homework import homework_files
    from mslib.exercises.library import CATALOG

    try:
        if folder.parent != CATALOG:
            homework_files(folder.name, [folder], solutions=False)
    except HandoutError as error:
        return [str(error)]
    return []


def _survivors(folder: Path, tally: Counter[str]) -> tuple[list[str], list[str]]:
    """What is wrong, and the survivors that the spec explains."""
    from mslib.exercises.library import load
    from mslib.exercises.mutants import declares, mutants

    exercise = load(folder)
    every = list(mutants(exercise))
    alive = [each for each in every if not each.caught]
    tally["caught"] += len(every) - len(alive)
    tally.update("proved" if m.proved else "equivalent" if m.excuse else "survived" for m in alive)
    wrong = [f'line {m.line} survives: "{m.change}"' for m in alive if not m.excuse]
    wrong += (
        f'`equivalent` declares "{pattern}", which no survivor matches'
        for pattern in exercise.spec.equivalent
        if not any(declares(pattern, each.change) for each in alive)
    )
    return wrong, [f"line {m.line}: {m.change}: {m.excuse}" for m in alive if m.excuse]
