"""The stepper, in JupyterLab and headless Chromium"""

import shutil
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from mslib.bench import Row

CLICKS = 60
WARM_UP = 10
TARGET = 5

STEPPER = """
import ipywidgets
from mslib import Buffer, run
from mslib.game import Board
from mslib.routines import load
from mslib.views import draw_board, listing, side_by_side, stepper, table

board = Board.random(8, 6, 8, seed=1).to_bytes()
trace = run(load("annotate_checked"), Buffer(len(board), "out"), Buffer(board, "board"))
stepper(trace, 200)
"""

# The source, the registers and the boards again, but drawn by the kernel after each click.
# The frames are made beforehand, so that only the round trip and the drawing are timed.
WIDGET = f"""
def frame(at):
    state = trace.state(at)
    source = listing(trace.program, tints={{trace[at].line: "blue"}})
    registers = table((f"x{{n}}", state.register(f"x{{n}}")) for n in range(8))
    boards = [draw_board(state.buffer(name)) for name in ("out", "board")]
    return side_by_side(f"step {{at}}", source, registers, *boards).page

frames = iter([frame(at) for at in range(200, 201 + {CLICKS})])
button, screen = ipywidgets.Button(description="Next"), ipywidgets.HTML(next(frames))
button.on_click(lambda _: setattr(screen, "value", next(frames)))
ipywidgets.VBox([button, screen])
"""

# Milliseconds from a click until the page has changed and the frame that shows it is drawn.
TIME_CLICKS = """async ([button, screen, clicks]) => {
    [button, screen] = [button, screen].map((selector) => document.querySelector(selector));
    button.scrollIntoView();
    const times = [];
    while (times.length < clicks) {
        await new Promise((wake) => setTimeout(wake, 60 + times.length % 17));
        const changed = new Promise((done) => {
            const watcher = new MutationObserver(() => done(watcher.disconnect()));
            watcher.observe(screen, {childList: true, subtree: true});
        });
        const start = performance.now();
        button.click();
        await changed;
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        times.push(performance.now() - start);
    }
    return times;
}"""


def measure() -> Iterator[Row]:
    what = "One step, from click to frame (median)"
    path = shutil.which("chromium")
    if path is None or find_spec("playwright") is None:
        yield Row(what, "not measured: needs chromium and playwright")
        return
    from mslib.bench._browser import Lab, chromium, run_all

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        Lab(Path(home)) as lab,
        chromium(path) as browser,
    ):
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        run_all(lab.open(page, [STEPPER, WIDGET]))
        page.wait_for_selector(".widget-html .ms-code")
        ours, theirs = (
            median(page.evaluate(TIME_CLICKS, [button, screen, CLICKS])[WARM_UP:])
            for button, screen in (
                (".ms-stepper .main", ".ms-stepper"),
                (".widget-button", ".widget-html"),
            )
        )
    yield Row(
        what,
        f"{ours:.1f} ms, {theirs / ours:.1f} times as fast",
        f"{theirs:.1f} ms through ipywidgets",
        f"{TARGET} times as fast",
        theirs >= TARGET * ours,
    )
