"""`mslib grade` on the kinds of thing that a class hands in."""

import os
import shutil
import time
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from mslib.classroom.grading import marking
from mslib.classroom.grading.gradebook import as_text, page_name
from mslib.classroom.grading.roster import read_roster
from mslib.classroom.grading.submission import Submission
from mslib.classroom.grading.worker import Worker, WorkerLost
from mslib.cli import main
from tests.classroom.classes import (
    EXAMPLES,
    KNOWN,
    RIGHT,
    WRONG,
    cell,
    grade,
    lay_out,
    notebook,
    rows,
    zipped,
)

RIGHT_IF_NO_SUCH_FILE = """
    mov w9, w1
    mov x0, #-100
    ldr x1, =path
    mov x2, #0
    mov x8, #56 // openat
    svc #0
    cmn x0, #2 // ENOENT
    csel w0, w9, wzr, eq
    add w0, w0, w0
    .data
path: .asciz "{}"
"""


def read(place, only=None):
    with ExitStack() as archives:
        students = read_roster(place, archives, KNOWN)
        return {each.called: Submission(each.uploads, KNOWN, only) for each in students}


def sources(submission):
    return [each.source for each in submission.answers.get("double_it", [])]


def sheet():
    return {(row["student"], row["exercise"]): row for row in rows()}


def test_a_class_with_every_mishap(tmp_path):
    flags = cell(KNOWN["count_flags"].solution, "count_flags")
    whole = notebook(cell(RIGHT), flags)
    (tmp_path / "secret.s").write_text("add w0, w1, w1 // the teacher's own")
    lay_out(
        {
            "Zoë.ipynb": notebook("open('ran', 'w')", cell(RIGHT), flags),
            "007/double_it.s": WRONG,
            "=1+1/double_it.s": "1: b 1b // <script>alert(1)</script>",
            "=1+1/count_flags.s": KNOWN["count_flags"].solution,
            "cut.ipynb": whole[: whole.index("cinc")],
            "twice.ipynb": notebook(cell(RIGHT), cell(WRONG), cell(KNOWN["double_it"].starter)),
            "idle.ipynb": notebook(cell(KNOWN["double_it"].starter)),
            "includes/double_it.s": f'.include "{(tmp_path / "secret.s").as_posix()}"',
            "opens/double_it.s": RIGHT_IF_NO_SUCH_FILE.format((tmp_path / "secret.s").as_posix()),
            "essay.pdf": b"%PDF",
        }
    )
    assert grade("--seed", "private") == 0
    marks = sheet()
    scores = {}
    for (student, _), row in marks.items():
        scores.setdefault(student, []).append(float(row["score"]))
    assert 0.5 < scores.pop("'007")[1] < 0.9
    assert scores == {
        "Zoë": [1, 1],
        "'=1+1": [1, 0],
        "cut": [0, 1],
        "twice": [0, 1],
        "opens": [0, 1],
        **dict.fromkeys(["idle", "includes", "essay"], [0, 0]),
    }
    assert marks["'=1+1", "double_it"]["findings"] == "step-limit"
    assert marks["includes", "double_it"]["findings"] == "assembly"
    assert marks["idle", "double_it"]["status"] == "not-tried"
    assert "cut off" in marks["cut", "count_flags"]["note"]
    assert "Duplicate" in marks["twice", "double_it"]["note"]
    assert "essay.pdf" in marks["essay", "double_it"]["note"]
    assert all(row["note"] for row in marks.values() if row["score"] == "0")
    assert not Path("ran").exists()
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")

    def written():
        paths = [Path("marks.csv"), *Path("marks-feedback").rglob("*.html")]
        return {path: path.read_text(encoding="utf-8") for path in paths}

    first = written()
    assert {Path("marks-feedback", row["feedback"]) for row in marks.values()} < set(first)
    assert "step-limit" in first[Path("marks-feedback/summary.html")]
    for leak in ("<script>alert", "teacher's own", "private"):
        assert not any(leak in text for text in first.values())
    assert grade("--seed", "private", "--jobs", "1") == 0
    assert written() == first


