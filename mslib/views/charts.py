"""A whole trace at a glance: where it touched memory, and how its registers moved."""

from collections import Counter
from typing import Literal

from mslib.arm64.registers import to_signed, view
from mslib.base import plural
from mslib.machine import Buffer, Grid, Region, Trace
from mslib.views.palette import PALETTE
from mslib.views.plots import INK, Plot
from mslib.views.regions import grid_of

Kind = Literal["read", "write", "both"]

_STRAY_ROWS = 3
_LABELLED_CELLS = 200
_PLAIN_ROW = 16


def access_counts(trace: Trace, buffer: str | Buffer, kind: Kind = "read") -> Counter[int]:
    """How often each byte was touched, by its offset. Stray accesses lie outside the buffer."""
    if kind not in ("read", "write", "both"):
        raise ValueError(f'kind must be "read", "write" or "both", not {kind!r}.')
    region = trace.region(buffer)
    counts: Counter[int] = Counter()
    for access in trace.accesses:
        located = trace.locate(access.address)
        if located and located[0] is region and kind != ("read" if access.is_write else "write"):
            counts.update(range(located[1], located[1] + access.size))
    return counts


def heat_map(trace: Trace, buffer: str | Buffer, kind: Kind = "read", *, title: str = "") -> Plot:
    """Colour each byte of a buffer by how often it was touched. Strays lie outside the frame."""
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.ticker import MaxNLocator

    region = trace.region(buffer)
    counts = access_counts(trace, buffer, kind)
    board = grid_of(trace, region)
    grid = board or Grid(_PLAIN_ROW, max(1, -(-region.size // _PLAIN_ROW)), _PLAIN_ROW)
    touched = [(offset - grid.offset) // grid.stride for offset in counts]
    top = max(min([0, *touched]), -_STRAY_ROWS)
    bottom = min(max([grid.height - 1, *touched]), grid.height + _STRAY_ROWS)
    rows, columns = range(top, bottom + 1), range(grid.stride)
    cells = [[counts[grid.offset + r * grid.stride + c] for c in columns] for r in rows]
    noun = {"read": "reads", "write": "writes", "both": "accesses"}[kind]
    side = min(0.42, 5.6 / len(columns), 3.6 / len(rows))
    plot = Plot(
        _heat_text(region, counts, noun),
        x="column" if board else "byte in the row",
        y="row" if board else f"row of {_PLAIN_ROW} bytes",
        title=title or f"{noun.capitalize()} of each byte of {region.name}",
        size=(max(4.2, side * len(columns) + 1.6), max(2, side * len(rows) + 1)),
    )
    axes, most = plot.axes, max([1, *counts.values()])
    colours = LinearSegmentedColormap.from_list("heat", ["#d5e9f7", PALETTE["blue"], "#0b3d63"])
    image = axes.imshow(
        [[value or float("nan") for value in row] for row in cells],
        cmap=colours.with_extremes(bad="#88888822"),
        vmin=0,
        vmax=most,
        extent=(-0.5, len(columns) - 0.5, bottom + 0.5, top - 0.5),
        interpolation="nearest",
    )
    plot.figure.colorbar(image, label=noun, ticks=MaxNLocator(5, integer=True), aspect=12)
    if len(rows) * len(columns) <= _LABELLED_CELLS:
        for r, row in zip(rows, cells, strict=True):
            for c, value in enumerate(row):
                ink = "white" if value > 0.45 * most else "#111111"
                axes.text(c, r, value or "", ha="center", va="center", fontsize=9, color=ink)
    axes.plot(*_outline(grid, region.size), color=PALETTE["red"], linewidth=2, clip_on=False)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(bottom + 0.5, top - 0.5))
    axes.grid(False)
    axes.spines[:].set_visible(False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    return plot


def _outline(grid: Grid, size: int) -> tuple[list[float], list[float]]:
    """The corners of the buffer's edge, as x and y. Its first and last rows may be partial."""
    first_row, first = divmod(-grid.offset, grid.stride)
    last_row, last = divmod(size - grid.offset, grid.stride)
    corners = [(first, first_row), (grid.stride, first_row), (grid.stride, last_row)]
    if last:
        corners += [(last, last_row), (last, last_row + 1)]
    corners += [(0, last_row + bool(last)), (0, first_row + bool(first))]
    corners += [(first, first_row + bool(first)), (first, first_row)]
    return [x - 0.5 for x, _ in corners], [y - 0.5 for _, y in corners]


def _heat_text(region: Region, counts: Counter[int], noun: str) -> str:
    outside = sum(n for offset, n in counts.items() if not 0 <= offset < region.size)
    return (
        f"{sum(counts.values()):,} byte {noun} of `{region.name}`, which has "
        f"{plural(region.size, 'byte')}: at most {max(counts.values(), default=0):,} of one byte, "
        f"and {outside:,} outside it."
    )


def register_values(trace: Trace, name: str) -> list[tuple[int, int]]:
    """(steps run, signed value) each time that a register is set. `name` may be a `.req` name."""
    plain = trace.program.unalias(name)
    register, width = view(plain)
    if width > 64 or register == "nzcv":
        raise ValueError(f"`{name}` holds no single number to plot. Choose an x or a w register.")
    values = [(0, trace.state(0).registers[register])]
    values += ((step.index + 1, step.writes[register]) for step in trace if register in step.writes)
    return [
        (steps, to_signed(value % (1 << width), width))
        for steps, value in values
        if not trace.unset(plain, steps)
    ]


def timeline(trace: Trace, *names: str, title: str = "") -> Plot:
    """Each register's value against the steps run. A pointer is drawn as an offset."""
    if not names:
        raise ValueError('Name the registers to plot, as in timeline(trace, "x2", "w5").')
    from matplotlib.ticker import MaxNLocator

    size = (6.8, 0.9 + 1.15 * len(names))
    plot = Plot(
        "", x="instructions run", y="", title=title, size=size, panels=len(names), tall=True
    )
    colours = list(PALETTE.values())
    lines = []
    for index, (axes, name) in enumerate(zip(plot.panels, names, strict=True)):
        label, points = _as_offsets(trace, name, register_values(trace, name))
        axes.set_ylabel(label)
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if not points:
            axes.text(0.5, 0.5, "never set", transform=axes.transAxes, ha="center", color=INK)
            lines.append(f"{name} is never set.")
            continue
        steps, values = zip(*points, (len(trace), points[-1][1]), strict=True)
        axes.step(
            steps, list(map(float, values)), where="post", color=colours[index % len(colours)]
        )
        extent = f"stays between {min(values):,} and {max(values):,}"
        lines.append(f"{' '.join(label.split())} {extent}, and ends at {values[-1]:,}.")
    plot.text = "\n".join(lines)
    return plot


def _as_offsets(
    trace: Trace, name: str, points: list[tuple[int, int]]
) -> tuple[str, list[tuple[int, int]]]:
    places = [trace.locate(value) for _, value in points]
    regions = {place[0].name if place else None for place in places}
    if len(regions) != 1 or places[0] is None or places[0][0].kind == "section":
        return name, points
    region = places[0][0]
    base = trace.state(0).registers["sp"] if region.kind == "stack" else region.address
    return f"{name}\n- {region.name}", [(step, value - base) for step, value in points]
