"""Measure mslib's speed, each figure beside its baseline.

The tables are Markdown. A missed target is marked, and does not change the exit code.
"""

import argparse
import os
import platform
from collections.abc import Iterable
from importlib import import_module

from mslib import bench
from mslib.bench import Row
from mslib.cli import BadInput

HEADINGS = ("What", "Measured", "Baseline", "Target", "Met")
VERDICTS = {True: "yes", False: "NO", None: ""}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    choices = ", ".join(bench.topics())
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"{choices} (default: all)")


def main(args: argparse.Namespace) -> int:
    known = bench.topics()
    for topic in args.topics:
        if topic not in known:
            raise BadInput(f"there is no benchmark {topic!r}. Choose from: {', '.join(known)}.")
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}"
    )
    for topic in args.topics or known:
        module = import_module(f"{bench.__name__}.{topic}")
        title = (module.__doc__ or topic).partition("\n")[0].rstrip(".")
        print(f"\n## {title}\n", flush=True)
        print(table(module.measure()), flush=True)
    return 0


def table(rows: Iterable[Row]) -> str:
    """A Markdown table that also lines up in a terminal. Empty columns are left out."""
    cells = [(r.what, r.measured, r.baseline, r.target, VERDICTS[r.met]) for r in rows]
    columns = []
    for heading, *values in zip(HEADINGS, *cells, strict=True):
        if any(values):
            width = max(map(len, [heading, *values]))
            columns.append([text.ljust(width) for text in (heading, "-" * width, *values)])
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))
