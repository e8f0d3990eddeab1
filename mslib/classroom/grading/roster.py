"""Who handed in what: the students in a folder or a learning platform's zip, and their files."""

import os
import stat
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import combinations, islice, product
from pathlib import Path

from mslib.classroom.grading.names import alike, same_name
from mslib.classroom.grading.platforms import (
    CANVAS,
    METADATA,
    Label,
    Labels,
    RosterError,
    is_labelled,
    read_labels,
)
from mslib.classroom.grading.uploads import (
    COPY,
    MAX_FILES,
    ZIP_ERRORS,
    Upload,
    is_litter,
    meant_path,
    members,
    on_disk,
    split_exercise,
)

MAX_EXPORT_BYTES = 2 << 30
MAX_EXPORT_FILES = 50_000
# What platforms put beside the students' files.
COVERS = (METADATA, "index.html")


@dataclass
class Student:
    name: str
    id: str = ""
    platform: str = ""
    uploads: list[Upload] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """For the teacher, on who this is. They may name other students."""
    doubtful: bool = False
    """Whether the id may have been misread."""
    called: str = ""
    """The name, made different from every other in the class."""


def read_roster(
    place: Path,
    archives: ExitStack,
    exercises: Collection[str],
    ignore: Collection[Path] = (),
    *,
    enrolled: Sequence[str] = (),
    due: datetime | None = None,
) -> list[Student]:
    """The students, by name. No work is read yet: `archives` keeps their zips open.

    `enrolled` names the whole class, in which someone may have a namesake who handed in nothing.
    """
    if place.is_dir():
        bundles = _folder(place, archives, ignore)
    elif not place.exists():
        raise RosterError(f"{place} does not exist.")
    elif place.suffix.lower() != ".zip":
        raise RosterError(f"{place} is neither a folder nor a zip of the class's work.")
    else:
        bundles = [_unwrapped(_unzipped(place, archives), exercises)]
    people = _People(exercises, due)
    for uploads in bundles:
        people.add(uploads)
    if not (students := people.everyone(enrolled)):
        raise RosterError(f"There is no student's work in {place}.")
    return students


def _folder(place: Path, archives: ExitStack, ignore: Collection[Path]) -> list[list[Upload]]:
    """Each export that lies in the folder, and then the rest of it."""
    skipped = {path.resolve() for path in ignore}
    entries = [p for p in sorted(place.iterdir()) if p.parent.resolve() / p.name not in skipped]
    entries = [entry for entry in entries if not is_litter([entry.name])]
    # Whatever is in a student's part of an export is theirs, even if it looks like a class.
    unpacked = any(entry.name == METADATA for entry in entries)
    exports, loose = [], []
    for entry in entries:
        inside = [] if is_labelled(entry.name) else _inside(entry, len(entries) == 1, archives)
        theirs = unpacked and entry.name.startswith("submission_")
        if not theirs and _is_class(_unwrapped(inside, ()), entry, len(entries) == 1):
            exports.append(_unwrapped(inside, ()))
        elif entry.is_dir() and not entry.is_symlink():
            # One too many, so that the excess is reported. An empty folder is a student.
            files = islice(_walk(entry, entry.parent), MAX_FILES + 1)
            loose += list(files) or [Upload((entry.name, ""), 0, None)]
        else:
            loose.append(on_disk(entry, (entry.name,)))
    return [*exports, loose]


def _inside(entry: Path, alone: bool, archives: ExitStack) -> list[Upload]:
    """What a folder or a zip holds. A zip's files are opened only if it proves to be the class."""
    mode = entry.lstat().st_mode
    if stat.S_ISDIR(mode):
        return _counted(entry, list(islice(_walk(entry, entry), MAX_EXPORT_FILES + 1)))
    if not stat.S_ISREG(mode) or entry.suffix.lower() != ".zip":
        return []
    try:
        with ExitStack() as glance:
            found = _unzipped(entry, glance)
    except RosterError:
        return []
    # A class of 300 zips must not hold 300 files open.
    return _unzipped(entry, archives) if _is_class(_unwrapped(found, ()), entry, alone) else []