def test_a_students_spec_is_never_loaded(monkeypatch):
    lay_out({"exercises/x/spec.py": "open('ran', 'w')", "exercises/x/starter.s": "nop"})
    lay_out({"pickle.py": "open('ran', 'w')", "a/annotate.s": "annotate: oops"})
    monkeypatch.chdir("class")
    assert main(["grade", ".", "--csv", "marks.csv", "--decimal-comma"]) == 0
    assert '"a";"annotate";"0";"failed"' in Path("marks.csv").read_text()
    assert not Path("ran").exists()


def test_an_answer_that_cannot_be_checked_costs_only_itself():
    shutil.copytree(EXAMPLES, "mine")
    with open("mine/double_it/spec.py", "a") as spec:
        spec.write("import os\nobject.__setattr__(spec, 'case', lambda mines: os._exit(9))\n")
    lay_out({"a/double_it.s": RIGHT, "a/count_flags.s": KNOWN["count_flags"].solution})
    assert main(["grade", "class", "--csv", "marks.csv", "--catalog", "mine"]) == 0
    assert [row["status"] for row in sheet().values()] == ["passed", "error"]
    assert "died" in sheet()["a", "double_it"]["note"]


def test_a_worker_that_overruns_is_replaced():
    worker = Worker(0.01)
    with pytest.raises(WorkerLost, match="more than 0.01 seconds"):
        worker.call(time.sleep, 60)
    worker._seconds = marking.ANSWER_SECONDS
    assert worker.call(abs, -3) == 3
    worker.close()


EXPORTS = {
    "moodle": {
        "Zoë B_11_assignsubmission_file/double_it.s": RIGHT,
        "Al_12_assignsubmission_file_/work.zip": zipped({"w/04.ipynb": notebook(cell(RIGHT))}),
        "Al_13_assignsubmission_file_double_it.s": RIGHT,
        "__MACOSX/Al_12_assignsubmission_file_/._work.zip": b"\0",
    },
    "canvas": {
        "zoe_LATE_11_9001_double_it-1.s": RIGHT,
        "al_12_9002_04.ipynb": notebook(cell(RIGHT)),
        "al_12_9003_double_it.s": RIGHT,
    },
    "blackboard": {
        "Week 1_al_attempt_2025-01-31-10-00-00.txt": "a receipt",
        "Week 1_al_attempt_2025-01-31-10-00-00_double_it.s": RIGHT,
    },
    "folders": {
        "al/double_it.s": RIGHT,
        "al/.ipynb_checkpoints/double_it-checkpoint.s": WRONG,
        "zoe\\week1\\Double_It (1).S": RIGHT,
    },
}
NAMES = {
    "moodle": ["Al (12)", "Al (13)", "Zoë B"],
    "canvas": ["al", "zoe"],
    "blackboard": ["al"],
    "folders": ["al", "zoe"],
}


@pytest.mark.parametrize("form", ["zip", "zip in a folder", "wrapped", "unpacked"])
@pytest.mark.parametrize("platform", EXPORTS)
def test_exports(platform, form):
    files = EXPORTS[platform]
    if form == "unpacked":
        place = lay_out({name.replace("\\", "/"): content for name, content in files.items()})
    else:
        prefix = "week1/" if form == "wrapped" else ""
        place = lay_out({"all.zip": zipped({prefix + name: files[name] for name in files})})
        place = place if form == "zip in a folder" else place / "all.zip"
    found = read(place)
    assert list(found) == NAMES[platform]
    assert all((sources(each), each.problems) == ([RIGHT], []) for each in found.values())


