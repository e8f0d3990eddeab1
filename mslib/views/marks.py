"""Telling the editor which lines of a cell a picture is about."""

import json
from collections.abc import Iterable
from dataclasses import replace

from mslib.views.picture import Picture, escape


def marked(picture: Picture, marks: Iterable[tuple[int | None, str]]) -> Picture:
    """The picture, carrying a message for each of these lines. Only the extension shows them."""
    listed = [{"line": line, "message": message} for line, message in marks if line]
    if not listed:
        return picture
    carrier = f'<span hidden data-ms-marks="{escape(json.dumps(listed))}"></span>'
    return replace(picture, html=picture.html + carrier)