def _is_class(uploads: Sequence[Upload], entry: Path, alone: bool) -> bool:
    """Whether these are the class's files rather than one student's."""
    tops = {each.parts[0] for each in uploads}
    labelled = sum(map(is_labelled, tops))
    if METADATA in tops:
        return True
    if labelled > len(tops.difference(COVERS)) / 2:
        # A student's own `lab_2_2026_final.s` reads as one of Canvas's names.
        readings = (CANVAS.fullmatch(top) for top in tops if is_labelled(top))
        ids = {match and match["id"] for match in readings}
        return alone or entry.is_file() or len(ids) > 1 or None in ids
    bundles = all(each.parts[1:] or each.name.lower().endswith(".zip") for each in uploads)
    return alone and entry.is_file() and (labelled > 0 or (len(tops) > 1 and bundles))


def _walk(top: Path, base: Path) -> Iterator[Upload]:
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(name for name in folders if not is_litter([name]))
        links = [name for name in folders if Path(folder, name).is_symlink()]
        for path in (Path(folder, name) for name in sorted([*files, *links])):
            if not is_litter([path.name]):
                yield on_disk(path, path.relative_to(base).parts)


def _unzipped(path: Path, archives: ExitStack) -> list[Upload]:
    if path.stat().st_size > MAX_EXPORT_BYTES:
        raise RosterError(f"{path} is larger than {MAX_EXPORT_BYTES >> 30} GiB. Unpack it first.")
    try:
        archive = archives.enter_context(zipfile.ZipFile(path))
    except ZIP_ERRORS as error:
        raise RosterError(f"{path} is damaged ({error}). Download it again.") from None
    if len(archive.filelist) > MAX_EXPORT_FILES:
        raise RosterError(f"{path} holds more than {MAX_EXPORT_FILES:,} files.")
    return list(members(archive, ()))


def _counted(folder: Path, uploads: list[Upload]) -> list[Upload]:
    if len(uploads) > MAX_EXPORT_FILES and _is_class(_unwrapped(uploads, ()), folder, False):
        raise RosterError(f"{folder} holds more than {MAX_EXPORT_FILES:,} files. Grade it alone.")
    return uploads


def _unwrapped(uploads: list[Upload], exercises: Collection[str]) -> list[Upload]:
    """Without the folders round everything, which zipping a folder adds."""
    tops = {each.parts[0] for each in uploads}
    if len(tops) != 1 or is_labelled(tops.pop()) or any(len(each.parts) < 2 for each in uploads):
        return uploads
    if any(each.parts[1].removesuffix(".s") in exercises for each in uploads):
        return uploads
    inner = [each.renamed(each.parts[1:]) for each in uploads if each.parts[1]]
    # A second folder may be a lone student's, unless a platform's names lie under it.
    under = {each.parts[1] for each in inner if each.parts[1:]}
    again = METADATA in under or any(map(is_labelled, under))
    return _unwrapped(inner, exercises) if again else inner