def test_names_from_macos_are_read_as_utf8():
    data = zipped({"ZoeXX/double_it.s": RIGHT, "al/": ""}).replace(b"XX", "\u0308".encode())
    assert list(read(lay_out({"all.zip": data}) / "all.zip")) == ["al", "Zoë"]


def test_an_export_beside_late_work():
    two_folders = zipped({"a/double_it.s": RIGHT, "b/notes.txt": ""})
    files = {"all.zip": zipped(EXPORTS["canvas"]), "bo.s": RIGHT, "cy.zip": two_folders}
    found = read(lay_out(files), only="double_it")
    assert list(found) == ["al", "bo", "cy", "zoe"]
    assert all(sources(each) == [RIGHT] for each in found.values())


def test_a_zip_inside_an_export_cannot_add_students():
    export = zipped({"bo_7_700_work.zip": zipped(EXPORTS["canvas"])})
    assert list(read(lay_out({"all.zip": export}))) == ["bo"]


def nested(depth):
    return zipped({"z.zip": nested(depth - 1)} if depth else {"double_it.s": WRONG})


@pytest.mark.parametrize(
    ("name", "make", "says"),
    [
        ("big.zip", lambda: zipped({"a.ipynb": b" " * (21 << 20)}), "limit of 20 MiB"),
        ("deep.zip", lambda: nested(4), "nested"),
        ("many.zip", lambda: zipped({f"{n}.txt": "" for n in range(2001)}), "over 2,000 files"),
        ("odd.zip", lambda: zipped({"a.s": WRONG}, zipfile.ZIP_BZIP2), "unusual method"),
        ("half.zip", lambda: nested(0)[:40], "cut off"),
        ("bad.zip", lambda: zipped({"a.s": "nop"}, 0).replace(b"nop", b"ret"), "CRC"),
        ("count_flags.s", lambda: b" " * 300_000, "limit of 256 KiB"),
        ("count_flags.s", lambda: b"\x7fELF\0", "binary"),
        ("mystery.s", lambda: "ret", "not that of an exercise"),
        ("a.ipynb", lambda: "[" * 100_000, "damaged"),
        ("a.ipynb", lambda: '{"cells": 5}', "damaged"),
        ("a.ipynb", lambda: notebook(cell("ret", "nonesuch")), "no exercise `nonesuch`"),
    ],
)
def test_a_bad_file_is_reported_and_spares_the_rest(name, make, says):
    found = read(lay_out({"al/0-double_it.s": RIGHT, f"al/{name}": make()}))["al"]
    assert sources(found) == [RIGHT]
    assert [says in problem for problem in found.problems] == [True]


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps links for administrators")
def test_links_are_not_followed(tmp_path):
    lay_out({"double_it.s": RIGHT}, "teacher")
    place = lay_out({"al/notes.txt": ""})
    (place / "al/double_it.s").symlink_to(tmp_path / "teacher/double_it.s")
    (place / "al/more").symlink_to(tmp_path / "teacher")
    (place / "bo").symlink_to(tmp_path / "teacher")
    found = read(place)
    assert [(each.answers, len(each.problems)) for each in found.values()] == [({}, 2), ({}, 1)]


@pytest.mark.parametrize("name", ["=1+1", "007", "1e5", "-2", "@x", "+1", "TRUE", "May 5", " =1"])
def test_what_a_spreadsheet_would_convert_is_kept_as_text(name):
    assert as_text(name) == f"'{name}"


def test_ordinary_names_are_left_alone_and_pages_do_not_collide():
    names = ["Zoë", "May", "a-1", "martinez12", "junior2"]
    assert [as_text(name) for name in names] == names
    assert len({page_name(name).lower() for name in ("al", "Al", "../al", "al.")}) == 4


