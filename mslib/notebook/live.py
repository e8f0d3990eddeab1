"""Widgets that leave a picture behind, since a saved widget cannot be reopened."""

from dataclasses import dataclass
from typing import Any

from mslib.views import Picture

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WAKE_HINT = "A still picture. Run this cell to bring it to life."
"""The extension knows a still, of any release, by the second sentence."""


@dataclass(frozen=True, repr=False)
class Live:
    """Shows `widget` while a kernel runs, and `still` in a stored lesson or an export."""

    widget: Any
    still: Picture

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        html = (
            f"<p style=color:var(--dim)>{WAKE_HINT}</p>"
            f"<div class=ms-asleep style=opacity:.7>{self.still.html}</div>"
        )
        still = Picture(html, self.still.text, self.still.assets)
        return {
            WIDGET_VIEW: self.widget._repr_mimebundle_()[WIDGET_VIEW],
            "text/html": still.page,
            "text/plain": still.text,
        }

    def __repr__(self) -> str:
        return self.still.text


def show_in(output: Any, picture: Picture | None) -> None:
    """Replace what an `ipywidgets.Output` shows. Unlike `ipywidgets.HTML`, it runs a stepper."""
    if picture is None:
        output.outputs = ()
        return
    data = {"text/html": picture.page, "text/plain": picture.text}
    output.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
