"""The reference as a page: its index has links, and its entries are folded until wanted."""

import re

from nbformat import NotebookNode

from mslib.machine.reference import TOPICS, Entry, topic
from mslib.views import Picture, escape, table
from mslib.views.picture import assets_of, prose
from mslib.views.reference import entry_picture, topic_picture


def fold_reference(notebook: NotebookNode) -> None:
    """Redraw the outputs of `%ref` and `%ref TOPIC`, which a reader cannot type."""
    cells = {
        asked[1]: cell
        for cell in notebook.cells
        if cell.get("outputs") and (asked := re.search(r"(?m)^%ref *(\S*)$", cell.source))
    }
    shown = [name for name in TOPICS if name in cells]
    for name in cells.keys() & {"", *shown}:
        cell, picture = cells[name], _topic(name) if name else _index(shown)
        cell.source, cell.outputs = "", cell.outputs[:1]
        cell.outputs[0].data = {"text/html": picture.page, "text/plain": picture.text}


def _entries(name: str) -> list[Entry]:
    return [entry for entry in topic(name) if entry.example]


def _index(topics: list[str]) -> Picture:
    rows = []
    for name in topics:
        names = [entry.name for entry in _entries(name)]
        links = (f'<a href="#ref-{escape(each)}"><code>{escape(each)}</code></a>' for each in names)
        whole = Picture(f'<a href="#topic-{name}">{name}</a>', name)
        rows.append([whole, Picture(" ".join(links), " ".join(names))])
    return table(rows, ["Topic", "What is in it"])


def _topic(name: str) -> Picture:
    parts = [
        _folded(f"`{entry.name}` {entry.title}", f"ref-{entry.name}", entry_picture(entry))
        for entry in _entries(name)
    ]
    if name in ("conditions", "library"):
        parts.insert(0, _folded("All of them in a table", f"table-{name}", topic_picture(name)))
    html = f'<div id="topic-{name}">{"".join(part.html for part in parts)}</div>'
    return Picture(html, name, assets_of(parts))


def _folded(summary: str, anchor: str, inside: Picture) -> Picture:
    # A browser unfolds whatever holds the target of a link, so the anchor goes inside.
    body = f'<div id="{escape(anchor)}">{inside.html}</div>'
    html = f"<details class=entry><summary>{prose(summary)}</summary>{body}</details>"
    return Picture(html, summary, inside.assets)
