"""What grading leaves behind: the sheet, a page for each student, and the class summary."""

import csv
import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from mslib.base import plural, write_file
from mslib.classroom.grading.marking import Report
from mslib.views import Picture, escape, note, stacked, table

COLUMNS = ("student", "exercise", "score", "status", "findings", "note", "file", "feedback")
STATUSES = ("passed", "failed", "not-tried", "missing", "error")
COMMONEST = 15
# What a spreadsheet would take for a truth value or a date, although it starts with a letter.
NOT_TEXT = re.compile(r"true|false|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\w*\W*\d.*", re.I)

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


def write_sheet(
    path: Path, reports: Sequence[Report], exercises: Sequence[str], *, decimal_comma: bool = False
) -> None:
    """A row for each student and exercise, whatever became of their files."""
    text = io.StringIO()
    sheet = csv.writer(text, delimiter=";" if decimal_comma else ",", quoting=csv.QUOTE_ALL)
    sheet.writerow(COLUMNS)
    for report in reports:
        for exercise in exercises or [""]:
            mark = report.mark(exercise)
            first = [text for _, text in mark.mistakes[:1]]
            notes = " ".join(filter(None, [*first, mark.note, *report.problems]))
            kinds = " ".join(kind for kind, _ in mark.mistakes)
            score = f"{mark.score:g}".replace(".", "," if decimal_comma else ".")
            before = (report.student, exercise)
            after = (mark.status, kinds, notes, mark.origin, page_name(report.student))
            sheet.writerow([*map(as_text, before), score, *map(as_text, after)])
    # Excel reads UTF-8 only after a byte-order mark. Plain ASCII is spared it, for scripts' sake.
    content = text.getvalue()
    write_file(path, content.encode("ascii" if content.isascii() else "utf-8-sig", "replace"))


def page_name(student: str) -> str:
    """Safe on any file system, and different for names that differ only in case or punctuation."""
    slug = "-".join(re.findall(r"\w+", student))[:40]
    return f"students/{slug}-{hashlib.sha256(student.encode()).hexdigest()[:8]}.html"


def write_feedback(
    folder: Path, chosen: Sequence[str], report: Report, pictures: Mapping[str, Picture]
) -> None:
    names = chosen or list(report.marks)
    marks = [(name, report.mark(name)) for name in names]
    parts = [note(problem, "orange") for problem in report.problems]
    if marks:
        rows = [(f"`{name}`", f"{mark.score:.2f}", mark.status) for name, mark in marks]
        parts.append(table(rows, ("Exercise", "Score", "")))
    for name, mark in marks:
        if name in pictures:
            origin = f"From {mark.origin}. {mark.note}".strip()
            parts += [_heading(name), note(origin), pictures[name]]
    _write_page(folder / page_name(report.student), f"Feedback for {report.student}", parts)


def summary(reports: Sequence[Report], exercises: Sequence[str]) -> Picture:
    """How the class did on each exercise, and the mistakes that most students made."""
    rows = []
    made: dict[tuple[str, str], list[str]] = defaultdict(list)
    for exercise in exercises:
        marks = [report.mark(exercise) for report in reports]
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
            *report.problems,
            *(f"{n}: {m.note}" for n, m in report.marks.items() if m.note),
        )
    ]
    if trouble:
        parts += [_heading("Worth a look"), table(trouble, ("Student", "What happened"))]
    return stacked(*parts)


def write_summary(folder: Path, reports: Sequence[Report], exercises: Sequence[str]) -> None:
    rows = [
        (
            Picture(
                f'<a href="{page_name(each.student)}">{escape(each.student)}</a>', each.student
            ),
            f"{sum(each.mark(name).score for name in exercises):.2f}",
        )
        for each in reports
    ]
    totals = table(rows, ("Student", f"Total, of {len(exercises)}"))
    parts = [summary(reports, exercises), _heading("Students"), totals]
    _write_page(folder / "summary.html", "Class summary", parts)


def _heading(text: str) -> Picture:
    return Picture(f"<h2>{escape(text)}</h2>", f"\n{text}")


def _write_page(path: Path, title: str, parts: Sequence[Picture]) -> None:
    page = PAGE.format(title=escape(title), body=stacked(*parts).page)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, page.encode("utf-8", "replace"))
