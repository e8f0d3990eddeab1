"""Print the safe cells, the mines and the best guess of a .mine position.

The file has a line WIDTHxHEIGHTxMINES, then rows of 0-8 (open), H (hidden) and F (flag). A flag is
taken as a guess, not a fact. Cells are printed as (row, column), counting from 0.
"""

import argparse

from mslib.cli import BadInput, input_name, read_input

MAX_FILE_BYTES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .mine file, or - for standard input")
    parser.add_argument(
        "--budget", type=int, metavar="STEPS", help="the work allowed (default: 2000000)"
    )


def main(args: argparse.Namespace) -> int:
    from mslib.game import BoardError
    from mslib.game.formats import decode
    from mslib.solver import SolverError
    from mslib.solver.census import BUDGET
    from mslib.solver.mine_file import read_position
    from mslib.solver.report import report

    if args.budget is not None and args.budget < 1:
        raise BadInput(f"--budget must be at least 1, not {args.budget}.")
    name, data = input_name(args.file), read_input(args.file, MAX_FILE_BYTES, "a .mine file")
    try:
        print(report(*read_position(decode(data)), args.budget or BUDGET))
    except (BoardError, SolverError) as error:
        raise BadInput(f"{name}: {error}") from error
    return 0
