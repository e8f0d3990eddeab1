"""Copy the lessons to a working folder, and open it in JupyterLab.

Your work is never lost: your answers are carried into a newer lesson, and your notebook is kept.
Other options go to JupyterLab, such as --no-browser or --ServerApp.base_url=/course.
"""

import argparse
from pathlib import Path

from mslib.cli import BadInput

# JupyterLab's, and declared so that the value in `--port 9000` is not taken for DIR.
VALUE_OPTIONS = ("port", "ip", "browser")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default="my-course",
        metavar="DIR",
        help="default: my-course",
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--pack", type=Path, metavar="FILE", help="take a teacher's pack instead")
    source.add_argument(
        "--all-lessons", action="store_true", help="add every lesson to a folder made from packs"
    )
    for name in VALUE_OPTIONS:
        parser.add_argument(f"--{name}", help="passed to JupyterLab")
    parser.set_defaults(passed_on=[])


def main(args: argparse.Namespace) -> int:
    from mslib.classroom.handout import (
        Handout,
        HandoutError,
        follows_packs,
        hand_out,
        shipped_notebooks,
    )
    from mslib.classroom.lab import launch
    from mslib.classroom.pack import receive_pack

    for option in args.passed_on:
        if not option.startswith("-") or ("." in option and "=" not in option):
            raise BadInput(f"{option}: give one folder, and JupyterLab's options as --name=value.")
    notebooks = shipped_notebooks()
    if not notebooks:
        raise BadInput("this install of mslib has no lessons. Run `mslib doctor`.")
    folder = args.folder.expanduser()
    try:
        if args.pack:
            handout = receive_pack(folder, args.pack.expanduser())
        elif follows_packs(folder) and not args.all_lessons:
            handout = Handout()
            print("These lessons come from your teacher's packs. --all-lessons adds the rest.")
        else:
            handout = hand_out(folder, notebooks)
    except HandoutError as error:
        raise BadInput(str(error)) from error

    for text in handout.news:
        print(text)
    print(
        f"Your course is in {folder.resolve()} "
        f"(files added: {len(handout.added)}, updated: {len(handout.updated)}).",
        flush=True,
    )
    if not args.copy_only:
        print("Starting JupyterLab. Leave this window open; Ctrl-C twice stops it.", flush=True)
        given = [f"--{name}={vars(args)[name]}" for name in VALUE_OPTIONS if vars(args)[name]]
        launch(folder, given + args.passed_on)
    return 0
