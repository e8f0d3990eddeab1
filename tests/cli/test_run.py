import io
import subprocess
import sys
from pathlib import Path

import pytest

from mslib.cli import main

EXIT = "mov x8, #93\nsvc #0\n"
KATA = b"1 4\r\n*...\r\n2 1\r\n.\r\n*\r\n0 0\r\n"
ANSWER = "Field #1:\n*100\n\nField #2:\n1\n*\n"


@pytest.fixture
def ran(capsys, monkeypatch):
    def call(source, *options, stdin=b""):
        Path("p.s").write_text(source)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(["run", "p.s", *options]), *capsys.readouterr()

    return call


def test_the_exit_status_is_the_programs(ran):
    assert ran("_start: mov x0, #42\n" + EXIT) == (42, "", "")


@pytest.mark.parametrize(
    ("source", "options", "says"),
    [
        ("_start:\nmvo x0, #0\n", (), "line 2: mvo"),
        ("_start:\nb _start\n", ("--max-steps", "500"), "--max-steps"),
        ("_start: mov x0, #0\nret\n", (), "line 2"),
        ("_start: nop\ncbz x9, 1f\n1: mov x0, #0\n" + EXIT, (), "line 2"),
        (".data\nt: .byte 0\n.text\n_start: adr x1, t\nldrb w0, [x1, #-1]\n" + EXIT, (), "line 5"),
    ],
)
def test_a_mistake_is_reported_once(ran, source, options, says):
    code, out, err = ran(source, *options)
    assert (code, out) == (1, "")
    assert says in err
    assert err.count("mslib: p.s: ") == 1


def test_a_warning_does_not_stop_the_program(ran):
    code, _, err = ran("_start: mov x0, #010\n" + EXIT)
    assert code == 8
    assert "line 1: warning" in err


@pytest.mark.parametrize(
    ("source", "options", "says"),
    [("f: ret", (), "_start"), ("\0", (), "binary"), ("", ("--max-steps", "0"), "--max-steps")],
)
def test_bad_input(ran, source, options, says):
    code, _, err = ran(source, *options)
    assert code == 2
    assert says in err


def test_each_field_is_answered_before_the_next_is_sent():
    command = [sys.executable, "-m", "mslib", "run", "kata"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"1 2\n*.\n")
        process.stdin.flush()
        assert process.stdout.read(13) == b"Field #1:\n*1\n"
        assert process.communicate(b"1 1\n.\n0 0\n")[0] == b"\nField #2:\n0\n"
    assert process.returncode == 0


@pytest.mark.parametrize(
    "content", [KATA, b"\xef\xbb\xbf\n" + KATA, KATA.decode().encode("utf-16")]
)
def test_annotate_recognises_the_kata(content, capsys):
    Path("kata.txt").write_bytes(content)
    assert (main(["annotate", "kata.txt"]), *capsys.readouterr()) == (0, ANSWER, "")


def test_annotate_names_the_place_of_a_bad_field(capsys):
    Path("kata.txt").write_bytes(b"1 1\n*\n1 2\n*x\n")
    assert main(["annotate", "kata.txt"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert "kata.txt: line 4, column 2" in err


MAIN_C = """#include <stdio.h>
#include <stdlib.h>
long twice(long);
int main(int argc, char **argv) {
    FILE *log = fopen("log.txt", "a");
    fprintf(log, "%s\\n", argv[2]);
    printf("%ld\\n", twice(atoi(argv[1])));
    return argc;
}
"""


def test_files_are_linked_and_given_arguments_and_the_working_folder(ran):
    Path("main.c").write_text(MAIN_C)
    source = ".global twice\ntwice: add x0, x0, x0\nret\n"
    assert ran(source, "main.c", "--", "21", "--warn") == (3, "42\n", "")
    assert Path("log.txt").read_text() == "--warn\n"


def test_a_finding_names_its_file_and_can_be_lowered(ran):
    Path("main.c").write_text(MAIN_C)
    source = ".global twice\ntwice: mov x19, #1\nmov x19, x0\nadd x0, x0, x19\nret\n"
    code, out, err = ran(source, "main.c", "--", "4", "a")
    assert (code, out, err.count("of p.s: `mov x19")) == (1, "8\n", 1)
    assert "--warn callee-saved" in err
    for kind in ("callee-saved", "all"):
        code, out, err = ran(source, "main.c", "--warn", kind, "--", "4", "a")
        assert (code, out, err.count("of p.s: warning (callee-saved)")) == (3, "8\n", 1)


def test_the_stack_size_can_be_set(ran):
    source = "_start: sub sp, sp, #0x4000\nstr xzr, [sp]\nmov x0, #0\n" + EXIT
    assert ran(source)[0] == 0
    assert ran(source, "--stack-size", "4096")[0] == 1


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--warn", "typos"], "callee-saved"),
        (["--stack-size", "-16"], "stack"),
        (["30", "16"], "after `--`"),
        (["absent.s"], "absent.s"),
        (["main.cpp"], "not Arm64 assembly or C"),
    ],
)
def test_a_bad_option_is_named(ran, options, says):
    code, _, err = ran("_start: mov x0, #0\n" + EXIT, *options)
    assert (code, says in err) == (2, True)
