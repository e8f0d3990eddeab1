"""Grading: 300 students with 5 answers each, no two alike, on two cores"""

import csv
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

from mslib.bench import Row
from mslib.bench.checker import looping
from mslib.exercises import Exercise, find

STUDENTS = 300
EXERCISES = ("find_the_stride", "copy_the_board", "walk_the_table", "annotate", "fill_recursive")
MOST_MINUTES = 10
MOST_GROWTH = 1.25


def measure() -> Iterator[Row]:
    seconds, memory, statuses = grade_a_class(STUDENTS)
    mix = ", ".join(f"{number:,} {status}" for status, number in statuses.most_common())
    met = seconds < 60 * MOST_MINUTES and not statuses["error"]
    yield Row(f"Time ({mix})", f"{seconds / 60:.1f} min", "", f"under {MOST_MINUTES} min", met)
    early, peak = max(memory[: len(memory) // 4]), max(memory)
    baseline = f"{early >> 20} MiB in the first quarter"
    yield Row(
        "Peak memory, all processes",
        f"{peak >> 20} MiB",
        baseline,
        "flat",
        peak < MOST_GROWTH * early,
    )


def grade_a_class(students: int) -> tuple[float, list[int], Counter[str]]:
    """The real command's seconds, its memory as it went, and the statuses in its sheet."""
    exercises, rng = [find(name, []) for name in EXERCISES], Random(0)
    with tempfile.TemporaryDirectory() as name:
        work, sheet = Path(name, "class"), Path(name, "marks.csv")
        work.mkdir()
        for number in range(students):
            texts = [f"%%exercise {each.name}\n{_answer(each, number, rng)}" for each in exercises]
            cells = [{"cell_type": "code", "source": text} for text in texts]
            (work / f"student{number}.ipynb").write_text(json.dumps({"cells": cells}), "utf-8")
        command = [sys.executable, "-m", "mslib", "grade", work, "--csv", sheet, "--jobs", "2"]
        start, memory = time.perf_counter(), []
        with psutil.Popen(command, stdout=subprocess.DEVNULL) as grader:
            while grader.poll() is None:
                with suppress(psutil.Error):
                    memory.append(
                        sum(each.memory_info().rss for each in (grader, *grader.children()))
                    )
                time.sleep(0.25)
        seconds = time.perf_counter() - start
        with sheet.open(encoding="utf-8-sig", newline="") as file:
            return seconds, memory, Counter(row["status"] for row in csv.DictReader(file))


def _answer(exercise: Exercise, student: int, rng: Random) -> str:
    """Six in ten are right, three are the starter, and one never ends."""
    kinds = (exercise.solution, exercise.starter, looping(exercise))
    # An instruction that is never reached gives each answer machine code of its own.
    return f"{rng.choices(kinds, (6, 3, 1))[0]}\n.text\nmov x9, #{student}\n"
