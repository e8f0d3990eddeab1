"""The flood fill and the game"""

import json
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from mslib.bench import Row

SIDES = (16, 64, 128, 255)
CLICK_TARGET = 0.1
REPEATS = 9

GAME = "from mslib.notebook.game import play\nplay((30, 16, 0))"

# Milliseconds from a click until the frame that shows the opened board is drawn.
TIME_CLICKS = """async (clicks) => {
    const box = document.querySelector('.ms-game-box');
    const hidden = (count) => new Promise((done) => {
        const watcher = new MutationObserver(() => {
            if (box.querySelectorAll('.ms-game td.H').length == count) done(watcher.disconnect());
        });
        watcher.observe(box, {childList: true, subtree: true});
    });
    const times = [];
    while (times.length < clicks) {
        await new Promise((wake) => setTimeout(wake, 300));
        const cell = box.querySelectorAll('.ms-game td')[255];
        const start = performance.now();
        for (const kind of ['mousedown', 'mouseup']) {
            cell.dispatchEvent(new MouseEvent(kind, {bubbles: true}));
        }
        await hidden(0);
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        times.push(performance.now() - start);
        [...box.querySelectorAll('button')].find((each) => each.textContent == 'New game').click();
        await hidden(480);
    }
    return times;
}"""


def measure() -> Iterator[Row]:
    yield from _fills()
    yield from _clicks()
    yield _click_in_a_browser()


def _seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def _fills() -> Iterator[Row]:
    from mslib import routines
    from mslib.game import Board
    from mslib.machine import run
    from mslib.routines.cells import Field
    from mslib.routines.play import Game

    sizes = ", ".join(f"{side}x{side}" for side in SIDES)
    for name in ("engine", "fill_queue", "fill_stack"):
        costs = []
        for side in SIDES:
            arguments = Field(Board(side, side)).fill_arguments(0, 0)
            trace = run(routines.load(name), *arguments, entry="fill", record=False)
            costs.append(len(trace) / trace.result)
        yield Row(
            f"Fill in {name}.s, instructions a cell opened, on empty {sizes}",
            ", ".join(f"{cost:.1f}" for cost in costs),
            target="the same at each size, within 5%",
            met=max(costs) <= 1.05 * min(costs),
        )
    times = {
        engine: [
            median(
                _seconds(partial(Game(Board(side, side), engine).reveal, 0, 0)) for _ in range(3)
            )
            for side in SIDES
        ]
        for engine in ("arm64", "python")
    }
    arm64, python = (", ".join(f"{each * 1000:.1f}" for each in row) for row in times.values())
    yield Row(f"Game.reveal on arm64, ms, on empty {sizes}", arm64, f"python engine: {python}")


def _clicks() -> Iterator[Row]:
    from mslib.exercises import find
    from mslib.exercises.engine_parts import PARTS
    from mslib.notebook.game import GameWidget

    def click(widget: GameWidget, number: int) -> float:
        widget.new_game()
        message = json.dumps([[number, "open", 8, 15]])
        seconds = _seconds(lambda: setattr(widget.moves, "value", message))
        if widget.game.status != "won":
            raise RuntimeError("The click did not open the whole board.")
        return seconds

    answers = {routine: find(name).solution or "" for name, routine in PARTS.items()}
    for whose, routines in (("our routines", {}), ("a learner's routines", answers)):
        widget = GameWidget((30, 16, 0), routines=routines)
        typical = median(click(widget, number) for number in range(1, REPEATS + 1))
        what = f"A first click that opens all of 30x16, in the kernel, on {whose} (median)"
        yield _click_row(what, typical)


def _click_in_a_browser() -> Row:
    what = "The same click on our routines in JupyterLab, from click to frame (median)"
    path = shutil.which("chromium")
    if path is None or find_spec("playwright") is None:
        return Row(what, "not measured: needs chromium and playwright")
    from mslib.bench._browser import Lab, chromium, run_all

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        Lab(Path(home)) as lab,
        chromium(path) as browser,
    ):
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        run_all(lab.open(page, [GAME]))
        page.wait_for_selector(".ms-game [role=grid]")
        typical = median(page.evaluate(TIME_CLICKS, REPEATS)) / 1000
    return _click_row(what, typical)


def _click_row(what: str, seconds: float) -> Row:
    target = f"{CLICK_TARGET * 1000:.0f} ms"
    return Row(what, f"{seconds * 1000:.0f} ms", target=target, met=seconds <= CLICK_TARGET)
