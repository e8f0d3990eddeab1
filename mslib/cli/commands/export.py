"""Write the game, with the routines that you have passed, as a C and assembly project.

mslib export my-game                    the folder, and a static Arm64 Linux program in build/
mslib export my-game --run play         and play it: natively on Arm64 Linux, else under QEMU
mslib export quick --annotate neon      with another annotate: one of ours, or a .s file

Run it in the folder that holds your notebooks. A file that you have edited is never replaced.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from mslib.cli import BadInput, read_source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new folder, or an export")
    parser.add_argument("--annotate", metavar="NAME|FILE.s", help="the annotator to use")
    parser.add_argument(
        "--run", metavar="ARG", nargs="+", help="run the program: play, annotate, guard or time"
    )


def main(args: argparse.Namespace) -> int:
    from mslib.classroom.hardware import HardwareError, build, export
    from mslib.classroom.hardware.running import how_to_get_one, launcher

    # When the program runs, standard output is its own.
    report = sys.stderr if args.run else sys.stdout
    try:
        exported = export(args.folder, _annotator(args.annotate))
    except HardwareError as error:
        raise BadInput(str(error)) from None
    print(exported, file=report)
    try:
        program, kata = build(exported), build(exported, "kata")
    except HardwareError as error:
        print(f"mslib: {error}", file=sys.stderr)
        return 1
    print(f"Built {program} and {kata}, for Arm64 Linux.", file=report)
    if not args.run:
        return 0
    prefix = launcher()
    if prefix is None:
        raise BadInput(how_to_get_one())
    status = subprocess.run([*prefix, str(program.absolute()), *args.run]).returncode
    if status < 0:
        print(f"mslib: the program was stopped by signal {-status}.", file=sys.stderr)
    return 1 if status < 0 else status


def _annotator(choice: str | None) -> str | None:
    """A shipped annotator's name, or a file's text."""
    return read_source(choice) + "\n" if choice and choice.lower().endswith(".s") else choice
