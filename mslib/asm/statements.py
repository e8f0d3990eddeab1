"""Splitting source text into statements, with comments dropped and pasted typography mended."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from mslib.asm.errors import AssemblyError

STRING = r'"(?:\\.|[^"\\\n])*"'
CHARACTER = r"'(?:\\\w+|\\.|[^\\\n])'"
QUOTED = re.compile(f"{STRING}|{CHARACTER}")
NAME = re.compile(r"(?<![\w.$\\])(?:[^\W\d]|[.$])[\w.$]*")

TOKEN = re.compile(
    rf"""(?P<comment>//[^\n]*|/\*[\s\S]*?\*/|^[^\S\n]*(?:```|~~~)[^\n]*)
    |(?P<quoted>{STRING}|{CHARACTER})
    |[“”„](?P<curly_string>[^“”„"\n]*)[“”"]
    |['‘’′](?P<curly_character>\\\w+|\\.|[^\\\n])['‘’′]
    |(?P<unclosed>/\*|")
    |(?P<end>[;\n])
    |\w+|[^\S\n]+|[\s\S]""",
    re.VERBOSE | re.MULTILINE,
)
TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad", "")
)
LABEL = re.compile(rf"\s*((?:[\w.$@\\]|\(\))+|{STRING})\s*:(?!\w+:\S)")
DEFINITION = re.compile(r"([\w.$\\]+)(?:\s*(=)(?!=)|\s+(\.req)\b)\s*(.*)", re.IGNORECASE)
HEAD = re.compile(r"([\w.$]*)\s*(.*)")

BLOCK_ENDS = {".macro": ".endm", ".rept": ".endr", ".irp": ".endr", ".irpc": ".endr"}
SYNONYMS = {
    ".endmacro": ".endm",
    ".rep": ".rept",
    ".globl": ".global",
    ".equ": ".set",
    ".offset": ".struct",
}


@dataclass(frozen=True)
class Statement:
    """Some labels, then at most one instruction, directive or use of a macro."""

    line: int
    labels: tuple[str, ...]
    text: str
    after_semicolon: bool = False

    @cached_property
    def _parts(self) -> tuple[str, str]:
        if found := DEFINITION.fullmatch(self.text):
            return ".set" if found[2] else ".req", f"{found[1]}, {found[4]}"
        head = HEAD.fullmatch(self.text)
        assert head is not None
        return SYNONYMS.get(head[1].lower(), head[1].lower()), head[2]

    @property
    def name(self) -> str:
        """The mnemonic or directive in lower case. `a = 1` is a `.set`; `a .req x0`, a `.req`."""
        return self._parts[0]

    @property
    def rest(self) -> str:
        return self._parts[1]

    @property
    def is_directive(self) -> bool:
        return self.name.startswith(".")

    @cached_property
    def unquoted(self) -> str:
        """`rest` with each string and character masked, so that its punctuation can be searched."""
        return QUOTED.sub(lambda found: "'" * len(found[0]), self.rest)

    @cached_property
    def operands(self) -> tuple[str, ...]:
        """`rest`, split at the commas that are outside any brackets."""
        operands, start, depth = [], 0, 0
        for mark in re.finditer(r"[][(){},]", self.unquoted):
            depth += (mark[0] in "[({") - (mark[0] in "])}")
            if mark[0] == "," and depth == 0:
                operands.append(self.rest[start : mark.start()].strip())
                start = mark.end()
        return (*operands, self.rest[start:].strip()) if self.rest else ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The words in the operands, less relocation operators such as `:lo12:`."""
        return tuple(NAME.findall(re.sub(r":\w+:|@\w+", " ", self.unquoted)))


def split_statements(text: str) -> Iterator[Statement]:
    line, position = 1, 0
    pieces: list[str] = []
    after_semicolon = seen_hash = False
    text += "\n"
    while token := TOKEN.match(text, position):
        position, kind, piece = token.end(), token.lastgroup, token[0]
        if kind == "end" or (kind == "comment" and "\n" in piece):
            labels, code = _split_labels("".join(pieces))
            if labels or code:
                yield Statement(line, labels, code, after_semicolon)
            line += piece.count("\n")
            pieces, after_semicolon, seen_hash = [], piece == ";", False
        elif kind == "unclosed":
            raise AssemblyError(line, _unclosed(piece, after_semicolon), text.split("\n")[line - 1])
        elif piece == "#" and not seen_hash and not _split_labels("".join(pieces))[1]:
            position = text.index("\n", position)  # `#` before any instruction starts a comment
        else:
            seen_hash = seen_hash or piece == "#"
            pieces.append(_plain(token))


def _plain(token: re.Match[str]) -> str:
    if token.lastgroup == "curly_string":
        return f'"{token["curly_string"]}"'
    if token.lastgroup == "curly_character" or token[0] == "'\u00a0'":
        return "'" + token[0][1:-1].replace("\u00a0", " ").translate(TYPOGRAPHY) + "'"
    if token.lastgroup == "quoted":
        return token[0]
    if token.lastgroup == "comment" or token[0].isspace():
        return " "
    return token[0].translate(TYPOGRAPHY)


def _split_labels(code: str) -> tuple[tuple[str, ...], str]:
    labels, position = [], 0
    while found := LABEL.match(code, position):
        labels.append(found[1])
        position = found.end()
    return tuple(labels), code[position:].strip()


def _unclosed(opening: str, after_semicolon: bool) -> str:
    if opening == "/*":
        return "This `/*` comment never ends. Close it with `*/`, or use `//` for one line."
    if after_semicolon:
        return "`;` does not start a comment in Arm64. Use `//`."
    return 'This string has no closing `"`. A string stays on one line; write `\\n` for a newline.'
