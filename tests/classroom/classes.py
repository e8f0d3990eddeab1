"""Laying out a class's work, grading it, and reading the sheet."""

import csv
import io
import json
import zipfile
from pathlib import Path
from unittest.mock import patch

from mslib.classroom.grading.worker import Worker
from mslib.cli import main
from mslib.exercises import find
from tests.support import CHECKOUT

EXAMPLES = CHECKOUT / "docs/examples"
KNOWN = {name: find(name, [EXAMPLES]) for name in ("double_it", "count_flags")}
RIGHT, WRONG = "add w0, w1, w1", "and w0, w1, #63\nlsl w0, w0, #1"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": code, "nbformat": 4}, indent=1)


def cell(source, name="double_it"):
    return f"%%exercise {name}\n{source}"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def lay_out(files, folder="class"):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)


def rows():
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade_here(*options):
    """Without the worker processes, which take seconds to start."""
    with patch.object(Worker, "call", lambda self, function, *args: function(*args)):
        return grade("--jobs", "1", *options)


def grade(*options, place="class"):
    return main(["grade", place, "--csv", "marks.csv", "--catalog", str(EXAMPLES), *options])
