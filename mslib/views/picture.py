"""What every view returns: HTML for the eye, and plain text that says the same."""

import hashlib
import html
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ASSETS = Path(__file__).parent / "assets"

# JupyterLab looks for this attribute on the focused node itself. Without it, typing D D in a
# stepper would delete the cell. Keys with Control or Command, such as Ctrl+S, stay JupyterLab's.
_KEEP_KEYS = (
    "addEventListener('keydown',({target,ctrlKey,metaKey})=>target.closest?.(TAG)&&"
    "target.toggleAttribute('data-lm-suppress-shortcuts',!ctrlKey&&!metaKey),true);"
)
_PART = re.compile(r"^ */[/*] only for (\w+).*\n((?:.*\n)*?) */[/*] end of \1.*\n", re.MULTILINE)
_SPARE_IN_STYLE = re.compile(r"""("[^"]*")|\s*([{};,])\s*|(:) """)
_SPARE_IN_SCRIPT = re.compile(r"(`.*`|'(?:\\.|[^'\\])*'|[-+] [-+])|(?<![\w$]) | (?![\w$])")


@dataclass(frozen=True, repr=False)
class Picture:
    """A piece of HTML with its text equivalent. It shows itself in a notebook."""

    html: str
    text: str
    assets: tuple[str, ...] = ()
    """The files of `views/assets` that the HTML needs, beyond `base.css`."""

    @property
    def page(self) -> str:
        """The HTML with its styles and scripts: all that one notebook output needs.

        It keeps its lines, so that a small change to a picture is a small change to a notebook.
        """
        names = dict.fromkeys(("base.css", *self.assets))
        styles = "".join(asset(name) for name in names if name.endswith(".css"))
        scripts = "".join(_script(name) for name in names if name.endswith(".js"))
        # The second class keeps MathJax away from a learner's dollar signs.
        opening = f'<div class="ms mathjax_ignore"><style>\n{styles}</style>\n'
        return opening + self.html.replace("</tr>", "</tr>\n") + f"{scripts}</div>"

    def _repr_html_(self) -> str:
        return self.page

    def __repr__(self) -> str:
        return self.text


def escape(value: object) -> str:
    """Any value as text that is safe in an element or in a double-quoted attribute."""
    return html.escape(str(value), quote=False).replace('"', "&quot;")


def prose(text: str) -> str:
    """Escaped text in which `backticks` become code and line breaks are kept."""
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(text)).replace("\n", "<br>")


def assets_of(pictures: Iterable[object]) -> tuple[str, ...]:
    """Each file that any of these pictures needs, once."""
    names = (name for part in pictures if isinstance(part, Picture) for name in part.assets)
    return tuple(dict.fromkeys(names))


def with_parts(name: str, parts: Iterable[str]) -> str:
    """The name of an asset that keeps these of its optional parts, and drops the others.

    A part lies between the comment lines `only for PART` and `end of PART`.
    """
    stem, suffix = name.split(".")
    return f"{'+'.join([stem, *sorted(parts)])}.{suffix}"


@cache
def asset(name: str) -> str:
    """A stylesheet or script without comments or spare spaces, since each output carries a copy.

    In a script, a comment has its line to itself, a statement ends with a semicolon, a template
    stays on one line, and a pattern holds no space or quote.
    """
    stem, *parts, suffix = re.split(r"[+.]", name)
    source = (ASSETS / f"{stem}.{suffix}").read_text(encoding="utf-8")
    source = _PART.sub(lambda part: part[2] if part[1] in parts else "", source)
    if suffix == "css":
        source = re.sub(r"/\*.*?\*/", "", source, flags=re.DOTALL)
        source = _SPARE_IN_STYLE.sub(r"\1\2\3", source).replace(";}", "}")
        # A notebook spends ten bytes on a line, but a change to `base` is in every output.
        return source.replace("}", "}\n") if stem == "base" else source.replace("}}", "}}\n")
    # Only the outer statements keep lines of their own.
    return "".join(
        "\n" * bool(re.match(r" {0,4}\w", line)) + _SPARE_IN_SCRIPT.sub(r"\1", line.strip())
        for line in source.splitlines()
        if not line.lstrip().startswith("//")
    )


def tag_of(script: str) -> str:
    """A custom element's name. Its hash lets outputs of two versions share a page."""
    digest = hashlib.sha256(asset(script).encode()).hexdigest()[:8]
    return f"ms-{re.split(r'[+.]', script)[0]}-{digest}"


def element(script: str, still: str, data: object) -> str:
    """A custom element round the HTML that shows when scripts do not run.

    The script sees its tag name as `TAG`, and finds `data` as JSON in its last child.
    """
    tag = tag_of(script)
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    # These tags cannot end a script, and are common enough to be worth leaving short.
    payload = re.sub("<(?!/?(?:code|p|pre|strong)>)", r"\\u003c", text)
    return (
        f"<{tag} class=ms-element>{still}"
        f"\n<script type=application/json>{payload}</script>\n</{tag}>"
    )


def _script(name: str) -> str:
    body = f"if(customElements.get(TAG))return;{_KEEP_KEYS}{asset(name)}"
    # In a page that is still being read, a defined element would start before it has its children.
    when = "f=>document.readyState=='loading'?addEventListener('DOMContentLoaded',f):f()"
    return f"\n<script>({when})(()=>(TAG=>{{{body}}})('{tag_of(name)}'))</script>"
