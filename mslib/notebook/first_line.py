"""Read the first line of an `%%arm64` or a `%%c` cell."""

import difflib
import keyword
import re
import shlex
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mslib.arm64.registers import VIEWS
from mslib.base import MslibError
from mslib.game import Board
from mslib.machine import Array, Buffer, Float32, Grid, Int32
from mslib.machine.arguments import Argument

PROGRAM_NAME = "program"
SWITCHES = ("run", "fragment", "piece", "quiet", "fails")
PROCESS_OPTIONS = ("stdin", "args", "files", "warn")
OPTIONS = ("board", "entry", *PROCESS_OPTIONS, "start", "hide", "values", "break", "trace")

_BUILT_IN = {kind.__name__: kind for kind in (Array, Buffer, Float32, Grid, Int32)}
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
    words = iter(_with_args_joined(_words(line)))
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
        return eval(typed, {**_BUILT_IN, **namespace})
    except NameError as error:
        raise CellError(
            f"`{error.name}` has no value yet. Run the cell that sets it, or put text in quotes."
        ) from None
    except Exception as error:
        raise CellError(f"Python cannot work out `{typed}`: {error}") from None


def argument(register: str, typed: str, namespace: Mapping[str, Any]) -> Argument:
    """A number or a character stays a value. Text, bytes, lists and boards are put in memory."""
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
        return value if value.name or not name else _named(value, name)
    if isinstance(value, list | tuple | range):
        return Array(value, name=name)
    if isinstance(value, float | Float32):
        if register[0] in "xw":
            raise CellError(
                f"`{register}` holds whole numbers. Put {typed} in d0, as `d0={typed}`."
            )
        return value
    if isinstance(value, Int32) or hasattr(value, "__index__"):
        return value if isinstance(value, Int32) else int(value)
    raise CellError(
        f"`{register}={typed}` is a {type(value).__name__}. "
        "A register takes a number, a 'c'haracter, \"text\", bytes, a list, a board or a Buffer."
    )


def _named(buffer: Buffer, name: str) -> Buffer:
    named = copy(buffer)
    vars(named)["name"] = name
    return named


def process_arguments(first: FirstLine, namespace: Mapping[str, Any]) -> dict[str, Any]:
    """What `--stdin`, `--args`, `--files` and `--warn` ask of `run`."""
    options = first.options
    given: dict[str, Any] = {"stdin": evaluate(options.get("stdin", "b''"), namespace)}
    if not isinstance(given["stdin"], str | bytes):
        raise CellError('`--stdin` takes text, as in `--stdin "2 2\\n"`.')
    if "args" in options:
        given["argv"] = [PROGRAM_NAME, *shlex.split(options["args"])]
    if "files" in options:
        given["files"] = evaluate(options["files"], namespace)
        if not isinstance(given["files"], Mapping):
            raise CellError('`--files` takes a dictionary, as in `--files {"board.txt": "*.."}`.')
    if kinds := options.get("warn"):
        given["warn"] = kinds if kinds == "all" else kinds.split(",")
    return {**given, "terminal": True}


def board_arguments(typed: str, namespace: Mapping[str, Any]) -> dict[str, Buffer]:
    """The arguments of `annotate(out, in)`. A board may be typed as it is, like `*../...`."""
    text = typed if re.fullmatch(r"[*./]+", typed) else evaluate(typed, namespace)
    if isinstance(text, str):
        text = text.replace("/", "\n")
    elif not isinstance(text, bytes | Board):
        raise CellError(f"`--board {typed}` is not a board. Write one as in `--board *../...`.")
    content = Board.parse(text).to_bytes()
    return {"x0": Buffer(len(content), "out"), "x1": Buffer(content, "board", writable=False)}


def _with_args_joined(words: list[str]) -> list[str]:
    """`--args` takes the words up to the next option, and `--` takes all the rest."""
    start = next((n for n, word in enumerate(words) if word in ("--args", "--")), None)
    if start is None:
        return words
    later = (n for n in range(start + 1, len(words)) if words[n].startswith("--"))
    end = next(later, len(words)) if words[start] == "--args" else len(words)
    return [*words[:start], f"--args= {' '.join(words[start + 1 : end])}", *words[end:]]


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