class _People:
    """A platform's students are known by their ids, and all others by their files' names."""

    def __init__(self, exercises: Collection[str], due: datetime | None) -> None:
        self._exercises, self._due = exercises, due
        self._known: dict[tuple[str, ...], Student] = {}
        self._plain: dict[str, Student] = {}
        self._dated = False
        self._lone: dict[str, tuple[str, set[str]]] = {}

    def add(self, uploads: Sequence[Upload]) -> None:
        labels = read_labels(uploads)
        self._refuse_lookalikes(labels)
        earlier = list(self._known.values())
        for label in (each for listed in labels.values() for each in listed):
            self._student(label)
        # Moodle gives a student a new id in every assignment.
        for new, old in product(list(self._known.values())[len(earlier) :], earlier):
            if same_name(new.name, old.name):
                new.notes.append(f"Another export has {old.name} ({old.id}), marked apart.")
                old.notes.append(f"Another export has {new.name} ({new.id}), marked apart.")
        for upload in uploads:
            top, *rest = upload.parts
            for label in labels.get(top, ()):
                late = label.late or self._is_overdue(label)
                parts = tuple(rest or [label.file])
                self._student(label).uploads.append(
                    replace(upload, parts=parts, late=late, when=label.when)
                )
            if top not in labels and not (labels and top in COVERS):
                self._add_plain(upload)

    def _refuse_lookalikes(self, labels: Labels) -> None:
        """Two students' own zips may each pass for an export that holds one and the same user."""
        people = {(each.platform, each.id, each.name) for all_ in labels.values() for each in all_}
        if len(people) != 1 or (only := people.pop())[0] != "Canvas":
            return
        _, number, name = only
        if number in self._lone and (
            self._lone[number][0] != name or self._lone[number][1] & {*labels}
        ):
            raise RosterError(
                f"Two zips hold only files like {min(labels)!r}, which Canvas would give to user "
                f"{number}. If they are two students', unpack each into a folder of its own."
            )
        self._lone[number] = name, set(labels)

    def _student(self, label: Label) -> Student:
        key = (label.platform, label.id, "" if label.id else label.name)
        student = self._known.setdefault(key, Student(_tidy(label.name), label.id, label.platform))
        renamed = f"Work under the name {label.name} has the same id."
        if _tidy(label.name) != student.name and renamed not in student.notes:
            student.notes.append(renamed)
        if label.doubt and not student.doubtful:
            student.doubtful = True
            student.notes.append(label.doubt)
        return student

    def _is_overdue(self, label: Label) -> bool:
        if self._due is None or not label.when:
            return False
        if label.time is None:
            raise RosterError(f"--due cannot be used: {label.when!r} cannot be read as a time.")
        self._dated = True
        return label.time.replace(second=0, microsecond=0) > self._due

    def _add_plain(self, upload: Upload) -> None:
        top, *rest = upload.parts
        name, exercise = top, None
        if not rest:
            name = meant_path(top).stem
            if meant_path(top).suffix.lower() in (".s", ".asm"):
                owner, exercise = split_exercise(name, self._exercises)
                # `work (1)` and `work (2)` may be two people's.
                name = owner if exercise and owner and not COPY.search(name) else name
        student = self._plain.setdefault(_tidy(name), Student(_tidy(name)))
        if name in self._exercises and not student.uploads:
            student.notes.append(f"{top} is named after an exercise, and not after a student.")
        student.uploads.append(upload.renamed(tuple(rest or [top])))

    def everyone(self, enrolled: Sequence[str]) -> list[Student]:
        if self._due and not self._dated:
            raise RosterError(
                "--due needs the times that Blackboard, Brightspace and Gradescope put in their "
                "exports, and there are none here."
            )
        known = list(self._known.values())
        plain = [each for each in self._plain.values() if not _join(each, known, enrolled)]
        for one, other in combinations(plain, 2):
            if alike(one.name, other.name):
                _ask_about(one, [other])
        students = [*known, *plain]
        for student in students:
            student.called = student.name
        for attribute in ("id", "platform"):
            taken = Counter(student.called for student in students)
            for student in students:
                if taken[student.called] > 1 and getattr(student, attribute):
                    student.called += f" ({getattr(student, attribute)})"
        return sorted(students, key=lambda each: (each.called.casefold(), each.called))


def _join(work: Student, known: Sequence[Student], enrolled: Sequence[str]) -> bool:
    """Give work that lies beside an export to the one student whose name or id it bears."""
    by_id = [
        each
        for each in known
        if each.id and (work.name == each.id or same_name(work.name, f"{each.name} {each.id}"))
    ]
    by_name = [each for each in known if same_name(work.name, each.name)]
    namesakes = sum(same_name(work.name, name) for name in enrolled) > 1
    owners = by_id or by_name
    if len(owners) != 1 or (namesakes and not by_id):
        _ask_about(work, owners or [each for each in known if alike(work.name, each.name)])
        return False
    owners[0].uploads += (replace(each, late=True) for each in work.uploads)
    owners[0].notes.append(f"{work.name} lay beside the export, and was taken as their late work.")
    return True


def _ask_about(work: Student, others: Sequence[Student]) -> None:
    for other in others[:5]:
        named = f"{other.name} ({other.id})" if other.id else other.name
        work.notes.append(f"This may be {named}. If so, name the file or folder just that.")
        other.notes.append(f"The work of {work.name}, marked apart, may be theirs.")


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name).encode("utf-8", "replace").decode()
