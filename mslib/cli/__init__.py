"""The `mslib` command: arguments and exit codes only.

Each module in `commands` is one command. Its docstring is the help, and it defines
`add_arguments(parser)` and `main(args) -> int`.
"""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module

from mslib.base import MslibError
from mslib.cli import commands

BAD_INPUT = 2
# What a shell reports for a program ended by SIGINT and by SIGPIPE.
INTERRUPTED = 130
BROKEN_PIPE = 141


class BadInput(MslibError):
    """The user's arguments or files cannot be used. The message says why."""


def read_input(file: str, limit: int, what: str) -> bytes:
    """A file's bytes, or standard input's for `-`. `what` names it if it is too large."""
    with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1024} KiB"
        raise BadInput(f"{input_name(file)}: {what} may hold at most {size}.")
    return data


def read_source(file: str) -> str:
    """The assembly in a file, however an editor saved it."""
    from mslib.exercises.answers import MAX_ANSWER_BYTES, AnswerError, decode_answer

    try:
        return decode_answer(read_input(file, MAX_ANSWER_BYTES, "a source file"))
    except AnswerError as error:
        raise BadInput(f"{input_name(file)}: {error}") from None


def input_name(file: str) -> str:
    return "standard input" if file == "-" else file


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A redirected stream on Windows has a code page that lacks most characters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except BrokenPipeError:
        # Python flushes stdout again as it exits, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except BadInput as error:
        return _fail(str(error), BAD_INPUT)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}", BAD_INPUT)
    return code


def _run(argv: list[str]) -> int:
    parser = _parser(argv[0] if argv else None)
    args, unknown = parser.parse_known_args(argv)
    if "command_main" not in args:
        parser.print_help(sys.stderr)
        return BAD_INPUT
    # A command that runs a program declares `after_dashes`, and gets what follows `--` untouched.
    if "after_dashes" in args and "--" in argv:
        args, unknown = parser.parse_known_args(argv[: argv.index("--")])
        args.after_dashes = argv[argv.index("--") + 1 :]
    # A command that hands options on to another program declares `passed_on` as a default.
    if "passed_on" in args:
        args.passed_on = unknown
    elif unknown:
        parser.error(f"unrecognised arguments: {' '.join(unknown)}")
    code: int = args.command_main(args)
    return code


def _parser(wanted: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mslib", description="Learn Arm64 assembly through Minesweeper."
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [wanted] if wanted in names else names:
        module = import_module(f"{commands.__name__}.{name}")
        description = module.__doc__ or ""
        subparser = subparsers.add_parser(
            name,
            # argparse reads a help line as a format string.
            help=description.partition("\n")[0].replace("%", "%%"),
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(subparser)
        subparser.set_defaults(command_main=module.main)
    return parser


def _fail(message: str, code: int) -> int:
    print(f"mslib: {message}", file=sys.stderr)
    return code
