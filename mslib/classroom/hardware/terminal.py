"""Building by hand with the GNU tools, from a notebook, one command at a time."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from mslib.asm import Program
from mslib.classroom.hardware.errors import HardwareError
from mslib.classroom.hardware.folder import write_unedited
from mslib.classroom.hardware.running import launch, launcher
from mslib.views import Picture, note, preformatted, stacked

TOOLS = ("as", "ld", "gcc", "objdump")
CROSS = "aarch64-linux-gnu-"
SECONDS = 60


class Terminal:
    """A folder in which to run `as`, `ld`, `gcc`, `objdump` and the programs that they make."""

    def __init__(self, folder: os.PathLike[str] | str) -> None:
        self.folder = Path(folder).expanduser()

    def save(self, name: str, source: Program | str) -> Picture:
        """Write a file into the folder, unless the learner has edited the one that is there."""
        if Path(name).name != name:
            raise HardwareError(f"Give a file's name alone, such as first.s, and not {name!r}.")
        text = source if isinstance(source, str) else source.source
        shown = (self.folder / name).as_posix()
        if write_unedited(self.folder, {name: text.strip("\n") + "\n"}):
            return note(f"`{shown}` has your edits, so it was kept. Delete it for a new one.")
        return note(f"Saved `{shown}`.")

    def run(self, *commands: str) -> Picture:
        """Run each in turn until one fails. They are shown as this computer spells them."""
        if not self.folder.is_dir():
            raise HardwareError(f"There is no folder {self.folder} yet. Save a file in it first.")
        native = launcher() == []
        shown: list[Picture] = []
        for command in commands:
            first, *arguments = shlex.split(command) or [""]
            if first.startswith("./"):
                shown.append(preformatted(f"$ {'' if native else 'qemu-aarch64 '}{command}"))
                if not (self.folder / first).is_file():
                    return stacked(*shown, note(f"`{first}` has not been built.", "orange"))
                shown.append(launch(self.folder / first, *arguments).picture())
                continue
            if first not in TOOLS:
                raise HardwareError(f"Start a command with ./ or with one of {', '.join(TOOLS)}.")
            words = [first if native else CROSS + first, *arguments]
            printed, trouble = self._tool(words, native)
            shown.append(preformatted(f"$ {shlex.join(words)}\n{printed}".rstrip()))
            if trouble:
                return stacked(*shown, trouble)
        return stacked(*shown)

    def _tool(self, words: list[str], native: bool) -> tuple[str, Picture | None]:
        """What the tool printed, and a note if it failed."""
        if not shutil.which(words[0]):
            package = "gcc" if native else "gcc-aarch64-linux-gnu"
            advice = f"On Debian or Ubuntu, `sudo apt install {package}` brings all four tools."
            return "", note(f"This computer has no `{words[0]}`. {advice}", "orange")
        try:
            done = subprocess.run(
                words,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return "", note(f"It was stopped after {SECONDS} seconds.", "red")
        printed = done.stdout.decode("utf-8", "replace").expandtabs().strip("\n")
        failure = note(f"It failed, with status {done.returncode}.", "red")
        return printed, failure if done.returncode else None
