"""Run a whole Arm64 Linux program on the real standard input and output.

The files are built and linked as gcc would: `.s` is assembly, `.S` goes through the C preprocessor,
`.asm` through m4, and `.c` is C. The program starts at `_start` or `main`, with the arguments after
`--`. It may use the C library, and the files under the working folder.

The exit code is the program's own, or 1 if it does not build or a mistake is found; those go to
standard error.
"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from mslib.cli import BadInput, read_source

if TYPE_CHECKING:
    from mslib.asm import Program
    from mslib.machine import Finding, Trace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE... [--warn KIND] [--stack-size N] [--max-steps N] [-- ARG...]"
    parser.add_argument(
        "files", metavar="FILE", nargs="+", help="a source file, or `kata` for the course's"
    )
    parser.add_argument(
        "--warn",
        metavar="KIND",
        action="append",
        default=[],
        help="print findings of this kind, or of `all` kinds, but leave the exit code alone",
    )
    parser.add_argument("--stack-size", metavar="N", type=int, help="in bytes; 8 MiB by default")
    parser.add_argument(
        "--max-steps", metavar="N", type=int, help="stop after this many instructions"
    )
    parser.set_defaults(after_dashes=[])


def main(args: argparse.Namespace) -> int:
    from mslib.asm import AssemblyError, assemble_files
    from mslib.asm.errors import UndefinedName
    from mslib.machine.finding import with_remedy

    _check_options(args)
    # With several files, each message names its own.
    heading = "mslib: " if args.files[1:] else f"mslib: {args.files[0]}: "
    try:
        program = assemble_files(*args.files, read=_read_source)
        _report(heading, (f"{each.place}: warning: {each.message}" for each in program.warnings))
        trace = _run(program, args)
    except AssemblyError as error:
        elsewhere = "\nIf it is in another file, name that file too."
        _report(heading, [f"{error}{elsewhere if isinstance(error, UndefinedName) else ''}"])
        return 1
    except ValueError as error:
        raise BadInput(str(error)) from None

    warnings, findings = _mistakes(trace, args.max_steps)
    advised: set[str] = set()
    for each in (*warnings, *(with_remedy(each, "raise --max-steps") for each in findings)):
        place = f"{program.where(each.line)}: " if each.line else ""
        lowered = f"warning ({each.kind}): " if each in warnings else ""
        _report(
            heading, [place + lowered + (each.cause if each.advice in advised else each.message)]
        )
        advised.add(each.advice)
    if findings and trace.exit_code is not None:
        kinds = " ".join(dict.fromkeys(f"--warn {each.kind}" for each in findings))
        print(f"To accept this, and keep the program's exit code, add {kinds}", file=sys.stderr)
    return 1 if findings or trace.exit_code is None else trace.exit_code


def _check_options(args: argparse.Namespace) -> None:
    from mslib.machine import KINDS, limits

    if args.max_steps is not None and not 1 <= args.max_steps <= limits.STEPS:
        raise BadInput(f"--max-steps must be from 1 to {limits.STEPS:,}.")
    if unknown := [kind for kind in args.warn if kind not in (*KINDS, "all")]:
        raise BadInput(f"--warn has no kind `{unknown[0]}`. It takes all, {', '.join(KINDS)}.")
    for file in args.files[1:]:
        if not Path(file).suffix and not Path(file).exists():
            raise BadInput(f"{file}: there is no such file. A program's arguments go after `--`.")


def _read_source(file: str) -> str:
    from mslib import routines

    return (
        routines.source(file) if file == "kata" and not Path(file).is_file() else read_source(file)
    )


def _run(program: "Program", args: argparse.Namespace) -> "Trace":
    from mslib.machine import run
    from mslib.machine.entry import process_entry

    if process_entry(program) is None:
        raise BadInput(
            f"{', '.join(args.files)}: there is no `main:` or `_start:`, the label where a program "
            "begins. If it is in another file, name that file too."
        )
    return run(
        program,
        argv=[f"./{Path(args.files[0]).stem}", *args.after_dashes],
        record="bounds",
        max_steps=args.max_steps,
        stack_size=args.stack_size,
        warn="all" if "all" in args.warn else args.warn,
        folder=Path.cwd(),
        live=True,
        stdin=sys.stdin.buffer,
        stdout=sys.stdout.buffer,
        stderr=sys.stderr.buffer,
    )


def _mistakes(trace: "Trace", max_steps: int | None) -> tuple[list["Finding"], list["Finding"]]:
    """The warnings and the findings, of which some show only in a recording.

    That is too slow for the whole of a long run, so it covers the start.
    """
    from mslib.machine.limits import REPLAYED_STEPS

    start = trace.replay(min(max_steps or REPLAYED_STEPS, REPLAYED_STEPS))
    early = [each for each in start.findings if each.kind != "step-limit"]
    if len(early) == len(start.findings):
        return list(start.warnings), early
    return _distinct([*start.warnings, *trace.warnings]), _distinct([*early, *trace.findings])


def _distinct(findings: Iterable["Finding"]) -> list["Finding"]:
    return list({(each.kind, each.line): each for each in findings}.values())


def _report(heading: str, problems: Iterable[object]) -> None:
    for problem in problems:
        print(f"{heading}{problem}", file=sys.stderr, flush=True)
