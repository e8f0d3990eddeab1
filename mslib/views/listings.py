"""Arm64 source with line numbers, colours, and any columns beside it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from mslib.asm.program import Program
from mslib.asm.units import Origin
from mslib.base import plural
from mslib.views.highlighting import highlight
from mslib.views.layout import align, caption_html, captioned, note, stacked
from mslib.views.palette import Tint, attributes
from mslib.views.picture import Picture, assets_of, escape

Columns = Mapping[str, Mapping[int, object]]
"""For each heading, the text or `Picture` to put beside each line."""


def listing(
    code: Program | str,
    caption: str = "",
    *,
    addresses: bool = False,
    words: bool = False,
    before: Columns | None = None,
    after: Columns | None = None,
    tints: Mapping[int, Tint] | None = None,
    lines: Iterable[int] | None = None,
) -> Picture:
    """List a program or a source, or only the given `lines` of it (counted from 1).

    `before` and `after` are extra columns to the left and the right of the source.
    """
    source = code if isinstance(code, str) else code.source
    plain = source.rstrip().split("\n")
    coloured = highlight(source)
    left = {**_machine_columns(code, addresses, words), **(before or {})}
    right = after or {}
    shown = range(1, len(plain) + 1) if lines is None else lines

    def cells(columns: Columns, line: int, kind: str) -> str:
        values = (column.get(line, "") for column in columns.values())
        return "".join(
            f"<td>{value.html}"
            if isinstance(value, Picture)
            else f"<td{kind if value != '' else ''}>{escape(value)}"
            for value in values
        )

    html = f"<table class=ms-code>{caption_html(caption)}"
    rows = []
    if left or right:
        rows.append(["line", *left, "", *right])
        html += "<tr>" + "".join(f"<th>{escape(heading)}" for heading in rows[0]) + "</tr>"
    file = ""
    for line in shown:
        if not 1 <= line <= len(plain):
            continue
        origin = Origin("", line) if isinstance(code, str) else code.origin(line)
        if origin.file != file:
            file = origin.file
            heading = f"In {file}:" if file else "Continued:"
            html += f"<tr><th colspan={len(left) + len(right) + 2}>{escape(heading)}</tr>"
            rows.append(["", *("" for _ in left), heading, *("" for _ in right)])
        html += (
            f"<tr{attributes(tint=(tints or {}).get(line))}><td>{origin.line}"
            f"{cells(left, line, ' class=r')}<td>{coloured[line - 1]}{cells(right, line, '')}</tr>"
        )
        extras = [str(column.get(line, "")) for column in (*left.values(), *right.values())]
        text = plain[line - 1].expandtabs(8).rstrip()
        rows.append([str(origin.line), *extras[: len(left)], text, *extras[len(left) :]])
    assets = assets_of(v for column in (*left.values(), *right.values()) for v in column.values())
    text = captioned(caption, align(rows, right=range(len(left) + 1)))
    return Picture(html + "</table>", text, ("listing.css", *assets))


def program_picture(program: Program, lines: Iterable[int] | None = None) -> Picture:
    """How a `Program` shows itself: its machine code beside its source, then any warnings."""
    size = f"{plural(len(program.lines), 'instruction')}, {plural(len(program.code), 'byte')}"
    tints: dict[int, Tint] = {warning.line: "orange" for warning in program.warnings}
    return stacked(listing(program, size, words=True, tints=tints, lines=lines), *warnings(program))


def warnings(program: Program) -> list[Picture]:
    return [note(str(warning), "orange") for warning in program.warnings]


def _machine_columns(code: Program | str, addresses: bool, words: bool) -> Columns:
    if not (addresses or words):
        return {}
    if isinstance(code, str):
        raise TypeError("Addresses and words need a Program: pass assemble(source).")
    by_line = defaultdict(list)
    for address, line in sorted(code.lines.items()):
        by_line[line].append(address)
    columns: dict[str, Mapping[int, object]] = {}
    if addresses:
        columns["address"] = {line: f"{found[0]:#x}" for line, found in by_line.items()}
    if words:
        # A macro or a `.rept` makes many words of one line.
        columns["machine code"] = {
            line: f"{code.word_at(found[0]):08x}" + (f" +{len(found) - 1}" if found[1:] else "")
            for line, found in by_line.items()
        }
    return columns
