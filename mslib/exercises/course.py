"""How notebooks are numbered as lessons, and which lessons lead to a whole program."""

import re
from pathlib import Path

CORE_PATH = (0, 1, 2, 3, 4, 5, 7, 9, 15, 16, 18)


def lesson_number(notebook: Path) -> int | None:
    """2 for `02-...` and its further part `02b-...`. None for the glossary and its kind."""
    match = re.match(r"(\d\d)[b-z]?-", notebook.name)
    return int(match[1]) if match else None
