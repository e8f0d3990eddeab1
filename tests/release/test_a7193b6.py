"""What release a7193b6 offered, and what it wrote, still works. That release made these files."""

import inspect
import json
import re
import zipfile
from functools import reduce
from pathlib import Path

import nbformat
import pytest

from mslib.classroom.carrying import EARLIER
from mslib.classroom.handout import hand_out_files
from mslib.cli import main
from mslib.exercises import check, find
from mslib.exercises.engine_parts import passed_routines
from mslib.exercises.progress import Progress

RELEASE = Path(__file__).with_name("a7193b6")
OFFERED = (RELEASE / "names.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(autouse=True)
def private_jupyter(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))


@pytest.fixture
def course(tmp_path):
    with zipfile.ZipFile(RELEASE / "my-course.zip") as archive:
        archive.extractall(tmp_path / "my-course")
    return tmp_path / "my-course"


def has(owner, name):
    """Fields, and what `__init__` sets, are on instances only."""
    if hasattr(owner, name) or not inspect.isclass(owner):
        return hasattr(owner, name)
    classes = [each for each in owner.__mro__ if each.__module__.startswith("mslib")]
    return any(
        name in inspect.get_annotations(each) or f"self.{name} =" in inspect.getsource(each)
        for each in classes
    )


def parameters(function):
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    every = inspect.signature(function).parameters.values()
    return {stars.get(each.kind, "") + each.name: each for each in every if each.name != "self"}


def problem_with(line):
    module, dotted, listed = re.fullmatch(r"(\S+) ([\w.]+)(?:\((.*)\))?", line).groups()
    *path, name = dotted.split(".")
    # As `from module import name` does it, since a name may be a submodule.
    owner = reduce(getattr, path, __import__(module, fromlist=[dotted.split(".")[0]]))
    if not has(owner, name):
        return "is gone"
    if listed is None:
        return None
    then, now = listed.split(", ") if listed else [], parameters(getattr(owner, name))
    by_position = [key for key, each in now.items() if each.kind <= each.POSITIONAL_OR_KEYWORD]
    kept = [key for key in then if key in by_position]
    if set(then) - set(now) or by_position[: len(kept)] != kept:
        return f"now takes {', '.join(now)}"
    needed = [key for key, each in now.items() if each.default is each.empty and key[0] != "*"]
    return f"now needs {set(needed) - set(then)}" if set(needed) - set(then) else None


def test_every_offered_name_takes_the_same_arguments():
    assert len(OFFERED) == 340
    assert {line: found for line in OFFERED if (found := problem_with(line))} == {}


def test_every_exercise_keeps_its_name_and_its_lesson():
    lessons = json.loads((RELEASE / "exercises.json").read_text(encoding="utf-8"))
    assert {name: find(name, []).spec.lesson for name in lessons} == lessons


def test_a_progress_file_opens_whole(course):
    before = (course / "mslib-progress.json").read_bytes()
    progress = Progress(course)
    passed, tried = progress.passed(), progress.records()["stay_on_the_board"]
    assert set(passed) == {"move_the_mine", "annotate", "engine_flag"}
    assert (tried.attempts, tried.hints, tried.source) == (1, 1, None)
    assert all(check(name, source).passed for name, source in passed.items())
    assert set(passed_routines(progress)) == {"annotate", "toggle_flag"}
    assert progress.notices == []
    assert (course / "mslib-progress.json").read_bytes() == before


def test_a_course_folder_keeps_its_answers_and_gains_the_rest(course):
    progress = (course / "mslib-progress.json").read_bytes()
    assert main(["lab", str(course), "--copy-only"]) == 0
    assert "// my own answer" in (course / "00-play-first.ipynb").read_text(encoding="utf-8")
    assert (course / "mslib-progress.json").read_bytes() == progress
    assert (course / "01-counting-mines.ipynb").is_file()
    assert not list(course.glob("cheat-sheet.new*"))


def test_a_lesson_that_was_only_run_is_brought_up_to_date_and_not_kept(course):
    sheet = nbformat.read(course / "cheat-sheet.ipynb", 4)
    sheet.cells.append(nbformat.v4.new_code_cell())
    nbformat.write(sheet, course / "cheat-sheet.ipynb")
    hand_out_files(course, {"cheat-sheet.ipynb": (newer := notebook_of("newer"))})
    assert (course / "cheat-sheet.ipynb").read_bytes() == newer
    assert not (course / EARLIER).exists()


def notebook_of(*sources):
    cells = list(map(nbformat.v4.new_code_cell, sources))
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()


def test_answers_are_carried_and_old_starters_are_not(course):
    first = course / "00-play-first.ipynb"
    before = first.read_bytes()
    old = [c.source for c in nbformat.read(first, 4).cells if c.source.startswith("%%exercise")]
    newer = [f"%%exercise {text.split()[1]}\n// a new starter" for text in old]
    hand_out_files(course, {first.name: notebook_of("a"), "00b-more.ipynb": notebook_of(*newer)})
    now = [cell.source for cell in nbformat.read(course / "00b-more.ipynb", 4).cells]
    assert now == [a if "my own answer" in a else b for a, b in zip(old, newer, strict=True)]
    assert now != old and now != newer
    assert (course / EARLIER / first.name).read_bytes() == before


def test_its_pack_does_not_undo_a_newer_lesson(tmp_path):
    lesson, newer = tmp_path / "01-counting-mines.ipynb", notebook_of("newer")
    hand_out_files(tmp_path, {lesson.name: newer})
    assert main(["lab", str(tmp_path), "--copy-only", "--pack", str(RELEASE / "week-1.zip")]) == 0
    assert lesson.read_bytes() == newer


def test_a_pack_opens_and_its_exercises_are_checked(tmp_path):
    folder = tmp_path / "class"
    assert main(["lab", str(folder), "--copy-only", "--pack", str(RELEASE / "week-1.zip")]) == 0
    assert {"01-counting-mines.ipynb", "homework-week-1.ipynb"} < {p.name for p in folder.iterdir()}
    exercise = find("double_it", [folder / "exercises"])
    assert check(exercise, "add w0, w1, w1").passed
    assert not check(exercise, "add w0, w1, #2").passed
