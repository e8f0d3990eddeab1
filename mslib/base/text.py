"""Reading a file's text, and wording a count or a list."""

import json
from collections.abc import Iterable


def decode_text(data: bytes) -> str:
    """Text from UTF-8 or UTF-16, with plain newlines. A byte that is neither becomes U+FFFD."""
    text = data.decode(json.detect_encoding(data), "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plural(count: int, noun: str, zero: str = "0") -> str:
    """Such as "1 mine" and "2,000 mines"."""
    return f"{f'{count:,}' if count else zero} {noun}{'' if count == 1 else 's'}"


def listed(names: Iterable[str], word: str = "or") -> str:
    """Such as "a, b or c"."""
    *others, last = names
    return f"{', '.join(others)} {word} {last}" if others else last
