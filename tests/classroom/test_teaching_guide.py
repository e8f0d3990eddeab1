"""docs/teaching.md names only what the lessons hold."""

import re

import nbformat
import pytest

from mslib.classroom.handout import shipped_notebooks
from mslib.classroom.syllabus import choose_notebooks
from mslib.exercises.course import lesson_number
from tests.support import CHECKOUT

GUIDE = (CHECKOUT / "docs/teaching.md").read_text(encoding="utf-8")
PARTS = [path for path in shipped_notebooks() if lesson_number(path) is not None]
LESSONS = sorted({lesson_number(path) for path in PARTS})


def part(heading):
    return GUIDE.split(f"\n{heading}\n")[1].split("\n##")[0]


def planned(heading):
    weeks = re.findall(r"(?m)^\| \d+ \| ([\d, ]+) \|", part(heading))
    return len(weeks), [int(number) for week in weeks for number in week.split(",")]


def sources(number):
    parts = [nbformat.read(path, 4) for path in PARTS if lesson_number(path) == number]
    return [cell.source for notebook in parts for cell in notebook.cells]


@pytest.mark.parametrize("number", LESSONS)
def test_a_lessons_notes_name_its_own_sections_and_exercises(number):
    cells = sources(number)
    headings = re.findall(r"(?m)^#+ (.+)", "\n".join(cells))
    notes = " ".join(part(f"### {headings[0].replace(' · ', ' ')}").split())
    _, outcomes, misconceptions, demonstration, homework = notes.split("- **")
    assert outcomes.startswith("Outcomes")
    assert misconceptions.startswith("Misconceptions")
    sections = re.findall(r" \*([^*]+)\*", demonstration)
    assert sections
    assert set(sections) <= set(headings)
    assert homework.startswith("Homework** (estimate")
    exercises = re.findall(r"`(\w+)`", homework)
    assert exercises
    assert set(exercises) <= {cell.split()[1] for cell in cells if cell.startswith("%%exercise ")}


def test_the_twelve_week_plan_has_every_lesson():
    assert planned("## Twelve weeks") == (12, list(LESSONS))


def test_the_six_week_plan_matches_its_pack_and_skips_nothing_it_needs():
    weeks, numbers = planned("## Six weeks")
    assert weeks == 6
    packed = choose_notebooks(re.search(r"--lessons ([\d,-]+)", part("## Six weeks"))[1])
    assert numbers == sorted({lesson_number(path) for path in packed if path in PARTS})
    for number in numbers:
        needs = re.findall(r"(?s)\*\*You need:\*\*(.*?)\*\*You will", "\n".join(sources(number)))
        assert {int(n) for n in re.findall(r"\b(\d\d)[b-z]?\b", " ".join(needs))} <= set(numbers)
