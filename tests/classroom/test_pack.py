import json
import os
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from mslib.classroom.carrying import EARLIER
from mslib.classroom.pack import CONTENTS, read_pack, write_pack
from mslib.classroom.syllabus import choose_notebooks
from mslib.cli import main
from mslib.exercises import check, find
from mslib.exercises.course import lesson_number
from tests.support import CHECKOUT

COURSE = Path("course")
FIRST = COURSE / "00-play-first.ipynb"
OWN = Path("own/double_it")


@pytest.fixture(autouse=True)
def teacher(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    shutil.copytree(CHECKOUT / "docs/examples/double_it", OWN)


def pack(lessons, *options, name="week.zip"):
    return main(["pack", name, "--lessons", lessons, *options])


def take(name="week.zip"):
    return main(["lab", str(COURSE), "--copy-only", "--pack", name])


def lessons():
    return sorted(lesson_number(path) for path in COURSE.glob("[0-9][0-9]-*.ipynb"))


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_lessons_are_chosen_by_number():
    numbers = map(lesson_number, choose_notebooks("09, 0-2,1"))
    assert list(dict.fromkeys(numbers)) == [0, 1, 2, 9, None]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("3-1", "names no lessons"),
        ("neon", "names no lessons"),
        ("1,,2", "names no lessons"),
        ("0,99", "no lesson 99"),
        ("none", "would be empty"),
    ],
)
def test_a_bad_choice_is_refused(choice, cause, capsys):
    assert pack(choice) == 2
    assert cause in capsys.readouterr().err
    assert not Path("week.zip").exists()


def test_a_student_gets_the_chosen_lessons_trusted_and_with_no_dead_link():
    assert (pack("0"), take()) == (0, 0)
    assert lessons() == [0]
    assert NotebookNotary().check_signature(nbformat.read(FIRST, 4))
    assert b"01-counting-mines.ipynb" in read_pack(Path("week.zip"))[0][FIRST.name]
    assert b"01-counting-mines.ipynb" not in FIRST.read_bytes()


def test_the_folder_keeps_to_its_packs_until_asked_for_everything():
    assert (pack("0"), take(), main(["lab", str(COURSE), "--copy-only"])) == (0, 0, 0)
    assert lessons() == [0]
    assert main(["lab", str(COURSE), "--copy-only", "--all-lessons"]) == 0
    assert lessons()[:3] == [0, 1, 2]
    assert b"01-counting-mines.ipynb" in FIRST.read_bytes()


def test_the_next_pack_adds_lessons_and_leaves_edited_ones_alone():
    assert (pack("0"), take()) == (0, 0)
    edit(FIRST, "Play first", "My notes")
    mine = FIRST.read_bytes()
    assert (pack("0-1"), take()) == (0, 0)
    assert lessons() == [0, 1]
    assert FIRST.read_bytes() == mine


def test_corrected_homework_arrives_with_the_students_answers():
    homework = COURSE / "homework-week.ipynb"
    assert (pack("none", "--catalog", "own"), take()) == (0, 0)
    edit(homework, "mov     w0, w1", "lsl w0, w1, #1")
    mine = homework.read_bytes()
    edit(OWN / "spec.py", 'task="', 'task="Corrected. ')
    assert (pack("none", "--catalog", "own"), take()) == (0, 0)
    assert (COURSE / EARLIER / homework.name).read_bytes() == mine
    assert b"Corrected." in homework.read_bytes() and b"lsl w0, w1, #1" in homework.read_bytes()
    assert b"Corrected." in (COURSE / "exercises/double_it/spec.py").read_bytes()


def test_own_exercises_work_and_carry_no_answer():
    solution = (OWN / "solution.s").read_text(encoding="utf-8")
    edit(OWN / "spec.py", "from mslib", '"""SECRET"""\nfrom mslib')
    (OWN / "draft.s").write_text("// SECRET")
    edit(
        OWN / "spec.py", 'explanation="', '# SECRET\nequivalent={"SECRET": ""},explanation="SECRET'
    )
    assert (pack("none", "--catalog", "own"), take()) == (0, 0)
    with zipfile.ZipFile("week.zip") as archive:
        assert not any(b"SECRET" in archive.read(name) for name in archive.namelist())
    handed = find("double_it", [COURSE / "exercises"])
    assert handed.solution is None
    assert check(handed, solution).passed
    *_, task, cell = nbformat.read(COURSE / "homework-week.ipynb", 4).cells
    assert handed.spec.rules[0].description in task.source
    assert cell.source == f"%%exercise double_it\n{handed.starter.rstrip()}"

    assert (pack("none", "--catalog", "own", "--with-solutions"), take()) == (0, 0)
    assert find("double_it", [COURSE / "exercises"]).solution == solution


def test_an_exercise_that_needs_its_solution_or_is_unsound_is_refused(capsys):
    shutil.copy(OWN / "solution.s", OWN / "starter.s")
    assert pack("none", "--catalog", "own") == 2
    assert "starter.s passes" in capsys.readouterr().err
    reads_it = "open(__file__.replace('spec.py', 'solution.s')).close()\nspec ="
    edit(OWN / "spec.py", "spec =", reads_it)
    assert pack("none", "--catalog", "own") == 2
    assert "does not work with only spec.py, starter.s" in capsys.readouterr().err


