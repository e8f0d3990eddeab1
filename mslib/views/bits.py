"""Numbers as rows of bits, and as a wheel."""

import math
from collections.abc import Mapping

from mslib.arm64.registers import to_signed
from mslib.views.layout import align
from mslib.views.palette import PALETTE, attributes
from mslib.views.picture import Picture, prose
from mslib.views.plots import Plot

WIDTHS = (8, 16, 32, 64)
_ON_DISC = "#111111"  # Plot would turn plain black to grey, to suit both themes.
_WHEEL_BITS = 4
_SPOKES = 1 << _WHEEL_BITS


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


def draw_wheel(start: int = 0, add: int = 0, *, with_sign: bool = False) -> Plot:
    """The sixteen patterns of four bits in a ring, with an arrow that adds `add` to `start`."""
    if abs(add) >= _SPOKES:
        raise ValueError(f"The arrow goes less than once round, so add -15 to 15, not {add}.")

    def reading(number: int) -> int:
        return to_signed(number % _SPOKES, _WHEEL_BITS) if with_sign else number % _SPOKES

    def place(number: float, radius: float) -> tuple[float, float]:
        angle = 2 * math.pi * number / _SPOKES
        return radius * math.sin(angle), radius * math.cos(angle)

    middle = "signed" if with_sign else "unsigned"
    text = f"A wheel, read as {middle}: "
    text += ", ".join(f"{number:04b} is {reading(number)}" for number in range(_SPOKES))
    if add:
        step = f"- {-add}" if add < 0 else f"+ {add}" if reading(add) > 0 else f"+ ({reading(add)})"
        middle = f"{reading(start)} {step} = {reading(start + add)}"
        text += f". {middle}"
    plot = Plot(text, x="", y="", size=(3.9, 3.9))
    axes = plot.axes
    axes.set(xlim=(-1.5, 1.5), ylim=(-1.5, 1.5), aspect="equal")
    axes.set_axis_off()
    centred = {"ha": "center", "va": "center"}
    for number in range(_SPOKES):
        colour = PALETTE["orange" if reading(number) < 0 else "sky"]
        axes.plot(*place(number, 0.95), "o", markersize=22, color=colour)
        axes.text(*place(number, 0.95), reading(number), weight="bold", color=_ON_DISC, **centred)
        axes.text(
            *place(number, 1.31), f"{number:04b}", family="monospace", weight="bold", **centred
        )
    axes.text(0, 0, middle, size=13, **centred)
    if add:
        path = [place(start + add * tick / 60, 0.68) for tick in range(61)]
        axes.plot(*zip(*path[:-1], strict=True), color=PALETTE["blue"], linewidth=2)
        arrow = {"arrowstyle": "-|>", "color": PALETTE["blue"], "shrinkB": 0, "mutation_scale": 18}
        axes.annotate("", path[-1], path[-3], arrowprops=arrow)
    return plot


def _width_of(number: int) -> int:
    for width in WIDTHS:
        if -(1 << (width - 1)) <= number < 1 << width:
            return width
    raise ValueError(f"{number} does not fit in 64 bits")
