"""The stepper without its script: one frame as plain tables, and the whole run as text."""

from collections.abc import Sequence

from mslib.arm64.registers import bits_of, to_signed
from mslib.base import plural
from mslib.machine import Finding, State
from mslib.views.boards import draw_board
from mslib.views.explain import MARK, explain
from mslib.views.explain.moment import UNSET, Registers
from mslib.views.layout import note, side_by_side, table
from mslib.views.listings import listing
from mslib.views.palette import Tint
from mslib.views.picture import Picture, prose
from mslib.views.regions import board_rows
from mslib.views.stepping.panels import Panel
from mslib.views.stepping.recording import Recording

_WHOLE_LISTING = 120
"""A longer source is cut down to the parts that the steps shown reach."""
_STILL_CELLS = 300
_OPEN_FINDINGS = 2


def still(recording: Recording, findings: Sequence[Finding]) -> Picture:
    """The script keeps the listing, the findings and the note, and replaces the rest."""
    trace, moment = recording.trace, recording.moment
    tints: dict[int, Tint] = {moment.step.line or 0: "blue"} if moment else {}
    source = listing(trace.program, tints=tints, lines=_lines(recording))
    registers = [(shown, _shown(recording.registers, shown)) for shown in recording.rows.values()]
    state = trace.state(recording.position)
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
    window = recording.window_note()
    html = (
        f"<div>{note(_sentence(recording)).html}{frame.html}</div><div>{listed}</div>"
        f"<div>{note(window).html if window else ''}</div>"
    )
    return Picture(html, "", frame.assets)


def summary(recording: Recording, findings: Sequence[Finding]) -> str:
    """How the run ended: the text that stands for the whole stepper."""
    trace = recording.trace
    lines = [f"{plural(len(trace), 'instruction')} ran. {recording.ending()}"]
    if recording.position:
        lines.append(_sentence(recording))
    if recording.moments and recording.window.stop == len(trace):
        final = recording.moments[-1].after
        values = [f"{shown} = {_shown(final, shown)}" for shown in recording.rows.values()]
        lines += [f"At the end: {', '.join(values)}"] if values else []
    state = trace.state(len(trace))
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
    where = f"Step {recording.position:,} of {len(recording.trace):,}, line {moment.step.line}"
    return f"{where}: {explain(moment).replace(MARK, '')}"


def _shown(registers: Registers, name: str) -> str:
    unknown, value = registers.unknown(name), registers.read(name)
    if name.startswith("v") and unknown != UNSET:
        digits = registers.digits(name)
        return " ".join(digits[at : at + 2] for at in range(30, -2, -2))
    return unknown or registers.names.place(value) or str(to_signed(value, bits_of(name)))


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


def _lines(recording: Recording) -> list[int]:
    source = recording.trace.program.source.rstrip().split("\n")
    if len(source) <= _WHOLE_LISTING:
        return list(range(1, len(source) + 1))
    reached = {moment.step.line or 1 for moment in recording.moments} or {1}
    return sorted({near for line in reached for near in range(line - 3, line + 3)})
