"""The extension under real keys, in JupyterLab and in Notebook 7.

A page takes seconds to load, so each front end's tests share one, and each has cells of its own.
"""

import json
import re
import time

import nbformat
import pytest
from playwright import sync_api

from mslib.exercises import find
from mslib.exercises.progress import Progress
from mslib.notebook.live import WIDGET_VIEW
from tests.browser.harness import Lab, errors, new_notebook, wait_for_kernel

expect = sync_api.Expect()
expect.set_options(timeout=60_000)

APPS = ("lab", "notebook")
LAPTOP = {"width": 1366, "height": 650}
SWAP = find("swap_two_cells")
WRONG = SWAP.starter.replace("[x2, #1]", "[x2, #2]").rstrip()
CELLS = {
    "columns": "",
    "words": "%%arm64\ncount .req w5\nagain:",
    "python": "mov = 1",
    "c": "%%c -O1\nint twice(int n) { return 2 * n; }",
    "mistake": "# a note\n%%arm64\n    mov     x0, #1",
    "verdict": f"%%exercise swap_two_cells\n{WRONG}",
    "buttons": f"%%exercise swap_two_cells\n{SWAP.starter.rstrip()}",
    "busy": "import pathlib, time\nwhile not pathlib.Path('go').exists():\n    time.sleep(0.1)",
    "bridge": "%%arm64 x0=1\nadd x0, x0, #1",
}


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("workbench"), windowed=True) as lab:
        yield lab


@pytest.fixture(scope="module", params=APPS)
def bench(request, server, browser):
    """A notebook of `CELLS`, in a folder of its own, with a page of prose after each cell."""
    notebook = new_notebook([])
    for name, source in CELLS.items():
        notebook.cells.append(nbformat.v4.new_code_cell(source, id=name))
        notebook.cells.append(nbformat.v4.new_markdown_cell("When you pass.\n\n" * 12))
    folder = server.folder / request.param
    folder.mkdir()
    nbformat.write(notebook, folder / "03-bench.ipynb")
    page = browser.new_page(viewport=LAPTOP)
    failures = []
    page.on("pageerror", lambda error: failures.append(error))
    server.visit(page, f"{request.param}/03-bench.ipynb", request.param)
    wait_for_kernel(page)
    page.folder = folder
    yield page
    page.close()
    assert not [error for error in failures if "mslib-workbench" in (error.stack or "")]


def enter(page, name):
    """Click in one of `CELLS`, and go to its end."""
    index = 2 * list(CELLS).index(name)
    page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n, 'center')", index)
    cell = page.locator(f".jp-Cell[data-windowed-list-index='{index}']")
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    return cell


def lines(cell):
    return cell.locator(".cm-line").all_text_contents()


def is_saved(path, text):
    """Jupyter writes in place, and keeps a spare copy until it has finished."""
    return (
        text in path.read_text(encoding="utf-8") and not path.with_name(f".~{path.name}").exists()
    )


