"""Numbers as rows of bits."""

from collections.abc import Mapping

from mslib.arm64.registers import to_signed
from mslib.views.layout import align
from mslib.views.palette import attributes
from mslib.views.picture import Picture, prose

WIDTHS = (8, 16, 32, 64)


def draw_bits(numbers: Mapping[str, int], width: int = 8, *, with_sign: bool = False) -> Picture:
    """Labelled numbers in `width` bits, or more if one needs them, beside hex and decimal."""
    if width not in WIDTHS:
        raise ValueError(f"width must be 8, 16, 32 or 64 bits, not {width!r}")
    width = max([width, *map(_width_of, numbers.values())])
    headings = ["hex", "unsigned", "signed"] if with_sign else ["hex", "decimal"]
    # Only in a byte is there room to say what each bit is worth.
    places = [1 << n if width == 8 else "" if n % 4 else n for n in reversed(range(width))]
    html = f"<tr class=places><th>{'worth' if width == 8 else 'bit'}</th>"
    html += "".join(f"<td>{place}</td>" for place in places)
    html += "".join(f"<th>{heading}</th>" for heading in headings) + "</tr>"
    lines = [["", "bits", *headings]]
    for label, number in numbers.items():
        value = number % (1 << width)
        readings = [f"0x{value:0{width // 4}x}", str(value), str(to_signed(value, width))]
        readings = readings[: len(headings)]
        cells = ""
        for index, bit in enumerate(f"{value:0{width}b}"):
            tint = "sky" if bit == "1" else None
            cells += f"<td{attributes('' if index % 4 else 'first', tint)}>{bit}</td>"
        cells += "".join(f"<td class=reading>{reading}</td>" for reading in readings)
        html += f"<tr class=bits><th>{prose(label)}</th>{cells}</tr>"
        nibbles = f"{value:0{width * 5 // 4 - 1}_b}".replace("_", " ")
        lines.append([label, nibbles, *readings])
    size = "" if width == 8 else " narrow"
    return Picture(f"<table class='ms-bits{size}'>{html}</table>", align(lines), ("bits.css",))


def _width_of(number: int) -> int:
    for width in WIDTHS:
        if -(1 << (width - 1)) <= number < 1 << width:
            return width
    raise ValueError(f"{number} does not fit in 64 bits")
