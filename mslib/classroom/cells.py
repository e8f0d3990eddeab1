"""A notebook as data: its cells, and the exercises in them. None of it is run."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mslib.base import fingerprint

MAGIC = re.compile(r"^[^\S\n]*%%exercise[^\S\n]+([^\s/]+)[^\n]*\n?", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    kind: str
    text: str

    def exercises(self) -> Iterator[tuple[str, str]]:
        """The name on each `%%exercise` line, and the code under it, whatever stands above."""
        _, *pieces = MAGIC.split(self.text)
        for name, code in zip(pieces[::2], pieces[1::2], strict=True):
            yield name, code if self.kind == "code" else code.partition("```")[0]

    @property
    def exercise(self) -> tuple[str, str] | None:
        """The name and the code, if this cell is an exercise."""
        is_one = self.kind == "code" or MAGIC.match(self.text.lstrip())
        return next(self.exercises(), None) if is_one else None


def read_cells(text: str) -> tuple[list[Cell], bool]:
    """A notebook's cells, and whether it is whole. If not, they are those before the damage."""
    try:
        match json.loads(text):
            case {"cells": list(whole)}:
                return list(map(_cell, whole)), True
        return [], False
    except (ValueError, RecursionError):
        pass
    cells = []
    decoder, comma = json.JSONDecoder(), re.compile(r"\s*,\s*")
    before = re.search(r'"cells"\s*:\s*\[\s*', text)
    while before:
        try:
            stored, end = decoder.raw_decode(text, before.end())
        except (ValueError, RecursionError):
            break
        cells.append(_cell(stored))
        before = comma.match(text, end)
    return cells, False


def _cell(stored: object) -> Cell:
    match stored:
        case {"cell_type": str(kind), "source": str(text)}:
            return Cell(kind, text)
        case {"cell_type": str(kind), "source": list(lines)}:
            return Cell(kind, "".join(line for line in lines if isinstance(line, str)))
    return Cell("raw", "")


def code_print(code: str) -> str:
    """A fingerprint that spacing does not change."""
    return fingerprint(" ".join(code.split()).encode("utf-8", "replace"))[:16]


@cache
def released(what: str) -> dict[str, list[str]]:
    """Fingerprints of what earlier releases handed out, which their manifests did not keep.

    `starters` is by exercise. `cells` and `frames` are by notebook, as in a manifest's `Entry`.
    """
    stored = json.loads(Path(__file__).with_name("released.json").read_bytes())
    return {name: prints.split() for name, prints in stored[what].items()}


def was_starter(name: str, code: str) -> bool:
    """Whether an earlier release set this exercise with this code."""
    return code_print(code) in released("starters").get(name, ())
