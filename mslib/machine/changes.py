"""A fact about each register that changes from time to time in a run."""

from bisect import bisect_right
from operator import itemgetter
from typing import Generic, TypeVar

T = TypeVar("T")


class ChangeLog(Generic[T]):
    def __init__(self, default: T) -> None:
        self._default = default
        self._changes: dict[str, list[tuple[int, T]]] = {}

    def note(self, register: str, steps: int, value: T) -> None:
        """From when `steps` have run, the fact is `value`. Notes must come in order."""
        changes = self._changes.setdefault(register, [(0, self._default)])
        if changes[-1][1] != value:
            changes.append((steps, value))

    def at(self, register: str, steps: int) -> T:
        changes = self._changes.get(register)
        if changes is None:
            return self._default
        return changes[bisect_right(changes, steps, key=itemgetter(0)) - 1][1]
