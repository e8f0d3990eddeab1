"""The sheet that Moodle or Canvas exports: reading it, and writing it back for their importers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mslib.base import decode_text, write_file
from mslib.classroom.grading.platforms import RosterError

MAX_BYTES = 20 << 20
# Moodle writes its headings in the teacher's language.
MOODLE_IDS = ("identifier", "id", "identifiant", "identificador", "identificativo")
MOODLE_GRADES = ("grade", "bewertung", "note", "calificación", "avaliação", "valutazione")
MOODLE_GROUPS = ("group", "gruppe", "groupe", "grupo", "gruppo")
CANVAS_FRONT = (
    *("student", "lastname", "firstname", "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
)
PARTICIPANT = re.compile(r"(\D+?)\s*(\d+)")
ASSIGNMENT = re.compile(r"(.*\S)\s*\((\d+)\)", re.DOTALL)
# Columns whose values may be on a student's files, or be their id on another platform.
HANDLES = ("sis user id", "sis login id", "id number", "email address", "username")
WHICH_SHEET = (
    "From Moodle, take the assignment's `Download grading worksheet`. From Canvas, take the "
    "gradebook's `Export`. If a spreadsheet has had it, save it as CSV UTF-8."
)

Rows = list[list[str]]


@dataclass(frozen=True)
class Person:
    row: int
    id: str
    name: str
    handles: tuple[str, ...] = ()
    group: str = ""
    mark: str = ""
    """What the sheet already gives them."""
    late: str = ""
    closed: str = ""
    """Why no mark may be entered."""


@dataclass(frozen=True)
class Worksheet:
    platform: str
    rows: Rows
    """The heading comes first."""
    column: int
    points: float
    people: Sequence[Person]

    def write(self, path: Path, marks: Mapping[Person, float]) -> None:
        """Both importers read UTF-8, commas and decimal points, whatever the language."""
        rows = [list(row) for row in self.rows]
        for person in self.people:
            mark = f"{marks[person]:.2f}" if person in marks else person.mark
            # Rounding must not pass the maximum, or Moodle skips the mark.
            too_high = person in marks and float(mark) > self.points
            rows[person.row][self.column] = str(self.points) if too_high else mark
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        write_file(path, text.getvalue().encode())


def read_worksheet(path: Path, column: str | None = None) -> Worksheet:
    if path.exists() and not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise RosterError(f"{path} is not a file of up to {MAX_BYTES >> 20} MiB. {WHICH_SHEET}")
    text = decode_text(path.read_bytes())
    try:
        for delimiter in ",;\t":
            rows = _rows(text, delimiter)
            for start, row in enumerate(rows[:20]):
                headings = [cell.strip().casefold() for cell in row]
                if "id" in headings and {"student", "lastname"} & set(headings):
                    return _checked(_canvas(_table(rows[start:]), column))
                if _is_moodle(headings, rows[start + 1 : start + 2], column):
                    return _checked(_moodle(_table(rows[start:]), column))
    except RosterError as error:
        raise RosterError(f"{path}: {error}") from None
    seen = text.strip().partition("\n")[0]
    raise RosterError(f"{path} is no sheet that mslib knows: it starts {seen!r:.80}. {WHICH_SHEET}")


def _rows(text: str, delimiter: str) -> Rows:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter))
    except csv.Error:
        return []
    return [row for row in rows if any(map(str.strip, row))]


def _table(rows: Rows) -> Rows:
    """Every row as wide as the heading, which both importers insist on."""
    heading = [cell.strip() for cell in rows[0]]
    used = [at for at, name in enumerate(heading) if name]
    for row in rows[1:]:
        if any(cell.strip() for at, cell in enumerate(row) if at not in used):
            raise RosterError(f"the row of {row[0]!r:.60} has a value under no heading.")
    return [[row[at] if at < len(row) else "" for at in used] for row in (heading, *rows[1:])]


def _checked(sheet: Worksheet) -> Worksheet:
    if not sheet.people:
        raise RosterError("it lists no students.")
    number, times = Counter(person.id for person in sheet.people).most_common(1)[0]
    if times > 1:
        raise RosterError(f"the id {number} is in {times} rows. Export it again.")
    names = ("student", "lastname", "firstname", "section", "full name", "group")
    for heading, *cells in zip(*sheet.rows, strict=True):
        # A spoilt name does no harm, but a spoilt comment would be imported.
        if heading.casefold() not in names and any("\ufffd" in each for each in (heading, *cells)):
            raise RosterError(f"letters under {heading!r} are not UTF-8. Save it as CSV UTF-8.")
    return sheet


def _canvas(rows: Rows, wanted: str | None) -> Worksheet:
    # Its importer goes by position, so columns that were moved are put back.
    front = [at for name in CANVAS_FRONT if (at := _find(rows[0], name)) is not None]
    order = [*front, *(at for at in range(len(rows[0])) if at not in front)]
    rows = [[row[at] for at in order] for row in rows]
    heading = rows[0]
    points = next((row for row in rows if "points possible" in row[0].casefold()), None)
    if points is None:
        raise RosterError("its `Points Possible` row is missing. Export it again.")
    options = {
        at: (name, *match.groups())
        for at, name in enumerate(heading)
        if (match := ASSIGNMENT.fullmatch(name)) and "read" not in points[at]
    }
    fits = [at for at, names in options.items() if not wanted or _find(names, wanted) is not None]
    if len(fits) != 1:
        listed = ", ".join(repr(heading[at]) for at in fits or options) or "it has none"
        lead = f"{wanted!r} does not name one assignment. Say" if wanted else "say"
        raise RosterError(f"{lead} which to fill in with --column: {listed}.")
    column, people = fits[0], []
    for number, row in enumerate(rows[1:], start=1):
        if row is points or not _cell(heading, row, "id") and not row[0].strip():
            continue
        name = _cell(heading, row, "student") or f"{row[0]}, {row[1]}"
        # Canvas would read `1,234` as user 1.
        if not (user := re.fullmatch(r"(\d+)(?:[.,]00?)?", _cell(heading, row, "id"))):
            shown = _cell(heading, row, "id")
            raise RosterError(f"the ID of {name!r:.60} is {shown!r}, no id. Export it again.")
        mark = row[column].strip()
        closed = {"EX": "they are excused", "N/A": "Canvas takes no mark for them"}
        handles = _handles(heading, row)
        people.append(
            Person(number, user[1], name, handles, mark=mark, closed=closed.get(mark.upper(), ""))
        )
    return Worksheet("Canvas", rows, column, _points(points[column], heading[column]), people)


def _is_moodle(headings: Sequence[str], after: Rows, column: str | None) -> bool:
    if sum(map(bool, headings)) < 3:
        return False
    if _find(headings, *MOODLE_IDS) is not None and _find(headings, *MOODLE_GRADES) is not None:
        return True
    return bool(column and after and PARTICIPANT.fullmatch(after[0][0].strip())) and (
        _find(headings, column or "") is not None
    )


def _moodle(rows: Rows, wanted: str | None) -> Worksheet:
    heading = rows[0]
    identifier = _find(heading, *MOODLE_IDS) or 0
    column = _find(heading, wanted) if wanted else _find(heading, *MOODLE_GRADES)
    if column is None or _find(heading, *MOODLE_GRADES) not in (None, column):
        raise RosterError(f"{wanted!r} is not the column of Moodle's grades. Leave --column out.")
    if _find(heading, "scale") is not None:
        raise RosterError("the assignment is graded on a scale. Give it points in Moodle.")
    most = _find(heading, "maximum grade") or column + 1
    name = _find(heading, "full name")
    if name is None and heading[identifier].casefold() != "identifier":
        name = identifier + 1
    people = []
    for number, row in enumerate(rows[1:], start=1):
        if not (participant := PARTICIPANT.fullmatch(row[identifier].strip())):
            raise RosterError(f"{row[identifier]!r:.60} is no participant. {WHICH_SHEET}")
        row[identifier] = participant[0]
        late = re.search(r"[^-–]*\blate\b", _cell(heading, row, "status"))
        locked = _cell(heading, row, "grade can be changed").casefold() == "no"
        people.append(
            Person(
                number,
                participant[2],
                ("" if name is None else row[name].strip()) or participant[0],
                (participant[0], *_handles(heading, row)),
                group=_cell(heading, row, *MOODLE_GROUPS),
                # An English Moodle would read a spreadsheet's `7,5` as 7.
                mark=re.sub(r"^(\d+),(\d+)$", r"\1.\2", row[column].strip()),
                late=late[0].strip() if late else "",
                closed="Moodle has locked their grade" if locked else "",
            )
        )
    if most >= len(heading):
        raise RosterError(f"the column of the maximum grade is missing. {WHICH_SHEET}")
    points = {_points(row[most], heading[most]) for row in rows[1:]}
    if len(points) > 1:
        raise RosterError(f"{heading[most]!r} is not the same in every row. Export it again.")
    return Worksheet("Moodle", rows, column, max(points, default=0), people)


def _points(text: str, heading: str) -> float:
    """Both platforms write two decimals, so `1,000` alone could be either 1 or 1000."""
    match = re.fullmatch(r"(\d+|\d{1,3}(?:[., ]\d{3})+(?=[.,]))(?:[.,](\d+))?", text.strip())
    if not match or len(match[2] or "") == 3:
        raise RosterError(f"the points of {heading!r} are {text!r}. Write a number such as 100.")
    if not (points := float(re.sub(r"\D", "", match[1]) + f".{match[2] or 0}")):
        raise RosterError(f"{heading!r} is worth 0 points. Give it some, and export it again.")
    return points


def _find(headings: Sequence[str], *names: str) -> int | None:
    folded = [heading.strip().casefold() for heading in headings]
    wanted = (name.strip().casefold() for name in names)
    return next((folded.index(name) for name in wanted if name in folded), None)


def _cell(heading: Sequence[str], row: Sequence[str], *names: str) -> str:
    at = _find(heading, *names)
    return "" if at is None else row[at].strip()


def _handles(heading: Sequence[str], row: Sequence[str]) -> tuple[str, ...]:
    values = [_cell(heading, row, name) for name in HANDLES]
    return tuple(filter(None, [*values, *(each.partition("@")[0] for each in values)]))
