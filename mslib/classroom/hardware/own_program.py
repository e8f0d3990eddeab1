"""Exporting the learner's whole program: their one source file, and how to build it."""

from pathlib import Path

from mslib.asm import Program
from mslib.classroom.hardware.dialects import for_linux
from mslib.classroom.hardware.errors import HardwareError
from mslib.classroom.hardware.folder import write_unedited
from mslib.classroom.hardware.terminal import CROSS, Terminal
from mslib.exercises.progress import Progress
from mslib.exercises.sessions import NAME
from mslib.exercises.stages import NO_GAME_YET, WHOLE_GAMES, furthest, my_program
from mslib.views import Picture, note, stacked

MAKEFILE = f"""\
# make        builds ./{NAME}, for Arm64 Linux
# make play   builds it, and starts a beginner's game. Type moves such as: r 4 4

ifneq ($(shell uname -sm),Linux aarch64)
    CROSS = {CROSS}
    RUN = qemu-aarch64 -L /usr/{CROSS[:-1]}
endif

{NAME}: {NAME}.s
{{recipe}}

play: {NAME}
\t$(RUN) ./{NAME} 9 9 10 $$(date +%s)

.PHONY: play
"""


def export_my_program(folder: Path | str, file: Program | Path | str | None = None) -> Picture:
    """Write the learner's furthest stage, or `file`, into a folder, and build it with GNU's tools.

    A file there that they have edited is kept.
    """
    if file is None and furthest(Progress().passed(), WHOLE_GAMES) is None:
        return note(NO_GAME_YET, "grey")
    program, terminal = my_program(file), Terminal(folder)
    entry = next((name for name in ("_start", "main") if name in program.symbols), None)
    if entry is None:
        raise HardwareError("A whole program starts at `main` or `_start`, and this has neither.")
    commands = [f"as -g {NAME}.s -o {NAME}.o", f"{_linker(program, entry)} {NAME}.o -o {NAME}"]
    files = {
        f"{NAME}.s": for_linux(program.source, [entry]),
        "Makefile": MAKEFILE.format(recipe="\n".join(f"\t$(CROSS){each}" for each in commands)),
    }
    kept = write_unedited(terminal.folder, files)
    return stacked(
        note(f"`{terminal.folder.as_posix()}` holds your program, `{NAME}.s`, and a `Makefile`."),
        *(note(f"`{name}` has your edits, so it was kept.", "orange") for name in kept),
        terminal.run(*commands),
    )


def _linker(program: Program, entry: str) -> str:
    if entry == "main":
        return "gcc -static"
    # A static C library is set up by its own `_start`. A shared one is set up as it is loaded.
    return "gcc -nostartfiles -no-pie" if program.imports else "ld"
