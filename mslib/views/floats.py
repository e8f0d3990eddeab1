"""The fields of IEEE 754's 32-bit numbers."""

import struct
from collections.abc import Mapping

from mslib.views.layout import align
from mslib.views.palette import attributes
from mslib.views.picture import Picture, prose

_FIELDS = (("sign", 1, "orange"), ("exponent", 8, "green"), ("fraction", 23, "sky"))


def draw_floats(numbers: Mapping[str, float]) -> Picture:
    """Labelled numbers, each rounded to a 32-bit float, as its three fields and in hex."""
    names = "".join(f"<td colspan={width}>{name}</td>" for name, width, _ in _FIELDS)
    html = f"<tr class=places><th></th>{names}<th>hex</th></tr>"
    lines = [["", *(name for name, _, _ in _FIELDS), "hex"]]
    for label, number in numbers.items():
        try:
            word = int.from_bytes(struct.pack(">f", number), "big")
        except OverflowError:
            raise ValueError(f"{number} is too large for a 32-bit float") from None
        rest, cells, fields = f"{word:032b}", "", []
        for _, width, colour in _FIELDS:
            field, rest = rest[:width], rest[width:]
            fields.append(field)
            for index, bit in enumerate(field):
                tint = colour if bit == "1" else (colour, 0.25)
                cells += f"<td{attributes('' if index else 'first', tint)}>{bit}</td>"
        reading = f"0x{word:08x}"
        html += (
            f"<tr class=bits><th>{prose(label)}</th>{cells}<td class=reading>{reading}</td></tr>"
        )
        lines.append([label, *fields, reading])
    return Picture(f"<table class='ms-bits narrow'>{html}</table>", align(lines), ("bits.css",))
