"""Who is who in each platform's export: any names come back as they went in."""

import re
from contextlib import ExitStack
from datetime import datetime
from random import Random

import pytest
import yaml

from mslib.classroom.grading.platforms import RosterError
from mslib.classroom.grading.roster import read_roster
from mslib.classroom.grading.submission import Submission
from tests.classroom.classes import (
    KNOWN,
    RIGHT,
    WRONG,
    cell,
    grade_here,
    lay_out,
    notebook,
    rows,
    zipped,
)

GIVEN = [
    "Ann",
    "Bo",
    "Zoë",
    "Mary-Ann",
    "李",
    "Late",
    "Anon",
    "राम",
    "J. R.",
    "May",
    "Team 1",
    "Attempt",
]
FAMILY = ["Lee", "Oak, Jr.", "O'Neil", "de la Cruz", "Müller", "明", "Text", "Lee - Smith", "2"]
FILES = ["double_it.s", "2026_double_it.s", "a - double_it.s"]


def moodle(name, number, file, rng):
    return f"{name}_{number}_assignsubmission_file{rng.choice(['/', '_', '_/'])}{file}"


def canvas(name, number, file, rng):
    joined = re.sub(r"\W", "", name.lower().replace(" ", rng.choice(["", "_"])))
    return f"{re.sub(r'_([0-9]+)_', '', joined)}_{number}_{rng.randrange(900_000, 901_000)}_{file}"


def anonymous(name, number, file, rng):
    return f"anon_{number}_{rng.randrange(900_000, 901_000)}_{file}"


def blackboard(name, number, file, rng):
    return f"Week 2_b_{number}_attempt_2026-02-03-10-00-00{'_' * (file != '.txt')}{file}"


def brightspace(name, number, file, rng):
    return f"{number}-777 - {name} - Feb 3, 2026 900 PM{rng.choice([' - ', '/'])}{file}"


def gradescope(name, number, file, rng):
    return f"assignment_1_export/submission_{int(number)}/{file}"


IDS = {
    anonymous: lambda rng: "".join(rng.choices("aB3dE9", k=5)),
    blackboard: lambda rng: "_".join(rng.choices(["ann", "bo", "lee", "7"], k=rng.randint(1, 3))),
    gradescope: lambda rng: f"{rng.randrange(1000):04}",
}


def found(place, **options):
    with ExitStack() as archives:
        students = read_roster(place, archives, KNOWN, **options)
        return [(each, Submission(each.uploads, KNOWN, "double_it")) for each in students]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("layout", [moodle, canvas, anonymous, blackboard, brightspace, gradescope])
def test_a_random_class_comes_back_as_it_went_in(layout, seed):
    rng, files = Random(seed), {}
    make_id = IDS.get(layout, lambda rng: str(rng.randrange(100, 9_000)))
    size = rng.randint(1, 15)
    people = {make_id(rng): f"{rng.choice(GIVEN)} {rng.choice(FAMILY)}" for _ in range(size)}
    for number, name in people.items():
        for file, content in {rng.choice(FILES): f"nop // {number}", "a.pdf": "x"}.items():
            files[layout(name, number, file, Random(f"{seed}{number}"))] = content
        if layout is blackboard:
            files[layout(name, number, ".txt", rng)] = f"Name: {name} ({number})\r\nAssignment: b"
    if layout is gradescope:
        files["assignment_1_export/submission_metadata.yml"] = yaml.dump(
            {
                f"submission_{int(number)}": {":submitters": [{":name": name, ":sid": number}]}
                for number, name in people.items()
            }
        )
    place = [
        lambda: lay_out({"all.zip": zipped(files)}) / "all.zip",
        lambda: lay_out({"all.zip": zipped(files)}),
        lambda: lay_out(files),
        lambda: lay_out(files, "class/unzipped").parent,
    ][seed % 4]()
    students = found(place)
    assert sorted(
        (student.id, *(each.source for each in work.answers["double_it"]))
        for student, work in students
    ) == [(number, f"nop // {number}") for number in sorted(people)]
    assert len({student.called for student, _ in students}) == len(people)
    if layout not in (canvas, anonymous):
        assert {student.id: student.name for student, _ in students} == people


