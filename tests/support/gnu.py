"""An independent check on mslib: build with GNU as and ld, and run under qemu-aarch64."""

import struct
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.support import need

DRIVER = Path(__file__).with_name("driver.s")
CASE_HEADER = struct.Struct("<18Q")
# Mines lie round every buffer, so that a stray read changes the answer.
DECOYS = b"*" * 320
TIME_LIMIT = 120

_scratch = tempfile.TemporaryDirectory(prefix="mslib-gnu-")


class Result(NamedTuple):
    x0: int
    """Unsigned."""
    buffers: list[bytes]
    """The final bytes of the buffer arguments, in order."""


def binutils(tool, *arguments):
    """Run `as`, `ld`, `objcopy` or `objdump` for Arm64, and return what it prints."""
    path = need(f"aarch64-linux-gnu-{tool}", "binutils-aarch64-linux-gnu")
    done = subprocess.run([path, *arguments], capture_output=True, text=True, timeout=TIME_LIMIT)
    assert done.returncode == 0, done.stderr
    return done.stdout


@cache
def object_file(source):
    folder = Path(tempfile.mkdtemp(dir=_scratch.name))
    (folder / "source.s").write_text(source + "\n", encoding="utf-8")
    binutils("as", folder / "source.s", "-o", folder / "source.o")
    return folder / "source.o"


def text_bytes(source):
    """The `.text` that GNU as makes of a source, before linking."""
    built = object_file(source)
    binutils("objcopy", "-O", "binary", "-j", ".text", built, built.with_suffix(".bin"))
    return built.with_suffix(".bin").read_bytes()


@cache
def executable(source):
    """A Linux program built from a source that defines `_start`."""
    built = object_file(source)
    binutils("ld", built, "-o", built.with_name("program"))
    return built.with_name("program")


def _gcc(*arguments):
    path = need("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu")
    done = subprocess.run([path, *arguments], capture_output=True, text=True, timeout=TIME_LIMIT)
    assert done.returncode == 0, done.stderr
    return done.stdout


def compile_c(path, *options):
    """The assembly that gcc makes of a C file."""
    return _gcc("-S", "-w", *options, path, "-o", "-")


@cache
def with_glibc(source):
    """A Linux program built from a source that defines `main`."""
    built = object_file(source)
    _gcc("-static", built, "-lm", "-o", built.with_name("program"))
    return built.with_name("program")


def qemu(program, stdin=b""):
    """Run an Arm64 Linux executable. Gives a CompletedProcess that holds bytes."""
    command = [need("qemu-aarch64", "qemu-user"), program]
    return subprocess.run(
        command, input=stdin, capture_output=True, timeout=TIME_LIMIT, cwd=_scratch.name
    )


def run_program(source, stdin=b""):
    return qemu(executable(source), stdin)


def call_many(source, entry, cases):
    """Call the label `entry` once for each tuple of arguments, all in one process.

    An argument is an int, or bytes for a buffer with that content. A write just outside
    a buffer fails the test.
    """
    packed = [_pack(arguments) for arguments in cases]
    assert packed, "there are no cases"
    sent = b"".join(record for record, _ in packed)
    done = qemu(_driver(source, entry), struct.pack("<Q8x", len(sent)) + sent)
    assert done.returncode == 0, f"{entry} ended with {done.returncode}: {done.stderr!r}"
    assert len(done.stdout) == len(sent)
    results, position = [], 0
    for record, spans in packed:
        results.append(_unpack(done.stdout[position : position + len(record)], spans))
        position += len(record)
    return results


def call(source, entry, *arguments):
    return call_many(source, entry, [arguments])[0]


@cache
def _driver(source, entry):
    built = object_file(f"{source}\n.global driver_target\n.set driver_target, {entry}")
    driver = object_file(DRIVER.read_text(encoding="utf-8"))
    binutils("ld", "-e", "driver_start", driver, built, "-o", built.with_name("driver"))
    return built.with_name("driver")


def _pack(arguments):
    record, values, mask, spans = bytearray(CASE_HEADER.size), [0] * 16, 0, []
    for position, argument in enumerate(arguments):
        if isinstance(argument, int):
            values[position] = argument % 2**64
            continue
        record += DECOYS
        values[position] = len(record)
        mask |= 1 << position
        spans.append((len(record), len(record) + len(argument)))
        record += argument + DECOYS + b"*" * (-len(argument) % 16)
    CASE_HEADER.pack_into(record, 0, len(record), mask, *values)
    return bytes(record), spans


def _unpack(record, spans):
    for start, end in spans:
        around = record[start - len(DECOYS) : start] + record[end : end + len(DECOYS)]
        assert around == DECOYS * 2, "the routine wrote outside a buffer"
    return Result(CASE_HEADER.unpack_from(record)[1], [record[start:end] for start, end in spans])
