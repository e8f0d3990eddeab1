"""Building by hand from a notebook."""

import shutil

import pytest

from mslib.classroom.hardware import HardwareError, Terminal
from tests.support import need

EXIT = ".global _start\n_start: mov x0, #{}\nmov x8, #93\nsvc #0"


@pytest.fixture
def terminal(tmp_path):
    return Terminal(tmp_path / "by hand")


def test_a_file_that_the_learner_edited_is_kept(terminal):
    terminal.save("a.s", EXIT.format(1))
    terminal.save("a.s", EXIT.format(2))
    assert "#2" in (terminal.folder / "a.s").read_text()
    (terminal.folder / "a.s").write_text("// mine")
    assert "kept" in terminal.save("a.s", EXIT.format(3)).text
    assert (terminal.folder / "a.s").read_text() == "// mine"


def test_it_builds_and_runs_and_stops_at_the_first_failure(terminal):
    need("aarch64-linux-gnu-as", "binutils-aarch64-linux-gnu")
    need("qemu-aarch64", "qemu-user")
    steps = ("as a.s -o a.o", "ld a.o -o a", "./a")
    terminal.save("a.s", EXIT.format(3))
    assert "exited with status 3" in terminal.run(*steps).text
    terminal.save("a.s", "move x0, x1")
    shown = terminal.run(*steps).text
    assert "unknown mnemonic" in shown and "a.o -o a" not in shown


def test_a_computer_with_no_tools_is_told_what_to_get(terminal, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    terminal.save("a.s", EXIT.format(0))
    assert "sudo apt install gcc" in terminal.run("as a.s -o a.o").text
    assert "has not been built" in terminal.run("./a").text


def test_mistakes_are_named(terminal):
    with pytest.raises(HardwareError, match="Save a file"):
        terminal.run("as a.s")
    with pytest.raises(HardwareError, match="name alone"):
        terminal.save("sub/a.s", "nop")
    terminal.save("a.s", "nop")
    with pytest.raises(HardwareError, match="one of as, ld"):
        terminal.run("make")
