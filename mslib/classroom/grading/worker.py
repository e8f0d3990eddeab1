"""A process that does one job at a time, and is replaced if it dies or overruns.

In a `ProcessPoolExecutor` one death fails every waiting job, and nothing says which caused it.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

T = TypeVar("T")


class WorkerLost(Exception):
    """The job has no result. The message says why."""


class Worker:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._process: BaseProcess | None = None
        self._closed = False
        self._lock = threading.Lock()

    def call(self, function: Callable[..., T], *args: object) -> T:
        """`function(*args)` in the process. A death may be chance, so it earns a second try."""
        for _ in range(2):
            self._start()
            try:
                self._pipe.send((function, args))
                if not self._pipe.poll(self._seconds):
                    self._stop()
                    raise WorkerLost(f"checking it took more than {self._seconds:g} seconds")
                result: T
                result, error = self._pipe.recv()
            except (EOFError, OSError):
                self._stop()
                continue
            if error:
                raise WorkerLost(error)
            return result
        raise WorkerLost("the process that was checking it died, twice")

    def close(self) -> None:
        """End the process, and any call that is waiting on it."""
        self._closed = True
        self._stop()

    def _start(self) -> None:
        with self._lock:
            if self._closed:
                raise WorkerLost("grading was stopped")
            if self._process is None:
                # The working folder may be the students', so Python must not import from it.
                os.environ["PYTHONSAFEPATH"] = "1"
                context = multiprocessing.get_context("spawn")
                self._pipe, theirs = context.Pipe()
                self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
                self._process.start()
                theirs.close()

    def _stop(self) -> None:
        with self._lock:
            if self._process is not None:
                self._process.kill()
                self._process.join()
                self._process = None


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    while True:
        try:
            function, args = pipe.recv()
        except EOFError:
            return
        try:
            pipe.send((function(*args), None))
        except Exception as error:
            pipe.send((None, str(error) or type(error).__name__))
