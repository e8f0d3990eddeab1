"""Choosing lessons by number."""

import re
from pathlib import Path

from mslib.classroom.handout import HandoutError, shipped_notebooks
from mslib.exercises.course import lesson_number


def choose_notebooks(choice: str) -> list[Path]:
    """The lessons named by `all`, `none` or a list such as `0-6,8,9`, then the look-up pages."""
    notebooks = shipped_notebooks()
    known = {number for path in notebooks if (number := lesson_number(path)) is not None}
    if not known:
        raise HandoutError("this install of mslib has no lessons. Run `mslib doctor`.")
    if choice == "all":
        return notebooks
    if choice == "none":
        return []
    wanted: set[int] = set()
    for part in choice.split(","):
        match = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?", part)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise HandoutError(f"`{part}` names no lessons. Write them like this: 0-6,8,9")
        wanted.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    if missing := wanted - known:
        raise HandoutError(
            f"there is no lesson {min(missing)}. They run from {min(known)} to {max(known)}."
        )
    return [path for path in notebooks if lesson_number(path) in {*wanted, None}]
