import pkgutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from mslib.bench import Row
from mslib.cli import commands, main
from mslib.cli.commands import bench


def test_help_lists_the_commands_without_loading_anything_heavy():
    code = (
        "import sys, mslib.cli\nassert mslib.cli.main([]) == 2\n"
        "assert not {'IPython', 'matplotlib', 'unicorn', 'nbformat'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert all(name in done.stderr for name in ("annotate", "bench", "doctor", "lab"))


@pytest.mark.parametrize("name", [found.name for found in pkgutil.iter_modules(commands.__path__)])
def test_each_command_has_help(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: mslib {name}")


def test_an_unknown_option_is_bad_input(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["bench", "--quick"])
    assert "--quick" in capsys.readouterr().err


def test_ctrl_c_is_one_line(monkeypatch, capsys):
    def interrupted(args):
        raise KeyboardInterrupt

    monkeypatch.setattr(bench, "main", interrupted)
    assert main(["bench"]) == 130
    assert capsys.readouterr().err == "mslib: interrupted\n"


def test_bench_prints_a_topics_rows(monkeypatch, capsys):
    rows = [Row("a", "1 s", target="2 s", met=True), Row("b", "3 s", target="2 s", met=False)]
    topic = SimpleNamespace(__doc__="A title.", measure=lambda: iter(rows))
    monkeypatch.setitem(sys.modules, "mslib.bench.made_up", topic)
    monkeypatch.setattr(bench.bench, "topics", lambda: ["made_up"])
    assert main(["bench"]) == 0
    assert capsys.readouterr().out.splitlines()[2:] == [
        "## A title",
        "",
        "| What | Measured | Target | Met |",
        "| ---- | -------- | ------ | --- |",
        "| a    | 1 s      | 2 s    | yes |",
        "| b    | 3 s      | 2 s    | NO  |",
    ]
    assert main(["bench", "other"]) == 2
    assert "Choose from: made_up" in capsys.readouterr().err
