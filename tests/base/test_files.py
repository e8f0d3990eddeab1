import os
import stat
from pathlib import Path

import pytest

from mslib.base import decode_text, write_file
from mslib.cli import main

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_is_written_through_and_the_mode_kept(link):
    real = Path("real.csv")
    real.write_bytes(b"old")
    real.chmod(0o600)
    link(real, "link.csv")
    write_file(Path("link.csv"), b"new")
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (b"new", 0o600)
    assert sorted(os.listdir()) == ["link.csv", "real.csv"]


@posix
def test_a_named_pipe_is_refused_before_any_grading(capsys):
    os.mkfifo("marks.csv")
    Path("class").mkdir()
    Path("class/a.s").write_text("ret")
    assert main(["grade", "class", "--csv", "marks.csv"]) == 2
    assert "not an ordinary file" in capsys.readouterr().err
    assert Path("marks.csv").is_fifo()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_text_is_the_same_however_it_was_saved(encoding):
    assert decode_text("mov // é\r\nret\r".encode(encoding)) == "mov // é\nret\n"
