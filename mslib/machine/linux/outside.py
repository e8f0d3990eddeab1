"""Everything beyond the machine: the console, real files, the time and chance.

By default all of it is made up, and repeats. What is real is written down as it arrives, so that
the run can be made again without touching any of it.
"""

import io
import os
import random
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from mslib.machine.linux.errors import Failure

T = TypeVar("T")

_START_OF_TIME = 1_700_000_000 * 10**9
_TICK = 10**6
"""Nanoseconds that pass at each look at the clock, so that a loop that waits for it ends."""


@dataclass
class Outside:
    stdin: bytes | BinaryIO = b""
    stdout: BinaryIO | None = None
    stderr: BinaryIO | None = None
    read_size: int | None = None
    files: Mapping[str, bytes] = field(default_factory=dict)
    folder: Path | None = None
    live: bool = False
    terminal: bool = False
    earlier: list[Any] | None = None
    """In a replay, the answers that the first run got."""

    def __post_init__(self) -> None:
        if self.read_size is not None and self.read_size < 1:
            raise ValueError("read_size must be at least 1.")
        self.waiting: Callable[[], AbstractContextManager[None]] = nullcontext
        """Lets Ctrl-C through while the outside is asked."""
        self._answers: list[Any] = []
        self._given: Iterator[Any] | None = None if self.earlier is None else iter(self.earlier)
        self._known_input = io.BytesIO(self.stdin) if isinstance(self.stdin, bytes) else None
        self._elapsed = 0

    @property
    def is_repeatable(self) -> bool:
        """Whether another run would go the same way, and can be made before this one ends."""
        return self._known_input is not None and not (self.folder or self.live)

    def replay(self) -> "Outside":
        """One that gives the same answers, and sends nothing anywhere."""
        return replace(self, earlier=self._answers if self.earlier is None else self.earlier)

    def ask(self, question: Callable[[], T]) -> T:
        """Do something real, or in a replay give what came of it."""
        if self._given is not None:
            answer = next(self._given, Failure("EIO"))
        else:
            try:
                with self.waiting():
                    answer = question()
            except Failure as failure:
                answer = failure.with_traceback(None)
            self._answers.append(answer)
        if isinstance(answer, Failure):
            raise answer
        return cast(T, answer)

    def read_input(self, size: int) -> bytes:
        size = min(size, self.read_size or size)
        if self._known_input is not None:
            return self._known_input.read(size)
        stream: Any = self.stdin
        # read1 returns what has arrived, so a program can answer a terminal line by line.
        return self.ask(lambda: bytes(getattr(stream, "read1", stream.read)(size)))

    def write_output(self, number: int, data: bytes) -> bool:
        """Send bytes to the caller's stream, if there is one."""
        stream = self.stdout if number == 1 else self.stderr
        if stream and self._given is None:
            with self.waiting():
                stream.write(data)
                stream.flush()
        return bool(stream)

    def nanoseconds(self, since_1970: bool) -> int:
        if self.live:
            return self.ask(time.time_ns if since_1970 else time.monotonic_ns)
        self._elapsed += _TICK
        return self._elapsed + _START_OF_TIME * since_1970

    def processor_time(self) -> int:
        return self.ask(time.process_time_ns) if self.live else self.nanoseconds(since_1970=False)

    def sleep(self, nanoseconds: int) -> None:
        self._elapsed += nanoseconds
        if self.live:
            self.ask(lambda: time.sleep(min(nanoseconds / 1e9, 1e9)))

    def random_bytes(self, size: int) -> bytes:
        return self.ask(lambda: os.urandom(size)) if self.live else self._chance.randbytes(size)

    @cached_property
    def _chance(self) -> random.Random:
        return random.Random(0)
