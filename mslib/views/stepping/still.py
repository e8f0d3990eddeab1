"""The stepper without its script: one frame as plain tables, and the whole run as text."""

from collections.abc import Sequence

from mslib.base import plural
from mslib.machine import Finding, State
from mslib.views.boards import draw_board
from mslib.views.explain import MARK, explain
from mslib.views.explain.moment import Registers
from mslib.views.layout import note, side_by_side, table
from mslib.views.listings import listing
from mslib.views.palette import Tint
from mslib.views.picture import Picture, prose
from mslib.views.regions import board_rows
from mslib.views.stepping.panels import Panel
from mslib.views.stepping.recording import Recording
from mslib.views.stepping.registers import spelt, words

_STILL_CELLS = 300
_OPEN_FINDINGS = 2


def still(recording: Recording, findings: Sequence[Finding], style: str) -> Picture:
    """The script keeps the listing, the findings and the note, and replaces the rest."""
    trace, moment = recording.trace, recording.moment
    tints: dict[int, Tint] = {moment.step.line or 0: "blue"} if moment else {}
    lines = [line for span in recording.run.listed() for line in span]
    source = listing(trace.program, tints=tints, lines=lines)
    state = trace.state(recording.position)
    registers = _registers(recording, state, style)
    boards = [
        _board(panel, state)
        for panel in recording.panels
        if panel.grid and len(panel.rows) * len(panel.columns) <= _STILL_CELLS
    ]
    frame = side_by_side(source, table(registers), *boards)
    notes = [_finding(finding) for finding in findings]
    listed = "".join(notes[:_OPEN_FINDINGS])
    if more := notes[_OPEN_FINDINGS:]:
        heading = plural(len(more), "more finding")
        listed += f"<details><summary>{heading}</summary>{''.join(more)}</details>"
    window = _window_note(recording)
    html = (
        f"<div>{note(_sentence(recording)).html}{frame.html}</div><div>{listed}</div>"
        f"<div>{note(window).html if window else ''}</div>"
    )
    return Picture(html, "", frame.assets)


def summary(recording: Recording, findings: Sequence[Finding], style: str) -> str:
    """How the run ended: the text that stands for the whole stepper."""
    trace = recording.trace
    lines = [f"{plural(len(trace), 'instruction')} ran. {recording.run.ending()}"]
    if recording.position:
        lines.append(_sentence(recording))
    state = trace.state(len(trace))
    if recording.moments and recording.window.stop == len(trace):
        values = [f"{name} = {value}" for name, value in _registers(recording, state, style)]
        lines += [f"At the end: {', '.join(values)}"] if values else []
    if boards := [_board(panel, state) for panel in recording.panels if panel.grid]:
        lines.append(side_by_side(*boards).text)
    if trace.stdout:
        lines.append("Output:\n" + trace.stdout[:2000].decode("utf-8", "replace").rstrip("\n"))
    return "\n".join([*lines, *map(str, findings)])


def _finding(finding: Finding) -> str:
    step = "" if finding.step is None else f" data-step={finding.step + 1}"
    return f"<p class='ms-note t red'{step}>{prose(str(finding))}</p>"


def _sentence(recording: Recording) -> str:
    moment = recording.moment
    if moment is None:
        return "Nothing has run yet."
    line = recording.trace.program.where(moment.step.line or 0)
    where = f"Step {recording.position:,} of {len(recording.trace):,}, {line}"
    return f"{where}: {explain(moment).replace(MARK, '')}"


def _registers(recording: Recording, state: State, style: str) -> list[tuple[str, str]]:
    registers, rows = Registers(recording.run.names, state.steps, state.registers), []
    for register, shown in recording.run.rows.items():
        lane = recording.lane(register, state.steps)
        name = spelt(shown, lane)
        rows.append((name, words(registers, name, lane, style)))
    return rows


def _board(panel: Panel, state: State) -> Picture:
    grid, region = panel.grid, panel.region
    assert grid is not None
    rows = range(max(panel.rows.start, 0), min(panel.rows.stop, grid.height))
    columns = range(panel.columns.start, min(panel.columns.stop, grid.width))
    symbols = board_rows(grid, state.read(region.address, region.size), rows, columns)
    symbols = [[" " if symbol == "\0" else symbol for symbol in row] for row in symbols]
    whole = (len(rows), len(columns)) == (grid.height, grid.width)
    caption = region.name if whole else f"{region.name} ({panel.board_note})"
    return draw_board(symbols, caption, numbers=whole)


def _window_note(recording: Recording) -> str:
    window, total = recording.window, len(recording.trace)
    if len(window) == total:
        return ""
    return (
        f"This run has {plural(total, 'step')}, and the stepper holds steps {window.start + 1:,} "
        f"to {window.stop:,}. In JupyterLab it fetches the others from the kernel. Elsewhere, "
        "pass `start=` to `stepper`, or `--start` to `%%arm64`."
    )
