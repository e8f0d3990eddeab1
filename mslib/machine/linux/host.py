"""The real files under one folder. No path, and no link, leads out of it."""

import errno
import os
import stat
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from mslib.machine.linux import files
from mslib.machine.linux.errors import Failure
from mslib.machine.linux.files import Allowance, File
from mslib.machine.linux.outside import Outside

T = TypeVar("T")

_ACCESS = (os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_RDONLY)
_FLAGS = {
    files.CREATE: os.O_CREAT,
    files.EXCLUSIVE: os.O_EXCL,
    files.TRUNCATE: os.O_TRUNC,
    files.APPEND: os.O_APPEND,
}
_ALWAYS = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class RealFolder:
    def __init__(self, root: Path, outside: Outside) -> None:
        self._root = root
        self._outside = outside
        self.allowance = Allowance()

    def ask(self, action: Callable[[], T]) -> T:
        def attempt() -> T:
            try:
                return action()
            except OSError as error:
                raise Failure(errno.errorcode.get(error.errno or 0, "EIO")) from None

        return self._outside.ask(attempt)

    def open(self, path: str, flags: int, mode: int) -> File:
        if flags & files.CREATE and not self.ask(lambda: self._inside(path).exists()):
            self.allowance.take(files=1)
        return _RealFile(flags, self.ask(lambda: self._open(path, flags, mode)), self)

    def remove(self, path: str) -> None:
        self.ask(lambda: os.unlink(self._entry(path)))
        self.allowance.take(files=-1)

    def rename(self, path: str, new_path: str) -> None:
        self.ask(lambda: os.replace(self._entry(path), self._entry(new_path)))

    def _open(self, path: str, flags: int, mode: int) -> int:
        target = self._inside(path)
        if target.exists() and not stat.S_ISREG(target.stat().st_mode):
            raise Failure("EISDIR" if target.is_dir() else "EACCES")
        ours = sum(host for linux, host in _FLAGS.items() if flags & linux)
        return os.open(target, _ACCESS[flags & files.ACCESS] | ours | _ALWAYS, mode & 0o777)

    def _inside(self, path: str | Path) -> Path:
        target = Path(os.path.realpath(self._root / path))
        if not target.is_relative_to(self._root):
            raise Failure("EACCES")
        return target

    def _entry(self, path: str) -> Path:
        """The name itself, and not what it links to."""
        if Path(path).name in ("", ".."):
            raise Failure("EISDIR")
        return self._inside(Path(path).parent) / Path(path).name


class _RealFile(File):
    def __init__(self, flags: int, descriptor: int, folder: RealFolder) -> None:
        super().__init__(flags)
        self._descriptor = descriptor
        self._folder = folder
        self._position = 0

    def read(self, size: int) -> bytes:
        return self._folder.ask(lambda: os.read(self._descriptor, size))

    def write(self, data: bytes) -> None:
        # A write after a seek past the end also fills the gap.
        gap = max(self._position - self.size(), 0) if self._position else 0
        self._folder.allowance.take(size=gap + len(data))
        self._position = 0
        while data:
            data = data[self._folder.ask(partial(os.write, self._descriptor, data)) :]

    def seek(self, offset: int, whence: int) -> int:
        self._position = self._folder.ask(lambda: os.lseek(self._descriptor, offset, whence))
        return self._position

    def size(self) -> int:
        return self._folder.ask(lambda: os.fstat(self._descriptor).st_size)

    def close(self) -> None:
        self._folder.ask(lambda: os.close(self._descriptor))
