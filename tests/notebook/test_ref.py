import pytest

from mslib import run
from mslib.machine.reference import TOPICS, NoEntry, entries, topic
from mslib.notebook.magics.arm64 import show_cell
from mslib.views import stepper


def test_alone_it_lists_everything(shell):
    text = shell.run_line_magic("ref", "").text
    assert all(
        f"`{entry.name}`" in text for name in TOPICS for entry in topic(name) if entry.example
    )


def test_an_entry_comes_with_its_example_in_the_stepper(shell):
    text = shell.run_line_magic("ref", "SUBS x0, x0, #1").text
    assert text.startswith("subs: subtract and set flags")
    assert "Flags: sets them." in text
    assert "2 instructions ran" in text


@pytest.mark.parametrize("name", ["add", "ldrb", "bl", "svc", ".macro"])
def test_edit_gives_a_cell_that_runs_as_the_example_does(shell, name):
    shell.run_line_magic("ref", f"{name} --edit")
    first, _, body = shell.rl_next_input.removeprefix("%%arm64").partition("\n")
    namespace = {}
    show_cell(f"{first} --trace t", body, namespace)
    assert namespace["t"].findings == ()
    assert namespace["t"].result == entries()[name].run().result


def test_a_miss_has_no_python_traceback(shell):
    with pytest.raises(NoEntry) as caught:
        shell.run_line_magic("ref", "ldbr")
    assert caught.value._render_traceback_() == [str(caught.value)]


def test_a_stepper_carries_only_the_entries_that_ran():
    html = stepper(run("mov x0, #1\nret\nudiv x0, x0, x0")).html
    assert "%ref mov" in html
    assert "%ref udiv" not in html
