"""Whether two names are one person's, as platforms, teachers and students write them."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=8192)
def words(name: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFKC", name).casefold()
    # Some scripts write their vowels as marks, which `\w` would drop.
    return tuple("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split())


@lru_cache(maxsize=8192)
def _spellings(name: str) -> frozenset[str]:
    parts = words(name)
    return frozenset("".join(parts[at:] + parts[:at]) for at in range(len(parts)))


def same_name(one: str, other: str) -> bool:
    """`Ann Oak`, `Oak, Ann`, `ann_oak` and Canvas's `oakann` are the same. `Ann` is not."""
    for spaced, joined in ((one, other), (other, one)):
        # Digits that are run together are another number.
        if len(words(joined)) == 1 and words(joined)[0].isalpha():
            return words(joined)[0] in _spellings(spaced)
    return bool(words(one)) and sorted(words(one)) == sorted(words(other))


@lru_cache(maxsize=8192)
def _bare_words(name: str) -> frozenset[str]:
    letters = unicodedata.normalize("NFKD", " ".join(words(name)))
    return frozenset("".join(c for c in letters if not unicodedata.combining(c)).split())


def alike(one: str, other: str) -> bool:
    """Near enough to ask about: the same but for accents, or one is part of the other."""
    ours, theirs = _bare_words(one), _bare_words(other)
    return same_name(one, other) or bool(ours and theirs) and (ours <= theirs or theirs <= ours)


def agree(exported: str, listed: str) -> bool:
    """Whether the name on some work fits the roster's name for the same id.

    Platforms drop punctuation and add a group or a user name, and spreadsheets spoil accents.
    """
    if re.search("[?\ufffd]", listed):
        exported, listed = (re.sub(r"[^\0-~]|\?", "", name) for name in (exported, listed))
        return not words(listed) or agree(exported, listed)
    joined = "".join(words(exported))
    return (
        joined in _spellings(listed)
        or bool(words(listed))
        and (set(words(listed)) <= set(words(exported)))
    )
