"""Read the first line of an `%%arm64` or a `%%c` cell."""

import difflib
import keyword
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from mslib.arm64.registers import VIEWS
from mslib.base import MslibError
from mslib.game import Board
from mslib.machine import Buffer, Grid, Int32

SWITCHES = ("run", "fragment", "piece", "quiet", "fails")
OPTIONS = ("board", "entry", "stdin", "start", "hide", "values", "break", "trace")

_QUOTED = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_TOKEN = re.compile(rf"{_QUOTED}|//|.")


class CellError(MslibError):
    """A mistake in a cell's first line. The learner sees its text, and no Python traceback."""


class Magic(NamedTuple):
    """What one kind of cell takes on its first line."""

    name: str
    language: str
    switches: tuple[str, ...]
    options: tuple[str, ...]
    usage: str = ""
    """Said of an option that it lacks, in place of a guess at what was meant."""


ARM64 = Magic("%%arm64", "assembly", SWITCHES, OPTIONS)


@dataclass
class FirstLine:
    name: str = ""
    switches: set[str] = field(default_factory=set)
    options: dict[str, str] = field(default_factory=dict)
    registers: dict[str, str] = field(default_factory=dict)
    """Each register's value, as it was typed."""

    @property
    def runs(self) -> bool:
        return bool(self.registers or self.options or self.switches & {"run", "fragment"})


def parse(line: str, magic: Magic = ARM64) -> FirstLine:
    first = FirstLine()
    words = iter(_words(line))
    for word in words:
        key, equals, value = word.removeprefix("--").partition("=")
        if word.startswith("--") and key in magic.switches and not equals:
            first.switches.add(key)
        elif word.startswith("--") and key in magic.options:
            first.options[key] = value or next(words, "")
            if not first.options[key] or first.options[key].startswith("--"):
                raise CellError(f"`--{key}` needs a value after it.")
        elif word.startswith("-"):
            known = [f"--{name}" for name in magic.switches + magic.options]
            choices = difflib.get_close_matches(word, known, n=1) or known
            guess = f"`{magic.name}` has no option `{word}`. Try {', '.join(choices)}."
            raise CellError(magic.usage or guess)
        elif key.lower() in VIEWS:
            if not value:
                raise CellError(f"Give `{key}` a value, as in `{key}=5`.")
            first.registers[key.lower()] = value
        elif equals:
            raise CellError(f"`{key}` is not a register. Set one as in `x0=5` or `w1='*'`.")
        elif first.name:
            raise CellError(
                f"I did not expect `{word}` after the name `{first.name}`. "
                f"Your {magic.language} starts on the line below `{magic.name}`."
            )
        else:
            first.name = variable(word)
    return first


def variable(word: str) -> str:
    if not word.isidentifier() or keyword.iskeyword(word):
        raise CellError(f"`{word}` cannot be a Python name. Use letters, digits and `_`.")
    return word


def evaluate(typed: str, namespace: Mapping[str, Any]) -> Any:
    """A value on the first line is a Python expression, like any other in the notebook."""
    try:
        return eval(typed, {"Buffer": Buffer, "Grid": Grid, "Int32": Int32, **namespace})
    except NameError as error:
        raise CellError(
            f"`{error.name}` has no value yet. Run the cell that sets it, or put text in quotes."
        ) from None
    except Exception as error:
        raise CellError(f"Python cannot work out `{typed}`: {error}") from None


def argument(register: str, typed: str, namespace: Mapping[str, Any]) -> int | Int32 | Buffer:
    """A number or a character stays a value. Text, bytes and boards are put in memory."""
    value = evaluate(typed, namespace)
    name = typed if typed.isidentifier() else None
    if isinstance(value, str) and len(value) == 1 and (typed[0] == "'" or register[0] == "w"):
        return ord(value)
    if isinstance(value, Board):
        return Buffer(value.to_bytes(), name or "board")
    if isinstance(value, str):
        return Buffer(value.encode() + b"\0", name)
    if isinstance(value, bytes | bytearray):
        return Buffer(bytes(value), name)
    if isinstance(value, Buffer):
        return value if value.name or not name else replace(value, name=name)
    if isinstance(value, Int32) or hasattr(value, "__index__"):
        return value if isinstance(value, Int32) else int(value)
    raise CellError(
        f"`{register}={typed}` is a {type(value).__name__}. "
        "A register takes a whole number, a 'c'haracter, \"text\", bytes, a board or a Buffer."
    )


def board_arguments(typed: str, namespace: Mapping[str, Any]) -> dict[str, Buffer]:
    """The arguments of `annotate(out, in)`. A board may be typed as it is, like `*../...`."""
    text = typed if re.fullmatch(r"[*./]+", typed) else evaluate(typed, namespace)
    if isinstance(text, str):
        text = text.replace("/", "\n")
    elif not isinstance(text, bytes | Board):
        raise CellError(f"`--board {typed}` is not a board. Write one as in `--board *../...`.")
    content = Board.parse(text).to_bytes()
    return {"x0": Buffer(len(content), "out"), "x1": Buffer(content, "board", writable=False)}


def _words(line: str) -> list[str]:
    """Split at the spaces that are outside quotes and brackets, and not beside an `=`.

    A word that starts with `//` or `#` starts a comment.
    """
    words, depth = [""], 0
    for token in _TOKEN.findall(line.strip()):
        if token in ("//", "#") and not depth and not words[-1]:
            break
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if token == "=" and not words[-1] and len(words) > 1:
            words.pop()
        if depth > 0 or not (token.isspace() or (token == "," and "=" in words[-1][:4])):
            words[-1] += token
        elif words[-1] and not words[-1].endswith("="):
            words.append("")
    return [word for word in words if word]
