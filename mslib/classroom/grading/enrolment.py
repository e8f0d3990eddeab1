"""Matching the work that was handed in to the rows of a platform's sheet, and filling them in."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from mslib.classroom.grading.marking import Assignment, Report
from mslib.classroom.grading.names import agree, same_name, words
from mslib.classroom.grading.platforms import RosterError
from mslib.classroom.grading.roster import Student
from mslib.classroom.grading.worksheet import Person, Worksheet

Listing = Mapping[str, list[str]]
"""Under each heading, the lines that the teacher should read."""


class Enrolment:
    """Whose each piece of work is. What is in doubt is matched to nobody, and listed."""

    def __init__(self, sheet: Worksheet, students: Sequence[Student]) -> None:
        """The students gain what the sheet knows of them: an id, and lateness."""
        self.sheet = sheet
        self._unmatched: list[str] = []
        self._remarks: list[str] = []
        claims: dict[Person, list[Student]] = defaultdict(list)
        for student in students:
            for person in self._owners(student):
                claims[person].append(student)
        if not claims:
            raise RosterError(
                "None of the work belongs to anyone on the roster, so it may be another "
                f"assignment's. For example, {self._unmatched[0]}"
            )
        self._claims = dict(claims)
        for person, (student, *others) in claims.items():
            if person.late and not others:
                student.uploads[:] = (replace(each, late=True) for each in student.uploads)
                student.notes.append(f"Moodle says: {person.late}.")
            if not student.id and not student.platform:
                student.id = person.id

    def _owners(self, student: Student) -> list[Person]:
        if student.platform == self.sheet.platform:
            found, why = self._by_id(student)
        elif student.platform == "anonymous Canvas":
            found, why = [], "its id is anonymous. Export it again once Canvas shows the names"
        else:
            found, why = self._by_name(student)
        if not found:
            label = f"{student.name} ({student.id})" if student.id else student.name
            self._unmatched.append(f"{label}: {why}.")
        return found

    def _by_id(self, student: Student) -> tuple[list[Person], str]:
        people = self.sheet.people
        person = next((each for each in people if each.id == student.id), None)
        if student.platform == "Moodle":
            # A group's work bears the group's id, which may also be some participant's.
            members = [each for each in people if same_name(student.name, each.group)]
            if members:
                return members, ""
            # With names hidden, the work bears the identifier, as in `Participant_12`.
            if (
                person
                and "".join(words(person.handles[0])) == "".join(words(student.name)) + student.id
            ):
                return [person], ""
        if person is None:
            return [], "the roster has no such id"
        if agree(student.name, person.name):
            return [person], ""
        if student.platform == "Moodle" or student.doubtful:
            return [], f"the roster gives that id to {person.name}"
        self._remarks.append(
            f"{person.name} has the mark of {student.name}, which bears their id. "
            "If that is a group, see that Canvas gives it to every member."
        )
        return [person], ""

    def _by_name(self, student: Student) -> tuple[list[Person], str]:
        """Another platform's numbers mean nothing here, but a user name or a student id does."""
        portable = student.platform in ("Blackboard", "Gradescope") and not student.doubtful
        handle = (student.id if portable else "" if student.platform else student.name).casefold()
        people = self.sheet.people
        found = [
            each
            for each in people
            if handle in map(str.casefold, each.handles)
            or (not student.platform and same_name(student.name, f"{each.name} {each.id}"))
        ]
        named = [each for each in people if same_name(student.name, each.name)]
        found = found if found and student.platform else list(dict.fromkeys(found + named))
        if len(found) == 1:
            return found, ""
        options = " or ".join(f"{each.name} ({each.id})" for each in found)
        return [], f"it could be {options}" if found else "nobody has that name"

    def fill(
        self, reports: Sequence[Report], assignment: Assignment
    ) -> tuple[dict[Person, float], Listing]:
        """The marks to enter, scaled to the sheet's points, and what the teacher should know."""
        by_name = {report.student: report for report in reports}
        marks, nothing, held, remarks = {}, [], [], list(self._remarks)
        for person in self.sheet.people:
            who = f"{person.name} ({person.id})"
            theirs = [by_name[student.called] for student in self._claims.get(person, ())]
            if not theirs:
                nothing.append(who)
            elif why := next(_reasons_to_hold(person, theirs), None):
                held.append(f"{who}: {why}.")
            else:
                share = assignment.total(theirs[0]) / assignment.most
                marks[person] = share * self.sheet.points
                if person.mark and person.mark != f"{marks[person]:.2f}":
                    remarks.append(f"{who}: {marks[person]:.2f} replaces {person.mark}.")
        return marks, {
            "Handed in nothing, so left as they were": nothing,
            "Work that matches nobody": self._unmatched,
            "Not filled in: enter these by hand": held,
            "Filled in, and worth a look": remarks,
        }


def _reasons_to_hold(person: Person, reports: Sequence[Report]) -> Iterator[str]:
    if person.closed:
        yield person.closed
    if len(reports) > 1:
        yield f"{' and '.join(each.student for each in reports)} both seem to be theirs"
    for name, mark in reports[0].marks.items():
        if mark.status == "error":
            yield f"`{name}` could not be checked"
