"""Colours for Arm64 source. Pygments has no lexer that knows its registers or `.req` names."""

import re
from collections.abc import Collection

from mslib.arm64.registers import VIEWS, ZERO
from mslib.views.picture import escape

_TOKEN = re.compile(
    r"""(?P<comment>//.*|/\*.*?(?:\*/|$)|^\s*\#\s.*)
      | (?P<literal>"(?:\\.|[^"\\])*"|\#?'(?:\\.|[^\\])'
            | \#?-?\b\d\w*(?:\.\d+(?:[eE][-+]?\d+)?)?\b(?!:))
      | (?P<label>[\w.$]+:)
      | (?P<word>[A-Za-z_.\\][\w.$]*)
      | (?P<other>.)""",
    re.VERBOSE,
)


def alias_names(text: str) -> set[str]:
    """The `.req` names in any text, even one that would not assemble, in lower case."""
    return set(re.findall(r"(\w+)\s+\.req\b", text.lower()))


def highlight(source: str, aliases: Collection[str] = ()) -> list[str]:
    """The HTML of each line. It takes its colours inside an element of class `ms-code`."""
    names = {*map(str.lower, aliases), *alias_names(source), *VIEWS, *ZERO}
    lines = []
    in_comment = False
    for line in source.split("\n"):
        line = line.rstrip().expandtabs(8)
        html = ""
        if in_comment:
            comment, end, line = line.partition("*/")
            html, in_comment = f"<i>{escape(comment + end)}</i>", not end
        expect_mnemonic = True
        for match in _TOKEN.finditer(line):
            kind, token, tag = match.lastgroup, match.group(), ""
            if kind == "comment":
                tag, in_comment = "i", token.startswith("/*") and not token.endswith("*/")
            elif kind == "literal":
                tag = "samp"
            elif kind == "label":
                tag = "dfn"
            elif kind == "word":
                if expect_mnemonic and not re.match(r"(?i)\s+\.req\b", line[match.end() :]):
                    tag, expect_mnemonic = "dfn" if token.startswith(".") else "b", False
                elif token.partition(".")[0].lower() in names:
                    tag = "var"
            elif token == ";":
                expect_mnemonic = True
            html += f"<{tag}>{escape(token)}</{tag}>" if tag else escape(token)
        lines.append(html)
    return lines
