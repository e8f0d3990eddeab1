"""An animation that needs no kernel: a slider and a play button over a list of pictures."""

import re
from collections.abc import Iterable

from mslib.base import plural
from mslib.views.picture import Picture, assets_of, element

MAX_FRAMES = 5_000


def player(
    frames: Iterable[Picture], *, start: int = 0, interval: float = 0.4, text: str | None = None
) -> Picture:
    """Play frames `interval` seconds apart. Frame `start` is the one that shows without scripts.

    Only what changes from one frame to the next is stored.
    """
    pictures = list(frames)
    if not 1 <= len(pictures) <= MAX_FRAMES:
        raise ValueError(f"A player takes 1 to {MAX_FRAMES:,} frames, not {len(pictures):,}.")
    if not -len(pictures) <= start < len(pictures):
        raise ValueError(f"There is no frame {start} among {plural(len(pictures), 'frame')}.")
    pieces = [re.split("(?=<)", picture.html) for picture in pictures]
    data = {
        "frames": [_changes(old, new) for old, new in zip([[], *pieces], pieces, strict=False)],
        "start": start % len(pictures),
        "interval": round(interval * 1000),
    }
    return Picture(
        element("player.js", f"<div>{pictures[start].html}</div>", data),
        text or f"{plural(len(pictures), 'frame')}, ending with:\n{pictures[-1].text}",
        (*assets_of(pictures), "controls.css", "player.js"),
    )


def _changes(old: list[str], new: list[str]) -> list[str | tuple[int, int]]:
    """`new` as its own pieces, and as (start, length) runs of `old`."""

    def run(here: int, there: int) -> tuple[int, int]:
        length = 0
        while (
            here + length < len(new)
            and 0 <= there + length < len(old)
            and new[here + length] == old[there + length]
        ):
            length += 1
        return there, length

    parts: list[str | tuple[int, int]] = []
    at = 0
    while at < len(new):
        # What comes before a part that grew stays put; what comes after it keeps to the end.
        best = max(run(at, at), run(at, at + len(old) - len(new)), key=lambda found: found[1])
        parts.append(best if best[1] else new[at])
        at += best[1] or 1
    return parts
