"""Growing one program from stage to stage, and clicking on it."""

from pathlib import Path

import pytest

from mslib import Game, assemble
from mslib.asm import compile_c
from mslib.exercises import Verdict, find
from mslib.exercises.progress import Progress
from mslib.machine import dialogue
from mslib.notebook import help_buttons
from mslib.notebook.own_game import play_my_program
from tests.exercises.test_own_game import IN_C
from tests.notebook.test_game import send, state

WHOLE = find("minesweeper").solution


def has_passed(stage, source=None):
    Progress().add(Verdict(find(stage), source or find(stage).solution, "passed"))


def untouched(stage):
    return f"%%exercise {stage}\n{find(stage).starter}"


@pytest.fixture
def fills(shell, monkeypatch):
    asked = []
    monkeypatch.setattr(shell, "set_next_input", lambda text, replace: asked.append(text))
    return asked


def test_an_untouched_stage_fills_with_the_last_one_that_passed(shell, fills):
    assert "not tried yet" in shell.run_cell(untouched("game_count")).result.text
    assert fills == []
    has_passed("game_print", "// first\n")
    has_passed("game_read", "// second\n")
    has_passed("game_fill", "// a later one\n")
    assert "copy of your `game_read`" in shell.run_cell(untouched("game_count")).result.text
    assert fills == ["%%exercise game_count\n// second"]
    starter = help_buttons.answer({"exercise": "game_count", "button": "starter"})
    assert starter == {"source": "// second\n"}
    assert "game_count" not in Progress().records()


def test_a_stage_that_holds_anything_of_the_learners_is_never_filled(shell, fills):
    has_passed("game_print")
    shell.run_cell(untouched("game_read") + "// my plan\n")
    assert fills == []


def test_a_stage_may_be_kept_in_a_file(shell):
    cell, file = untouched("game_print") + '.include "mine.s"\n', Path("mine.s")
    assert "There is no file `mine.s`" in str(shell.run_cell(cell).error_in_exec)
    saved = find("game_print").solution.encode("utf-16")
    file.write_bytes(saved)
    assert "passed" in shell.run_cell(cell).result.text
    assert file.read_bytes() == saved
    file.write_text("main:\n\n\n\n    mvo x0, #0\n")
    failed = shell.run_cell(cell).result
    assert "line 5: mvo x0, #0" in failed.text
    assert "data-ms-marks" not in failed.html
    assert Progress().passed() == {"game_print": find("game_print").solution}


def test_there_is_nothing_to_click_on_before_stage_7(shell):
    has_passed("game_flags")
    assert "Pass stage 7" in play_my_program().text


@pytest.mark.parametrize("stage", ["game_play", "minesweeper"])
def test_a_game_is_clicked_to_a_win(shell, stage):
    has_passed(stage)
    widget, same = play_my_program(seed=4).widget, Game.deal(9, 9, 10, seed=4)
    same.reveal(4, 4)
    mine = min(same.board.mines)
    send(widget, ("flag", *mine), ("open", 4, 4))
    same.flag(*mine)
    assert state(widget)["rows"] == same.view()
    send(widget, *(("open", *cell) for cell in same.board.cells() if cell not in same.board.mines))
    assert "You won" in widget.status.value
    assert "red" not in widget.notes.value
    widget.new_game()
    assert state(widget)["rows"] == ["H" * 9] * 9


def test_the_board_shows_what_the_program_printed(shell):
    widget = play_my_program("*..", file=assemble(WHOLE.replace("#'0'", "#'1'"))).widget
    send(widget, ("open", 0, 1))
    assert state(widget)["rows"] == ["H2H"]
    assert "should have printed" in widget.notes.value


@pytest.mark.parametrize(("design", "is_late"), [("RAW", False), ("ALL_AT_ONCE", True)])
def test_other_designs_can_be_played(shell, design, is_late):
    program = assemble(compile_c(f"#define {design}\n{IN_C}"))
    widget = play_my_program("*../...", file=program).widget
    send(widget, ("open", 1, 1), ("flag", 0, 0), ("open", 1, 1))
    assert state(widget)["rows"] == ["F10", "110"]
    assert ("run afresh" in widget.notes.value) == is_late


@pytest.mark.parametrize(
    ("trouble", "says"),
    [("ldr x0, [x1]", "line "), ("1: adr x0, off_text\nbl puts\nb 1b", "still running")],
)
def test_a_program_that_crashes_or_runs_on_leaves_the_board_usable(
    shell, monkeypatch, trouble, says
):
    monkeypatch.setattr(dialogue, "ANSWER_SECONDS", 0.5 if "puts" in trouble else 60)
    program = assemble(WHOLE.replace("\ntoggle_flag:\n", f"\ntoggle_flag:\n{trouble}\n"))
    widget = play_my_program("*../...", file=program).widget
    send(widget, ("flag", 0, 0))
    assert "did not answer" in widget.notes.value
    assert says in widget.notes.value
    monkeypatch.undo()
    widget.new_game()
    send(widget, ("open", 1, 1))
    assert state(widget)["rows"] == ["HHH", "H1H"]
