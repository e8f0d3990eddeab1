"""How the data under each label was declared."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from mslib.asm.source import Source
from mslib.asm.statements import NAME, Statement

Kind = Literal["int", "float", "text", "pointer", "space"]

INTEGER_BYTES = {
    name: width
    for width, names in {
        1: ".byte",
        2: ".hword .short .2byte",
        4: ".word .long .int .4byte",
        8: ".quad .xword .dword .8byte",
        16: ".octa",
    }.items()
    for name in names.split()
}
FLOAT_BYTES = {".float": 4, ".single": 4, ".double": 8}
STRINGS = (".ascii", ".asciz", ".string")
_ALIGNS = (".balign", ".align", ".p2align")
_SPACES = (".space", ".skip", ".zero")
_WITHOUT_BYTES = (".global", ".type", ".size", ".set", ".req", ".hidden", ".weak", "")
_ESCAPE = re.compile(rb"\\(x[\da-fA-F]+|[0-7]{1,3}|.)")


@dataclass(frozen=True)
class Data:
    """A run of like items: `size` bytes in all, and `width` for each."""

    address: int
    size: int
    kind: Kind
    width: int


def declarations(
    source: Source, symbols: Mapping[str, int], spans: Sequence[range]
) -> dict[str, tuple[Data, ...]]:
    """The runs under each label in `symbols`, which end at the next of them or with their span."""
    written = dict(_after_labels(source, symbols))
    stops = sorted({*symbols.values(), *(span.stop for span in spans)})
    declared = {}
    for label, address in symbols.items():
        if any(address in span for span in spans):
            end = stops[bisect_right(stops, address)]
            runs = _runs(written.get(label, ()), source, address, end)
            declared[label] = runs or (Data(address, end - address, "space", 1),)
    return declared


def _after_labels(
    source: Source, symbols: Mapping[str, int]
) -> Iterator[tuple[str, list[Statement]]]:
    """Each label, with a list that goes on to collect the statements below it."""
    below: list[Statement] = []
    for each in source.statements:
        if each.labels and below:
            below = []
        for label in each.labels:
            qualified = source.units.qualified(label, source.units.index(each.line))
            yield qualified if qualified in symbols else label, below
        if each.name not in _WITHOUT_BYTES:
            below.append(each)


def _runs(
    statements: Sequence[Statement], source: Source, address: int, end: int
) -> tuple[Data, ...]:
    runs: list[Data] = []
    for each in statements:
        if each.name in _ALIGNS and each.operands and (n := source.number(each.operands[0])):
            address += -address % (n if each.name == ".balign" else 1 << n)
            continue
        run = _run(each, source, address, end)
        if run is None or address >= end:
            break
        run = replace(run, size=min(run.size, end - address))
        adjoins = runs and runs[-1].address + runs[-1].size == address
        address += run.size
        if adjoins and (runs[-1].kind, runs[-1].width) == (run.kind, run.width):
            runs[-1] = replace(runs[-1], size=runs[-1].size + run.size)
        else:
            runs.append(run)
    return tuple(runs)


def _run(statement: Statement, source: Source, address: int, end: int) -> Data | None:
    name, operands = statement.name, statement.operands
    if width := INTEGER_BYTES.get(name):
        # An address is a label, perhaps with an offset. The difference of two labels is a number.
        labels = (sum(word in source.labels for word in NAME.findall(each)) for each in operands)
        kind: Kind = "pointer" if width == 8 and max(labels, default=0) == 1 else "int"
        return Data(address, width * len(operands), kind, width)
    if width := FLOAT_BYTES.get(name):
        return Data(address, width * len(operands), "float", width)
    if name in STRINGS:
        lengths = (len(_ESCAPE.sub(b"?", each[1:-1].encode())) for each in operands)
        return Data(address, sum(lengths) + len(operands) * (name != ".ascii"), "text", 1)
    if name in (*_SPACES, ".fill") and operands:
        width = source.number(operands[1]) if name == ".fill" and operands[1:] else 1
        count = source.number(operands[0])
        size = count * width if count is not None and width else end - address
        return Data(address, size, "int" if name == ".fill" else "space", width or 1)
    return None
