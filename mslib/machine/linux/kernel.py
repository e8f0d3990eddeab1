"""One process's open files."""

from contextlib import suppress
from functools import cached_property

from mslib.machine import limits
from mslib.machine.linux.errors import Failure
from mslib.machine.linux.files import Chance, Console, File, Folder, MemoryFolder
from mslib.machine.linux.host import RealFolder
from mslib.machine.linux.outside import Outside

_CONSOLE_NAMES = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}


class Linux:
    def __init__(self, outside: Outside) -> None:
        self.outside = outside
        self.captured = {1: bytearray(), 2: bytearray()}
        self.bytes_read = 0
        self.empty_reads = self.idle_calls = 0
        self._open: dict[int, File] = {n: Console(n, outside, self.captured) for n in range(3)}

    @cached_property
    def folder(self) -> Folder:
        root = self.outside.folder
        return RealFolder(root, self.outside) if root else MemoryFolder(self.outside.files)

    @property
    def files(self) -> dict[str, bytes]:
        """The files in memory."""
        kept = self.folder.files if isinstance(self.folder, MemoryFolder) else {}
        return {name: bytes(data) for name, data in kept.items()}

    def file(self, descriptor: int) -> File:
        if descriptor not in self._open:
            raise Failure("EBADF")
        return self._open[descriptor]

    def open(self, path: str, flags: int, mode: int) -> int:
        descriptor = next(n for n in range(len(self._open) + 1) if n not in self._open)
        if descriptor >= limits.OPEN_FILES:
            raise Failure("EMFILE")
        self._open[descriptor] = self._named(path, flags, mode)
        return descriptor

    def _named(self, path: str, flags: int, mode: int) -> File:
        """The few devices that programs open by name are ours, and never the host's."""
        if path in _CONSOLE_NAMES:
            return Console(_CONSOLE_NAMES[path], self.outside, self.captured)
        if path in ("/dev/random", "/dev/urandom"):
            return Chance(flags, self.outside)
        return File(flags) if path == "/dev/null" else self.folder.open(path, flags, mode)

    def close(self, descriptor: int) -> None:
        self.file(descriptor)
        self._open.pop(descriptor).close()

    def close_all(self) -> None:
        while self._open:
            with suppress(Failure):
                self._open.popitem()[1].close()

    def receive(self, descriptor: int, size: int) -> bytes:
        file = self.file(descriptor)
        if not file.readable:
            raise Failure("EBADF")
        data = file.read(size)
        if file.console is not None:  # a file can be read again and again
            self.bytes_read += len(data)
        return data

    def send(self, descriptor: int, data: bytes) -> None:
        file = self.file(descriptor)
        if not file.writable:
            raise Failure("EBADF")
        if data:
            file.write(data)
