"""Writing files so that neither an interruption nor a careless name loses anything."""

import errno
import hashlib
import os
import shutil
import uuid
from pathlib import Path


def check_writable(path: Path) -> None:
    """Raise the `OSError` that `write_file` would, so that it can come before any long work."""
    target = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "this is not an ordinary file. Name another", str(path))
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, "the folder for this file does not exist", str(path))
    if not os.access(target.parent, os.W_OK) or target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "you may not write here. Name a file of yours", str(path))
    if target.exists():
        try:
            target.open("ab").close()
        except PermissionError:
            # On Windows a spreadsheet locks the file that it shows.
            raise OSError(
                errno.EACCES, "another program has it open. Close it", str(path)
            ) from None


def write_file(path: Path, content: bytes) -> None:
    """Afterwards the file is either as it was or complete. Its links and its mode are kept."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    if target.exists() and target.stat().st_nlink > 1:
        target.write_bytes(content)  # a new file would leave its other names with the old content
        return
    draft = target.with_name(f".mslib-{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def fingerprint(content: bytes) -> str:
    """What a manifest keeps of a file that mslib wrote."""
    return hashlib.sha256(content).hexdigest()


def is_ours(path: Path, *fingerprints: str | None) -> bool:
    """Whether writing here costs nobody their work: nothing is there, or one of these contents."""
    if not os.path.lexists(path):
        return True
    return path.is_file() and fingerprint(path.read_bytes()) in fingerprints
