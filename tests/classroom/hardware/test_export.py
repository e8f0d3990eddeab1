import json
from pathlib import Path

import pytest

from mslib.classroom.hardware import HardwareError, build, export, linux_and_apple
from mslib.classroom.hardware.folder import MANIFEST
from mslib.cli import main
from mslib.exercises import find
from mslib.exercises.progress import FILE_NAME


def passing(name, source):
    record = {"attempts": 1, "hints": 0, "source": source}
    Path(FILE_NAME).write_text(json.dumps({"version": 1, "exercises": {name: record}}))


def test_it_says_when_every_routine_is_ours():
    assert "these are all ours" in repr(export("game"))


def test_exporting_again_brings_new_answers_and_keeps_edits():
    export("game")
    Path("game/play.c").write_text("// mine")
    Path("game/annotate.s").write_text("// mine too")
    passing("engine_flag", "// my flag\n" + find("engine_flag").solution)
    again = export("game")
    assert again.yours["engine.s"] == ("toggle_flag",)
    assert Path("game/engine.s").read_text().startswith("// my flag")
    assert again.kept == ("annotate.s", "play.c")
    assert "as you edited it" in repr(again)
    assert Path("game/play.c").read_text() == "// mine"
    assert Path("game/annotate.s").read_text() == "// mine too"


@pytest.mark.parametrize(
    "file, content, cause",
    [
        ("main.c", "mine", "other files"),
        (MANIFEST, "{", "damaged"),
        (MANIFEST, '{"version": 2, "files": {}}', "newer"),
    ],
)
def test_a_folder_that_is_not_a_known_export_is_left_alone(file, content, cause):
    Path("game").mkdir()
    Path("game", file).write_text(content)
    with pytest.raises(HardwareError, match=cause):
        export("game")
    assert {path.name: path.read_text() for path in Path("game").iterdir()} == {file: content}


@pytest.mark.parametrize(
    "choice, cause",
    [
        ("quick", "neon"),
        ("other:\n ret\n", "no label `annotate:`"),
        ("annotate:\n rte\n", "line 2"),
    ],
)
def test_a_bad_annotator_writes_nothing(choice, cause):
    with pytest.raises(HardwareError, match=cause):
        export("game", choice)
    assert not Path("game").exists()


def test_it_warns_of_what_a_mac_will_not_take():
    source = "annotate:\n mov x18, #0\n ldr x2, far\n ret\n.data\nfar: .quad 1\n"
    reserved, unbuildable = export("game", source).notes
    assert "x18" in reserved
    assert "apple/annotate.s" in unbuildable


def test_a_broken_edit_is_reported_with_its_file_and_line():
    folder = export("game")
    Path("game/annotate.s").write_text("annotate:\n  rte\n")
    with pytest.raises(HardwareError, match=r"annotate\.s:2"):
        build(folder)


def test_the_compiler_shows_apples_convention():
    lines = repr(linux_and_apple("int first(char *text) { return *text; }")).split("\n")
    assert lines[1].split() == ["first:", "_first:"]
    assert lines[2].split()[::3] == ["ldrb", "ldrsb"]


def test_the_command_refuses_bad_input(capsys):
    Path("taken").write_text("mine")
    assert main(["export", "taken"]) == 2
    assert main(["export", "game", "--annotate", "missing.s"]) == 2
    errors = capsys.readouterr().err
    assert "taken is a file" in errors and "missing.s" in errors


def test_a_comment_in_a_windows_code_page_is_taken():
    source = "// naïve\n" + find("annotate").solution
    Path("mine.s").write_bytes(source.encode("cp1252"))
    assert main(["export", "out", "--annotate", "mine.s"]) == 0
