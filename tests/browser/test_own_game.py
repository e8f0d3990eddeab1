"""Lesson 18 in real JupyterLab: one stage leads to the next, and the last is clicked on."""

from playwright import sync_api

from mslib.exercises import find
from tests.browser.harness import errors, run_all

expect = sync_api.Expect()
expect.set_options(timeout=60_000)


def test_a_stage_fills_from_the_last_and_the_game_is_played(lab, page):
    cells = [
        "%load_ext mslib\nimport os, tempfile\nos.chdir(tempfile.mkdtemp(dir='.'))",
        f"%%exercise game_play\n{find('game_play').solution}",
        f"%%exercise minesweeper\n{find('minesweeper').starter}",
        'from mslib.notebook.own_game import play_my_program\nplay_my_program("*../...")',
    ]
    run_all(lab.open(page, cells))
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(len(cells))
    source = "jupyterapp.shell.currentWidget.model.cells.get(2).sharedModel.getSource()"
    assert page.evaluate(source) == f"%%exercise minesweeper\n{find('game_play').solution}".rstrip()
    board = page.locator(".ms-game-box [role=grid] td")
    board.nth(4).click()
    board.nth(0).click(button="right")
    board.nth(4).click()
    expect(page.locator(".ms-game-box .spoken")).to_contain_text("You won")
    assert errors(page) == []
