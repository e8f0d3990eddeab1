"""Print a board with its counts, worked out by the Arm64 code.

The file holds rows of * (a mine) and . or space (empty). A cell that touches no mine is printed
as the file wrote it. A file that starts with two numbers is the kata's input (UVa 10189), and
gets the kata's output.
"""

import argparse
import sys

from mslib.cli import BadInput, input_name, read_input

MAX_FILE_BYTES = 16_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a board, or - for standard input")
    parser.add_argument(
        "--routine", metavar="NAME", help="which annotate_NAME.s to run (default: the fastest)"
    )


def main(args: argparse.Namespace) -> int:
    from mslib.game import BoardError
    from mslib.game.formats import decode, read_board
    from mslib.routines import annotators, kata

    name = input_name(args.file)
    try:
        program = annotators.load(args.routine or annotators.FASTEST)
    except ValueError as error:
        raise BadInput(str(error)) from error
    try:
        text = decode(read_input(args.file, MAX_FILE_BYTES, "a board file"))
        if kata.is_kata(text):
            if args.routine:
                raise BadInput(
                    f"{name} is in the kata's format, which only kata.s reads. Drop --routine."
                )
            print(kata.answer(text), end="")
            return 0
        board = read_board(text)
    except BoardError as error:
        raise BadInput(f"{name}: {error}") from error
    for note in board.notes:
        print(f"mslib: {name}: {note}", file=sys.stderr)

    trace = annotators.run_annotator(program, board.to_bytes(), record="bounds")
    for finding in trace.findings:
        print(f"mslib: the routine is at fault, {finding}", file=sys.stderr)
    if trace.findings:
        return 1
    for row in annotators.output_rows(trace):
        print(row.replace(" ", board.empty))
    return 0
