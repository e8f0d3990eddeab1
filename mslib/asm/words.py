"""Reading and replacing the words in source text."""

import re
from collections.abc import Callable, Mapping

from mslib.asm.statements import NAME, QUOTED

_QUOTED_OR_WORD = re.compile(rf"{QUOTED.pattern}|[\w.$]+")
_NAME_OR_SKIPPED = re.compile(f"//.*|{QUOTED.pattern}|(?P<name>{NAME.pattern})")


def rename(text: str, meaning: Callable[[str], str]) -> str:
    """The text with each name outside quotes and `//` comments replaced by its meaning."""
    return _NAME_OR_SKIPPED.sub(lambda each: meaning(each[0]) if each["name"] else each[0], text)


def _split(instruction: str) -> tuple[str, str]:
    mnemonic, *operands = instruction.split(None, 1) or [""]
    return mnemonic, "".join(operands)


def operand_words(instruction: str) -> list[str]:
    """The names and numbers in an instruction's operands, in lower case."""
    return _QUOTED_OR_WORD.findall(_split(instruction)[1].lower())


def substitute(instruction: str, words: Mapping[str, str]) -> str:
    """The instruction with some operand words replaced, and its operands in a column."""
    mnemonic, operands = _split(instruction)
    operands = _QUOTED_OR_WORD.sub(lambda found: words.get(found[0].lower(), found[0]), operands)
    return f"{mnemonic:<7} {operands}".rstrip()
