"""C to Arm64 assembly that a learner can read and `assemble` takes."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from mslib.asm.errors import CompileError
from mslib.asm.llvm import workshop
from mslib.asm.source import normalise
from mslib.asm.toolchain import CLANG, Outcome, run_tool, zig_path
from mslib.asm.units import COPY, Origin, Unit, called

LEVELS = ("-O0", "-O1", "-O2", "-O3", "-Os", "-Oz")
PLAIN = (
    *("-fno-builtin", "-fno-pic", "-fno-stack-protector", "-mno-outline"),
    *("-fno-asynchronous-unwind-tables", "-fno-unwind-tables", "-fno-addrsig", "-fno-ident"),
)
# A file is built as plain `gcc` would: unoptimised, and with only a warning for old habits.
FOR_FILES = (
    *("-O0", "-std=gnu17", "-gline-tables-only", "-gdwarf-4"),
    *("-Wno-implicit-function-declaration", "-Wno-return-mismatch"),
    *("-Wno-implicit-int", "-Wno-int-conversion", "-Wno-incompatible-pointer-types"),
)
HEADERS = (
    *("include", "libc/include/aarch64-linux-musl", "libc/include/generic-musl"),
    *("libc/include/aarch64-linux-any", "libc/include/any-linux-any"),
)
FILE_NUMBER = re.compile(r'\s*\.file\s+(\d+)\s+(?:".*"\s+)?"(.*)"')
LOCATION = re.compile(r"\s*\.loc\s+(\d+)\s+(\d+)")
NOISE = re.compile(r"\.(file|loc|cfi_\w+|type|size|ident)\b|\.Lfunc_end|\.section\s+\"?\.note")
CODE_AND_COMMENT = re.compile(r'((?:"(?:\\.|[^"\\])*"|(?!//).)*)(?://(.*))?')

# C lets a compiler call these to copy or clear a large object, even with no library.
HELPERS = {
    "memset": """
// The compiler calls memset(x0: destination, w1: byte, x2: size).
    .text
memset:
    cbz     x2, 2f
1:  sub     x2, x2, #1
    strb    w1, [x0, x2]
    cbnz    x2, 1b
2:  ret
""",
    "memcpy": """
// The compiler calls memcpy(x0: destination, x1: source, x2: size).
    .text
memcpy:
    cbz     x2, 2f
1:  sub     x2, x2, #1
    ldrb    w3, [x1, x2]
    strb    w3, [x0, x2]
    cbnz    x2, 1b
2:  ret
""",
}


def compile_c(c_source: str, optimise: str = "-O2", flags: Sequence[str] = ()) -> str:
    """What clang makes of C, or `CompileError`. `flags` are further clang options."""
    if optimise not in LEVELS:
        raise ValueError(f"optimise must be one of {', '.join(LEVELS)}, not {optimise!r}")
    extra = flags.split() if isinstance(flags, str) else flags
    options = (optimise, "-Werror=return-type", *extra)
    assembly = _readable(_compile(normalise(c_source, CompileError), options))
    for helper, code in HELPERS.items():
        is_called = re.search(rf"^\s+bl?\s+{helper}$", assembly, re.MULTILINE)
        if is_called and not re.search(rf"^{helper}:", assembly, re.MULTILINE):
            assembly += code
    return assembly


def compile_unit(c_source: str, name: str, folder: Path) -> Unit:
    """A C file in `folder` as assembly, each line of which belongs to a line of the C."""
    try:
        # Not cached, as a header may have changed.
        assembly = _compile.__wrapped__(c_source, (*FOR_FILES, "-iquote", str(folder)))
    except CompileError as error:
        error.place = str(Origin(name, error.line))
        raise
    return Unit.of(name, _with_origins(assembly, name))


def header_options() -> list[str]:
    """Only the bundled headers are used. They are musl's, and Linux's own."""
    folders = (str(zig_path().with_name("lib") / each) for each in HEADERS)
    return ["-nostdinc", *(word for folder in folders for word in ("-isystem", folder))]


def _with_origins(assembly: str, name: str) -> Iterator[tuple[str, Origin]]:
    files: dict[str, str] = {}
    origin = Origin(name, 1)
    for line in assembly.partition("\t.section\t.debug_")[0].split("\n"):
        if found := FILE_NUMBER.match(line):
            files[found[1]] = called(found[2], name)
        elif (found := LOCATION.match(line)) and found[2] != "0":
            origin = Origin(files.get(found[1], name), int(found[2]))
        elif not found and not line.lstrip().startswith((".cfi_", "//")):
            yield line, origin


@lru_cache(maxsize=64)
def _compile(c_source: str, flags: tuple[str, ...]) -> str:
    with workshop() as folder:
        (folder / COPY).write_bytes(c_source.encode() + b"\n")
        options = [*PLAIN, *header_options(), *flags, "-S", "-x", "c", COPY, "-o", "source.s"]
        outcome = run_tool([*CLANG, *options], folder)
        if not outcome.ok:
            raise _failure(outcome, c_source)
        return (folder / "source.s").read_text(encoding="utf-8", errors="replace")


def _failure(outcome: Outcome, c_source: str) -> Exception:
    if found := re.search(r"^clang: error: (.*)|^zig: error: (.*)", outcome.messages, re.MULTILINE):
        return ValueError(f"clang refused its options: {found[1] or found[2]}")
    found = re.search(r"error: (.*)", outcome.messages)
    if found is None:
        reason = f"passed its limit of {outcome.exceeded}" if outcome.exceeded else "gave up"
        return CompileError(1, f"The compiler {reason}. Try a smaller program.")
    message = f"The C compiler says: {found[1]}."
    # The last place named before the error is its own line, or the #include that led to it.
    places = re.findall(rf"{COPY}:(\d+)", outcome.messages[: found.start()])
    lines = c_source.split("\n")
    line = max(1, min(int(places[-1]), len(lines))) if places else 1
    return CompileError(line, message, lines[line - 1])


def _readable(assembly: str) -> str:
    """Drop what only debuggers and linkers need. Of the comments, keep spills and reloads."""
    lines: list[str] = []
    for raw in assembly.split("\n"):
        parts = CODE_AND_COMMENT.match(raw)
        assert parts is not None
        code, comment = parts[1].strip(), parts[2] or ""
        if not code or NOISE.match(code):
            continue
        if code.startswith(".globl") and lines and lines[-1].strip() != ".text":
            lines.append("")
        if raw[0].isspace():
            name, *operands = code.split(None, 1)
            code = f"    {name:<7} {''.join(operands)}".rstrip()
        if spill := re.search("Spill|Reload", comment):
            code = f"{code:<39} // {spill[0].lower()}"
        lines.append(code)
    return "\n".join(lines) + "\n"
