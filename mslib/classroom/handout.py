"""Copying the lessons into a learner's folder, without ever costing them their work."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from mslib.base import MslibError, decode_text, fingerprint, is_ours, write_file

MANIFEST = ".mslib-course.json"
MANIFEST_VERSION = 1
LESSON_LINK = re.compile(r"\[(?P<text>[^][]+)\]\((?P<file>[\w.-]+\.ipynb)(?:#[^)]*)?\)")


class HandoutError(MslibError):
    """The lessons cannot be handed out. Nothing was changed."""


@dataclass
class Handout:
    """What `hand_out` wrote."""

    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    """Newer lessons, in place of copies that were still byte for byte as handed out."""
    beside: list[Path] = field(default_factory=list)
    """Newer lessons, next to the learner's own."""


def lessons_folder() -> Path:
    """Where the shipped notebooks are: inside the package in a wheel, beside it in a checkout."""
    packaged = Path(__file__).with_name("lessons")
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "notebooks"


def shipped_notebooks() -> list[Path]:
    return sorted(lessons_folder().glob("*.ipynb"))


def hand_out(folder: Path, notebooks: Iterable[Path]) -> Handout:
    """Put a trusted copy of each notebook in `folder`, unless this version is there already."""
    return hand_out_files(folder, {path.name: path.read_bytes() for path in notebooks})


def hand_out_files(folder: Path, files: Mapping[str, bytes], *, pack: bool = False) -> Handout:
    """The same for any files, by their relative paths. `pack` says that a teacher chose them."""
    if folder.exists() and not folder.is_dir():
        raise HandoutError(f"{folder} is a file. Name a folder for the course.")
    folder.mkdir(parents=True, exist_ok=True)
    manifest, _ = _read_manifest(folder / MANIFEST)
    handout = Handout()
    notary = NotebookNotary()
    for name, content in files.items():
        entry = {"file": fingerprint(content), "cells": fingerprint(content)}
        if name.endswith(".ipynb"):
            notebook = nbformat.reads(decode_text(content), as_version=4)
            # A link that a pack leaves out does not make a lesson new.
            cells = [LESSON_LINK.sub(r"\g<text>", cell.source) for cell in notebook.cells]
            entry["cells"] = fingerprint(json.dumps(cells).encode())
            # The signature is of our content, so it lends no trust to a file that differs from it.
            notary.sign(notebook)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        _place(folder / name, content, entry, manifest.get(name, {}), handout)
        manifest[name] = entry
    stored = {"version": MANIFEST_VERSION, "notebooks": manifest, "pack": pack}
    write_file(folder / MANIFEST, json.dumps(stored, indent=1).encode())
    return handout


def follows_packs(folder: Path) -> bool:
    """Whether what this folder last received was a teacher's pack."""
    return folder.is_dir() and _read_manifest(folder / MANIFEST)[1]


def _place(
    path: Path, content: bytes, now: dict[str, str], before: dict[str, str], handout: Handout
) -> None:
    if not path.exists():
        write_file(path, content)
        handout.added.append(path)
        return
    if is_ours(path, now["file"]):
        return
    if is_ours(path, before.get("file")):
        write_file(path, content)
        handout.updated.append(path)
    elif now["cells"] != before.get("cells"):
        for number in count(1):
            spare = path.with_suffix(f".new{number if number > 1 else ''}{path.suffix}")
            if not spare.exists():
                write_file(spare, content)
                handout.beside.append(spare)
            if spare.read_bytes() == content:
                return


def _read_manifest(path: Path) -> tuple[dict[str, dict[str, str]], bool]:
    """What was handed out, and whether from a pack. Without it, every file is the learner's."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > MANIFEST_VERSION:
            raise HandoutError(f"{path.parent} was set up by a newer mslib. Update mslib.")
        entries = {name: dict(entry) for name, entry in stored["notebooks"].items()}
        return entries, bool(stored.get("pack"))
    except (FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
        return {}, False
