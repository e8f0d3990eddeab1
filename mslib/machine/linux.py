"""The three Linux system calls that a program may make: read, write and exit."""

import io
from collections.abc import Callable
from typing import BinaryIO

from unicorn import Uc

from mslib.arm64.registers import to_signed
from mslib.machine import limits
from mslib.machine.memory import Region
from mslib.machine.registers import UNICORN_ID

READ, WRITE, EXIT, EXIT_GROUP = 63, 64, 93, 94
_BAD_DESCRIPTOR, _BAD_ADDRESS = -9, -14

OnAccess = Callable[[int, int, bytes | None], None]
"""Told the address and size of each transfer, and the bytes if they went into memory."""


class Refused(Exception):
    """A system call that ends the run. Its arguments are what it did, and the advice."""


class Linux:
    """Standard input, output and error. No other file can be reached."""

    def __init__(
        self,
        stdin: bytes | str | BinaryIO = b"",
        stdout: BinaryIO | None = None,
        stderr: BinaryIO | None = None,
        read_size: int | None = None,
    ) -> None:
        if read_size is not None and read_size < 1:
            raise ValueError("read_size must be at least 1.")
        if isinstance(stdin, str):
            stdin = stdin.encode()
        self.known_input = bytes(stdin) if isinstance(stdin, bytes | bytearray) else None
        self.read_size = read_size
        self.exit_code: int | None = None
        self.captured = {1: bytearray(), 2: bytearray()}
        self._stdin = io.BytesIO(stdin) if isinstance(stdin, bytes | bytearray) else stdin
        self._streams = {1: stdout, 2: stderr}
        self._chunks: list[bytes] = []
        self._empty_reads = self._idle_calls = 0
        self.bytes_read = 0

    def replay(self) -> "Linux":
        """A Linux that gives the same input in the same pieces, and sends output nowhere."""
        return _Replay(self._chunks, *self._streams.values())

    def call(self, uc: Uc, regions: tuple[Region, ...], on_access: OnAccess) -> None:
        number, first, address, size = (uc.reg_read(UNICORN_ID[f"x{n}"]) for n in (8, 0, 1, 2))
        descriptor = to_signed(first & 0xFFFF_FFFF, 32)
        room = next((r for r in regions if address in r.mapped), None)
        if number in (EXIT, EXIT_GROUP):
            self.exit_code = first & 0xFF
            return
        if number not in (READ, WRITE):
            asked = f"system call {number}" if number < 1 << 16 else "no known system call"
            raise Refused(
                f"asks for {asked}",
                "Put the call's number in x8 first. "
                f"This machine has read ({READ}), write ({WRITE}) and exit ({EXIT}).",
            )
        if descriptor not in ((0,) if number == READ else (1, 2)):
            result = _BAD_DESCRIPTOR
        elif size == 0:
            result = 0
        elif room is None or (number == READ and room.kind == "section" and not room.writable):
            on_access(address, 1, b"\0" if number == READ else None)
            result = _BAD_ADDRESS
        elif number == READ:
            data = self._read(min(size, room.mapped.stop - address, self.read_size or size))
            self.bytes_read += len(data)
            self._empty_reads = 0 if data else self._empty_reads + 1
            if self._empty_reads > limits.EMPTY_READS:
                raise Refused(
                    "keeps reading after the input has ended",
                    "A read that returns 0 means the end: leave the loop.",
                )
            if data:
                uc.mem_write(address, data)
                on_access(address, len(data), data)
            result = len(data)
        else:
            result = min(size, room.mapped.stop - address)
            on_access(address, result, None)
            self._write(descriptor, bytes(uc.mem_read(address, result)))
        self._idle_calls = 0 if result > 0 else self._idle_calls + 1
        if self._idle_calls > limits.IDLE_CALLS:
            raise Refused(
                "keeps being called, and moves no bytes",
                "Check the file descriptor in x0 and the length in x2, and that the loop ends.",
            )
        uc.reg_write(UNICORN_ID["x0"], result % (1 << 64))

    def _read(self, size: int) -> bytes:
        # read1 returns what has arrived, so a program can answer a terminal line by line.
        self._chunks.append(getattr(self._stdin, "read1", self._stdin.read)(size))
        return self._chunks[-1]

    def _write(self, descriptor: int, data: bytes) -> None:
        if stream := self._streams[descriptor]:
            stream.write(data)
            stream.flush()
        elif sum(map(len, self.captured.values())) + len(data) > limits.OUTPUT:
            raise Refused(
                f"has printed more than {limits.OUTPUT:,} bytes, the limit",
                "Check the length in x2, and that the loop round it ends.",
            )
        else:
            self.captured[descriptor] += data


class _Replay(Linux):
    def __init__(self, chunks: list[bytes], *streams: BinaryIO | None) -> None:
        super().__init__(b"", streams[0], streams[1])
        self._given = iter(chunks)

    def _read(self, size: int) -> bytes:
        return next(self._given, b"")

    def _write(self, descriptor: int, data: bytes) -> None:
        if not self._streams[descriptor]:
            super()._write(descriptor, data)  # so that it stops where the run met the limit
