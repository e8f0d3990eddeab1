"""The game widget in real JupyterLab, played by mouse and by keyboard."""

import re

from playwright import sync_api

from tests.browser.harness import errors, run_all

expect = sync_api.Expect()
expect.set_options(timeout=60_000)

CELL = 'from mslib.notebook.game import play\nplay("*...*/...../...../*...*")'


def test_a_game_is_played_to_its_end(lab, page):
    run_all(lab.open(page, ["%load_ext mslib", CELL]))
    box = page.locator(".ms-game-box")
    cells = box.locator("[role=grid] td")

    def cell(row, col):
        return cells.nth(row * 5 + col)

    def shows(row, col, name):
        expect(cell(row, col)).to_have_attribute("aria-label", f"row {row}, column {col}: {name}")

    cell(1, 1).click()
    shows(1, 1, "1")
    cell(0, 0).click(button="right")
    shows(0, 0, "flag")
    expect(page.locator(".lm-Menu")).to_have_count(0)
    cell(1, 1).click()
    shows(1, 2, "empty")

    box.get_by_role("button", name="Open in the stepper").click()
    expect(box.get_by_role("button", name="Over")).to_be_visible()
    box.get_by_role("button", name="Close it").click()
    expect(box.get_by_role("button", name="Over")).to_have_count(0)

    # Keys arrive faster than the kernel answers, and none may be lost or reach the notebook.
    cell(1, 1).focus()
    for key in ["End", "f", "f", "f", "a", "h"]:
        page.keyboard.press(key)
    shows(1, 4, "flag")
    expect(box.locator("td.ring").first).to_be_visible()
    for key in ["f", "Enter", "ArrowDown", "Space"]:
        page.keyboard.press(key)
    expect(box.locator(".spoken")).to_contain_text("You won")
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)

    box.get_by_role("button", name="New game").click()
    shows(0, 0, "hidden")
    cell(0, 0).click()
    shows(3, 4, "mine")
    expect(box.locator(".spoken")).to_contain_text("You opened a mine")

    box.get_by_label("Board").select_option(label="Expert: 30×16, 99 mines")
    expect(cells).to_have_count(480)
    cells.last.click()
    expect(cells.last).to_have_attribute("aria-label", "row 15, column 29: empty")
    assert errors(page) == []


def test_only_a_deliberate_click_is_a_move(lab, page):
    page.set_viewport_size({"width": 1366, "height": 650})
    run_all(lab.open(page, [CELL]))
    box, mouse = page.locator(".ms-game-box"), page.mouse
    cells = box.locator("[role=grid] td")
    cells.last.scroll_into_view_if_needed()
    mine = cells.first.bounding_box()
    middle = mine["x"] + 10, mine["y"] + 10

    for buttons in (("left", "right"), ("right", "left")):
        mouse.move(*middle)
        for action in (mouse.down, mouse.up):
            for button in buttons:
                action(button=button)
    mouse.down()  # a press that is taken back, then a drag from off the board
    mouse.move(700, 5)
    mouse.up()
    box.locator(".counters").hover()
    mouse.down()
    mouse.move(*middle)
    mouse.up()
    cells.first.focus()
    page.keyboard.press("Shift+Enter")

    gap = mine["x"] + mine["width"] + 1.5
    mouse.click(gap, mine["y"] + 10)
    expect(cells.nth(1)).to_have_text("1")
    expect(cells.first).to_have_attribute("aria-label", "row 0, column 0: hidden")
    mouse.click(gap - 1.4, mine["y"] + mine["height"] + 0.1, button="right")
    expect(cells.first).to_have_attribute("aria-label", "row 0, column 0: flag")
    expect(page.locator(".lm-Menu")).to_have_count(0)
    expect(box.locator(".counters")).to_contain_text("3 mines left")
    expect(box.get_by_role("timer")).to_have_text(re.compile(r"[1-9]\d* s"))

    page.evaluate("jupyterapp.commands.commandExecuted.connect((_, {id}) => window.ran = id)")
    page.keyboard.press("Control+s")
    page.wait_for_function("window.ran == 'docmanager:save'")


def test_hints_and_chances_win_a_game_that_needs_no_guess(lab, page):
    run_all(lab.open(page, ["from mslib.notebook.game import play\nplay((7, 6, 8), seed=1)"]))
    box = page.locator(".ms-game-box")
    said, overlay = box.locator(".spoken"), box.get_by_role("checkbox")
    hinted = box.locator("td.ring[style*='1f83c4']")

    box.get_by_label("Rule").select_option(label="Never needs a guess")
    overlay.check()
    expect(said).to_contain_text("after the first click")
    box.locator("[role=grid] td").first.click()
    expect(said).to_contain_text("reveal at row 0, column 0")

    box.get_by_role("button", name="Hint").click()
    expect(hinted).to_have_text("0")
    overlay.uncheck()
    expect(hinted).to_have_text("H")
    overlay.check()
    while "You" not in said.text_content():
        box.get_by_role("button", name="Hint").click()
        expect(hinted).to_have_attribute("aria-label", re.compile(", 0% chance of a mine"))
        hinted.click()
        expect(said).to_contain_text("reveal at")
    expect(said).to_contain_text("You won")
    assert errors(page) == []