@pytest.mark.parametrize(
    ("title", "users", "sure"),
    [
        ("Week 2", ["ann_lee", "bo_lee"], True),
        ("Week 2", ["ann_lee", "ann_oak"], False),
        ("Week 2", ["ann_lee"], False),
        ("lab_2", ["ann", "bo_lee", "cy"], True),
        ("Week 2_part b", ["ann", "bo"], True),
    ],
)
def test_blackboard_user_names_with_no_receipts(title, users, sure):
    files = {f"{title}_{user}_attempt_2026-02-03-10-00-00_a.s": RIGHT for user in users}
    students = [student for student, _ in found(lay_out(files))]
    assert [(each.id, not each.notes) for each in students] == [(user, sure) for user in users]


def test_a_students_file_name_cannot_change_whose_it_is():
    files = {"ann_101_9001_x_1_assignsubmission_file_y.s": RIGHT, "bo_102_9002_a.s": RIGHT}
    assert [student.id for student, _ in found(lay_out(files))] == ["101", "102"]


@pytest.mark.parametrize(
    "names",
    [
        ["lab_2_2026_ann.s", "lab_2_2026_bo.s"],
        ["ann/lab_2_2026_a.s", "bo/lab_2_2026_a.s"],
        ["work_double_it (1).s", "work_double_it (2).s"],
    ],
)
def test_plain_names_that_look_alike_stay_two_people(names):
    assert len(found(lay_out(dict.fromkeys(names, RIGHT)))) == 2


def test_two_zips_that_pass_for_one_canvas_user_are_refused():
    with pytest.raises(RosterError, match="Two zips"):
        found(lay_out(dict.fromkeys(["a.zip", "b.zip"], zipped({"lab_2_2026_a.s": RIGHT}))))


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("team_1_104_90004_a.s", "104"),
        ("team_1_104_text.html", "104"),
        ("oak_104_90004_20260203_a.s", "104"),
        ("team_1_LATE_104_90004_a.s", "104"),
    ],
)
@pytest.mark.parametrize("others", [{}, {"zed_105_90005_a.s": RIGHT}])
def test_canvas_names_with_a_number_to_spare(name, number, others):
    assert found(lay_out({name: RIGHT, **others}))[0][0].id == number


def test_one_id_for_two_people_is_refused():
    with pytest.raises(RosterError, match="give the id 2 to two people"):
        found(lay_out({"ann_2_2026_a.s": RIGHT, "bo_2_2027_a.s": RIGHT}))


def test_gradescope_groups_and_shared_or_missing_ids():
    def person(name, sid):
        return {":name": name, ":sid": sid, ":email": f"{name}@example.org"}

    metadata = {
        "submission_1": {":submitters": [person("al", "1"), person("bo", "2")]},
        "submission_2": {":submitters": [person("cy", "2"), person("di", None)]},
    }
    files = {f"submission_{n}/a.s": f"nop // {n}" for n in (1, 2)}
    students = found(lay_out({**files, "submission_metadata.yml": yaml.dump(metadata)}))
    assert [(each.id, work.answers["double_it"][0].source[-1]) for each, work in students] == [
        ("1", "1"),
        ("bo@example.org", "1"),
        ("cy@example.org", "2"),
        ("di@example.org", "2"),
    ]


def test_a_due_time_marks_what_came_after_it():
    times = {1: "100 PM", 2: "1130 AM", 3: "1230 PM"}
    files = {f"{n}-7 - S{n} - Feb 3, 2026 {time} - a.s": RIGHT for n, time in times.items()}
    students = found(lay_out(files), due=datetime(2026, 2, 3, 12, 30).astimezone())
    assert [student.uploads[0].late for student, _ in students] == [True, False, False]


