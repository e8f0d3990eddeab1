"""The parts of lesson 15 that need QEMU or gdb, which nbval cannot ask of every computer."""

import re
import shlex
import subprocess
import time
from pathlib import Path

import nbformat
import pytest

from mslib.classroom import hardware
from tests.support import CHECKOUT, need

CELLS = nbformat.read(CHECKOUT / "notebooks/15-leaving-the-emulator.ipynb", as_version=4).cells


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lesson")


@pytest.fixture(scope="module")
def names(folder):
    """What the lesson's cells have defined, once those that save, export and build have run."""
    need("qemu-aarch64", "qemu-user")
    need("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu")
    defined = {"Path": Path, **vars(hardware)}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for cell in CELLS:
            if kept := re.match(r"%%arm64 (\w+) --quiet\n", cell.source):
                defined[kept[1]] = cell.source[kept.end() :]
            elif cell.cell_type == "code" and re.search(
                r"= (export|build)\(|\.save\(", cell.source
            ):
                exec(cell.source, defined)
    return defined


def test_the_stored_runs_are_what_the_programs_print(names, folder, monkeypatch):
    monkeypatch.chdir(folder)
    unchecked = [cell for cell in CELLS if "nbval-ignore-output" in cell.metadata.get("tags", [])]
    assert unchecked
    for cell in unchecked:
        shown = repr(eval(cell.source, names))
        assert anywhere(shown) == anywhere(cell.outputs[0].data["text/plain"])


def anywhere(shown):
    """Less what depends on the computer, or on the version of its tools."""
    return re.sub(r"/usr/\S*ld:|aarch64-linux-gnu-|qemu-aarch64 |natively|under QEMU", "", shown)


def words(transcript):
    # The lesson says that addresses may differ.
    return re.sub(r"0x\w{6,}|<guard\.spaces\+\d+>", "address", transcript).split()


def test_gdb_says_what_the_lesson_quotes(names, folder):
    need("gdb-multiarch", "gdb-multiarch")
    prose = next(cell.source for cell in CELLS if "(gdb) " in cell.source)
    server, *blocks = re.findall(r"```\n(.*?)```", prose, re.DOTALL)
    server, board = server.strip().split(" < ")
    debugger, transcript = "".join(blocks).removeprefix("$ ").split("\n", 1)
    typed = re.compile(r"(?<=^\(gdb\) ).*\n", re.MULTILINE)
    project = folder / "buggy-game"
    with (
        (project / board).open() as stdin,
        subprocess.Popen(shlex.split(server), cwd=project, stdin=stdin) as qemu,
    ):
        try:
            while qemu.poll() is None and not (project / "debug.sock").exists():
                time.sleep(0.05)
            said = subprocess.run(
                [*shlex.split(debugger), "-nx"],
                cwd=project,
                input="".join(typed.findall(transcript)),
                capture_output=True,
                text=True,
                timeout=120,
            ).stdout
        finally:
            qemu.kill()
    assert words(said.rpartition("(gdb)")[0]) == words(typed.sub("", transcript))
