import json
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook

from mslib.classroom import handout, lab
from mslib.classroom.carrying import EARLIER
from mslib.classroom.handout import NEWS, HandoutError, hand_out
from mslib.classroom.manifest import MANIFEST
from mslib.cli import main

COURSE = Path("course")
COPY = COURSE / "00-a.ipynb"


@pytest.fixture(autouse=True)
def own_trust_store(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))


def write(path, *sources):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(map(new_code_cell, sources))), path)
    return path


def release(*sources, name=COPY.name):
    return [write(Path("shipped", name), *sources)]


def cells(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def exercise(name, code):
    return f"%%exercise {name}\n{code}"


def contents():
    return {p.relative_to(COURSE).as_posix(): cells(p)[0] for p in COURSE.rglob("*.ipynb")}


def trusted(path):
    return NotebookNotary().check_signature(nbformat.read(path, 4))


def test_only_our_copies_are_trusted():
    write(COPY, "a stranger's")
    (theirs,) = hand_out(COURSE, release("one")).kept
    assert trusted(COPY)
    assert not trusted(theirs)


def test_each_changed_notebook_is_kept_once():
    assert hand_out(COURSE, release("one")).added == [COPY]
    write(COPY, "mine")
    hand_out(COURSE, release("one"))
    assert contents() == {"00-a.ipynb": "mine"}
    hand_out(COURSE, release("two"))
    write(COPY, "mine too")
    hand_out(COURSE, release("two"))
    hand_out(COURSE, release("three"))
    assert contents() == {
        "00-a.ipynb": "three",
        f"{EARLIER}/00-a.ipynb": "mine",
        f"{EARLIER}/00-a-2.ipynb": "mine too",
    }


def test_answers_follow_their_names_into_the_parts_of_a_lesson():
    hand_out(COURSE, release("old", *(exercise(name, "nop") for name in "abcd")))
    first, second = "// a try\n" + exercise("a", "mov x0, #1"), exercise("a", "mov x0, #2")
    write(COPY, "old", first, second, exercise("b", "ret"), exercise("c", " nop"), "my notes")
    mine = COPY.read_bytes()
    parts = release("new", exercise("a", "nop"))
    parts += release(exercise("c", "brk #0"), exercise("b", "nop"), name="00b-b.ipynb")
    handout = hand_out(COURSE, parts)
    assert cells(COPY) == ["new", first, second]
    assert cells(COURSE / "00b-b.ipynb") == [exercise("c", "brk #0"), exercise("b", "ret")]
    assert [path.read_bytes() for path in handout.kept] == [mine]
    assert trusted(COPY) and trusted(COURSE / "00b-b.ipynb")
    (item,) = json.loads((COURSE / NEWS).read_bytes())["news"]
    assert item["files"] == ["00-a.ipynb", "00b-b.ipynb", f"{EARLIER}/00-a.ipynb"]
    assert handout.news == [item["text"]] and "2 answers" in item["text"]
    assert hand_out(COURSE, parts) == type(handout)()


def test_an_answer_waits_for_a_part_that_comes_later():
    hand_out(COURSE, release(exercise("a", "nop")))
    write(COPY, exercise("a", "ret"))
    hand_out(COURSE, release("no exercise"))
    hand_out(COURSE, release(exercise("a", "brk #0"), name="00b-b.ipynb"))
    assert cells(COURSE / "00b-b.ipynb") == [exercise("a", "ret")]


def test_a_deleted_notebook_comes_back_without_its_answers():
    hand_out(COURSE, release(exercise("a", "nop")))
    write(COPY, exercise("a", "ret"))
    hand_out(COURSE, newer := release("new", exercise("a", "nop")))
    COPY.unlink()
    hand_out(COURSE, newer)
    assert cells(COPY) == ["new", exercise("a", "nop")]


def test_a_notebook_that_was_only_run_is_unchanged():
    hand_out(COURSE, release("one"))
    notebook = nbformat.read(COPY, 4)
    notebook.cells[0].update(execution_count=7, metadata={"collapsed": True})
    notebook.cells.append(new_code_cell())
    nbformat.write(notebook, COPY)
    hand_out(COURSE, release("two"))
    assert contents() == {"00-a.ipynb": "two"}


def test_a_notebook_that_was_cut_off_is_kept_and_gives_up_its_answers():
    hand_out(COURSE, release(exercise("a", "nop"), "end"))
    damaged = write(COPY, exercise("a", "ret"), "end").read_bytes().partition(b'"end"')[0]
    COPY.write_bytes(damaged)
    (kept,) = hand_out(COURSE, release(exercise("a", "nop"), "new")).kept
    assert (cells(COPY), kept.read_bytes()) == ([exercise("a", "ret"), "new"], damaged)


def test_the_scratch_notebook_is_the_learners_once_used():
    hand_out(COURSE, release("one", name="scratch.ipynb"))
    write(COURSE / "scratch.ipynb", "mine")
    hand_out(COURSE, release("two", name="scratch.ipynb"))
    assert contents() == {"scratch.ipynb": "mine"}


def test_an_untouched_copy_is_updated_and_a_deleted_one_comes_back():
    hand_out(COURSE, release("one"))
    assert hand_out(COURSE, release("two")).updated == [COPY]
    COPY.unlink()
    hand_out(COURSE, release("two"))
    assert contents() == {"00-a.ipynb": "two"}


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"version": 1, "notebooks": {"00-a.ipynb": 3}}'])
def test_a_damaged_manifest_costs_nothing(damage):
    hand_out(COURSE, release("one"))
    write(COPY, "mine")
    (COURSE / MANIFEST).write_bytes(damage)
    hand_out(COURSE, release("one"))
    assert contents() == {"00-a.ipynb": "one", f"{EARLIER}/00-a.ipynb": "mine"}


def test_a_newer_manifest_is_refused():
    COURSE.mkdir()
    (COURSE / MANIFEST).write_text('{"version": 2}')
    with pytest.raises(HandoutError, match="newer mslib"):
        hand_out(COURSE, release("one"))
    assert not contents()


def test_lab_copies_and_passes_options_on(monkeypatch, capsys):
    launches = []
    monkeypatch.setattr(handout, "shipped_notebooks", lambda: release("one"))
    monkeypatch.setattr(lab, "launch", lambda *arguments: launches.append(arguments))
    assert main(["lab", "--no-browser", "--port", "9000", "course", "--A.b=c"]) == 0
    assert launches == [(COURSE, ["--port=9000", "--no-browser", "--A.b=c"])]
    assert lab.settings(COURSE)["LabApp.default_url"] == "/lab/tree/00-a.ipynb"
    assert main(["lab", "--ServerApp.port", "9000"]) == 2
    assert main(["lab", str(COPY)]) == 2
    assert "is a file" in capsys.readouterr().err
