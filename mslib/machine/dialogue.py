"""A whole program that is kept running, and is typed to a line at a time."""

import threading
from collections.abc import Sequence
from queue import Empty, SimpleQueue
from typing import BinaryIO, cast

from mslib.asm import Program
from mslib.machine.runner import run

ANSWER_SECONDS = 10
IDLE_SECONDS = 900
"""After this long with nothing typed its input ends, so that a forgotten one frees its thread."""
MOST_CALLS = 1_000_000


class _Abandoned(Exception):
    pass


class Dialogue:
    """It runs in a thread of its own, but only while `say` waits for it."""

    def __init__(self, program: Program, argv: Sequence[str]) -> None:
        self.printed = bytearray()
        self.is_over = False
        self.trouble = ""
        """Why it stopped, if it did not exit."""
        self._typed: SimpleQueue[bytes] = SimpleQueue()
        self._turns: SimpleQueue[None] = SimpleQueue()
        self._unread = b""
        self._input_has_ended = False
        self._thread = threading.Thread(target=self._run, args=(program, argv), daemon=True)

    def say(self, text: str) -> None:
        """Type this, and wait until it wants more or ends. No text is the end of the input."""
        if self.is_over:
            return
        if self._thread.ident is None:
            self._unread, self._input_has_ended = text.encode(), not text
            self._thread.start()
        else:
            self._typed.put(text.encode())
        try:
            self._turns.get(timeout=ANSWER_SECONDS)
        except Empty:
            self.trouble = f"It was still running after {ANSWER_SECONDS} seconds."
            self.close()

    def close(self) -> None:
        """Stop it, the next time that it reads or prints."""
        self.is_over = True
        self._typed.put(b"")

    def _run(self, program: Program, argv: Sequence[str]) -> None:
        console = cast(BinaryIO, self)
        try:
            trace = run(
                program,
                argv=argv,
                stdin=console,
                stdout=console,
                terminal=True,
                record=False,
                max_calls=MOST_CALLS,
            )
            if not trace.finished:
                self.trouble = str(trace.findings[0])
        except _Abandoned:
            pass
        except Exception as error:  # A thread has nobody to raise it to.
            self.trouble = str(error)
        finally:
            self.is_over = True
            self._turns.put(None)

    def read(self, size: int) -> bytes:
        if not (self._unread or self._input_has_ended):
            self._turns.put(None)
            try:
                self._unread = self._typed.get(timeout=IDLE_SECONDS)
            except Empty:
                self.is_over = True
            self._input_has_ended = not self._unread
        if self.is_over:
            raise _Abandoned
        given, self._unread = self._unread[:size], self._unread[size:]
        return given

    def write(self, data: bytes) -> None:
        if self.is_over:
            raise _Abandoned
        self.printed += data

    def flush(self) -> None:
        pass
