"""A FILE: a file descriptor, with input read ahead and output saved up as glibc does it.

That shows when a program mixes `printf` with the write system call, or leaves by the exit one.
"""

import re
from contextlib import suppress

from mslib.machine import limits
from mslib.machine.linux import Failure, Linux
from mslib.machine.linux.files import FROM_HERE, FROM_START, Full
from mslib.machine.startup import STREAMS

BY_BLOCK, BY_LINE, AT_ONCE = range(3)
_BLOCK = 4096


class Stream:
    def __init__(self, linux: Linux, descriptor: int, reads: bool, writes: bool) -> None:
        self._linux = linux
        self.descriptor = descriptor
        self.console = linux.file(descriptor).console
        self.reads, self.writes = reads, writes
        self.pace = BY_BLOCK
        self.ended = self.failed = False
        self.waiting = bytearray()
        self.prompt: Stream | None = None
        """Is written out before this one waits for input."""
        self.put_back = 0
        """How many of the bytes ahead have been read once already."""
        self._ahead = b""
        self._position = self._fills = 0

    @property
    def place(self) -> tuple[int, int]:
        """Stays the same for as long as nothing is read."""
        return self._fills, self._position

    def write(self, data: bytes) -> None:
        if data and not self.writes:
            raise self._failure(Failure("EBADF"))
        if self._ahead:
            with suppress(Failure):
                self.seek(0, FROM_HERE)
        waiting = self.waiting
        waiting += data
        if self.pace == AT_ONCE:
            self.flush()
        elif self.pace == BY_LINE and b"\n" in data:
            self.flush(waiting.rfind(b"\n") + 1)
        elif len(waiting) > _BLOCK:
            self.flush(len(waiting) // _BLOCK * _BLOCK)

    def flush(self, size: int | None = None) -> None:
        if data := bytes(self.waiting[:size]):
            del self.waiting[:size]
            try:
                self._linux.send(self.descriptor, data)
            except Failure as failure:
                raise self._failure(failure) from None

    def _failure(self, failure: Failure) -> Failure:
        self.failed = True
        return failure

    def _fill(self) -> bool:
        if not self.reads:
            raise self._failure(Failure("EBADF"))
        if self.ended:
            return False
        self.flush()
        if self.prompt and self.prompt.pace == BY_LINE:
            self.prompt.flush()
        left = self._ahead[self._position :]
        if len(left) > limits.HEAP:
            raise Full(f"would read more than {limits.HEAP:,} bytes at once, the limit")
        try:
            data = self._linux.receive(self.descriptor, max(_BLOCK, len(left)))
        except Failure as failure:
            raise self._failure(failure) from None
        self._ahead, self._position, self.ended = left + data, 0, not data
        self._fills += 1
        return bool(data)

    def read(self, size: int) -> bytes:
        while len(self._ahead) - self._position < size and self._fill():
            pass
        data = self._ahead[self._position : self._position + size]
        self._position += len(data)
        return data

    def match(self, pattern: re.Pattern[bytes], width: int | None = None) -> bytes:
        """Read all that fits a pattern, which must also fit each beginning of what it matches."""
        while True:
            stop = len(self._ahead) if width is None else self._position + width
            found = pattern.match(self._ahead, self._position, stop)
            text = found[0] if found else b""
            if self._position + len(text) < len(self._ahead) or len(text) == width:
                break
            if not self._fill():
                break
        self._position += len(text)
        return text

    def line(self, size: int) -> bytes:
        """Up to a newline, and that too. It does not wait for what comes after."""
        while (end := self._ahead.find(b"\n", self._position, self._position + size)) < 0:
            if len(self._ahead) - self._position >= size or not self._fill():
                return self.read(min(size, len(self._ahead) - self._position))
        return self.read(end + 1 - self._position)

    def peek(self, size: int = 1) -> bytes:
        """The next byte, and up to `size` in all if they have come already."""
        if self._position == len(self._ahead):
            self._fill()
        return self._ahead[self._position : self._position + size]

    def unread(self, data: bytes) -> None:
        self._ahead, self._position, self.ended = data + self._ahead[self._position :], 0, False
        self.put_back += len(data)

    def tell(self) -> int:
        self.flush()
        position = self._linux.file(self.descriptor).seek(0, FROM_HERE)
        return position - (len(self._ahead) - self._position)

    def seek(self, offset: int, whence: int) -> None:
        self.flush()
        if whence == FROM_HERE:
            offset, whence = self.tell() + offset, FROM_START
        self._linux.file(self.descriptor).seek(offset, whence)
        self._ahead, self._position, self.put_back, self.ended = b"", 0, 0, False


class TextStream(Stream):
    """A string, for `sscanf` to read."""

    def __init__(self, text: bytes) -> None:
        self.reads = self.ended = True
        self._ahead, self._position = text, 0


def standard_streams(linux: Linux) -> dict[int, Stream]:
    stdin, stdout, stderr = (Stream(linux, n, reads=not n, writes=bool(n)) for n in range(3))
    stdin.prompt = stdout
    stdout.pace, stderr.pace = BY_LINE if linux.outside.terminal else BY_BLOCK, AT_ONCE
    return dict(zip(STREAMS, (stdin, stdout, stderr), strict=False))
