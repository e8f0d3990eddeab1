"""The reference entry that the editor shows under the pointer."""

from pathlib import Path
from typing import Any

from mslib.machine.reference import NoEntry, look_up
from mslib.views.reference import entry_picture


def answer(_folder: Path, data: dict[str, Any]) -> str | None:
    try:
        return entry_picture(look_up(data["word"])).page
    except NoEntry:
        return None
