"""Putting a site in a folder that may hold other people's files."""

import json
from collections.abc import Mapping
from pathlib import Path

from mslib.base import fingerprint, is_ours, write_file
from mslib.classroom.handout import HandoutError

MANIFEST = ".mslib-site.json"
VERSION = 1


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write every file or none. Only a file still as we wrote it is replaced or removed."""
    if folder.exists() and not folder.is_dir():
        raise HandoutError(f"{folder} is a file. Name a folder for the site.")
    made = _read_manifest(folder / MANIFEST)
    digests = {name: fingerprint(content) for name, content in files.items()}
    foreign = [
        name for name in files if not _replaceable(folder / name, digests[name], made.get(name))
    ]
    if foreign:
        raise HandoutError(
            f"{folder} holds {', '.join(foreign)}, which mslib did not write or which has been "
            "changed since. Nothing was written. Move it away, or name another folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_file(folder / name, content)
    for path in folder.glob("*.html"):
        if path.name in made.keys() - files.keys() and _replaceable(path, made[path.name]):
            path.unlink()
    stored = {"version": VERSION, "pages": digests}
    write_file(folder / MANIFEST, json.dumps(stored, indent=1).encode())


def _replaceable(path: Path, *fingerprints: str | None) -> bool:
    return not path.is_symlink() and is_ours(path, *fingerprints)


def _read_manifest(path: Path) -> dict[str, str]:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise HandoutError(f"{path.parent} was built by a newer mslib. Update mslib.")
        return dict(stored["pages"])
    except (FileNotFoundError, ValueError, TypeError, KeyError):
        return {}
