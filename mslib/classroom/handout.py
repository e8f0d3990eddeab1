"""Copying the lessons into a learner's folder, without ever costing them their work."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from mslib.base import check_writable, decode_text, fingerprint, is_ours, plural, write_file
from mslib.classroom.carrying import EARLIER, Carrier
from mslib.classroom.cells import read_cells, released
from mslib.classroom.manifest import Entry, HandoutError, read_manifest, write_manifest

__all__ = [
    "SCRATCH",
    "Handout",
    "HandoutError",
    "follows_packs",
    "hand_out",
    "hand_out_files",
    "lessons_folder",
    "shipped_notebooks",
]

NEWS = "mslib-news.json"
SCRATCH = "scratch.ipynb"


@dataclass
class Handout:
    """What `hand_out` wrote."""

    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    """Newer files, in place of the earlier ones. Notebooks hold the learner's answers."""
    kept: list[Path] = field(default_factory=list)
    """Whole copies of the notebooks that the learner had changed."""
    beside: list[Path] = field(default_factory=list)
    """A teacher's newer exercise files, next to those that the learner has changed."""
    news: list[str] = field(default_factory=list)
    """What to tell the learner."""


def lessons_folder() -> Path:
    """Where the shipped notebooks are: inside the package in a wheel, beside it in a checkout."""
    packaged = Path(__file__).with_name("lessons")
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "notebooks"


def shipped_notebooks() -> list[Path]:
    return sorted(lessons_folder().glob("*.ipynb"))


def hand_out(folder: Path, notebooks: Iterable[Path]) -> Handout:
    """Put a trusted copy of each notebook in `folder`, unless this version is there already."""
    return hand_out_files(folder, {path.name: path.read_bytes() for path in notebooks})


def hand_out_files(
    folder: Path, files: Mapping[str, bytes], editions: Mapping[str, int] | None = None
) -> Handout:
    """The same for any files, by their relative paths. They are a pack's if it has `editions`."""
    if folder.exists() and not folder.is_dir():
        raise HandoutError(f"{folder} is a file. Name a folder for the course.")
    folder.mkdir(parents=True, exist_ok=True)
    manifest, _ = read_manifest(folder)
    delivery = _Delivery(folder, Carrier(folder, manifest))
    from_pack, older = editions is not None, []
    for name, content in files.items():
        before, now = manifest.get(name, Entry()), Entry.of(name, content)
        now = replace(now, pack=from_pack, edition=(editions or {}).get(name, 0), past=before.past)
        if now.cells == before.cells:
            edition = max(now.edition, before.edition)
            now = replace(now, pack=now.pack or before.pack, edition=edition)
        elif before.cells and (folder / name).exists() and _is_older(name, now, before):
            older.append(name)
            continue
        elif before.cells:
            now = replace(now, past=[*before.past, before.cells])
        delivery.plan(folder / name, content, now, before)
        manifest[name] = now
    handout = delivery.carry_out()
    write_manifest(folder, manifest, from_pack)
    if older:
        whose = "newer version" if from_pack else "teacher's version"
        handout.news.append(f"You keep the {whose} that you have of {', '.join(older)}.")
    return handout


def follows_packs(folder: Path) -> bool:
    """Whether what this folder last received was a teacher's pack."""
    return folder.is_dir() and read_manifest(folder)[1]


def _is_older(name: str, now: Entry, before: Entry) -> bool:
    """Whether handing out `now` would undo a correction."""
    first_release = released("cells").get(name, ())
    if before.cells in first_release and not before.edition:
        return False
    if not now.pack:
        return before.pack and before.cells not in first_release
    if now.edition != before.edition:
        return now.edition < before.edition
    return now.cells in (*before.past, *first_release)


