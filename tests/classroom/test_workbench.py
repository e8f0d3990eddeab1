"""The server's answers to the extension, held against what running the cell says."""

import json
from pathlib import Path

import nbformat
import pytest
from jupyter_server.services.contents.fileio import atomic_writing

from mslib.arm64.registers import VIEWS
from mslib.asm import AssemblyError
from mslib.classroom.handout import shipped_notebooks
from mslib.classroom.workbench import course, entry, underlines, words
from mslib.exercises import check, find
from mslib.exercises.progress import Progress
from mslib.notebook.cells import split_cell


def underlined(text, *cells):
    found = underlines.answer(Path.cwd(), {"file": "a.ipynb", "text": text, "cells": cells})
    return [tuple(each.values()) for each in found]


def in_file(text, file="a.s"):
    return [each["line"] for each in underlines.answer(Path.cwd(), {"file": file, "text": text})]


def write_notebook(name, *cells):
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code), name)


@pytest.mark.parametrize(
    "cell",
    [
        "%%arm64\nnop\nmvo x0, #1",
        "// why\n\n%%arm64 x0=1\n\nb nowhere",
        '%%arm64\n.include "names"\nmov count, x1',
        "%%variables f\nn .req w?\nf: mov n, #1, #2\nret",
    ],
)
def test_an_underline_is_the_error_that_a_run_gives(shell, cell):
    piece = "%%arm64 names --piece\nnop\ncount .req w5"
    shell.run_cell(piece)
    error = shell.run_cell(cell).error_in_exec
    assert isinstance(error, AssemblyError)
    assert underlined(cell, piece) == [(error.line, error.message, "error")]


def test_an_answer_is_underlined_as_its_verdict_reads():
    (finding,) = check("fetch_a_cell", "nop\nldrb x4, [x0]").findings
    cell = "%%exercise fetch_a_cell\nnop\nldrb x4, [x0]"
    assert underlined(cell) == [(2, finding.message, "error")]
    assert [(n, kind) for n, _, kind in underlined("%%exercise fetch_a_cell\nmov x0, #010")] == [
        (1, "warning")
    ]
    assert list(Path().iterdir()) == []


def test_nothing_that_runs_in_a_lesson_is_underlined_as_an_error():
    cells = json.loads(next(p for p in shipped_notebooks() if p.name[:3] == "07e").read_bytes())
    texts = ["".join(cell["source"]) for cell in cells["cells"] if cell["cell_type"] == "code"]
    ours = [text for text in texts if split_cell(text) and "--fails" not in text]
    assert ours
    assert [found for text in ours for found in underlined(text, *ours)] == []


def test_what_only_other_code_can_define_is_no_error():
    assert underlined('%%arm64\n.include "from_python"\nb there') == []
    assert underlined("%%arm64 part --piece\nb there") == []
    assert in_file("nop\nbl twice") == [2]
    Path("b.c").write_text("int twice(int n) { return 2 * n; }")
    assert in_file("nop\nbl twice") == []
    assert in_file("#define N 4\nmov x0, N", "a.S") == []


def test_a_file_is_underlined_by_its_own_lines_whatever_it_includes():
    Path("names.s").write_text("nop\nnop\ncount .req w5\n")
    assert in_file('.include "names.s"\nmov count, #1') == []
    assert in_file('.include "names.s"\nmov count, #010') == [2]
    assert in_file('.include "names.s"\n\nmov count, x1') == [3]


def test_a_spec_in_the_folder_is_never_run():
    home = Path("exercises/theirs")
    home.mkdir(parents=True)
    (home / "spec.py").write_text("open('ran', 'w')")
    (home / "starter.s").write_text("nop")
    (home / "helper.s").write_text("supplied: ret")
    write_notebook("homework.ipynb", "%%exercise theirs\nnop")
    assert underlined("%%exercise theirs\nbl supplied") == []
    assert underlined("%%exercise theirs\nbl missing") != []
    assert course.answer(Path.cwd(), {})["next"] == "theirs"
    assert not Path("ran").exists()


def test_the_panel_follows_parts_and_goes_on_from_the_furthest_lesson():
    write_notebook("02-a.ipynb", "%%exercise fetch_a_cell\n")
    write_notebook("06-b.ipynb", "# mine\n%%exercise swap_two_cells\n")
    write_notebook("06b-c.ipynb", "%%exercise annotate // last\n")
    Path("07-damaged.ipynb").write_text("{")
    Progress().add(check("swap_two_cells", find("swap_two_cells").solution))
    panel = course.answer(Path.cwd(), {})
    assert [(c["title"], c["core"], c["exercises"][0]["state"]) for c in panel["chapters"]] == [
        ("02-a", True, "not tried"),
        ("06-b", False, "passed"),
        ("06b-c", False, "not tried"),
    ]
    assert panel["next"] == "annotate"


def test_the_panel_keeps_a_notebook_that_is_being_saved():
    write_notebook("02-a.ipynb", "%%exercise fetch_a_cell\n")
    before = course.answer(Path.cwd(), {})
    with atomic_writing("02-a.ipynb"):
        assert course.answer(Path.cwd(), {}) == before


def test_the_words_come_from_the_tables():
    known = words.answer(Path(), {})
    assert set(VIEWS) - set(known["registers"]) == {"nzcv"}
    assert known["registers"]["w19"].startswith("low 32 bits of x19: saved")
    assert {"ldrb", "b.ne", ".req"} <= set(known["mnemonics"])
    assert "printf" in set(known["library"]) - set(known["mnemonics"])
    assert "ldrb" in entry.answer(Path(), {"word": "LDRB"})
    assert entry.answer(Path(), {"word": "mvo"}) is None
