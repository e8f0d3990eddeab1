"""Who handed in what: the students in a folder or a learning platform's zip, and their files."""

import os
import re
import stat
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from mslib.base import MslibError
from mslib.classroom.grading.uploads import (
    MAX_FILES,
    ZIP_ERRORS,
    Upload,
    is_litter,
    members,
    on_disk,
)

MAX_EXPORT_BYTES = 2 << 30
MAX_EXPORT_FILES = 50_000

# How platforms name what they export. `file` is the name that the student gave it.
PLATFORMS = (
    # Moodle: a folder for each student, or the same name in front of each file.
    re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)"),
    # Blackboard
    re.compile(r".+?_(?P<name>[^_]+)(?P<id>)_attempt_\d{4}(?:-\d\d){5}_?(?P<file>.*)"),
    # Canvas
    re.compile(r"(?P<name>[^_]+)_(?:LATE_|late_)?(?P<id>\d+)_\d{3,}_(?P<file>.+)"),
)


class RosterError(MslibError, ValueError):
    """There is no class to be read here."""


@dataclass(frozen=True)
class Student:
    name: str
    uploads: tuple[Upload, ...]


def read_roster(
    place: Path, archives: ExitStack, exercises: Collection[str], ignore: Collection[Path] = ()
) -> list[Student]:
    """The students, by name. No upload is read yet: `archives` keeps their zips open."""
    if place.is_dir():
        skipped = {path.resolve() for path in ignore}
        entries = [p for p in sorted(place.iterdir()) if p.parent.resolve() / p.name not in skipped]
        entries = [entry for entry in entries if not is_litter([entry.name])]
        uploads = [each for entry in entries for each in _entry(entry, len(entries) == 1, archives)]
    elif not place.exists():
        raise RosterError(f"{place} does not exist.")
    elif place.suffix.lower() != ".zip":
        raise RosterError(f"{place} is neither a folder nor a zip of the class's work.")
    else:
        uploads = _unwrapped(_export(place, archives), exercises)
    if not uploads:
        raise RosterError(f"There is no student's work in {place}.")
    return _group(uploads)


def _entry(entry: Path, alone: bool, archives: ExitStack) -> Iterable[Upload]:
    if entry.is_dir() and not entry.is_symlink():
        # One more than is allowed, so that the excess is reported. An empty folder is a student.
        return list(islice(_walk(entry), MAX_FILES + 1)) or [Upload((entry.name, ""), 0, None)]
    if entry.suffix.lower() == ".zip" and _is_export(entry, alone):
        return _export(entry, archives)
    return [on_disk(entry, (entry.name,))]


def _walk(top: Path) -> Iterator[Upload]:
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(name for name in folders if not is_litter([name]))
        links = [name for name in folders if Path(folder, name).is_symlink()]
        for path in (Path(folder, name) for name in sorted([*files, *links])):
            if not is_litter([path.name]):
                yield on_disk(path, path.relative_to(top.parent).parts)


def _is_export(path: Path, alone: bool) -> bool:
    """Whether a zip holds the class rather than one student."""
    if _platform(path.name) or not stat.S_ISREG(path.lstat().st_mode):
        return False
    try:
        with ExitStack() as archives:
            found = _export(path, archives)
    except RosterError:
        return False
    tops = {each.parts[0] for each in found}
    if not alone:
        return bool(tops) and all(map(_platform, tops))
    bundles = all(each.parts[1:] or each.name.lower().endswith(".zip") for each in found)
    return any(map(_platform, tops)) or (len(tops) > 1 and bundles)


def _export(path: Path, archives: ExitStack) -> list[Upload]:
    if path.stat().st_size > MAX_EXPORT_BYTES:
        raise RosterError(f"{path} is larger than {MAX_EXPORT_BYTES >> 30} GiB. Unpack it first.")
    try:
        archive = archives.enter_context(zipfile.ZipFile(path))
    except ZIP_ERRORS as error:
        raise RosterError(f"{path} is damaged ({error}). Download it again.") from None
    if len(archive.filelist) > MAX_EXPORT_FILES:
        raise RosterError(f"{path} holds more than {MAX_EXPORT_FILES:,} files.")
    return list(members(archive, ()))


def _unwrapped(uploads: list[Upload], exercises: Collection[str]) -> list[Upload]:
    """Without the one folder round everything, which zipping a folder adds."""
    tops = {each.parts[0] for each in uploads}
    if len(tops) != 1 or _platform(tops.pop()) or any(len(each.parts) < 2 for each in uploads):
        return uploads
    if any(each.parts[1].removesuffix(".s") in exercises for each in uploads):
        return uploads
    return [each.renamed(each.parts[1:]) for each in uploads if each.parts[1]]


def _platform(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in PLATFORMS)), None)


def _group(uploads: list[Upload]) -> list[Student]:
    groups: dict[tuple[str, str], list[Upload]] = {}
    for upload in uploads:
        top, *rest = upload.parts
        if found := _platform(top):
            key, parts = (found["name"], found["id"]), rest or [found["file"]]
        else:
            key, parts = (top if rest else Path(top).stem, ""), rest or [top]
        name = unicodedata.normalize("NFC", key[0]).encode("utf-8", "replace").decode()
        groups.setdefault((name, key[1]), []).append(upload.renamed(tuple(parts)))
    namesakes = Counter(name for name, _ in groups)
    students = [
        Student(f"{name} ({number})" if number and namesakes[name] > 1 else name, tuple(files))
        for (name, number), files in groups.items()
    ]
    return sorted(students, key=lambda student: (student.name.casefold(), student.name))
