"""The stepper: a recorded run that a reader moves through, with no kernel.

Python works out what each step means; `assets/stepper.js` only keeps the page in step with it.
"""

import operator
from collections.abc import Iterable, Mapping

from mslib.machine import Finding, Trace
from mslib.machine.reference import entries
from mslib.machine.trace import with_run_remedy
from mslib.views.layout import note, stacked
from mslib.views.picture import Picture, assets_of, element
from mslib.views.reference import brief_picture
from mslib.views.stepping.recording import Recording
from mslib.views.stepping.still import still, summary

PANELS = ("registers", "flags", "stack", "board", "bytes", "vectors", "output", "hex", "findings")
FORMATS = ("auto", "hex", "signed", "unsigned", "char", "binary", "bytes")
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
    A longer trace than `limit` steps shows that many round `start`. `reference` gives a mnemonic
    an entry that the reader can open, in place of those of `mslib.machine.reference`.
    `findings` are shown in place of the trace's own.
    """
    if not isinstance(trace, Trace):
        raise TypeError(f"The stepper shows what run() returns, not a {type(trace).__name__}.")
    if not trace.recorded:
        raise ValueError("This run kept no steps to show. Run it again with record=True.")
    hidden = set(hide.replace(",", " ").split() if isinstance(hide, str) else hide)
    known = (*PANELS, *(region.name for region in trace.regions if region.kind != "stack"))
    if unknown := sorted(hidden.difference(known)):
        raise ValueError(f"There is no `{unknown[0]}` to hide. Choose from: {', '.join(known)}.")
    if values not in FORMATS:
        raise ValueError(
            f"Values cannot be shown as `{values}`. Choose from: {', '.join(FORMATS)}."
        )
    if limit < 1:
        raise ValueError("The stepper's limit must be at least 1 step.")
    position = _position(trace, start)
    first = max(0, min(position - limit // 2, len(trace) - limit))
    recording = Recording(trace, range(first, min(first + limit, len(trace))), position, hidden)
    if reference is None:
        reference = {name: brief_picture(entries()[name]) for name in recording.used & {*entries()}}
    about = {name: reference[name] for name in sorted(recording.used) if name in reference}
    data = recording.data() | {
        "format": FORMATS.index(values),
        "breakpoints": sorted(breakpoints),
        "reference": {name: entry.html for name, entry in about.items()},
    }
    if findings is None:
        findings = with_run_remedy(trace)
    shown = [] if "findings" in hidden else list(findings)
    frame = still(recording, shown)
    assets = (*assets_of([frame, *about.values()]), "board.css", "controls.css", "stepper.css")
    html = element("stepper.js", frame.html, data)
    return Picture(html, summary(recording, shown), (*assets, "stepper.js"))


def trace_picture(trace: Trace) -> Picture:
    """How a `Trace` shows itself: a stepper, or only its findings if it kept no steps."""
    if trace.recorded:
        return stepper(trace)
    findings = (note(str(finding), "red") for finding in with_run_remedy(trace))
    return stacked("This run kept no steps to show: that takes `record=True`.", *findings)


def _position(trace: Trace, start: int | str | Finding) -> int:
    if isinstance(start, Finding):
        return len(trace) if start.step is None else min(start.step + 1, len(trace))
    if isinstance(start, str):
        if start not in trace.program.symbols:
            raise ValueError(f"There is no label `{start}` to start at.")
        try:
            return operator.indexOf(trace.addresses, trace.program.symbols[start]) + 1
        except ValueError:
            raise ValueError(f"This run never reaches `{start}`.") from None
    return max(0, len(trace) + 1 + start) if start < 0 else min(start, len(trace))
