"""start.py's decisions. pip and venv are played by a script here; .ci/run uses the real ones."""

import ast
import importlib.util
import sys
from pathlib import Path

import pytest

from tests.support import CHECKOUT

COURSE = ["venv", "."]


@pytest.fixture
def start(tmp_path, monkeypatch):
    """start.py in a checkout of its own. `.steps` lists what it ran, and `.failing` fails."""
    (tmp_path / "start.py").write_bytes((CHECKOUT / "start.py").read_bytes())
    (tmp_path / "pyproject.toml").write_text("first")
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.steps, module.failing = [], None

    def call(command, cwd=None):
        step = "venv" if command[2] == "venv" else command[-1]
        module.steps.append(step)
        (module.VENV / "pyvenv.cfg").touch()
        return int(step == module.failing)

    monkeypatch.setattr(module.subprocess, "call", call)
    module.succeeds = lambda *arguments: (module.VENV / "pyvenv.cfg").exists()
    module.hand_over = lambda command, folder: command
    return module


def test_it_installs_once_and_opens_my_course(start, tmp_path):
    course = str(tmp_path.resolve() / "my-course")
    assert start.main([]) == ["mslib", "lab", course]
    assert start.main(["--no-browser"]) == ["mslib", "lab", course, "--no-browser"]
    assert start.main(["doctor"]) == ["mslib", "doctor"]
    assert start.steps == COURSE
    start.main(["test"])
    assert start.main(["test"])[:2] == ["pytest", "--nbval"]
    assert start.steps == [*COURSE, ".[test]"]


@pytest.mark.parametrize(("failing", "advice"), [("venv", "python3-venv"), (".", "network")])
def test_a_half_made_environment_is_made_again(start, failing, advice):
    start.failing = failing
    with pytest.raises(SystemExit, match=advice):
        start.main([])
    (start.VENV / "debris").touch()
    start.steps, start.failing = [], None
    start.main([])
    assert start.steps == COURSE
    assert not (start.VENV / "debris").exists()


def test_new_dependencies_are_installed_in_place(start):
    start.main([])
    Path("pyproject.toml").write_text("second")
    start.main([])
    assert start.steps == [*COURSE, "."]


def test_a_new_build_of_the_extension_is_installed(start):
    start.main([])
    built = Path(start.EXTENSION.replace("*", "new"))
    built.parent.mkdir(parents=True)
    built.touch()
    start.main([])
    assert start.steps == [*COURSE, "."]


def test_the_course_opens_without_the_test_tools(start):
    start.failing = ".[test]"
    assert start.main([]) == start.main([])
    assert start.steps == COURSE
    with pytest.raises(SystemExit, match="test tools"):
        start.main(["test"])


def test_someone_elses_folder_is_not_deleted(start):
    start.VENV.mkdir()
    (start.VENV / "notes.txt").touch()
    with pytest.raises(SystemExit, match="Move it away"):
        start.main([])
    assert (start.VENV / "notes.txt").exists()


def test_an_old_python_is_told_so(start, monkeypatch):
    ast.parse((CHECKOUT / "start.py").read_bytes(), feature_version=(3, 6))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="this is Python 3.9"):
        patch.setattr(sys, "version_info", (3, 9, 6))
        start.main([])