def test_a_pack_is_repeatable_and_replaces_only_a_pack(capsys):
    assert pack("0") == 0
    first = Path("week.zip").read_bytes()
    assert pack("0") == 0
    assert Path("week.zip").read_bytes() == first
    submissions = Path(shutil.make_archive("submissions", "zip", "own"))
    before = submissions.read_bytes()
    assert pack("0", name=submissions.name) == 2
    assert "is not a pack" in capsys.readouterr().err
    assert submissions.read_bytes() == before


def test_a_pack_that_a_browser_unzipped_works_too():
    assert pack("1") == 0
    shutil.unpack_archive("week.zip", "week")
    assert take("week") == 0
    assert lessons() == [1]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ({"version": 2, "files": []}, "newer mslib"),
        ({"version": 1, "files": ["../outside.ipynb"]}, "no lesson or exercise"),
        ({"version": 1, "files": ["missing.ipynb"]}, "damaged"),
        ({"version": 1, "files": ["cut.ipynb"]}, "damaged"),
        ([], "damaged"),
    ],
)
def test_a_bad_pack_changes_nothing(contents, cause, capsys):
    with zipfile.ZipFile("week.zip", "w") as archive:
        archive.writestr(CONTENTS, json.dumps(contents))
        archive.writestr("cut.ipynb", '{"cells": [')
    assert take() == 2
    assert cause in capsys.readouterr().err
    assert not COURSE.exists()


def test_a_download_that_was_cut_off_says_so(capsys):
    path = Path("week.zip")
    write_pack(path, {"exercises/quiz.toml": b"# nothing yet"}, {})
    path.write_bytes(path.read_bytes()[:-30])
    assert take() == 2
    assert "Download it again" in capsys.readouterr().err


@pytest.fixture
def own_lesson():
    """The teacher's own copy of lesson 00, which they have run and answered."""
    assert (pack("0"), main(["lab", "my-course", "--copy-only", "--pack", "week.zip"])) == (0, 0)
    path = Path("my-course", FIRST.name)
    notebook = nbformat.read(path, 4)
    cell = next(each for each in notebook.cells if each.source.startswith("%%exercise"))
    cell.source += "\n// SECRET"
    cell.outputs = [nbformat.v4.new_output("stream", text="SECRET")]
    nbformat.write(notebook, path)
    return path


def correct(path, words, seconds):
    edit(path, "Play first", f"Play first, {words}")
    os.utime(path, (0, path.stat().st_mtime + seconds))


def test_a_lesson_that_the_teacher_only_answered_is_packed_as_shipped(own_lesson):
    before = Path("week.zip").read_bytes()
    assert pack("0") == 0
    assert Path("week.zip").read_bytes() == before


def test_a_teachers_correction_is_packed_without_their_answers(own_lesson, capsys):
    correct(own_lesson, "corrected", 1)
    assert (pack("0"), take()) == (0, 0)
    assert "yours, from" in capsys.readouterr().out
    assert b"corrected" in FIRST.read_bytes() and b"SECRET" not in FIRST.read_bytes()
    assert pack("0", "--unedited") == 0
    assert b"Play first, corrected" not in read_pack(Path("week.zip"))[0][FIRST.name]


def test_neither_an_older_pack_nor_the_shipped_lessons_undo_a_correction(own_lesson):
    correct(own_lesson, "once", 1)
    assert pack("0", name="1.zip") == 0
    correct(own_lesson, "twice", 2)
    assert (pack("0", name="2.zip"), take("2.zip")) == (0, 0)
    newest = FIRST.read_bytes()
    assert b"twice" in newest
    assert (take("1.zip"), take("week.zip")) == (0, 0)
    assert main(["lab", str(COURSE), "--copy-only", "--all-lessons"]) == 0
    assert FIRST.read_bytes() == newest
    assert not (COURSE / EARLIER).exists() and not list(COURSE.glob("*.new*"))


def test_an_older_pack_does_not_undo_a_corrected_exercise():
    assert pack("none", "--catalog", "own", name="old/week.zip") == 0
    edit(OWN / "spec.py", 'task="', 'task="Corrected. ')
    os.utime(OWN / "spec.py", (0, OWN.stat().st_mtime + 60))
    assert (pack("none", "--catalog", "own"), take(), take("old/week.zip")) == (0, 0, 0)
    for name in ("homework-week.ipynb", "exercises/double_it/spec.py"):
        assert b"Corrected." in (COURSE / name).read_bytes()


def test_a_new_notebook_is_packed_with_the_exercises_that_it_sets(capsys):
    cell = nbformat.v4.new_code_cell("%%exercise double_it\nadd w0, w1, w1")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "extra.ipynb")
    assert pack("none", "--notebook", "extra.ipynb") == 2
    assert "--catalog" in capsys.readouterr().err
    name = "week 2 (fixed).zip"
    assert pack("none", "--notebook", "extra.ipynb", "--catalog", "own", name=name) == 0
    assert take(name) == 0
    assert nbformat.read(COURSE / "extra.ipynb", 4).cells[0].source.endswith("mov     w0, w1")
    assert (COURSE / "homework-week 2 fixed.ipynb").is_file()
