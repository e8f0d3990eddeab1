"""A stepper that holds part of its run, with the kernel's side called straight from the page."""

import random

import pytest
from playwright.sync_api import expect

from mslib import Buffer, run
from mslib.machine import Finding
from mslib.views import stepper
from mslib.views.stepping import windows
from tests.browser.test_stepper import PROGRAM, position, press
from tests.support.programs_to_step import FIBONACCI

BRIDGE = "addEventListener('mslib-ask', ({detail}) => detail.reply = answer(detail.data))"
# All that is drawn, but for free stack slots, whose number depends on the window.
PICTURE = """() => [...document.querySelectorAll(
    '.says, .ran, .next, .registers td, .flags, .bytes, .data tr:not(.unmade, .freed), pre'
)].map(node => node.textContent).concat([...document.querySelectorAll('.stack tr:not(.free)')]
    .slice(-6).map(row => row.cells[1].textContent + row.cells[2].textContent))"""


@pytest.fixture(scope="module")
def trace():
    return run(FIBONACCI, 11, Buffer(16, "tally"))


def connect(page):
    page.expose_function("answer", windows.answer)
    page.evaluate(BRIDGE)


def arrives(page, at):
    expect(page.locator(".ms-bar span")).to_contain_text(f"step {at} of")


@pytest.mark.parametrize("source", ["fibonacci", "program"])
def test_a_fetched_step_looks_as_it_does_in_a_whole_run(show, trace, source, monkeypatch):
    monkeypatch.setattr(windows, "FETCHED_STEPS", 3)
    trace = trace if source == "fibonacci" else run(PROGRAM, stdin=b"42\n")
    positions = [*random.Random(1).sample(range(len(trace)), 20), len(trace), 0]
    seen = []
    for limit in (len(trace), 2):
        page = show(stepper(trace, limit=limit))
        if limit == 2:
            connect(page)
        for at in positions:
            page.get_by_role("slider").fill(str(at))
            arrives(page, at)
            seen.append(page.evaluate(PICTURE))
    assert seen[len(positions) :] == seen[: len(positions)]


def test_every_control_reaches_across_windows(show, trace):
    page = show(stepper(trace, limit=20, findings=[Finding("late", 2, "Look.", 3000)]))
    connect(page)
    back = next(step.index for step in trace[11:] if step.depth == 0)
    press(page, *["Step"] * 9, "Over")
    arrives(page, back)
    page.get_by_label("tally+11").click()
    arrives(page, 5)
    page.get_by_label("Breakpoint on line 15").click()
    press(page, "Run")
    first = next(step for step in trace if step.line == 15)
    arrives(page, first.index + 1)
    page.get_by_label("Breakpoint on line 15").click()
    press(page, "Run")
    arrives(page, 3001)
    page.keyboard.press("End")
    arrives(page, len(trace))
    page.get_by_role("button", name="Show me").click()
    arrives(page, 3001)
    page.keyboard.press("Home")
    arrives(page, 0)


def test_keys_pressed_during_a_fetch_are_not_lost(show, trace):
    page = show(stepper(trace, limit=2))
    connect(page)
    page.evaluate("for (let i = 0; i < 9; i++) document.querySelector('.main').click()")
    arrives(page, 9)


def test_with_no_kernel_it_keeps_its_window_and_says_so(show, trace):
    page = show(stepper(trace, 1000, limit=100))
    press(page, "Run")
    expect(page.locator(".says")).to_contain_text("Only steps 951 to 1050 are held here")
    assert position(page) == 1050
    press(page, "Start")
    arrives(page, 951)
    expect(page.get_by_role("slider")).to_have_attribute("max", "1050")
