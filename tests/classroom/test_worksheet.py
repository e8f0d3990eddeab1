"""Marks into Moodle's and Canvas's own sheets."""

import csv
import io
import os
from pathlib import Path

import pytest

from mslib.classroom.grading.platforms import RosterError
from mslib.classroom.grading.worksheet import read_worksheet
from tests.classroom.classes import KNOWN, RIGHT, grade_here, lay_out, rows

MOODLE = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,\
Last modified (grade),Feedback comments
Participant 11,Zoë Oak,zoe@example.org,Submitted for grading - 3 mins late,Red,,12.50,Yes,-,
Participant 12,Bo Elm,bo@example.org,Submitted for grading,Red,,12.50,Yes,-,"Good, so far"
Participant 13,Cy Ash,cy@example.org,No submission,Blue,7.50,12.50,Yes,-,
Participant 14,Di Yew,di@example.org,Submitted for grading,Blue,,12.50,No,-,
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (501),Week 2 (502),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,"1,000.00",(read only)
"Oak, Zoë",101,007,zoak,A,9.00,,90.00
"Elm, Bo",102,008,belm,A,8.00,EX,80.00
"Ash, Cy",103,009,cash,A,,,
"Yew, Di",104,010,dyew,A,,,
"""
OPTIONS = ("--roster", "roster.csv", "--upload", "upload.csv")


def table(text):
    return list(csv.reader(io.StringIO(text)))


def filled(roster, column, marks):
    expected = table(roster)
    for row, mark in marks.items():
        expected[row][column] = mark
    return expected


def upload(roster, files, *options):
    Path("roster.csv").write_text(roster, encoding="utf-8-sig")
    lay_out(files)
    assert grade_here(*OPTIONS, *options) == 0
    return table(Path("upload.csv").read_text(encoding="utf-8"))


def moodle(name, number, exercise="double_it"):
    return {f"{name}_{number}_assignsubmission_file/{exercise}.s": KNOWN[exercise].solution}


def test_moodle_gets_weighted_totals_and_the_rest_is_listed(capsys):
    files = moodle("Zoë Oak", 11) | moodle("Zoë Oak", 11, "count_flags") | moodle("Bo Elm", 12)
    files |= moodle("Di Yew", 14) | moodle("Ed Fir", 99)
    written = upload(MOODLE, files, "--weight", "count_flags=3")
    assert written == filled(MOODLE, 5, {1: "12.50", 2: "3.12"})
    out = capsys.readouterr().out
    assert "as they were\nCy Ash (13)" in out and "nobody\nEd Fir (99)" in out
    assert "Di Yew (14): Moodle has locked" in out
    assert {row["id"] for row in rows() if row["late"]} == {"11"}


def test_a_moodle_groups_id_is_not_taken_for_a_participants(capsys):
    written = upload(MOODLE, moodle("Red", 13) | moodle("Green", 14))
    assert written == filled(MOODLE, 5, {1: "12.50", 2: "12.50"})
    assert "Green (14): the roster gives that id to Di Yew" in capsys.readouterr().out


def test_moodle_with_hidden_names():
    roster = "Identifier,Status,Grade,Maximum grade\nParticipant 5,,,10.00\nParticipant 6,,,10.00\n"
    assert upload(roster, moodle("Participant", 6)) == filled(roster, 2, {2: "10.00"})


def test_canvas_gets_one_column_and_the_excused_stay_so():
    files = {"oakzoë_101_9001_double_it.s": RIGHT, "elmbo_102_9002_double_it.s": RIGHT}
    files |= {"cash.s": RIGHT, "Di Yew.s": RIGHT, "dyew.s": RIGHT}
    written = upload(CANVAS, files, "--column", "week 2", "--exercise", "double_it")
    assert written == filled(CANVAS, 6, {3: "1000.00", 5: "1000.00"})


def resaved(text, delimiter=",", encoding="utf-8", before="", decimal="."):
    out = io.StringIO(before)
    out.seek(len(before))
    cells = ([c if "@" in c else c.replace(".50", f"{decimal}5") for c in r] for r in table(text))
    csv.writer(out, delimiter=delimiter).writerows([*cells, [""] * 10])
    return out.getvalue().encode(encoding)


@pytest.mark.parametrize(
    "form",
    [
        {"delimiter": ";", "decimal": ","},
        {"delimiter": "\t", "encoding": "utf-16"},
        {"encoding": "cp1252"},
        {"before": "sep=,\nWeek 2,,,\n\n"},
    ],
)
def test_a_sheet_as_a_spreadsheet_saves_it_again(form):
    Path("roster.csv").write_bytes(resaved(MOODLE, **form))
    lay_out(moodle("Zoë Oak", 11))
    assert grade_here(*OPTIONS) == 0
    written = table(Path("upload.csv").read_text(encoding="utf-8"))
    assert written[0] == table(MOODLE)[0]
    assert [row[5] for row in written[1:]] == ["12.50", "", "7.5", ""]


def test_a_moodle_sheet_in_another_language():
    Path("de.csv").write_text('ID,Name,Bewertung,Bestwertung\nTeilnehmer/in7,Al,,"20,00"\n')
    Path("nl.csv").write_text('Wie,Naam,Cijfer,Maximum\nDeelnemer 7,Al,,"20,00"\n')
    for sheet in (read_worksheet(Path("de.csv")), read_worksheet(Path("nl.csv"), "Cijfer")):
        assert (sheet.points, sheet.people[0].id, sheet.people[0].name) == (20, "7", "Al")


@pytest.mark.parametrize(
    ("roster", "column", "says"),
    [
        (CANVAS, None, "--column: 'Week 1 .501.', 'Week 2"),
        (CANVAS, "Week 3", "does not name one assignment"),
        (CANVAS.replace("10.00", "0.00"), "501", "worth 0 points"),
        (CANVAS.replace("1,000.00", "1,000"), "502", "Write a number"),
        (CANVAS.replace("102", "1.02E+14"), "501", "no id"),
        (CANVAS.replace("102", "101"), "501", "101 is in 2 rows"),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "on a scale"),
        (MOODLE.replace("Good", "G\ufffdod"), None, "CSV UTF-8"),
        ("First name,Last name,Total\nAl,Oak,-\n", None, "grading worksheet"),
    ],
)
def test_a_sheet_that_cannot_be_trusted_is_refused(roster, column, says):
    Path("roster.csv").write_text(roster, encoding="utf-8")
    with pytest.raises(RosterError, match=says):
        read_worksheet(Path("roster.csv"), column)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--upload", "upload.csv"], "need --roster"),
        (["--roster", "roster.csv", "--upload", "roster.csv"], "overwritten"),
        (["--roster", "roster.csv", "--upload", "no/upload.csv"], "does not exist"),
        (["--roster", "roster.csv"], "another assignment's"),
        (["--weight", "double_it=-1"], "one weight"),
        (["--weight", "annotate=1"], "to mark are double_it"),
        (["--weight", "double_it=0"], "nothing to total"),
        (["--due", "Friday"], "write a time"),
        (["--due", "2026-02-03"], "there are none here"),
        (["--feedback", "roster.csv"], "roster.csv"),
    ],
)
def test_bad_options_show_before_any_grading(capsys, options, says):
    Path("roster.csv").write_text(MOODLE, encoding="utf-8")
    lay_out(moodle("Zoë Oak", 21))
    assert grade_here(*options) == 2
    assert says in capsys.readouterr().err
    assert sorted(os.listdir()) == ["class", "roster.csv"]
