"""The stepper: a recorded run that a reader moves through.

Python works out what each step means; `assets/stepper.js` only keeps the page in step with it.
An output holds a window of steps, and needs a kernel only to reach the others.
"""

import operator
import re
from collections.abc import Iterable, Mapping

from mslib.machine import Finding, Trace
from mslib.machine.trace import with_run_remedy
from mslib.views.layout import note, stacked
from mslib.views.picture import Picture, assets_of, element, with_parts
from mslib.views.stepping import windows
from mslib.views.stepping.recording import Recording
from mslib.views.stepping.run import Run
from mslib.views.stepping.still import still, summary

PANELS = (
    "registers",
    "flags",
    "stack",
    "board",
    "bytes",
    "data",
    "vectors",
    "output",
    "hex",
    "findings",
)
FORMATS = ("auto", "hex", "signed", "unsigned", "char", "binary", "bytes", "float")
STEP_LIMIT = 2_500


def stepper(
    trace: Trace,
    start: int | str | Finding = 0,
    *,
    hide: Iterable[str] | str = (),
    values: str = "auto",
    breakpoints: Iterable[int] = (),
    limit: int = STEP_LIMIT,
    reference: Mapping[str, Picture] | None = None,
    findings: Iterable[Finding] | None = None,
) -> Picture:
    """Step through a trace. The highlighted instruction is the one that has just run.

    `start` is how many instructions have run (-1 is all of them), or a label, or a finding.
    `hide` names `PANELS` or buffers, `values` is one of `FORMATS`, and `breakpoints` are lines.
    The output holds at most `limit` steps, round `start`. `reference` gives a mnemonic
    an entry that the reader can open, in place of those of `mslib.machine.reference`.
    `findings` are shown in place of the trace's own.
    """
    if not isinstance(trace, Trace):
        raise TypeError(f"The stepper shows what run() returns, not a {type(trace).__name__}.")
    if not trace.recorded:
        raise ValueError("This run kept no steps to show. Run it again with record=True.")
    hidden = set(hide.replace(",", " ").split() if isinstance(hide, str) else hide)
    known = (*PANELS, *(region.name for region in trace.regions if region.kind != "stack"))
    if unknown := sorted(hidden.difference(known, trace.program.declared)):
        raise ValueError(f"There is no `{unknown[0]}` to hide. Choose from: {', '.join(known)}.")
    if values not in FORMATS:
        raise ValueError(
            f"Values cannot be shown as `{values}`. Choose from: {', '.join(FORMATS)}."
        )
    if limit < 1:
        raise ValueError("The stepper's limit must be at least 1 step.")
    position = _position(trace, start)
    run = Run(trace, hidden, reference)
    recording, program = Recording(run, position, limit), trace.program
    places = {line: program.where(line) for line in run.reached}
    data = recording.data() | {
        "total": len(trace),
        "format": FORMATS.index(values),
        "breakpoints": sorted(breakpoints),
        "listed": [(span.start, span.stop) for span in run.listed()],
        "reached": run.reached,
        "where": {line: place for line, place in places.items() if place != f"line {line}"},
        "calls": any(each.flow == "call" for each in run.instructions.values()),
    }
    if len(trace) > limit:
        given = None if reference is None else {name: e.html for name, e in reference.items()}
        data["run"] = windows.keep(run, (sorted(hidden), given))
    if findings is None:
        findings = with_run_remedy(trace)
    shown = [] if "findings" in hidden else list(findings)
    frame, parts = still(recording, shown, values), _parts(recording)
    script = with_parts("stepper.js", parts)
    assets = (
        *assets_of([frame, *recording.about.values()]),
        *["board.css"] * ("buffers" in parts),
        "controls.css",
        with_parts("stepper.css", parts),
        script,
    )
    return Picture(element(script, frame.html, data), summary(recording, shown, values), assets)


def _parts(recording: Recording) -> list[str]:
    """The parts of the script and its styles that any window of this run needs."""
    run = recording.run
    letters = {shown[0] for name, shown in run.rows.items() if name[0] == "v"}
    needed = {
        "windows": len(recording.window) < len(run.trace),
        "buffers": recording.panels,
        "vectors": "v" in letters,
        "floats": letters - {"v"},
        "data": run.shelf.things,
        "console": run.console,
        "stack": run.has_stack,
    }
    return [part for part, is_needed in needed.items() if is_needed]


def trace_picture(trace: Trace) -> Picture:
    """How a `Trace` shows itself: a stepper, or only its findings if it kept no steps."""
    if trace.recorded:
        return stepper(trace)
    findings = (note(str(finding), "red") for finding in with_run_remedy(trace))
    return stacked("This run kept no steps to show: that takes `record=True`.", *findings)


def _position(trace: Trace, start: int | str | Finding) -> int:
    if isinstance(start, Finding):
        return len(trace) if start.step is None else min(start.step + 1, len(trace))
    if isinstance(start, str) and re.fullmatch(r"-?\d[\d,_]*", start):
        start = int(re.sub("[,_]", "", start))
    if isinstance(start, str):
        if start not in trace.program.symbols:
            raise ValueError(f"There is no label `{start}` to start at.")
        try:
            return operator.indexOf(trace.addresses, trace.program.symbols[start]) + 1
        except ValueError:
            raise ValueError(f"This run never reaches `{start}`.") from None
    return max(0, len(trace) + 1 + start) if start < 0 else min(start, len(trace))
