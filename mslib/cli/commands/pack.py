"""Make a student pack: a zip of chosen lessons, and of your own exercises without their solutions.

    mslib pack week-2.zip --lessons 0-3 --catalog my-exercises

Lessons that you have edited in your course folder go in as you have them, less your answers.
A student opens it with `mslib lab --pack week-2.zip`, which never loses their work.
"""

import argparse
from pathlib import Path

from mslib.cli import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", type=Path, metavar="FILE.zip")
    parser.add_argument(
        "--lessons", default="all", metavar="LIST", help="such as 0-6,8,9, or none (default: all)"
    )
    parser.add_argument(
        "--catalog",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="a folder of your own exercises, or one exercise; may be repeated",
    )
    parser.add_argument(
        "--with-solutions", action="store_true", help="keep your exercises' solutions in"
    )
    parser.add_argument(
        "--notebook",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a notebook of your own; may be repeated",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--course",
        type=Path,
        metavar="DIR",
        help="where your edited lessons are (default: this course folder, or my-course)",
    )
    source.add_argument("--unedited", action="store_true", help="pack the lessons as shipped")


def main(args: argparse.Namespace) -> int:
    from mslib.classroom.edits import student_notebook
    from mslib.classroom.handout import HandoutError
    from mslib.classroom.homework import homework_files
    from mslib.classroom.pack import edition, write_pack
    from mslib.classroom.syllabus import choose_notebooks
    from mslib.exercises.library import ExerciseError, folders_in, index

    pack = args.pack.expanduser()
    if pack.suffix.lower() != ".zip":
        raise BadInput(f"{pack}: a pack is a zip file, so end its name with .zip")
    remarks = {}
    try:
        shipped = choose_notebooks(args.lessons)
        files = {path.name: path.read_bytes() for path in shipped}
        editions = {path.name: edition(path) for path in shipped}
        homework = homework_files(pack.stem, args.catalog, solutions=args.with_solutions)
        if homework:
            folders = [*args.catalog, *(f for root in args.catalog for f in folders_in(root))]
            sources = [path for folder in folders for path in folder.iterdir() if path.exists()]
            newest = edition(*(each for each in sources if each.suffix in (".py", ".s", ".toml")))
            # The pack with solutions comes after the one without.
            editions |= dict.fromkeys(homework, newest + args.with_solutions)
        files |= homework
        for path in _own_notebooks(args, shipped):
            files[path.name], reset = student_notebook(path, index(args.catalog))
            # The teacher's own comes after the shipped one, even if mslib was installed later.
            editions[path.name] = max(edition(path), editions.get(path.name, 0) + 1)
            starters = f", with the starter put back in {', '.join(reset)}" if reset else ""
            remarks[path.name] = f": yours, from {path}{starters}"
        if not files:
            raise BadInput("the pack would be empty. Give it --lessons, or a --catalog.")
        write_pack(pack, files, editions)
    except (HandoutError, ExerciseError) as error:
        raise BadInput(str(error)) from error

    print(f"{pack} holds:")
    for name in files:
        if name.endswith("/spec.py"):
            state = "WITH its solution" if args.with_solutions else "without its solution"
            print(f"  {name.removesuffix('/spec.py')}, {state}")
        elif name.endswith((".ipynb", ".toml")):
            print(f"  {name}{remarks.get(name, '')}")
    print(f'Students open it with: mslib lab --pack "{pack.name}"')
    return 0


def _own_notebooks(args: argparse.Namespace, shipped: list[Path]) -> list[Path]:
    from mslib.classroom.edits import course_folder, edited_lessons

    if args.course and not args.course.is_dir():
        raise BadInput(f"there is no folder {args.course}.")
    names = [path.name for path in args.notebook]
    for name in names:
        if not name.endswith(".ipynb") or names.count(name) > 1:
            raise BadInput(f"{name}: give --notebook files that end in .ipynb and differ in name.")
    folder = None if args.unedited else args.course or course_folder()
    return [*(edited_lessons(folder, shipped) if folder else ()), *args.notebook]
