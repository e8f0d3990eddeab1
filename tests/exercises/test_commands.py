"""`mslib check`, `exercise` and `verify`, and the magics, with a teacher's folder of exercises."""

import json
import shutil
from pathlib import Path

import pytest

from mslib.cli import main
from mslib.exercises import ExerciseError
from mslib.exercises.progress import Progress
from tests.support import CHECKOUT


@pytest.fixture(autouse=True)
def teachers_folder(tmp_path):
    return shutil.copytree(CHECKOUT / "docs/examples", tmp_path / "exercises")


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_check_takes_a_file_as_any_editor_saves_it(encoding):
    Path("a.s").write_bytes("%%exercise double_it\r\nlsl w0, w1, #1 // ×2\r\n".encode(encoding))
    assert main(["check", "double_it", "a.s"]) == 0
    assert list(Progress().passed()) == ["double_it"]


def test_the_command_and_the_magic_agree(capsys, shell):
    source = "nop\nadd w0, w1, #1\n"
    Path("a.s").write_text(source)
    assert main(["check", "double_it", "a.s", "--json"]) == 1
    verdict = json.loads(capsys.readouterr().out)
    message = "`w0` is 1, but should be 0."
    assert (verdict["passed"], verdict["input"]) == (False, {"mines": 0})
    assert verdict["findings"] == [{"kind": "wrong-result", "line": 2, "message": message}]
    picture = shell.run_cell_magic("exercise", "double_it", source)
    assert f"line 2: add w0, w1, #1\n{message}" in picture.text


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("doubleit", b"nop", "Did you mean `double_it`?"),
        ("double_it", b"\x7fELF\0\0", "binary"),
        ("double_it", b" " * 300_000, "256 KiB"),
        ("double_it", None, "No such file"),
    ],
    ids=["name", "binary", "large", "absent"],
)
def test_bad_input_is_exit_2(capsys, name, content, says):
    if content:
        Path("a.s").write_bytes(content)
    assert main(["check", name, "a.s"]) == 2
    assert says in capsys.readouterr().err


def test_hints_then_the_solution(capsys, shell):
    assert "Hint 2" not in shell.run_line_magic("hint", "count_flags").text
    assert main(["exercise", "--hint", "count_flags"]) == 0
    assert "Hint 2 of 2" in capsys.readouterr().out
    assert "needs no index" in shell.run_line_magic("solution", "count_flags").text


def test_an_exercise_handed_out_without_its_solution(teachers_folder, shell):
    (teachers_folder / "double_it/solution.s").unlink()
    passed = shell.run_cell_magic("exercise", "double_it", "add w0, w1, w1").text
    assert "passed" in passed and "Par" not in passed and "%solution" not in passed


def test_a_teachers_question_unfolds_with_no_script(teachers_folder, shell):
    (teachers_folder / "week1.toml").write_text(
        '[q]\nask = "1 < 2?"\nchoices = [{answer = "No", why = "It is."}, '
        '{answer = "Yes", right = true, why = "So it is."}]\n[bad]\nask = "?"\nchoices = []'
    )
    picture = shell.run_line_magic("question", "q")
    assert picture.text == "Quick question. 1 < 2?\nA. No\nB. Yes"
    assert picture.html.count("<details>") == 2 and "<script" not in picture.page
    with pytest.raises(ExerciseError, match="needs a right choice"):
        shell.run_line_magic("question", "bad")


@pytest.mark.parametrize(
    ("file", "old", "new", "says"),
    [
        ("solution.s", "w1, w1", "w1, #2", "solution.s fails"),
        ("starter.s", "mov     w0, w1", "lsl w0, w1, 1", "starter.s passes"),
        ("spec.py", "integers(0, 99)", "integer(0, 99)", "spec.py, line 6: NameError"),
        ("spec.py", "2 * mines", "2 // mines", "spec.py, line 7: ZeroDivisionError"),
        ("spec.py", "spec = ", "other = ", "must define `spec"),
    ],
)
def test_verify_finds_an_unsound_exercise(capsys, teachers_folder, file, old, new, says):
    rewrite(teachers_folder / "double_it" / file, old, new)
    assert main(["verify", "exercises/double_it", "guess_the_byte"]) == 1
    out = capsys.readouterr().out
    assert says in out and "1 of 2 exercises are sound" in out


def test_mutants_expose_weak_cases_unless_declared(capsys, teachers_folder):
    spec = teachers_folder / "double_it/spec.py"
    assert main(["verify", "double_it", "--mutants"]) == 0
    rewrite(spec, "integers(0, 99)", "integers(0, 0)")
    rewrite(spec.with_name("starter.s"), "w0, w1", "w0, #1")
    assert main(["verify", "double_it", "--mutants"]) == 0
    assert "1 proved right" in capsys.readouterr().out
    # Inputs that are only samples cannot be proved.
    rewrite(spec, "integers(0, 0)", "generated(lambda rng: 0)")
    rewrite(spec, "import Case", "import generated, Case")
    assert main(["verify", "double_it", "--mutants"]) == 1
    assert 'line 2 survives: "add w0, w1, w1 => sub w0, w1, w1"' in capsys.readouterr().out
    rewrite(spec, "    hints=", '    equivalent={"add * => sub *": "0 - 0 is 0."},\n    hints=')
    assert main(["verify", "double_it", "--mutants"]) == 0
    assert "1 declared equivalent, 0 unexplained" in capsys.readouterr().out
