"""Running an Arm64 Linux program: on the processor itself if it can, or else under QEMU."""

import os
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

from mslib.classroom.hardware.errors import HardwareError
from mslib.views import Picture, note, stacked
from mslib.views.layout import preformatted

MAX_OUTPUT = 1 << 20
SIGNALS = {
    "SIGSEGV": "it touched memory that it may not",
    "SIGBUS": "it used a misaligned address",
    "SIGILL": "it met something that is not an instruction",
    "SIGTRAP": "it reached a `brk`",
}
_ADVICE = {
    "linux": "Install QEMU, then try again: `sudo apt install qemu-user` on Debian or Ubuntu, "
    "`sudo dnf install qemu-user` on Fedora.",
    "darwin": "On an Apple silicon Mac, run `make` in the exported folder to get a Mac program "
    "(`xcode-select --install` brings the tools). On any Mac, a Linux virtual machine with "
    "`qemu-user` will run this one.",
    "win32": "Install Linux inside Windows with `wsl --install`. There, after "
    "`sudo apt install qemu-user`, run it with `qemu-aarch64`.",
}


def launcher() -> list[str] | None:
    """What goes before an Arm64 Linux program on a command line, or None if nothing will do."""
    if sys.platform == "linux" and platform.machine() in ("aarch64", "arm64"):
        return []
    qemu = shutil.which("qemu-aarch64") or shutil.which("qemu-aarch64-static")
    return [qemu] if qemu else None


def how_to_get_one() -> str:
    return (
        "This computer is not Arm64 Linux and has no `qemu-aarch64`, so the program was not run. "
        f"{_ADVICE.get(sys.platform, '')} Or copy it to any Arm64 Linux computer, such as a "
        "Raspberry Pi with a 64-bit system."
    )


@dataclass(frozen=True, repr=False)
class Run:
    """One run of a program. In a notebook it shows what was printed, and how it ended."""

    how: str | None
    """`natively`, `under QEMU`, or None where the program could not be run."""
    output: str = ""
    """Standard output and standard error together, as a terminal shows them."""
    exit_code: int | None = None
    stopped_by: str | None = None
    """A signal's name, or the limit that was passed."""

    def picture(self) -> Picture:
        if self.how is None:
            return note(how_to_get_one(), "orange")
        if self.stopped_by is None:
            ending = note(f"Ran {self.how}, and exited with status {self.exit_code}.")
        else:
            cause = f": {SIGNALS[self.stopped_by]}" if self.stopped_by in SIGNALS else ""
            ending = note(f"Ran {self.how}, and was stopped by {self.stopped_by}{cause}.", "red")
        return stacked(preformatted(self.output.rstrip("\n")), ending) if self.output else ending

    def _repr_html_(self) -> str:
        return self.picture().page

    def __repr__(self) -> str:
        return self.picture().text


def launch(
    program: os.PathLike[str] | str, *arguments: object, stdin: str = "", seconds: float = 20
) -> Run:
    """Run a program that `build` made, with `stdin` typed into it, for at most `seconds`."""
    path = Path(program).expanduser().absolute()
    if not path.is_file():
        raise HardwareError(f"There is no program {program}. `build(folder)` makes one.")
    prefix = launcher()
    if prefix is None:
        return Run(None)
    how = "under QEMU" if prefix else "natively"
    printed, status, late = _capture([*prefix, str(path), *map(str, arguments)], stdin, seconds)
    # QEMU has its own line about a signal, which the ending says in plainer words.
    output = printed.decode("utf-8", "replace").partition("qemu: uncaught target signal")[0]
    if late:
        return Run(how, output, stopped_by=f"the limit of {seconds:g} seconds")
    if len(printed) == MAX_OUTPUT:
        return Run(how, output[:1000], stopped_by=f"the limit of {MAX_OUTPUT >> 20} MiB of output")
    if status < 0:
        return Run(how, output, stopped_by=signal.Signals(-status).name)
    return Run(how, output, status)


def _capture(command: list[str], stdin: str, seconds: float) -> tuple[bytes, int, bool]:
    late = threading.Event()
    # A crash may leave a core file in the working folder, so that is a temporary one.
    with tempfile.TemporaryDirectory(prefix="mslib-") as folder, tempfile.TemporaryFile() as typed:
        typed.write(stdin.encode())
        typed.seek(0)
        with subprocess.Popen(
            command, cwd=folder, stdin=typed, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            assert process.stdout is not None

            def give_up() -> None:
                late.set()
                process.kill()

            timer = threading.Timer(seconds, give_up)
            try:
                timer.start()
                printed = process.stdout.read(MAX_OUTPUT)
                if len(printed) < MAX_OUTPUT:
                    process.wait()
            finally:
                timer.cancel()
                process.kill()
    return printed, process.returncode, late.is_set()
