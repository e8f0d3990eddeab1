import subprocess
import sys
from pathlib import Path

import pytest

from mslib.cli import main
from mslib.cli.commands import annotate as command
from mslib.game import Board, annotate


@pytest.fixture
def annotated(capsys):
    def call(content, *options):
        Path("board.txt").write_bytes(content)
        return main(["annotate", "board.txt", *options]), *capsys.readouterr()

    return call


@pytest.mark.parametrize(
    ("content", "printed"),
    [
        (b"*..\n...\n", "*1.\n11.\n"),
        (b"*  \n   \n", "*1 \n11 \n"),
        ("+---+\r\n|*  |\r\n|   |\r\n+---+".encode("utf-16"), "*1 \n11 \n"),
        (b"", ""),
        (b"\n", "\n"),
    ],
)
def test_zero_is_printed_as_the_file_wrote_it(annotated, content, printed):
    assert annotated(content) == (0, printed, "")


def test_padding_is_noted_on_stderr(annotated):
    code, out, err = annotated(b"  *\n\n*\n")
    assert (code, out) == (0, " 1*\n121\n*1 \n")
    assert "padded" in err


def test_a_board_that_takes_over_a_million_steps(annotated):
    board = Board.random(300, 100, 6000)
    code, out, _ = annotated(str(board).encode(), "--routine", "annotate_table.s")
    assert (code, out.splitlines()) == (0, annotate(board, zero="."))


def test_the_specimen_is_reported_and_not_believed(annotated):
    code, out, err = annotated(b"..\n", "--routine", "unchecked")
    assert (code, out) == (1, "")
    assert "line " in err


def test_bad_input_names_its_cause(annotated, monkeypatch, capsys):
    def complaint(*arguments):
        code, out, err = annotated(*arguments)
        assert (code, out) == (2, "")
        return err

    assert "board.txt: line 2, column 2" in complaint(b"..\n.?\n")
    assert "branchless, checked" in complaint(b".", "--routine", "../engine")
    monkeypatch.setattr(command, "MAX_FILE_BYTES", 4)
    assert "at most" in complaint(b".....")
    assert main(["annotate", "missing.txt"]) == 2
    assert capsys.readouterr().err.startswith("mslib: missing.txt: ")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no broken-pipe error")
def test_a_reader_that_stops_early_causes_no_noise():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "mslib", "annotate", "-"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"*.\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("content", "limit"),
    [(b" " * 50_000 + b"\n*" * 50_000, "cells"), (b"*\n" * 1_000_000, "rows")],
    ids=["padded", "tall"],
)
def test_a_small_file_that_is_a_huge_board_is_refused(content, limit, capsys):
    Path("huge.txt").write_bytes(content)
    assert main(["annotate", "huge.txt"]) == 2
    assert limit in capsys.readouterr().err