@pytest.mark.parametrize("beside", [{}, {"cy.s": RIGHT}])
@pytest.mark.parametrize("packed", [True, False])
def test_an_unknown_export_is_not_taken_for_one_student(capsys, beside, packed):
    export = {"Ann (1) - double_it.s": RIGHT, "Bo (2) - double_it.s": WRONG}
    files = {"all.zip": zipped(export)} if packed else {f"all/{k}": v for k, v in export.items()}
    lay_out(files | beside)
    assert grade_here() == 2
    assert "Bo (2) - double_it.s" in capsys.readouterr().err


def test_loose_files_of_one_student_are_one_student_and_near_names_are_flagged():
    files = {"ada_double_it.s": RIGHT, "ada_count_flags.s": "ret", "Bo Elm.s": "", "elm_bo.s": ""}
    students = [student for student, _ in found(lay_out(files))]
    assert [(each.name, len(each.uploads), bool(each.notes)) for each in students] == [
        ("ada", 2, False),
        ("Bo Elm", 1, True),
        ("elm_bo", 1, True),
    ]


def test_late_work_joins_its_student_and_both_marks_are_told():
    export = {
        "oakann_101_9001_double_it.s": "mov w0, #7",
        "elmbo_102_9002_double_it.s": "mov w0, #7",
        "ashcy_103_9003_double_it.s": WRONG,
        "ashcy_104_9004_double_it.s": WRONG,
    }
    lay_out({"1.zip": zipped(export), "2.zip": zipped({"elmbo_LATE_102_9009_a.s": RIGHT})})
    lay_out({"Ann Oak.s": RIGHT, "Cy Ash/double_it.s": RIGHT})
    assert grade_here("--exercise", "double_it") == 0
    marks = {row["id"]: row for row in rows()}
    assert sorted(marks) == ["", "101", "102", "103", "104"]
    for row in (marks["101"], marks["102"]):
        assert (row["score"], row["late"]) == ("1", "late")
        assert "On time it scores 0, and late 1." in row["note"]
    assert "may be ashcy (103)" in marks[""]["note"] and marks["103"]["late"] == ""
    assert grade_here("--exercise", "double_it", "--no-late") == 0
    assert [row["score"] for row in rows() if row["id"] in ("101", "102")] == ["0", "0"]


def test_late_work_is_not_joined_when_the_class_has_a_namesake():
    place = lay_out({"Al Oak_1_assignsubmission_file/a.s": RIGHT, "Al Oak.s": RIGHT})
    assert len(found(place)) == 1
    assert len(found(place, enrolled=["Al Oak", "Oak, Al"])) == 2


def test_answers_in_odd_places_are_marked_and_reported():
    page = "<html><head><title>A</title></head><h1>A: Cy</h1><p>nop<br>add&nbsp;w0, w1, w1</p>"
    markdown = notebook(cell(RIGHT)).replace('"code"', '"markdown"')
    lay_out(
        {
            "al_1_901_a.ipynb": notebook(f"# mine\n\n{cell(RIGHT)}"),
            "bo_2_902_a.ipynb": markdown,
            "cy_3_text.html": page,
            "di_4_904_a.ipynb": "",
            "ed_5_link.html": "<a>",
        }
    )
    assert grade_here("--exercise", "double_it") == 0
    says = ["", "markdown cell", "text entry", "empty (0 bytes)", "link.html"]
    assert [row["score"] for row in rows()] == ["1", "1", "1", "0", "0"]
    assert all(text in row["note"] for text, row in zip(says, rows(), strict=True))


def test_a_wrong_notebook_costs_only_its_student(capsys):
    right, wrong = notebook(cell(RIGHT)), notebook(cell("nop", "byte_index"))
    lay_out({"al.ipynb": right, "bo.ipynb": right, "cy.ipynb": wrong})
    assert grade_here() == 0
    assert [(row["exercise"], row["score"]) for row in rows()] == [
        ("double_it", score) for score in "110"
    ]
    assert "wrong file: it answers `byte_index`" in rows()[2]["note"]
    assert "Not marked" in capsys.readouterr().out
