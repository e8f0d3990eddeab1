"""The answers in one student's files. A notebook is read as data, and none of it is run."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from mslib.base import decode_text
from mslib.classroom.grading.uploads import MAX_FILES, ZIP_ERRORS, Upload, members
from mslib.exercises import Exercise
from mslib.exercises.answers import MAX_ANSWER_BYTES, AnswerError, decode_answer

MIB = 1 << 20
LIMITS = {".s": MAX_ANSWER_BYTES, ".asm": MAX_ANSWER_BYTES, ".ipynb": 20 * MIB, ".zip": 50 * MIB}
MAX_STUDENT_BYTES = 200 * MIB
MAX_ZIP_DEPTH = 3
MAX_VERSIONS = 5
MAX_PROBLEMS = 20
MAGIC = re.compile(r"\s*%%exercise[ \t]+([^\s/]+)[^\n]*\n?")


@dataclass(frozen=True)
class Answer:
    source: str
    origin: str


class Submission:
    """`answers` holds each exercise's different versions; `problems` is what could not be read."""

    def __init__(
        self, uploads: Iterable[Upload], known: Mapping[str, Exercise], only: str | None = None
    ) -> None:
        """`only` is the exercise that a file of any other name is taken to answer."""
        self.answers: dict[str, list[Answer]] = {}
        self.problems: list[str] = []
        self._known, self._only = known, only
        self._files_left, self._bytes_left = MAX_FILES, MAX_STUDENT_BYTES
        self._other_files: list[str] = []
        self._read_all(uploads, depth=0)
        if not self.answers and not self.problems:
            others = ", ".join(self._other_files[:3])
            self.problems.append(
                "No `%%exercise` cell or NAME.s file was found"
                + (f" in {others}." if others else ".")
            )

    def _read_all(self, uploads: Iterable[Upload], depth: int) -> None:
        for upload in uploads:
            self._files_left -= 1
            if self._files_left < 0:
                self._problem("The rest was not read", f"there are over {MAX_FILES:,} files")
                return
            kind = _meant_path(upload).suffix.lower()
            if upload.refusal:
                self._problem(upload.name, upload.refusal)
            elif upload.open is None:
                continue
            elif kind not in LIMITS:
                self._other_files.append(upload.name)
            elif (data := self._bytes(upload, LIMITS[kind])) is None:
                continue
            elif kind == ".zip":
                self._read_zip(upload, data, depth + 1)
            elif kind == ".ipynb":
                self._read_notebook(upload.name, data)
            else:
                self._read_source(upload, data)

    def _bytes(self, upload: Upload, limit: int) -> bytes | None:
        assert upload.open is not None
        if upload.size > limit:
            size = f"{limit // MIB} MiB" if limit >= MIB else f"{limit // 1024} KiB"
            self._problem(upload.name, f"it is larger than the limit of {size}")
        elif upload.size > self._bytes_left:
            self._problem(upload.name, f"the files come to over {MAX_STUDENT_BYTES // MIB} MiB")
        else:
            self._bytes_left -= upload.size
            try:
                with upload.open() as file:
                    # A zip may understate a size, so no more than it states is unpacked.
                    return file.read(upload.size)
            except ZIP_ERRORS as error:
                self._problem(
                    upload.name, f"it cannot be read ({getattr(error, 'strerror', error)})"
                )
        return None

    def _read_zip(self, upload: Upload, data: bytes, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            self._problem(upload.name, f"zips are nested more than {MAX_ZIP_DEPTH} deep")
            return
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except ZIP_ERRORS:
            self._problem(upload.name, "it is cut off, or is not a zip")
            return
        with archive:
            self._read_all(members(archive, upload.parts), depth)

    def _read_notebook(self, name: str, data: bytes) -> None:
        self._other_files.append(name)
        cells, whole = notebook_cells(decode_text(data))
        if not whole:
            saved = f" after cell {len(cells)}" if cells else ""
            self._problem(name, f"the notebook is cut off or damaged{saved}")
        for number, text in _code(cells):
            if magic := MAGIC.match(text):
                body = text[magic.end() :].encode("utf-8", "replace")
                self._add(magic[1], body, f"{name}, cell {number}")

    def _read_source(self, upload: Upload, data: bytes) -> None:
        path, text = _meant_path(upload), decode_text(data)
        # `annotate (1).s` and `annotate-2.s` are what browsers and platforms make of a second copy.
        stem = re.sub(r"(\s*\(\d+\)|-\d+| copy)$", "", path.stem).lower()
        names = {name.lower(): name for name in self._known}
        endings = [name for name in names if re.search(rf"(^|[\W_]){re.escape(name)}$", stem)]
        if magic := MAGIC.match(text):
            self._add(magic[1], data, upload.name)
        elif path.stem.lower() in names:
            self._add(names[path.stem.lower()], data, upload.name)
        elif endings:
            self._add(names[max(endings, key=len)], data, upload.name)
        elif path.name in ("starter.s", "solution.s", "helper.s") and "exercises" in path.parts:
            return
        elif self._only:
            self._add(self._only, data, upload.name)
        else:
            self._problem(upload.name, "its name is not that of an exercise")

    def _add(self, name: str, data: bytes, origin: str) -> None:
        if name not in self._known:
            self._problem(origin, f"there is no exercise `{name:.60}`")
            return
        try:
            source = decode_answer(data)
        except AnswerError as error:
            self._problem(origin, str(error))
            return
        # A copy is no second answer, and an untouched starter gives way to any other.
        dropped = (source.split(), self._known[name].starter.split())
        versions = self.answers.get(name, [])
        if not versions or source.split() != dropped[1]:
            kept = [each for each in versions if each.source.split() not in dropped]
            self.answers[name] = [*kept, Answer(source, origin)][-MAX_VERSIONS:]

    def _problem(self, where: str, cause: str) -> None:
        problem = f"{where:.200}: {cause}."
        if problem not in self.problems and len(self.problems) < MAX_PROBLEMS:
            self.problems.append(problem)


def notebook_cells(text: str) -> tuple[list[object], bool]:
    """A notebook's cells, and whether it is whole. If not, they are those before the damage."""
    try:
        match json.loads(text):
            case {"cells": list(whole)}:
                return whole, True
        return [], False
    except (ValueError, RecursionError):
        pass
    cells: list[object] = []
    decoder, comma = json.JSONDecoder(), re.compile(r"\s*,\s*")
    before = re.search(r'"cells"\s*:\s*\[\s*', text)
    while before:
        try:
            cell, end = decoder.raw_decode(text, before.end())
        except (ValueError, RecursionError):
            break
        cells.append(cell)
        before = comma.match(text, end)
    return cells, False


def _code(cells: list[object]) -> Iterator[tuple[int, str]]:
    for number, cell in enumerate(cells, start=1):
        match cell:
            case {"cell_type": "code", "source": str(text)}:
                yield number, text
            case {"cell_type": "code", "source": list(lines)}:
                yield number, "".join(line for line in lines if isinstance(line, str))


def _meant_path(upload: Upload) -> PurePosixPath:
    """Notepad and some browsers add an ending of their own, as in `annotate.s.txt`."""
    return PurePosixPath(re.sub(r"(?i)(\.s|\.asm|\.ipynb)\.(txt|json)$", r"\1", upload.name))
