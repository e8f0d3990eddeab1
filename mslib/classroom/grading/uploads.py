"""A file that a student handed in, on disk or in a zip. Nothing is ever unpacked to disk."""

import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

MAX_FILES = 2_000
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
# What browsers, platforms and Jupyter make of a second copy's name.
COPY = re.compile(r"(\s*\(\d+\)|-\d\d?| copy|-copy\d+|\.new\d*)$", re.IGNORECASE)
UTF8_NAMES, ENCRYPTED = 0x800, 0x1


@dataclass(frozen=True)
class Upload:
    """`open` is None for a folder, and for a file that is refused for the reason in `refusal`."""

    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]] | None
    refusal: str = ""
    late: bool = False
    when: str = ""
    """When it was handed in, as the platform wrote it."""

    @property
    def name(self) -> str:
        return "/".join(self.parts).encode("utf-8", "replace").decode()

    def renamed(self, parts: tuple[str, ...]) -> "Upload":
        return replace(self, parts=parts)


def is_litter(parts: Sequence[str]) -> bool:
    """What operating systems and Jupyter leave about, such as `.ipynb_checkpoints`."""
    return any(part.startswith(".") or part in LITTER for part in parts)


def meant_path(name: str) -> PurePosixPath:
    """Notepad and some browsers add an ending of their own, as in `annotate.s.txt`."""
    return PurePosixPath(re.sub(r"(?i)(\.s|\.asm|\.ipynb)\.(txt|json)$", r"\1", name))


def split_exercise(stem: str, exercises: Iterable[str]) -> tuple[str, str | None]:
    """`ada_Annotate (1)` gives `ada` and `annotate`."""
    for text in (stem, COPY.sub("", stem)):
        endings = (name for name in exercises if text[-len(name) :].lower() == name.lower())
        for name in sorted(endings, key=len, reverse=True):
            before = text[: -len(name)]
            if not before[-1:].isalnum():
                return before.rstrip(" _-."), name
    return stem, None


def on_disk(path: Path, parts: tuple[str, ...]) -> Upload:
    try:
        status = path.lstat()
    except OSError as error:
        return Upload(parts, 0, None, f"it cannot be read ({error.strerror})")
    if not stat.S_ISREG(status.st_mode):
        # A link could lead to the teacher's own files, and a pipe would never end.
        return Upload(parts, 0, None, "it is a link or a device, not a file")
    return Upload(parts, status.st_size, lambda: path.open("rb"))


def members(archive: zipfile.ZipFile, prefix: tuple[str, ...]) -> Iterator[Upload]:
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & UTF8_NAMES:
            # macOS writes UTF-8 names without saying so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
        if not parts or is_litter(parts):
            continue
        if info.is_dir():
            yield Upload((*prefix, *parts, ""), 0, None)
        elif refusal := _refusal(info):
            yield Upload((*prefix, *parts), 0, None, refusal)
        else:
            yield Upload((*prefix, *parts), info.file_size, partial(archive.open, info))


def _refusal(info: zipfile.ZipInfo) -> str:
    if stat.S_ISLNK(info.external_attr >> 16):
        return "it is a link, not a file"
    if info.flag_bits & ENCRYPTED:
        return "it needs a password"
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python unpacks the other methods with no limit on memory.
        return "it is compressed by an unusual method"
    return ""