@pytest.mark.parametrize(
    ("place", "options", "says"),
    [
        ("nowhere", [], "does not exist"),
        ("class/al.zip", [], "damaged"),
        ("class", ["--exercise", "doubel_it"], "Did you mean"),
        ("class", ["--csv", "no/such/marks.csv"], "folder for this file does not exist"),
        ("class", ["--catalog", "class"], "no exercises"),
    ],
)
def test_bad_input_is_refused_before_any_work(capsys, place, options, says):
    lay_out({"al.zip": "not a zip"})
    assert grade(*options, place=place) == 2
    assert says in capsys.readouterr().err
    assert os.listdir() == ["class"]


def test_an_ending_added_by_an_editor_or_a_browser_is_ignored():
    files = {"al/double_it.s.txt": RIGHT, "bo/work.ipynb.json": notebook(cell(RIGHT))}
    assert [sources(each) for each in read(lay_out(files)).values()] == [[RIGHT], [RIGHT]]


def test_a_forgotten_catalog_is_refused_with_the_cure(capsys):
    lay_out({f"{name}.ipynb": notebook(cell(RIGHT), cell("nop", "byte_index")) for name in "ab"})
    assert main(["grade", "class", "--csv", "marks.csv"]) == 2
    assert "--catalog" in capsys.readouterr().err
    assert os.listdir() == ["class"]


def test_a_page_shows_the_code_and_the_reasons_and_old_pages_go():
    lay_out({"last year/double_it.s": RIGHT}, "old")
    assert grade(place="old") == 0
    Path("marks-feedback/students/notes-00000000.html").write_text("the teacher's")
    lay_out({"al/double_it.s": f"{RIGHT} // as I wrote it", "bo/double_it.s": WRONG})
    assert grade() == 0
    al, bo, _ = sorted(Path("marks-feedback/students").iterdir())
    assert "as I wrote it" in al.read_text(encoding="utf-8")
    assert "of 48 marked cases" in bo.read_text(encoding="utf-8")


def test_a_finding_that_the_teacher_lowers_costs_nothing():
    shutil.copytree(EXAMPLES, "mine")
    with open("mine/count_flags/spec.py", "a") as spec:
        spec.write("import dataclasses\nspec = dataclasses.replace(spec, warn=['callee-saved'])\n")
    lay_out({"al/count_flags.s": KNOWN["count_flags"].solution.replace("ret", "mov x19, 0\nret")})
    for catalog, expected in ((EXAMPLES, "0.6"), ("mine", "1")):
        assert main(["grade", "class", "--csv", "marks.csv", "--catalog", str(catalog)]) == 0
        assert rows()[0]["score"] == expected


SQUARE_SPEC = """
from mslib.exercises import Case, Spec, integers

spec = Spec(
    title="Square", task="Read n and print its square.", hints=[], explanation="",
    entry="main", inputs=integers(0, 19),
    case=lambda n: Case(stdin=f"{n}\\n", expect={"stdout": f"{n * n}\\n"}),
)
"""
SQUARE = r"""
    .global main
main:
    stp x29, x30, [sp, #-32]!
    adr x0, reading
    add x1, sp, #16
    bl scanf
    ldr w1, [sp, #16]
    mul w1, w1, w1
    adr x0, writing
    bl printf
    mov w0, #0
    ldp x29, x30, [sp], #32
    ret
reading: .asciz "%d"
writing: .asciz "%d\n"
"""


def test_whole_programs_that_use_the_c_library():
    lay_out({"spec.py": SQUARE_SPEC, "starter.s": "main: ret", "solution.s": SQUARE}, "mine/square")
    changes = {
        "a": "",
        "b": "mov x19, #0",
        "c": "and w1, w1, #-2",
        "d": "1: adr x0, reading\nbl strlen\nb 1b",
    }
    lay_out({f"{who}.s": SQUARE.replace("mul ", f"{code}\nmul ") for who, code in changes.items()})
    assert main(["verify", "mine"]) == 0
    assert grade("--catalog", "mine", "--exercise", "square") == 0
    right, flawed, half, hanging = (float(row["score"]) for row in rows())
    assert 1 == right > flawed > half > hanging == 0
