"""Putting a learner's routines in place of ours, in one source that still reads as they wrote it.

A shipped file marks where each of its routines begins with a line `// == name ==`.
"""

import re
from collections.abc import Mapping

from mslib.asm.statements import split_statements
from mslib.asm.words import rename

_MARK = re.compile(r"^// == (\w+) ==\n", re.MULTILINE)


def routines_in(source: str) -> list[str]:
    return _MARK.findall(source)


def link(source: str, own: Mapping[str, str]) -> str:
    """`source` with the routines that `own` names swapped for its sources.

    The first of them comes first, so that its lines keep their numbers.
    """
    head, *pieces = _MARK.split(source)
    kept = (text for name, text in zip(pieces[::2], pieces[1::2], strict=True) if name not in own)
    ours = head + "".join(kept)
    taken = _definitions(ours) | dict.fromkeys(own)
    parts = []
    for name, whole in own.items():
        text = _before_end(whole)
        clashes = {
            symbol
            for symbol, value in _definitions(text).items()
            if symbol != name and symbol in taken and (value is None or value != taken[symbol])
        }
        text = _rename(text, clashes, f"_in_{name}")
        taken |= _definitions(text)
        parts.append(f"{text.rstrip()}\n\n// The end of your {name}.\n{_tidy_up(text)}\n")
    return "".join(parts) + ours


def _before_end(source: str) -> str:
    """A source up to its `.end`, after which the assembler would ignore our routines too."""
    for statement in split_statements(source):
        if statement.name == ".end":
            *lines, last = source.split("\n")[: statement.line]
            return "\n".join([*lines, re.split(r"(?i)(?<![\w.])\.end\b(?!:)", last)[0]])
    return source


def _definitions(source: str) -> dict[str, str | None]:
    """A source's labels and macros, and its constants with values, which others may repeat."""
    found: dict[str, str | None] = {}
    for statement in split_statements(source):
        found |= dict.fromkeys(label for label in statement.labels if not label.isdigit())
        if statement.name in (".set", ".equiv", ".macro"):
            value = statement.operands[-1] if statement.name == ".set" else None
            found[statement.names[0]] = value
    return found


def _rename(source: str, symbols: set[str], suffix: str) -> str:
    return rename(source, lambda word: word + suffix if word in symbols else word)


def _tidy_up(source: str) -> str:
    """Directives that leave the assembler as this source found it."""
    aliases: dict[str, None] = {}
    for statement in split_statements(source):
        if statement.name == ".req":
            aliases[statement.operands[0].lower()] = None
        elif statement.name == ".unreq":
            aliases.pop(statement.rest.lower(), None)
    return "".join(f"    .unreq  {alias}\n" for alias in aliases) + "    .text\n    .balign 4\n"