def eventually(page, condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def keys(page, text):
    """Type it, with a real Tab or Enter for each of those characters."""
    for part in re.split(r"([\t\n])", text):
        key = {"\t": "Tab", "\n": "Enter"}.get(part)
        page.keyboard.press(key) if key else page.keyboard.type(part)


def test_keys_keep_the_columns(bench):
    cell = enter(bench, "columns")
    keys(bench, "%%arm64\n\tmov\tx1, #3\t// turns\nagain:\nsubs\tx1, x1, #1\t// one\nret")
    bench.keyboard.press("Control+/")
    assert lines(cell)[1:] == [
        "    mov     x1, #3              // turns",
        "again:",
        "    subs    x1, x1, #1          // one",
        "    // ret",
    ]
    expect(cell.locator(".mslib-mnemonic")).to_have_text(["mov", "subs"])
    expect(cell.locator(".mslib-register")).to_have_text(["x1"] * 3)
    expect(cell.locator(".mslib-mark")).to_have_text(["again:"])


def test_other_cells_keep_their_own_languages(bench):
    python = enter(bench, "python")
    bench.keyboard.press("Control+/")
    assert lines(python) == ["# mov = 1"]
    c = enter(bench, "c")
    expect(c.locator(".cm-line span", has_text="return")).to_be_visible()
    expect(c.locator(".cm-content")).to_have_attribute("data-language", "cpp")


def test_words_are_offered_but_never_forced(bench):
    cell, offered = enter(bench, "words"), bench.locator(".mslib-words .cm-completionLabel")
    keys(bench, "\nldr")
    keys(bench, "s")
    expect(offered.first).to_contain_text("ldrs")
    keys(bench, "\tcou")
    expect(offered).to_have_text(["count"])
    bench.keyboard.press("ArrowDown")
    keys(bench, "\t\nb\tag")
    expect(offered).to_have_text(["again"])
    keys(bench, "\n")
    assert lines(cell)[3:] == ["    ldrs    count", "    b       ag", "    "]
    cell.locator(".mslib-mnemonic").last.hover()
    expect(bench.locator(".mslib-hover")).to_contain_text("branch")
    bench.keyboard.press("Control+a")
    keys(bench, "%%exercise swap_two")
    expect(offered).to_have_text(["swap_two_cells"])
    keys(bench, "\t")
    assert lines(cell) == ["%%exercise swap_two_cells"]


def test_a_mistake_is_underlined_while_the_kernel_is_busy(bench):
    enter(bench, "busy")
    bench.keyboard.press("Shift+Enter")
    cell = enter(bench, "mistake")
    keys(bench, "\nmvo\tx1, x0")
    expect(cell.locator(".cm-lintRange-error")).to_have_text("mvo     x1, x0")
    cell.locator(".cm-lintRange-error").hover()
    message = bench.locator(".cm-diagnostic").inner_text()
    (bench.folder / "go").touch()
    bench.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("line 2: mvo x1, x0")
    assert message in errors(cell)[0].replace("`", "")
    numbers = cell.locator(".cm-lineNumbers .cm-gutterElement").all_text_contents()
    expect(bench.locator("#jp-main-statusbar").get_by_text("Ln ")).to_be_hidden()
    assert numbers[-4:] == ["", "", "1", "2"]
    assert Progress(bench.folder).records() == {}


def test_a_verdict_stays_in_view_and_marks_its_lines(bench):
    cell = enter(bench, "verdict")
    bench.keyboard.press("Shift+Enter")
    expect(cell.locator(".ms-note").first).to_contain_text("not yet")
    expect(cell.locator(".mslib-finding").first).to_contain_text("w4, [x2, #2]")
    bench.wait_for_timeout(1000)
    for part in (".cm-line", ".ms-note", ".mslib-bar"):
        expect(cell.locator(part).first).to_be_in_viewport(ratio=0.9, timeout=1)


def test_each_button_works_and_can_be_undone(bench):
    def press(label):
        cell.get_by_role("button", name=label, exact=True).click()

    cell = enter(bench, "buttons")
    bench.keyboard.press("Control+Enter")
    press("Run it as it is")
    expect(cell.locator(".mslib-run")).to_contain_text("not yet")
    expect(cell).not_to_contain_text("%hint")
    press("Hide")
    press("Hint")
    expect(cell).to_contain_text("Hint 1 of")
    press("Take the last hint back")
    expect(cell).not_to_contain_text("Hint 1 of")
    press("Solution")
    press("Show it")
    expect(cell).to_contain_text("Our answer")
    press("Hide")

    enter(bench, "buttons")
    bench.keyboard.press("Control+a")
    bench.keyboard.insert_text(f"%%exercise swap_two_cells\n{SWAP.solution}// mine")
    bench.keyboard.press("Control+Enter")
    expect(cell).to_contain_text("passed")
    code = cell.locator(".cm-content")
    for label, is_mine in [("Starter", 0), ("My last pass", 1), ("Undo", 0), ("Undo", 1)]:
        press(label)
        eventually(bench, lambda: ("// mine" in code.inner_text()) == is_mine)  # noqa: B023
    assert Progress(bench.folder).records()["swap_two_cells"].hints == 0


def test_an_output_asks_the_kernel_and_lets_ctrl_s_through(bench):
    cell = enter(bench, "bridge")
    bench.keyboard.press("Shift+Enter")
    stepper = cell.locator(".ms-stepper")
    expect(stepper.locator(".ms-bar").first).to_be_in_viewport()
    ask = """(node, detail) => {
        node.dispatchEvent(new CustomEvent('mslib-ask', {bubbles: true, detail}));
        return detail.reply.catch(error => error.message);
    }"""
    data = {"exercise": "swap_two_cells", "button": "starter"}
    assert stepper.evaluate(ask, {"topic": "help", "data": data}) == {"source": SWAP.starter}
    data["exercise"] = "none"
    assert "no exercise" in stepper.evaluate(ask, {"topic": "help", "data": data})

    # A change that does not save itself.
    bench.evaluate("jupyterapp.shell.currentWidget.model.setMetadata('by', 'hand')")
    stepper.press("Control+s")
    eventually(bench, lambda: is_saved(bench.folder / "03-bench.ipynb", '"hand"'), 20)


def test_the_panel_shows_news_and_continues_at_the_next_exercise(bench):
    later = new_notebook(["1\n" * 60, "%%exercise fetch_a_cell\nnop"])
    later.cells.insert(0, nbformat.v4.new_markdown_cell("# 03b · More"))
    nbformat.write(later, bench.folder / "03b-more.ipynb")
    done = {"swap_two_cells": {"attempts": 1, "hints": 0, "source": "ret"}}
    Progress(bench.folder).path.write_text(json.dumps({"version": 1, "exercises": done}))
    news = bench.folder / "mslib-news.json"
    news.write_text(json.dumps({"version": 1, "news": [{"text": "<b>Mended</b>", "files": []}]}))

    bench.get_by_title("Show the course").click()
    panel = bench.locator(".mslib-course")
    expect(panel).to_contain_text("1 of 2 exercises passed")
    expect(panel.locator("summary").last).to_contain_text("★03b · More")
    expect(panel).to_contain_text("Or read its lesson from the top")
    expect(panel).to_contain_text("<b>Mended</b>")
    panel.get_by_role("button", name="Got it").click()
    eventually(bench, lambda: not news.exists())
    opened = []
    bench.on("popup", lambda page: opened.append(page))
    panel.get_by_role("button", name="Continue").click()
    eventually(bench, lambda: opened or "03b" in bench.title())
    active = (*opened, bench)[0].locator(".jp-Cell.jp-mod-active", has_text="fetch_a_cell")
    expect(active).to_be_in_viewport()
    for page in opened:
        page.close()


def test_the_panel_offers_the_core_path_beside_a_lesson_that_is_off_it(server, page):
    folder = server.folder / "core"
    folder.mkdir()
    for file, name in {"06-a": "fetch_a_cell", "07-b": "annotate"}.items():
        nbformat.write(new_notebook([f"%%exercise {name}\nnop"]), folder / f"{file}.ipynb")
    server.visit(page, "core/06-a.ipynb")
    page.get_by_role("button", name="Or keep to the core path: 07-b").click()
    eventually(page, lambda: "07-b" in page.title())


@pytest.mark.parametrize("app", APPS)
def test_a_file_is_underlined_and_saved_with_no_kernel(server, page, app):
    path = server.folder / f"{app}.s"
    path.write_text("main:")
    server.visit(page, path.name, app).locator(".jp-FileEditor .cm-content").click()
    keys(page, "\nmov\tx0, w1")
    expect(page.locator(".cm-lintRange-error")).to_have_text("mov     x0, w1")
    eventually(page, lambda: path.read_text() == "main:\n    mov     x0, w1")

    # With no pause ever over, only leaving the editor can save it.
    page.evaluate(
        "() => { const wait = setTimeout; setTimeout = (f, ms) => (ms > 500 ? 0 : wait(f, ms)); }"
    )
    keys(page, "0")
    page.locator(".jp-FileEditor .cm-content").blur()
    eventually(page, lambda: path.read_text().endswith("w10"))


def as_first_released(path):
    """Release a7193b6 put a shorter hint below the still. The change also ends the file's trust."""
    notebook = nbformat.read(path, as_version=4)
    data = notebook.cells[1].outputs[0].data
    assert WIDGET_VIEW in data
    data["text/html"] = (
        '<div class="ms mathjax_ignore"><p>32 + 8 + 2 = 42</p>'
        "<p style=color:var(--dim)><small>Run this cell to bring it to life.</small></p></div>"
    )
    nbformat.write(notebook, path)


@pytest.mark.parametrize("app", APPS)
def test_nothing_is_lost_when_the_server_is_killed(server, page, app):
    path = server.folder / f"killed-{app}.ipynb"
    cells = ["from mslib.notebook.encoding import explore_byte", "explore_byte(42)", "%progress"]
    nbformat.write(new_notebook([*cells, "%%exercise fetch_a_cell\n"]), path)
    wait_for_kernel(server.visit(page, path.name, app))
    page.locator(".jp-Cell .cm-content").first.click()
    for _ in cells:
        page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-Notebook")).to_contain_text("exercises passed")
    keys(page, "\n")
    page.keyboard.press("Control+End")
    keys(page, "mov\tw4, #7")
    eventually(page, lambda: is_saved(path, "mov     w4, #7"), 20)

    server.kill_and_restart()
    if app == "notebook":
        as_first_released(path)
    page.on("dialog", lambda dialog: dialog.accept())
    notebook = server.visit(page, path.name, app).locator(".jp-Notebook")
    expect(notebook.locator(".mslib-still").first).to_contain_text("32 + 8 + 2 = 42")
    expect(notebook).not_to_contain_text("model not found")
    notebook.get_by_role("button", name="Wake it").click()
    notebook.get_by_role("button", name="128", exact=True).click()
    expect(notebook).to_contain_text("= 170")
    notebook.get_by_role("button", name="Bring it up to date").click()
    expect(notebook.locator(".mslib-still")).to_have_count(0)
    expect(notebook.locator(".cm-line").last).to_have_text("mov     w4, #7")
    assert errors(page) == []
