"""`%%exercise` as people really write it."""

from pathlib import Path

import pytest

from mslib.exercises import find
from mslib.exercises.progress import Progress

ANSWER = f"%%exercise fetch_a_cell\n{find('fetch_a_cell').solution}"


@pytest.mark.parametrize("above", ["# mine\n", "\n// one\n  # two\n\n"])
def test_comments_may_stand_above_the_magic(shell, above):
    assert "passed" in shell.run_cell(above + ANSWER).result.text


def test_python_above_the_magic_is_named_as_the_cause(shell):
    assert "must start its cell" in str(shell.run_cell("n = 1\n" + ANSWER).error_in_exec)


def test_a_magic_in_a_python_string_stays_text(shell):
    assert shell.run_cell('"""\n%%arm64\n"""').result == "\n%%arm64\n"


def test_a_hint_can_be_asked_for_inside_the_answer(shell):
    text = shell.run_cell(f"{ANSWER}\n%hint").result.text
    assert "Hint 1 of" in text
    assert "Take it out" in text
    assert Progress().records()["fetch_a_cell"].attempts == 0


def test_a_starter_shows_its_bug_and_costs_no_attempt(shell):
    assert "not yet" in shell.run_cell("%exercise swap_two_cells --run").result.text
    assert Progress().records() == {}


def test_progress_leaves_out_lessons_that_were_not_handed_out(shell):
    Path("03-memory.ipynb").write_text('{"cells": []}')
    assert " in lesson 03 " in shell.run_cell("%progress").result.text
