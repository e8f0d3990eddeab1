"""The editor, in JupyterLab and headless Chromium"""

import shutil
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

from mslib.bench import Row
from mslib.exercises import find

MISTAKES = 12
TARGET_MS = 500
EXERCISE = "annotate"

# Milliseconds from the last key until the frame that underlines this text is drawn.
TIME_UNDERLINE = """text => {
    let typed;
    const onKey = () => typed = performance.now();
    addEventListener('keydown', onKey, true);
    const underlined = () => [...document.querySelectorAll('.cm-lintRange-error')]
        .map((part) => part.textContent).join('');
    window.underlinedAfter = null;
    new Promise(function look(done) {
        if (!underlined().endsWith(text)) return requestAnimationFrame(() => look(done));
        removeEventListener('keydown', onKey, true);
        setTimeout(() => done(performance.now() - typed));
    }).then((time) => window.underlinedAfter = time);
}"""


def measure() -> Iterator[Row]:
    what = "A mistake underlined, from the last key"
    path = shutil.which("chromium")
    if path is None or find_spec("playwright") is None:
        yield Row(what, "not measured: needs chromium and playwright")
        return
    from mslib.bench._browser import Lab, chromium, wait_for_kernel

    answer = f"%%exercise {EXERCISE}\n{find(EXERCISE).solution}"
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        Lab(Path(home)) as lab,
        chromium(path) as browser,
    ):
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        wait_for_kernel(lab.open(page, ["while True: pass", answer]))
        idle = _times(page, 0)
        page.locator(".cm-content").first.press("Control+Enter")
        page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=busy]")
        busy = _times(page, MISTAKES)
    for kernel, times in (("idle", idle), ("in an endless loop", busy)):
        measured = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
        yield Row(
            f"{what}, kernel {kernel}", measured, "", f"{TARGET_MS} ms", max(times) <= TARGET_MS
        )


def _times(page: Any, first: int) -> list[float]:
    """Each mistake differs, so that no answer comes from the assembler's cache."""
    page.locator(".cm-content").last.click()
    page.keyboard.press("Control+End")
    times = []
    for number in range(first, first + MISTAKES):
        # The linker finds this one, so every stage of the assembler runs.
        mistake = f"b nowhere_{number:02}"
        page.keyboard.press("Shift+Home")
        page.evaluate(TIME_UNDERLINE, mistake)
        page.keyboard.type(mistake, delay=60)
        times.append(page.wait_for_function("underlinedAfter", polling=100).json_value())
    return times
