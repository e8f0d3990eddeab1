from pathlib import Path

import pytest

from mslib.cli import main

CLEAN = "5x2x2\n1H1FH\nHHHHH\n"
DECIDED = "5x1x2\n1H1FH\n"


def solve(content, capsys, *options):
    Path("p.mine").write_bytes(content if isinstance(content, bytes) else content.encode())
    return main(["solve", "p.mine", *options]), *capsys.readouterr()


def test_safe_cells_mines_and_wrong_flags(capsys):
    assert solve(DECIDED, capsys)[:2] == (
        0,
        "Safe: (0, 3)\nMines: (0, 1) (0, 4)\nWrong flags: (0, 3)\n"
        "No guess is needed: open the safe cells first.\n",
    )


def test_the_best_guess(capsys):
    out = solve("2x2x1\nHH\n11\n", capsys)[1]
    assert out.startswith("Safe: none\nMines: none\nThe best guess is (0, 0), with a 50.0% chance")


def test_a_won_game(capsys):
    assert "the game is won" in solve("2x1x1\n1F\n", capsys)[1]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.rstrip(),
        CLEAN.lower(),
        "\n 5 X 2 × 2 \n\n1 H 1 F H\t\n  HHHHH\n\n\n",
    ],
)
def test_the_forms_that_editors_and_people_write(content, capsys):
    assert solve(content, capsys) == solve(CLEAN, capsys)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "the file is empty"),
        ("1H\nHH\n", "line 1: expected the width"),
        ("2x2x1\n1H\nH!\n", "line 3, column 2: '!' is not a cell"),
        ("2x2x1\n1H\nH\n", "line 3: this row has 1 cell"),
        ("2x3x1\n1H\nHH\n", "a height of 3, but the file has 2 rows"),
        ("2x3x1\n1HH\nHHH\n", "these rows need 3x2x1"),
        ("0x0x0\n", "no cells"),
        ("3x1x1\n1H0\n", "the 1 at (0, 0) and the 0 at (0, 2)"),
        (b"\x89PNG\r\n\x1a\n", "not text"),
        pytest.param("H" * 1_000_001, "at most 1 MB", id="huge"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, words, capsys):
    code, out, err = solve(content, capsys)
    assert (code, out) == (2, "")
    assert words in err


def test_the_budget_can_be_set(capsys):
    code, _, err = solve(CLEAN, capsys, "--budget", "1")
    assert code == 2
    assert "too hard" in err


def test_jsminesweepers_letters(capsys):
    assert solve("5x2x2\n1?1OH\nIHHHH\n", capsys) == solve(CLEAN, capsys)
