"""A first look at the class's work, before any marking: is it a class, and what was it set?"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from mslib.base import plural
from mslib.classroom.grading.platforms import RosterError
from mslib.classroom.grading.roster import Student
from mslib.classroom.grading.submission import MAX_VERSIONS, Submission
from mslib.classroom.grading.uploads import COPY, meant_path
from mslib.exercises import Exercise

# An exercise that more of the class than this handed in is no stray.
STRAY_SHARE = 0.1
CATALOG_CURE = "If you set exercises of your own, name their folder with --catalog."


@dataclass(frozen=True)
class Survey:
    exercises: list[str]
    """Those to mark, in the order of the course."""
    strays: list[str]
    """Those that only a few handed in, apart from the rest."""


def survey(
    students: Sequence[Student], known: Mapping[str, Exercise], chosen: Sequence[str]
) -> Survey:
    """Only names are kept of each student's work, so memory does not grow with the class."""
    files: list[Mapping[str, set[str]]] = []
    unknown: Counter[str] = Counter()
    for student in students:
        submission = Submission(student.uploads, known, chosen[0] if len(chosen) == 1 else None)
        _refuse_a_class(student, submission.files, len(students) - 1)
        files.append(submission.files)
        unknown.update(sorted(submission.unknown))
    if chosen:
        return Survey(list(chosen), [])
    handed = Counter(name for each in files for name in set().union(*each.values()))
    common = [name for name, number in unknown.items() if number > max(1, len(students) / 2)]
    if common or (unknown and not handed):
        raise RosterError(
            f"The class handed in {_some(common or unknown)}, and no exercise is called that. "
            f"{CATALOG_CURE} Otherwise say what to mark with --exercise."
        )
    if not handed:
        seen = _some(each.name for student in students for each in student.uploads)
        raise RosterError(f"No `%%exercise` cell or NAME.s file was found, only {seen}.")
    few = min(max(handed.values()) / 2, max(1, STRAY_SHARE * len(students)))
    popular = {name for name, number in handed.items() if number > few}
    wanted = popular.union(*(_beside(popular, each) for each in files))
    return Survey(
        [name for name in known if name in wanted],
        [name for name in known if name in handed and name not in wanted],
    )


def _beside(popular: set[str], files: Mapping[str, set[str]]) -> set[str]:
    """What a student handed in as part of the same work as the rest of the class did."""
    right = [names for names in files.values() if names & popular]
    sources = [names for file, names in files.items() if meant_path(file).suffix != ".ipynb"]
    return set().union(*right, *(sources if right else ()))


def _refuse_a_class(student: Student, files: Mapping[str, set[str]], others: int) -> None:
    """An entry that answers an exercise more often than all the others do is a class itself."""
    if student.platform:
        return
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for file, names in files.items():
        for name in names:
            alike[name, meant_path(file).suffix.lower()].append(file)
    for (name, _), holders in alike.items():
        paths = {meant_path(file) for file in holders}
        copies = sum(
            (original := path.with_name(COPY.sub("", path.stem) + path.suffix)) != path
            and original in paths
            for path in paths
        )
        if len(holders) - min(copies, MAX_VERSIONS) > max(1, others):
            raise RosterError(
                f"{student.called} would count as one student, but holds "
                f"{plural(len(holders), 'file')} that answer `{name}`: {_some(holders)}. "
                "If it is an export, its layout is not one that mslib knows: put each student's "
                "files in a folder of their own. If it is one student's, keep one of those files."
            )


def _some(names: Iterable[str]) -> str:
    listed = [repr(name) for name in names]
    return ", ".join(listed[:4]) + (f" and {len(listed) - 4:,} more" if listed[4:] else "")
