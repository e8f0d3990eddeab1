"""The manual's links lead somewhere, and its examples run, and its overviews match the code."""

import pkgutil
import re

import pytest

import mslib
from mslib import routines
from mslib.cli import commands
from mslib.exercises import Verdict, find
from mslib.exercises.progress import Progress
from tests.support import CHECKOUT

DOCS = CHECKOUT / "docs"
PAGES = [CHECKOUT / "README.md", *sorted(DOCS.glob("*.md"))]


def text(path):
    return path.read_text(encoding="utf-8")


def anchors(path):
    headings = re.findall(r"^#+ (.+)", text(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text(page), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_every_command_is_listed():
    listed = re.findall(r"^\| `mslib (\w+)", text(DOCS / "commands.md"), re.MULTILINE)
    assert set(listed) == {module.name for module in pkgutil.iter_modules(commands.__path__)}


def test_the_library_page_names_everything():
    page = text(DOCS / "library.md")
    assert [name for name in mslib.__all__ if f"`{name}" not in page] == []


def test_the_architecture_names_every_package():
    listed = re.findall(r"^\| `(\w+)` \|", text(DOCS / "architecture.md"), re.MULTILINE)
    assert set(listed) == {each.name for each in pkgutil.iter_modules(mslib.__path__) if each.ispkg}


@pytest.mark.parametrize("page", [p for p in PAGES if "```python" in text(p)], ids=lambda p: p.name)
def test_every_python_example_runs(page, shell):
    if page.name == "capstone.md":
        Progress().add(Verdict(find("minesweeper"), find("minesweeper").solution, "passed"))
    # One example races a reader's own annotator, which the prose calls `program`.
    names = {"program": routines.load("annotate_table"), "trace": mslib.run("mov x0, #1\nret")}
    for example in re.findall(r"```python\n(.*?)```", text(page), re.DOTALL):
        exec(example, names)
    assert len(names) > 3
