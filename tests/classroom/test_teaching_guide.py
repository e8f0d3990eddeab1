"""docs/teaching.md names only what the lessons hold."""

import re

import nbformat
import pytest

from mslib.classroom.handout import shipped_notebooks
from mslib.classroom.syllabus import choose_notebooks
from mslib.exercises.course import CORE_PATH, lesson_number
from tests.support import CHECKOUT

GUIDE = (CHECKOUT / "docs/teaching.md").read_text(encoding="utf-8")
PARTS = [path for path in shipped_notebooks() if lesson_number(path) is not None]
LESSONS = sorted({lesson_number(path) for path in PARTS})


def part(heading):
    return GUIDE.split(f"\n{heading}\n")[1].split("\n##")[0]


def planned(heading):
    weeks = re.findall(r"(?m)^\| \d+ \| ([\d, ]+) \|", part(heading))
    return [int(number) for week in weeks for number in week.split(",")]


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
    assert homework.startswith("Homework")
    exercises = re.findall(r"`(\w+)`", homework)
    assert exercises
    assert set(exercises) <= {cell.split()[1] for cell in cells if cell.startswith("%%exercise ")}


def test_the_whole_course_has_every_lesson():
    assert planned("## The whole course") == LESSONS


def test_each_week_takes_what_its_lessons_say():
    weeks = re.findall(r"(?m)^\| \d+ \| ([\d, ]+) \|.*\| (\S+) \|$", GUIDE)
    assert weeks
    for numbers, hours in weeks:
        text = "\n".join(cell for number in numbers.split(",") for cell in sources(int(number)))
        halves = round(sum(map(int, re.findall(r"\*\*Time:\*\* about (\d+)", text))) / 30)
        assert hours == f"{halves // 2}{'½' * (halves % 2)}", f"lessons {numbers}"


def test_the_core_path_is_the_one_that_the_first_lesson_marks():
    marked = re.findall(
        r"(?m)^\| (\d\d)(?:(?: to|,) (\d\d))? \|.*\| Yes \|$", "\n".join(sources(0))
    )
    numbers = [n for first, last in marked for n in range(int(first), int(last or first) + 1)]
    assert tuple(numbers) == CORE_PATH
    assert planned("## The core path") == [number for number in CORE_PATH if number in LESSONS]


@pytest.mark.parametrize("plan", ["## The core path", "## Six weeks"])
def test_a_short_plan_matches_its_pack_and_skips_nothing_it_needs(plan):
    numbers = planned(plan)
    packed = choose_notebooks(re.search(r"--lessons ([\d,-]+)", part(plan))[1])
    assert numbers == sorted({lesson_number(path) for path in packed if path in PARTS})
    for number in numbers:
        needs = re.findall(r"(?s)\*\*You need:\*\*(.*?)\*\*You will", "\n".join(sources(number)))
        assert {int(n) for n in re.findall(r"\b(\d\d)[b-z]?\b", " ".join(needs))} <= set(numbers)
