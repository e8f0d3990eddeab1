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
JUMPS = 20
JUMP_TARGET = 500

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


LONG_RUN = """
board = Board.random(145, 145, 3500, seed=1).to_bytes()
long = run(load("annotate_checked"), Buffer(len(board), "out"), Buffer(board, "board"))
stepper(long)
"""

# The run's steps, and the milliseconds from each move of the slider until that step is drawn.
TIME_JUMPS = """async (jumps) => {
    const bar = [...document.querySelectorAll('.ms-stepper .ms-bar')].at(-1);
    const slider = bar.querySelector('input'), total = +slider.max, times = [];
    const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    bar.scrollIntoView();
    for (let n = jumps; n > 0; n--) {
        await new Promise((wake) => setTimeout(wake, 200));
        const start = performance.now(), goal = Math.round(total * n / jumps);
        slider.value = goal;
        slider.dispatchEvent(new Event('input'));
        while (!slider.ariaValueText.startsWith(`step ${goal} `)) {
            if (slider.max != total) throw Error('The kernel did not answer.');
            await frame();
        }
        await frame();
        times.push(performance.now() - start);
    }
    return [total, times];
}"""


def measure() -> Iterator[Row]:
    what = "One step, from click to frame (median)"
    path = shutil.which("chromium")
    if path is None or find_spec("playwright") is None:
        yield Row(what, "not measured: needs chromium and playwright")
        return
    from mslib.bench._browser import PATIENCE, Lab, chromium, run_all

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
        lab.open(page, [STEPPER, LONG_RUN])
        run_all(page)
        page.locator(".ms-stepper").nth(1).wait_for(timeout=PATIENCE)
        steps, jumps = page.evaluate(TIME_JUMPS, JUMPS)
    yield Row(
        what,
        f"{ours:.1f} ms, {theirs / ours:.1f} times as fast",
        f"{theirs:.1f} ms through ipywidgets",
        f"{TARGET} times as fast",
        theirs >= TARGET * ours,
    )
    yield Row(
        f"Any step of {steps:,}, from slider to frame (slowest of {JUMPS})",
        f"{max(jumps):.0f} ms; median {median(jumps):.0f} ms",
        target=f"{JUMP_TARGET} ms",
        met=max(jumps) <= JUMP_TARGET,
    )
