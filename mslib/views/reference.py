"""The instruction reference: one entry, one topic, or the list of them all."""

import json

from mslib.arm64.conditions import CONDITIONS
from mslib.asm.c_library import FUNCTIONS
from mslib.machine.reference import TOPICS, Entry, topic
from mslib.views.highlighting import highlight
from mslib.views.layout import align, note, preformatted, stacked, table
from mslib.views.picture import Picture, escape, prose

_ASSETS = ("listing.css", "reference.css")


def entry_picture(entry: Entry) -> Picture:
    """What it does, with its forms beside its example."""
    left = [_words(entry), _code(_forms(entry)), *_flags(entry)]
    right = [_given(entry), _code(entry.example.rstrip()), _result(entry)] if entry.example else []
    heading = _heading(entry)
    columns = "".join(f"<div>{''.join(p.html for p in side)}</div>" for side in (left, right))
    text = "\n".join(part.text for part in (heading, *left, *right))
    return Picture(f"<div class=ms-entry>{heading.html}{columns}</div>", text, _ASSETS)


def brief_picture(entry: Entry) -> Picture:
    """The same with no colours or example, since each stepper carries many."""
    more = (
        [note(f"For an example, run `%ref {entry.name}` in a new cell.")] if entry.example else []
    )
    parts = [_heading(entry), _words(entry), preformatted(_forms(entry)), *_flags(entry), *more]
    return Picture("".join(p.html for p in parts), "\n".join(p.text for p in parts))


def topic_picture(name: str) -> Picture:
    """Each entry of a topic. The conditions are so alike that a table says it better."""
    if name == "library":
        return _library()
    if name != "conditions":
        return stacked(*map(entry_picture, topic(name)))
    rows = [
        [f"`b.{c.name}`" + (f", `b.{c.synonym}`" if c.synonym else ""), c.title, c.meaning, c.flags]
        for c in CONDITIONS
    ]
    return table(rows, ["Branch", "Stands for", "After `cmp a, b`, taken if", "In the flags"])


def _library() -> Picture:
    headers = dict.fromkeys(each.header for each in FUNCTIONS.values())
    return stacked(*map(_header, headers))


def _header(header: str) -> Picture:
    functions = [each for each in FUNCTIONS.values() if each.header == header]
    # Each maths function has a twin for floats, which would double the table.
    shown = [each for each in functions if not each.declaration.startswith("float ")]
    twins = ". Add `f` to a name for floats, as in `sqrtf`" if header == "math.h" else ""
    rows = [[f"`{each.declaration}`", each.meaning] for each in (shown if twins else functions)]
    return table(rows, [f"In `<{header}>`{twins}", "What it does"])


def index_picture() -> Picture:
    rows = [
        [_unbroken(f"%ref {name}"), " ".join(f"`{e.name}`" for e in topic(name) if e.example)]
        for name in TOPICS
    ]
    rows[-1][-1] = f"{rows[-1][-1]} and {sum(not e.example for e in topic('library'))} more"
    return stacked(
        "`%ref ldrb` explains one instruction, and opens its example in the stepper. "
        "`%ref ldrb --edit` also puts the example in a new cell, for you to change. "
        "`%ref sheet` shows the cheat sheet.",
        table(rows, ["A whole topic", "What is in it"]),
    )


def _unbroken(code: str) -> Picture:
    return Picture(f'<code style="white-space:pre">{escape(code)}</code>', f"`{code}`")


def _heading(entry: Entry) -> Picture:
    html = f"<p><strong><code>{escape(entry.name)}</code></strong> {prose(entry.title)}</p>"
    return Picture(html, f"{entry.name}: {entry.title}")


def _words(entry: Entry) -> Picture:
    return note(entry.says)


def _forms(entry: Entry) -> str:
    return align([[form, f"// {meaning}"] for form, meaning in entry.forms])


def _flags(entry: Entry) -> list[Picture]:
    return [note(f"Flags: {entry.flags[0].lower()}{entry.flags[1:]}")] if entry.flags else []


def _given(entry: Entry) -> Picture:
    if entry.stdin:
        return note(f"Example, with the input `{json.dumps(entry.stdin)}`:")
    return note(
        f'Example, with x1 pointing at the text `"{entry.text}"`:' if entry.text else "Example:"
    )


def _result(entry: Entry) -> Picture:
    return note(f"Afterwards {' and '.join(f'`{fact}`' for fact in entry.result)}.")


def _code(source: str) -> Picture:
    return Picture("<pre class=ms-code>" + "\n".join(highlight(source)) + "</pre>", source)
