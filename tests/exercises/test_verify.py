"""`mslib verify` refuses what would later break `pack`, `grade` or a student's notebook."""

import shutil
from pathlib import Path

import pytest

from mslib.cli import main
from tests.support import CHECKOUT


@pytest.fixture(autouse=True)
def mine():
    shutil.copytree(CHECKOUT / "docs/examples/double_it", "mine/double_it")


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ("hints='one hint'", "`hints` must be a list"),
        ("lesson='3'", "`lesson` must be a whole number"),
        ("rules=rules.no_multiply()", "`rules` must be a list"),
        ("rules=[rules.no_multiply]", "`rules` must be a list"),
        ("rules=[rules.forbid('mull')]", "names `mull`"),
        ("rules=[rules.forbid('MUL')]", "names `MUL`"),
        ("inputs=range(5)", "`inputs` must be a family"),
        ("warn='callee-saved'", "`warn` must be a list"),
        ("warn=['callee_saved']", "Did you mean `callee-saved`"),
    ],
)
def test_a_faulty_field_is_named_by_every_command(capsys, change, says):
    with open("mine/double_it/spec.py", "a") as spec:
        spec.write(f"import dataclasses\nspec = dataclasses.replace(spec, {change})\n")
    assert main(["verify", "--catalog", "mine"]) == 1
    assert says in capsys.readouterr().out
    assert main(["pack", "a.zip", "--catalog", "mine"]) == 2
    assert main(["grade", "class", "--csv", "a.csv", "--catalog", "mine"]) == 2
    assert capsys.readouterr().err.count(says) == 2


def test_a_question_with_no_right_choice_is_named(capsys):
    assert main(["verify", "mine"]) == 0
    Path("mine/quiz.toml").write_text('[q]\nask = "?"\nchoices = [{answer = "a", why = "b"}]')
    assert main(["verify", "mine"]) == 1
    assert "[q] needs a right choice" in capsys.readouterr().out


def test_an_exercise_that_cannot_be_packed_is_named(capsys):
    with open("mine/double_it/spec.py", "a") as spec:
        spec.write("open(__file__.replace('spec.py', 'solution.s')).close()\n")
    assert main(["verify", "double_it", "--catalog", "mine"]) == 1
    assert "does not work with only spec.py, starter.s" in capsys.readouterr().out
