"""What grading leaves behind: the sheet, a page for each student, and the class summary."""

import csv
import hashlib
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from mslib.base import check_writable, plural, write_file
from mslib.classroom.grading.enrolment import Listing
from mslib.classroom.grading.marking import Assignment, Report
from mslib.views import Picture, escape, note, stacked, table

COLUMNS = (
    *("student", "exercise", "score", "status", "findings", "note", "file", "feedback"),
    *("id", "late"),
)
STATUSES = ("passed", "failed", "not-tried", "missing", "error")
COMMONEST = 15
MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
# What a spreadsheet would take for a truth value or a date, although it starts with a letter.
NOT_TEXT = re.compile(rf"true|false|({MONTHS})\W*\d[\d\W]*", re.I)
# A spreadsheet shows such a number just as it was written.
SAFE_NUMBER = re.compile(r"[1-9][0-9]{0,10}")

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<body style="font: 15px system-ui, sans-serif; max-width: 70em; margin: 2em auto; padding: 0 1em">
<h1>{title}</h1>
{body}
</body></html>
"""


def as_text(value: str) -> str:
    """A cell that a spreadsheet will neither evaluate nor convert: `=1+1` and `007` get a `'`."""
    value = re.sub(r"[\x00-\x1f\x7f]", " ", value)
    plain = not value or (value[0].isalpha() and not NOT_TEXT.fullmatch(value))
    return value if plain else f"'{value}"


def write_sheet(path: Path, reports: Sequence[Report], *, decimal_comma: bool = False) -> None:
    """A row for each student and exercise, whatever became of their files."""
    text = io.StringIO()
    sheet = csv.writer(text, delimiter=";" if decimal_comma else ",", quoting=csv.QUOTE_ALL)
    sheet.writerow(COLUMNS)
    for report in reports:
        number = report.id if SAFE_NUMBER.fullmatch(report.id) else as_text(report.id)
        for exercise, mark in report.marks.items():
            first = [text for _, text in mark.mistakes[:1]]
            notes = [*first, mark.reason, mark.note, *report.problems, *report.doubts]
            kinds = " ".join(kind for kind, _ in mark.mistakes)
            score = f"{mark.score:g}".replace(".", "," if decimal_comma else ".")
            before = map(as_text, (report.student, exercise))
            page = page_name(report.student)
            after = map(as_text, (mark.status, kinds, " ".join(filter(None, notes)), mark.origin))
            sheet.writerow([*before, score, *after, page, number, "late" if mark.late else ""])
    # Excel reads UTF-8 only after a byte-order mark. Plain ASCII is spared it, for scripts' sake.
    content = text.getvalue()
    write_file(path, content.encode("ascii" if content.isascii() else "utf-8-sig", "replace"))


def page_name(student: str) -> str:
    """Safe on any file system, and different for names that differ only in case or punctuation."""
    slug = "-".join(re.findall(r"\w+", student))[:40]
    return f"students/{slug}-{hashlib.sha256(student.encode()).hexdigest()[:8]}.html"


def prepare_pages(folder: Path) -> None:
    """Raise now what writing the pages would raise later."""
    (folder / "students").mkdir(parents=True, exist_ok=True)
    check_writable(folder / "summary.html")
    check_writable(folder / page_name(""))


def write_feedback(
    folder: Path, assignment: Assignment, report: Report, pictures: Mapping[str, Picture]
) -> None:
    parts = [note(problem, "orange") for problem in report.problems]
    rows = [
        (
            f"`{name}`",
            f"{mark.score:.2f}",
            f"{assignment.weight(name):g}",
            mark.status + (", late" if mark.late else ""),
        )
        for name, mark in report.marks.items()
    ]
    parts.append(table(rows, ("Exercise", "Score", "Weight", "")))
    total, most = assignment.total(report), assignment.most
    parts.append(note(f"Scores times weights: {total:.2f} of {most:g}, or {total / most:.1%}."))
    for name, mark in report.marks.items():
        parts.append(_heading(name))
        if name in pictures:
            parts += [note(f"From {mark.origin}. {mark.note}".strip()), pictures[name]]
        else:
            parts.append(note(mark.reason, "grey"))
    _write_page(folder / page_name(report.student), f"Feedback for {report.student}", parts)


def remove_old_pages(folder: Path, reports: Sequence[Report]) -> None:
    """Those that an earlier run wrote, for students who are not in this one."""
    current = {unicodedata.normalize("NFC", page_name(each.student)) for each in reports}
    opening = PAGE.partition("{title}")[0].encode() + b"Feedback for "
    for path in folder.glob(f"students/*-{'[0-9a-f]' * 8}.html"):
        stale = unicodedata.normalize("NFC", f"students/{path.name}") not in current
        if stale and path.is_file() and path.read_bytes().startswith(opening):
            path.unlink()


def summary(reports: Sequence[Report], assignment: Assignment, listing: Listing) -> Picture:
    """How the class did on each exercise, its commonest mistakes, and what needs a look."""
    rows = []
    made: dict[tuple[str, str], list[str]] = defaultdict(list)
    for exercise in assignment.exercises:
        marks = [report.marks[exercise] for report in reports]
        mean = sum(mark.score for mark in marks) / len(marks)
        tallies = [sum(mark.status == status for mark in marks) for status in STATUSES]
        rows.append((exercise, f"{mean:.2f}", *tallies))
        for kind, text in (mistake for mark in marks for mistake in mark.mistakes):
            made[exercise, kind].append(" ".join(text.split()))
    commonest = sorted(made.items(), key=lambda item: -len(item[1]))[:COMMONEST]
    parts = [table(rows, ("Exercise", "Mean", *STATUSES), caption=plural(len(reports), "student"))]
    if commonest:
        mistakes = [(len(texts), *key, texts[0]) for key, texts in commonest]
        parts += [
            _heading("The commonest mistakes"),
            table(mistakes, ("Students", "Exercise", "Kind", "For example")),
        ]
    trouble = [
        (report.student, text)
        for report in reports
        for text in (
            *report.doubts,
            *report.problems,
            *(f"{n}: {m.note}" for n, m in report.marks.items() if m.note),
        )
    ]
    if trouble:
        parts += [_heading("Worth a look"), table(trouble, ("Student", "What happened"))]
    late = [each.student for each in reports if any(mark.late for mark in each.marks.values())]
    for heading, lines in {"Late": late, **listing}.items():
        if lines:
            parts += [_heading(heading), table([line] for line in lines)]
    return stacked(*parts)


def write_summary(
    folder: Path, reports: Sequence[Report], assignment: Assignment, overview: Picture
) -> None:
    rows = [
        (
            Picture(
                f'<a href="{page_name(each.student)}">{escape(each.student)}</a>', each.student
            ),
            each.id,
            f"{assignment.total(each):.2f}",
        )
        for each in reports
    ]
    totals = table(rows, ("Student", "Id", f"Total, of {assignment.most:g}"))
    _write_page(folder / "summary.html", "Class summary", [overview, _heading("Students"), totals])


def _heading(text: str) -> Picture:
    return Picture(f"<h2>{escape(text)}</h2>", f"\n{text}")


def _write_page(path: Path, title: str, parts: Sequence[Picture]) -> None:
    page = PAGE.format(title=escape(title), body=stacked(*parts).page)
    write_file(path, page.encode("utf-8", "replace"))