class _Delivery:
    """Everything is worked out before anything is written, and the old is saved before the new."""

    def __init__(self, folder: Path, carrier: Carrier) -> None:
        self._folder, self._carrier = folder, carrier
        self._handout = Handout()
        self._writes: dict[Path, bytes] = {}
        self._kept: dict[Path, Path] = {}
        self._carried: dict[Path, list[str]] = {}
        self._corrected: list[Path] = []
        self._notary = NotebookNotary()

    def plan(self, path: Path, content: bytes, now: Entry, before: Entry) -> None:
        if path.suffix == ".ipynb":
            self._plan_notebook(path, content, now, before)
        elif is_ours(path, before.file):
            if not path.exists() or now.file != before.file:
                self._put(path, content)
        elif now.file != before.file and not is_ours(path, now.file):
            spare = _spare(path.with_suffix(f".new{path.suffix}"), content)
            self._writes[spare] = content
            self._handout.beside.append(spare)

    def _plan_notebook(self, path: Path, content: bytes, now: Entry, before: Entry) -> None:
        notebook = nbformat.reads(decode_text(content), as_version=4)
        # The signature is of our content, so it lends no trust to a file that differs from it.
        self._notary.sign(notebook)
        is_new = now.cells != before.cells
        if path.exists() and (now.file == before.file or is_ours(path, now.file)):
            return
        cells, whole = read_cells(decode_text(path.read_bytes())) if path.exists() else ([], True)
        changed = path.exists() and not (whole and before.describes(cells))
        if changed and (not is_new or path.name == SCRATCH):
            return
        # A notebook that was deleted comes back clean: that is how a learner starts again.
        if is_new and (carried := self._carrier.fill(notebook, path)):
            self._carried[path] = carried
            content = f"{nbformat.writes(notebook)}\n".encode("utf-8", "replace")
            self._notary.sign(nbformat.reads(decode_text(content), as_version=4))
        if changed and whole and Entry.of(path.name, content).describes(cells):
            self._carried.pop(path, None)
            return
        if changed:
            old = path.read_bytes()
            self._kept[path] = _spare(self._folder / EARLIER / path.name, old)
            self._writes[self._kept[path]] = old
        elif is_new and path.exists():
            self._corrected.append(path)
        self._put(path, content)

    def _put(self, path: Path, content: bytes) -> None:
        self._writes[path] = content
        (self._handout.updated if path.exists() else self._handout.added).append(path)

    def carry_out(self) -> Handout:
        news = list(self._news())
        for path in self._writes:
            path.parent.mkdir(parents=True, exist_ok=True)
            check_writable(path)
        for path in sorted(self._writes, key=Path.exists):
            write_file(path, self._writes[path])
        if news:
            self._leave(news)
        self._handout.kept += self._kept.values()
        self._handout.news += (text for text, _ in news)
        return self._handout

    def _news(self) -> Iterator[tuple[str, list[Path]]]:
        for path, kept in self._kept.items():
            mine = [name for name, texts in self._carrier.answers_in(path).items() if texts]
            homes = [home for home, names in self._carried.items() if set(names) & set(mine)]
            left = [name for name in mine if not any(name in self._carried[h] for h in homes)]
            text = f"{path.name} has a newer version."
            if homes:
                answers = plural(len(mine) - len(left), "answer")
                text += f" Your work ({answers}) was carried into {self._listed(homes)}."
            if left:
                text += f" Your code for {', '.join(left)} was not needed in it."
            text += f" Your old notebook is kept whole, notes and all, as {self._listed([kept])}."
            yield text, list(dict.fromkeys([path, *homes, kept]))
        told = {name for path in self._kept for name in self._carrier.answers_in(path)}
        for path, names in self._carried.items():
            if others := [name for name in names if name not in told]:
                yield f"{path.name} holds your earlier work on {', '.join(others)}.", [path]
        if corrected := self._corrected:
            yield f"You had not changed {self._listed(corrected)}: now up to date.", corrected
        for path in self._handout.beside:
            where = self._listed([path])
            yield f"You changed an exercise's file, so your teacher's newer one is {where}.", [path]

    def _listed(self, paths: Iterable[Path]) -> str:
        return ", ".join(path.relative_to(self._folder).as_posix() for path in paths)

    def _leave(self, news: list[tuple[str, list[Path]]]) -> None:
        """For the JupyterLab extension, which shows the file and then deletes it."""
        path, unread = self._folder / NEWS, []
        with suppress(FileNotFoundError, ValueError, TypeError, KeyError):
            unread = list(json.loads(path.read_bytes())["news"])
        unread += (
            {"text": text, "files": [self._listed([each]) for each in paths]}
            for text, paths in news
        )
        write_file(path, json.dumps({"version": 1, "news": unread}, indent=1).encode())


def _spare(path: Path, content: bytes) -> Path:
    """This name, or the first like it that is free or already holds `content`."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if is_ours(name, fingerprint(content)))
