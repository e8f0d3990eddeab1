"""What a file descriptor can stand for, and a folder of files that lives in memory."""

import posixpath
from collections.abc import Mapping
from typing import Protocol

from mslib.machine import limits
from mslib.machine.linux.errors import Failure
from mslib.machine.linux.outside import Outside

READ_ONLY, WRITE_ONLY, READ_WRITE, ACCESS = 0, 1, 2, 3
CREATE, EXCLUSIVE, TRUNCATE, APPEND = 0o100, 0o200, 0o1000, 0o2000
FROM_START, FROM_HERE, FROM_END = 0, 1, 2


class Full(Exception):
    """A limit of the machine was passed, which ends the run. Its text says what the call did."""


class File:
    """An open file. As it stands it is `/dev/null`."""

    console: int | None = None
    """Which of the three standard streams it is."""

    def __init__(self, flags: int) -> None:
        self.readable = flags & ACCESS in (READ_ONLY, READ_WRITE)
        self.writable = flags & ACCESS in (WRITE_ONLY, READ_WRITE)

    def read(self, size: int) -> bytes:
        return b""

    def write(self, data: bytes) -> None:
        pass

    def seek(self, offset: int, whence: int) -> int:
        raise Failure("ESPIPE")

    def size(self) -> int | None:
        """None for anything but an ordinary file."""
        return None

    def close(self) -> None:
        pass


class Console(File):
    def __init__(self, number: int, outside: Outside, captured: dict[int, bytearray]) -> None:
        super().__init__(WRITE_ONLY if number else READ_ONLY)
        self.console = self._number = number
        self._outside = outside
        self._captured = captured

    def read(self, size: int) -> bytes:
        return self._outside.read_input(size)

    def write(self, data: bytes) -> None:
        if not self._outside.write_output(self._number, data):
            if len(self._captured[1]) + len(self._captured[2]) + len(data) > limits.OUTPUT:
                raise Full(f"has printed more than {limits.OUTPUT:,} bytes, the limit")
            self._captured[self._number] += data


class Chance(File):
    def __init__(self, flags: int, outside: Outside) -> None:
        super().__init__(flags)
        self._outside = outside

    def read(self, size: int) -> bytes:
        return self._outside.random_bytes(size)


class Folder(Protocol):
    def open(self, path: str, flags: int, mode: int) -> File: ...
    def remove(self, path: str) -> None: ...
    def rename(self, path: str, new_path: str) -> None: ...


class Allowance:
    """Counts the files that a run makes and the bytes that it adds to them."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def take(self, files: int = 0, size: int = 0) -> None:
        self._files += files
        self._bytes += size
        if files > 0 and self._files > limits.FILES:
            raise Full(f"would make more than {limits.FILES:,} files, the limit")
        if size > 0 and self._bytes > limits.FILE_BYTES:
            raise Full(f"would put more than {limits.FILE_BYTES:,} bytes in files, the limit")


class MemoryFolder:
    """Has no folders inside it: a name may hold slashes."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = {posixpath.normpath(name): bytearray(data) for name, data in files.items()}
        self._allowance = Allowance()
        self._allowance.take(len(files), sum(map(len, files.values())))

    def open(self, path: str, flags: int, mode: int) -> File:
        name = posixpath.normpath(path)
        if name in (".", "..", "/"):
            raise Failure("EISDIR")
        if name not in self.files:
            if not flags & CREATE:
                raise Failure("ENOENT")
            self._allowance.take(files=1)
            self.files[name] = bytearray()
        elif flags & CREATE and flags & EXCLUSIVE:
            raise Failure("EEXIST")
        if flags & TRUNCATE:
            self._allowance.take(size=-len(self.files[name]))
            self.files[name].clear()
        return _MemoryFile(flags, self.files[name], self._allowance)

    def remove(self, path: str) -> None:
        self._allowance.take(-1, -len(self._take_out(path)))

    def rename(self, path: str, new_path: str) -> None:
        data, name = self._take_out(path), posixpath.normpath(new_path)
        if name in self.files:
            self.remove(name)
        self.files[name] = data

    def _take_out(self, path: str) -> bytearray:
        if posixpath.normpath(path) not in self.files:
            raise Failure("ENOENT")
        return self.files.pop(posixpath.normpath(path))


class _MemoryFile(File):
    def __init__(self, flags: int, data: bytearray, allowance: Allowance) -> None:
        super().__init__(flags)
        self._data = data
        self._appends = bool(flags & APPEND)
        self._allowance = allowance
        self._position = 0

    def read(self, size: int) -> bytes:
        data = bytes(self._data[self._position : self._position + size])
        self._position += len(data)
        return data

    def write(self, data: bytes) -> None:
        start = len(self._data) if self._appends else self._position
        self._position = start + len(data)
        if (growth := self._position - len(self._data)) > 0:
            self._allowance.take(size=growth)
            self._data += bytes(growth)
        self._data[start : self._position] = data

    def seek(self, offset: int, whence: int) -> int:
        position = offset + (0, self._position, len(self._data))[whence]
        if not 0 <= position < 1 << 62:
            raise Failure("EINVAL")
        self._position = position
        return position

    def size(self) -> int:
        return len(self._data)
