"""The learner's whole game, exported, built with GNU's tools and played under QEMU."""

import subprocess

import pytest

from mslib import assemble, next_moves
from mslib.asm import compile_c
from mslib.classroom.hardware import export_my_program, launch
from mslib.exercises import find
from mslib.exercises.sessions import GameCase
from tests.exercises.test_own_game import IN_C
from tests.support import need

WHOLE = find("minesweeper")


@pytest.fixture(autouse=True)
def tools():
    need("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu")
    need("qemu-aarch64", "qemu-user")


@pytest.fixture(params=["main", "_start"])
def built(request, tmp_path):
    raw = request.param == "_start"
    source = compile_c(f"#define RAW\n{IN_C}") if raw else WHOLE.solution
    shown = export_my_program(tmp_path / "game", assemble(source)).text
    assert ("ld minesweeper.o" if raw else "gcc -static") in shown
    assert (tmp_path / "game/minesweeper").is_file(), shown
    return tmp_path / "game/minesweeper"


def test_a_player_who_sees_only_its_output_wins(built):
    moves = "r 4 4\n"
    for _ in range(81):
        played = launch(built, 9, 9, 10, 5, stdin=moves)
        *view, status = played.output.splitlines()[-10:]
        if status != "playing":
            break
        moves += "".join(f"r {row} {col}\n" for row, col in next_moves(view, 10))
    assert (status, played.exit_code) == ("won", 0)
    assert "".join(view).count("H") == 10


def test_glibc_gives_what_the_checker_asks_for(tmp_path):
    export_my_program(tmp_path, assemble(WHOLE.solution))
    for value in WHOLE.spec.inputs.values(0):
        case = WHOLE.spec.case_for(value)
        ran = launch(tmp_path / "minesweeper", *case.argv[1:], stdin=case.stdin.decode())
        if isinstance(case, GameCase):
            assert (ran.output, ran.exit_code) == (case.expect["stdout"], 0), value
        else:
            assert (ran.output[:6], ran.exit_code) == ("usage:", 2), value


def test_the_folder_holds_no_c_keeps_edits_and_builds_with_make(tmp_path):
    export_my_program(tmp_path, assemble(WHOLE.solution))
    assert not list(tmp_path.glob("*.[ch]"))
    source = tmp_path / "minesweeper.s"
    source.write_text(source.read_text().replace("off the board", "too far"))
    assert "has your edits" in export_my_program(tmp_path, assemble(WHOLE.solution)).text
    (tmp_path / "minesweeper").unlink()
    command = [need("make", "make"), "-s", "play"]
    made = subprocess.run(command, cwd=tmp_path, input=b"r 9 9\n", capture_output=True, timeout=60)
    assert made.stdout == b"too far\n", made.stderr


def test_a_start_of_its_own_may_call_the_c_library(tmp_path):
    source = '_start:\nadr x0, text\nbl puts\nmov w0, #0\nbl exit\ntext: .asciz "won"\n'
    export_my_program(tmp_path, assemble(source))
    command = [need("make", "make"), "-s", "play"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=60).stdout == b"won\n"
