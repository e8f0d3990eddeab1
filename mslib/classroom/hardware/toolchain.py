"""Building an exported folder with the bundled clang and linker.

No C library is linked: zig would first have to compile one, which is slow. bare.s stands in.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from mslib.asm import compile_c
from mslib.asm.llvm import workshop
from mslib.asm.toolchain import CLANG, run_tool
from mslib.base import write_file
from mslib.classroom.hardware.errors import HardwareError
from mslib.views import Picture, escape, side_by_side
from mslib.views.highlighting import highlight

PROGRAMS = {
    "minesweeper": ("bare.s", "annotate.s", "deal.s", "engine.s", "main.c", "play.c", "text.c"),
    "kata": ("kata.s",),
}
APPLE_CLANG = ("clang", "-target", "arm64-apple-macos11", "-fno-crash-diagnostics")
# With paths relative to the folder, the program is the same wherever it is built.
DEBUG = ("-gdwarf-4", "-fdebug-compilation-dir=.")
# At -O0 a debugger can show every variable, and the driver does little of the work.
BARE_C = ("-O0", "-DBARE", "-ffreestanding", "-fno-stack-protector")


def build(folder: os.PathLike[str] | str, program: str = "minesweeper") -> Path:
    """Make `build/PROGRAM` in an exported folder: a static program for Arm64 Linux."""
    folder = Path(folder).expanduser()
    if program not in PROGRAMS:
        raise HardwareError(f"There is no program {program!r}. Choose {' or '.join(PROGRAMS)}.")
    with workshop() as scratch:
        objects = []
        for name in PROGRAMS[program]:
            if not (folder / name).is_file():
                raise HardwareError(f"{folder / name} is missing. Export the folder again.")
            options = BARE_C if name.endswith(".c") else ()
            objects.append(f"{name}.o")
            output = str(scratch / objects[-1])
            _run([*CLANG, *DEBUG, *options, "-c", name, "-o", output], folder, name)
        _run(["ld.lld", "-static", "--no-relax", *objects, "-o", program], scratch, program)
        built = folder / "build" / program
        built.parent.mkdir(exist_ok=True)
        write_file(built, (scratch / program).read_bytes())
    built.chmod(0o755)
    return built


def apple_complaint(source: str) -> str | None:
    """The first thing that clang objects to when it assembles this for macOS."""
    with workshop() as scratch:
        (scratch / "a.s").write_bytes(source.encode())
        outcome = run_tool([*APPLE_CLANG, "-c", "-x", "assembler", "a.s", "-o", "a.o"], scratch)
    if outcome.ok:
        return None
    found = re.search(r"^a\.s:(\d+):\d+: error: (.*)", outcome.messages, re.MULTILINE)
    return f"line {found[1]}: {found[2]}" if found else outcome.messages.partition("\n")[0]


def linux_and_apple(c_source: str) -> Picture:
    """What clang makes of the same C for each system, side by side."""
    compile_c(c_source)  # For its limits, and its messages about mistakes.
    with workshop() as scratch:
        (scratch / "a.c").write_bytes(c_source.encode())
        columns = []
        for title, clang in (("Linux", CLANG), ("Apple", APPLE_CLANG)):
            _run([*clang, "-O1", "-ffreestanding", "-S", "a.c", "-o", "a.s"], scratch, "The C")
            columns.append(_column(title, (scratch / "a.s").read_text(encoding="utf-8")))
    return side_by_side(*columns)


def _column(title: str, assembly: str) -> Picture:
    """Only the instructions, and the labels that they use or that name a function."""
    lines = [re.sub(r"\s*(//|;).*", "", line) for line in assembly.split("\n")]
    code = [line for line in lines if re.match(r"\t[a-z]|[\w.]+:", line)]
    used = set(re.findall(r"[\w.]+", " ".join(line for line in code if line[0] == "\t")))
    text = "\n".join(
        "    " + line[1:].expandtabs(8) if line[0] == "\t" else line
        for line in code
        if not re.match(r"\.?L\w+:", line) or line[:-1] in used
    )
    body = "\n".join(highlight(text))
    html = f"<b>{escape(title)}</b><pre class=ms-code style=margin-right:2em>{body}</pre>"
    return Picture(html, f"{title}\n{text}", ("listing.css",))


def _run(arguments: Sequence[str], folder: Path, what: str) -> None:
    outcome = run_tool(arguments, folder)
    if not outcome.ok:
        cause = f"It passed the limit of {outcome.exceeded}." if outcome.exceeded else ""
        raise HardwareError(f"{what} could not be built. {cause}\n{outcome.messages.rstrip()}")
