"""The course's own exercises and questions, and the lessons that set them."""

import json
import re
from collections import Counter

import pytest

from mslib.exercises import all_exercises
from mslib.exercises.course import lesson_number
from mslib.exercises.library import CATALOG, folders_in, load
from mslib.exercises.quiz import FOLDER, read_questions
from mslib.exercises.verify import problems
from tests.support import CHECKOUT

FOLDERS = folders_in(CATALOG) + folders_in(CHECKOUT / "docs/examples")
LESSONS = sorted((CHECKOUT / "notebooks").glob("[0-9][0-9]*.ipynb"))
NUMBERS = sorted({lesson_number(path) for path in LESSONS})


def code_cells(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_solution_passes_and_the_starter_fails(folder):
    assert list(problems(load(folder), seeds=(0,))) == []


def test_each_exercise_has_its_own_place_and_offers_help():
    exercises = all_exercises([])
    bare = [e.name for e in exercises if not (e.spec.hints and e.spec.explanation and e.spec.task)]
    places = Counter((each.spec.lesson, each.spec.order) for each in exercises)
    assert bare == []
    assert [place for place, uses in places.items() if uses > 1 or place[0] is None] == []


@pytest.mark.parametrize("number", NUMBERS)
def test_a_lesson_sets_its_exercises_in_order_with_their_starters(number):
    ours = [each for each in all_exercises([]) if each.spec.lesson == number]
    parts = [path for path in LESSONS if lesson_number(path) == number]
    code = [cell.rstrip() for path in parts for cell in code_cells(path)]
    cells = [cell for cell in code if cell.startswith("%%exercise")]
    assert cells == [f"%%exercise {each.name}\n{each.starter}".rstrip() for each in ours]


def test_every_exercise_belongs_to_a_lesson_that_exists():
    assert {each.spec.lesson for each in all_exercises([])} <= set(NUMBERS)


def test_every_question_is_well_formed_and_asked_once():
    written = [name for path in FOLDER.glob("*.toml") for name in read_questions(path)]
    cells = (cell for path in LESSONS for cell in code_cells(path))
    asked = [name for cell in cells for name in re.findall(r"(?m)^%question (\S+)", cell)]
    assert sorted(asked) == sorted(written) == sorted(set(written))
