"""Live ranges and register pressure, drawn beside the source."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from mslib.analysis import Routine, conflicts, dead_saves, liveness, pressure, routine_of
from mslib.analysis.interference import ALLOCATABLE, checked_assignment
from mslib.asm import Program
from mslib.asm.source import parse
from mslib.views.highlighting import highlight
from mslib.views.layout import align, note, stacked
from mslib.views.palette import PALETTE, attributes
from mslib.views.picture import Picture, escape

# Red marks a conflict and grey no register, so ranges.css adds two colours to make eight.
_COLOURS = [*(name for name in PALETTE if name not in ("red", "grey")), "violet", "brown"]
_KEY = "● written, ○ read, ◉ both. A bar marks where the value is live."


@dataclass(frozen=True)
class _Row:
    line: int
    text: str
    before: frozenset[str]
    after: frozenset[str]
    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    pressure: int | None = None

    def mark(self, name: str) -> str:
        if name in self.writes:
            return "◉" if name in self.reads else "●"
        return "○" if name in self.reads else "│" if name in self.before else ""


def register_colour(register: str) -> str:
    """The same colour for a register in every picture. Its name is always shown too."""
    return _COLOURS[ALLOCATABLE.index(register) % len(_COLOURS)]


def live_ranges(
    code: Routine | Program | str,
    entry: str | None = None,
    *,
    assignment: Mapping[str, str] | None = None,
    returns: bool | None = None,
    lines: range | None = None,
) -> Picture:
    """A column for each register or variable, the pressure at each line, and any dead saves.

    With an `assignment`, variables take their registers' colours and conflicts are marked.
    """
    routine = routine_of(code, entry, returns=returns)
    chosen = checked_assignment(routine, assignment or {})
    clashes, idle = conflicts(routine, chosen), dead_saves(routine)
    colours = dict.fromkeys(routine.names, "sky" if not routine.variables else "grey")
    colours |= {name: "sky" for name in routine.variables if assignment is None}
    colours |= {name: register_colour(register) for name, register in chosen.items()}
    colours |= {name: "red" for clash in clashes for name in clash.names}
    colours |= {save.register: "orange" for save in idle}
    tints = {line: "orange" for save in idle for line in (*save.saved, *save.restored)}
    tints |= {clash.line: "red" for clash in clashes}
    titles = [f"{n} ({chosen[n]})" if n in chosen else routine.title_of(n) for n in routine.names]
    rows = list(_rows(routine))
    peak = max(rows, key=lambda row: row.pressure or 0)
    source = highlight("\n".join(row.text for row in rows), [*routine.variables])

    html = "<table class='ms-code ms-ranges'><tr><th>line<th>"
    html += "".join(f"<th class=b><span>{escape(title)}</span>" for title in titles)
    html += "<th>pressure</tr>"
    plain = [["line", "", *titles, "pressure"]]
    for row, coloured in zip(rows, source, strict=False):
        if lines is not None and row.line not in lines:
            continue
        cells = "".join(_cell(row, name, colours[name]) for name in routine.names)
        needed = "" if row.pressure is None else f"{row.pressure} {'▪' * row.pressure}"
        html += f"<tr{attributes(tint=tints.get(row.line))}><td>{row.line}<td>{coloured}{cells}"
        html += f"<td{attributes('peak' * (row.pressure == peak.pressure))}>{needed}</tr>"
        plain.append([str(row.line), row.text, *map(row.mark, routine.names), needed[:2]])
    html += f"</table><p class=ms-key>{_KEY}</p>"
    return stacked(
        Picture(html, align(plain, right=[0], gap=1), ("listing.css", "ranges.css")),
        f"The pressure peaks at {peak.pressure}, first on line {peak.line}.",
        *([note("\n".join(map(str, idle)), "orange")] if idle else []),
        *([note("\n".join(map(str, clashes)), "red")] if clashes else []),
    )


def _cell(row: _Row, name: str, colour: str) -> str:
    mark = row.mark(name)
    if not mark:
        return "<td class=b>"
    classes = f"b {colour}{' i' * (name in row.before)}{' o' * (name in row.after)}"
    return f"<td class='{classes}'>" + ("<i>│</i>" if mark == "│" else mark)


def _rows(routine: Routine) -> Iterator[_Row]:
    """A row for each label and each line of code. A macro's instructions share one."""
    live, needed = liveness(routine), pressure(routine)
    written = {each.line: each for each in parse(routine.source).statements}
    label_lines = {label: line for line, each in written.items() for label in each.labels}
    for line, group in groupby(enumerate(routine.statements), lambda pair: pair[1].line):
        indices, statements = zip(*group, strict=True)
        before, label = live.before[indices[0]], statements[0].label
        if label in label_lines:
            yield _Row(label_lines[label], f"{label}:", before, before)
        text = statements[0].text if len(statements) == 1 else written[line].text
        yield _Row(
            line,
            f"    {text}",
            before,
            live.after[indices[-1]],
            frozenset().union(*(statement.reads for statement in statements)),
            frozenset().union(*(statement.writes for statement in statements)),
            max(needed[index] for index in indices),
        )
