"""A student pack: a zip of the files that a teacher chose. Writing one, and taking one in."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path

import nbformat

from mslib.base import decode_text, write_file
from mslib.classroom.handout import Handout, hand_out_files
from mslib.classroom.manifest import LESSON_LINK, HandoutError

CONTENTS = "mslib-pack.json"
VERSION = 1
MAX_BYTES = 100 << 20
_PART = r"\w[\w. -]*"
_NAME = re.compile(rf"{_PART}\.ipynb|exercises/{_PART}(/{_PART})?")
README = """\
This is a pack of lessons for mslib, a course in Arm64 assembly.

Leave it zipped. In the folder that you cloned mslib into, run

    python3 start.py --pack "PATH/TO/{name}"

(on Windows, write py for python3). If you installed mslib with pip or conda, run

    mslib lab --pack "PATH/TO/{name}"

That copies the lessons to your folder my-course, and opens it. Do the same with each
later pack. Your work is never lost: your answers are carried into a newer lesson, and
your old notebook is kept whole.
"""


def write_pack(path: Path, files: Mapping[str, bytes], editions: Mapping[str, int]) -> None:
    """The same files always give the same zip. Only an earlier pack is ever replaced.

    `editions` says when each file was last changed, so that an older pack can be known as such.
    """
    if path.exists() and not _is_pack(path):
        raise HandoutError(f"{path} exists and is not a pack. Choose another name.")
    for name in files:
        if not _NAME.fullmatch(name):
            raise HandoutError(f"{name}: use only letters, digits, spaces, `_` and `-` in names.")
    contents = {"version": VERSION, "files": list(files), "editions": editions}
    covering = {
        "README.txt": README.format(name=path.name).encode(),
        CONTENTS: json.dumps(contents, indent=1).encode(),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in {**covering, **files}.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, buffer.getvalue())


def edition(*sources: Path) -> int:
    """When the last of these was changed. A clock would give another zip at every run."""
    return max(source.stat().st_mtime_ns for source in sources) // 1000


def read_pack(path: Path) -> tuple[dict[str, bytes], dict[str, int]]:
    """The files and editions of a pack, or of the folder that a browser unzipped it to."""
    if not path.exists():
        raise HandoutError(f"there is no pack {path}.")
    try:
        if path.is_dir():
            return _listed_files(path, path)
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise HandoutError(f"{path} holds over {MAX_BYTES >> 20} MiB, so it is no pack.")
            return _listed_files(zipfile.Path(archive), path)
    except (
        FileNotFoundError,
        zipfile.BadZipFile,
        zlib.error,
        nbformat.ValidationError,
        AttributeError,
        KeyError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise HandoutError(
            f"{path} is damaged, or was not made by `mslib pack`. Download it again."
        ) from error


def receive_pack(folder: Path, path: Path) -> Handout:
    """Hand a pack's files out to a learner's folder."""
    files, editions = read_pack(path)
    present = {*files, *(notebook.name for notebook in folder.glob("*.ipynb"))}
    for name, content in files.items():
        if name.endswith(".ipynb"):
            files[name] = _without_dead_links(content, present)
    return hand_out_files(folder, files, editions)


def _is_pack(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return CONTENTS in archive.namelist()
    except (zipfile.BadZipFile, OSError):
        return False


def _listed_files(root: Path | zipfile.Path, pack: Path) -> tuple[dict[str, bytes], dict[str, int]]:
    contents = json.loads((root / CONTENTS).read_bytes())
    if contents["version"] > VERSION:
        raise HandoutError(f"{pack} was made by a newer mslib. Update mslib.")
    files = {}
    for name in contents["files"]:
        if not _NAME.fullmatch(name):
            raise HandoutError(f"{pack} lists {name!r}, which is no lesson or exercise.")
        files[name] = (root / name).read_bytes()
        if name.endswith(".ipynb"):
            nbformat.reads(decode_text(files[name]), as_version=4)
    return files, {name: int(when) for name, when in contents.get("editions", {}).items()}


def _without_dead_links(content: bytes, present: Collection[str]) -> bytes:
    """Following a link to a lesson that is not there would give an error."""
    notebook = nbformat.reads(decode_text(content), as_version=4)
    changed = False
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            text = LESSON_LINK.sub(
                lambda link: link[0] if link["file"] in present else link["text"], cell.source
            )
            changed |= text != cell.source
            cell.source = text
    return (nbformat.writes(notebook) + "\n").encode() if changed else content
