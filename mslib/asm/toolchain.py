"""Running the bundled LLVM within limits of time, memory and output."""

import importlib.util
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO

import psutil

CLANG = ("clang", "-target", "aarch64-linux-gnu", "-fno-crash-diagnostics")

# Processor time is the real limit, so that a busy machine does not refuse honest work.
MAX_CPU_SECONDS = 5.0
MAX_WALL_SECONDS = 60.0
MAX_MEMORY = 512 << 20
MAX_FILE_BYTES = 32 << 20
MAX_MESSAGE_BYTES = 256 << 10
WATCH_INTERVAL = 0.03


@dataclass(frozen=True)
class Outcome:
    ok: bool
    messages: str
    exceeded: str | None
    """The limit at which the tool was stopped, in words."""


@cache
def zig_path() -> Path:
    """The one binary that is the assembler, the linker and the C compiler."""
    spec = importlib.util.find_spec("ziglang")
    if spec is None or spec.origin is None:
        raise FileNotFoundError("The assembler (ziglang) is missing. Run `mslib doctor`.")
    return Path(spec.origin).with_name("zig.exe" if sys.platform == "win32" else "zig")


def run_tool(
    arguments: Sequence[str], folder: Path, program: str = "", output: BinaryIO | None = None
) -> Outcome:
    """Run `zig`, or another `program`, in `folder`, which receives all that it writes."""
    finished = threading.Event()
    exceeded: list[str] = []
    with subprocess.Popen(
        [program or str(zig_path()), *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=output or subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as process:
        assert process.stderr is not None

        def watch() -> None:
            started = time.monotonic()
            while not finished.wait(WATCH_INTERVAL):
                if limit := _limit_passed(process.pid, folder, started):
                    exceeded.append(limit)
                    process.kill()
                    return

        try:
            threading.Thread(target=watch, daemon=True).start()
            messages = process.stderr.read(MAX_MESSAGE_BYTES)
            if len(messages) == MAX_MESSAGE_BYTES:
                exceeded.append(f"{MAX_MESSAGE_BYTES >> 10} KiB of messages")
            else:
                process.wait()
        finally:
            finished.set()
            process.kill()
    return Outcome(
        ok=process.returncode == 0 and not exceeded,
        messages=messages.decode("utf-8", "replace").replace("\r\n", "\n"),
        exceeded=exceeded[0] if exceeded else None,
    )


def _limit_passed(pid: int, folder: Path, started: float) -> str | None:
    if time.monotonic() - started > MAX_WALL_SECONDS:
        return f"{MAX_WALL_SECONDS:g} seconds"
    with suppress(psutil.Error, OSError):  # the tool may end, or rename a file, as we look
        process = psutil.Process(pid)
        times = process.cpu_times()
        if times.user + times.system > MAX_CPU_SECONDS:
            return f"{MAX_CPU_SECONDS:g} seconds"
        if process.memory_info().rss > MAX_MEMORY:
            return f"{MAX_MEMORY >> 20} MiB of memory"
        if sum(file.stat().st_size for file in folder.iterdir()) > MAX_FILE_BYTES:
            return f"{MAX_FILE_BYTES >> 20} MiB of output"
    return None
