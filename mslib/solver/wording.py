"""Small pieces of the solver's sentences."""

from collections.abc import Sequence
from functools import partial

from mslib.base import plural

_MOST_LISTED = 12

counted = partial(plural, zero="no")


def listed(items: Sequence[object]) -> str:
    """Such as "a, b and c". A long list is cut short, and says so."""
    words = [str(item) for item in items[:_MOST_LISTED]]
    if len(items) > _MOST_LISTED:
        words.append(f"{len(items) - _MOST_LISTED} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
