"""The `%%prove` cell."""

import re
from typing import Any

from IPython.core.magic import no_var_expand

from mslib.analysis.proofs import Proof, prove
from mslib.asm import AssemblyError, Program
from mslib.notebook.first_line import CellError
from mslib.notebook.pieces import join
from mslib.views import Picture, stacked
from mslib.views.listings import warnings
from mslib.views.proofs import proof_picture

_DIVIDER = re.compile(r"\s*([-–—]{3,}|[–—]+)\s*")


def register(shell: Any) -> None:
    def prove(line: str, cell: str) -> Picture:
        """Prove that the code above a line `---` always gives what the code below it gives.

        %%prove                               compare x0
        %%prove w0, w1                        compare these registers, or flags, or `memory`
        %%prove w0 assuming w1 is a byte      also: w2 is from 1 to 8, w1 < w2,
                                              x3 points at 16 bytes
        """
        return show_proof(line, cell, shell.user_ns)

    shell.register_magic_function(no_var_expand(prove), "cell")
    html = shell.display_formatter.formatters["text/html"]
    html.for_type(Proof, lambda proof: proof_picture(proof).page)


def show_proof(line: str, cell: str, namespace: dict[str, Any]) -> Picture:
    outputs, *assumed = re.split(
        r"(?i)(?:--)?\bassum(?:ing|e)\b(?: that\b)?", line.partition("//")[0]
    )
    if re.search(r"\bis\b|[<>=]", outputs):
        raise CellError("Put `assuming` before an assumption: `%%prove w0 assuming w1 is a byte`.")
    lines = cell.split("\n")
    dividers = [number for number, text in enumerate(lines) if _DIVIDER.fullmatch(text)]
    if len(dividers) != 1:
        raise CellError("Write two pieces of code, with one line `---` between them.")
    at = dividers[0]
    first, second = _build(lines[:at], 0, namespace), _build(lines[at + 1 :], at + 1, namespace)
    names = [word for word in re.split(r"[\s,]+", outputs) if word not in ("", "and")]
    proof = prove(first, second, names or ("x0",), assume=[each.strip(" \"'") for each in assumed])
    return stacked(*warnings(first), *warnings(second), proof_picture(proof))


def _build(lines: list[str], lines_above: int, namespace: dict[str, Any]) -> Program:
    try:
        return join("\n".join(lines), namespace).assemble()
    except AssemblyError as error:
        raise AssemblyError(error.line + lines_above, error.message, error.text) from None
