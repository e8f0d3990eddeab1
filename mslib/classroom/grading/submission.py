"""The answers in one student's files. A notebook is read as data, and none of it is run."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bs4 import BeautifulSoup

from mslib.base import decode_text
from mslib.classroom.carrying import EARLIER
from mslib.classroom.cells import MAGIC, Cell, read_cells, was_starter
from mslib.classroom.grading.uploads import (
    MAX_FILES,
    ZIP_ERRORS,
    Upload,
    meant_path,
    members,
    split_exercise,
)
from mslib.exercises import Exercise
from mslib.exercises.answers import MAX_ANSWER_BYTES, AnswerError, decode_answer

MIB = 1 << 20
LIMITS = {".s": MAX_ANSWER_BYTES, ".asm": MAX_ANSWER_BYTES, ".ipynb": 20 * MIB, ".zip": 50 * MIB}
# What Canvas and Moodle call the text that a student typed into the page.
TEXT_ENTRIES = ("text.html", "onlinetext.html")
MAX_STUDENT_BYTES = 200 * MIB
MAX_ZIP_DEPTH = 3
MAX_VERSIONS = 5
MAX_PROBLEMS = 20


@dataclass(frozen=True)
class Answer:
    source: str
    origin: str
    late: bool = False
    tried: bool = True
    misplaced: str = ""
    """Where it was, if that is no place for code."""


class Submission:
    """`answers` holds each exercise's different versions; `problems` is what could not be read."""

    def __init__(
        self, uploads: Iterable[Upload], known: Mapping[str, Exercise], only: str | None = None
    ) -> None:
        """`only` is the exercise that a file of any other name is taken to answer."""
        self.answers: dict[str, list[Answer]] = {}
        self.problems: list[str] = []
        self.files: dict[str, set[str]] = defaultdict(set)
        """The exercises that each file holds."""
        self.unknown: set[str] = set()
        """The names of cells and source files that are those of no exercise."""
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
            kind = meant_path(upload.name).suffix.lower()
            typed = upload.parts[-1] in TEXT_ENTRIES
            if upload.refusal:
                self._problem(upload.name, upload.refusal)
            elif upload.open is None:
                continue
            elif not (typed or kind in LIMITS) or EARLIER in upload.parts:
                self._other_files.append(upload.name)
            elif (data := self._bytes(upload, LIMITS.get(kind, MAX_ANSWER_BYTES))) is None:
                continue
            elif not data:
                self._problem(upload.name, "it is empty (0 bytes)")
            elif typed:
                self._read_typed(upload, data)
            elif kind == ".zip":
                self._read_zip(upload, data, depth + 1)
            elif kind == ".ipynb":
                self._read_notebook(upload, data)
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
            inside = members(archive, upload.parts)
            self._read_all((replace(f, late=upload.late, when=upload.when) for f in inside), depth)

    def _read_notebook(self, upload: Upload, data: bytes) -> None:
        self._other_files.append(upload.name)
        cells, whole = read_cells(decode_text(data))
        if not whole:
            saved = f" after cell {len(cells)}" if cells else ""
            self._problem(upload.name, f"the notebook is cut off or damaged{saved}")
        for number, cell in enumerate(cells, start=1):
            misplaced = "" if cell.kind == "code" else f"a {cell.kind:.20} cell, not a code cell"
            for name, code in cell.exercises():
                # Prose may show an example, with any name.
                if name in self._known or not misplaced:
                    self._add(name, code, upload, f", cell {number}", misplaced)

    def _read_typed(self, upload: Upload, data: bytes) -> None:
        self._other_files.append(f"the text entry {upload.name}")
        page = BeautifulSoup(f"<div>{decode_text(data)}</div>", "html.parser")
        for heading in page(["head", "title", "h1", "script", "style"]):
            heading.decompose()
        for line in page(["br", "p", "div", "li", "pre"]):
            line.insert_after("\n")
        text = page.get_text().replace("\xa0", " ").strip()
        found = list(Cell("code", text).exercises())
        for name, code in found or ([(self._only, text)] if self._only and text else []):
            self._add(name, code, upload, misplaced="a text entry, not a file")

    def _read_source(self, upload: Upload, data: bytes) -> None:
        path, text = meant_path(upload.name), decode_text(data)
        _, name = split_exercise(path.stem, self._known)
        if MAGIC.search(text):
            for name, code in Cell("code", text).exercises():
                self._add(name, code, upload)
        elif name:
            self._add(name, text, upload)
        elif path.name in ("starter.s", "solution.s", "helper.s") and "exercises" in path.parts:
            return
        elif self._only:
            self._add(self._only, text, upload)
        else:
            self.unknown.add(f"{path.name:.60}")
            self._problem(upload.name, "its name is not that of an exercise")

    def _add(
        self, name: str, code: str, upload: Upload, cell: str = "", misplaced: str = ""
    ) -> None:
        origin = upload.name + cell + (f" ({upload.when})" if upload.when else "")
        if name not in self._known:
            self.unknown.add(f"{name:.60}")
            self._problem(origin, f"there is no exercise `{name:.60}`")
            return
        try:
            source = decode_answer(code.encode("utf-8", "replace"))
        except AnswerError as error:
            self._problem(origin, str(error))
            return
        self.files[upload.name].add(name)
        starter = self._known[name].starter
        tried = source.split() not in ([], starter.split()) and not was_starter(name, source)
        answer = Answer(source, origin, upload.late, tried, misplaced)
        self.answers[name] = _versions([*self.answers.get(name, ()), answer])

    def _problem(self, where: str, cause: str) -> None:
        problem = f"{where:.200}: {cause}."
        if problem not in self.problems and len(self.problems) < MAX_PROBLEMS:
            self.problems.append(problem)


def _versions(answers: list[Answer]) -> list[Answer]:
    """Those worth marking. A copy is no second answer, and a starter gives way to any other."""
    distinct: dict[tuple[str, ...], Answer] = {}
    # Of two copies, the one that counts is on time, in a place for code, and otherwise the last.
    for answer in sorted(answers, key=lambda each: (not each.late, not each.misplaced)):
        key = tuple(answer.source.split())
        distinct.pop(key, None)
        distinct[key] = answer
    tried = [each for each in distinct.values() if each.tried] or [*distinct.values()][-1:]
    on_time, late = ([each for each in tried if each.late is flag] for flag in (False, True))
    return [*on_time[-MAX_VERSIONS:], *late[-MAX_VERSIONS:]]
