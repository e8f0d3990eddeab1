"""Registers drawn as byte lanes, each lane under the column of the board that it came from."""

from statistics import median_low

from mslib.arm64.registers import GENERAL, VECTOR, whole
from mslib.machine import Grid, LaneSource, Region, Trace
from mslib.views.boards import LOOKS, MAX_SIDE, cell_size, draw_board
from mslib.views.layout import align
from mslib.views.palette import attributes
from mslib.views.picture import Picture, escape, prose

TEXT = b"\n *12345678"
COLOURS = ("blue", "orange", "green", "purple", "sky", "yellow")


def draw_lanes(trace: Trace, *registers: str, step: int | None = None, **meanings: str) -> Picture:
    """The run's board, and beneath it these `x` or `v` registers after `step` instructions.

    `draw_lanes(trace, "v0", v1="mines")` captions the second. A register made from several loads
    stands under the middle one. The cells behind the last register are lit on the board.
    """
    if not trace.recorded:
        raise ValueError("Drawing lanes needs every step. Run again with record=True.")
    step = len(trace) if step is None else step
    if not 0 <= step <= len(trace):
        raise ValueError(f"step must be from 0 to {len(trace):,}, not {step:,}.")
    captions = {**dict.fromkeys(registers, ""), **meanings}
    if not captions:
        raise ValueError('Name the registers to draw, as in draw_lanes(trace, "v0", "v1").')
    region, grid = _board_of(trace)
    state, first_cell = trace.state(step), region.address + grid.offset

    rows = []
    for name, meaning in captions.items():
        register = whole(trace.program.unalias(name).lower())
        if register is None or register not in (*GENERAL, *VECTOR):
            raise ValueError(f"{name!r} is not a register with lanes. Choose x0-x30 or v0-v31.")
        values = state.registers[register].to_bytes(16 if register[0] == "v" else 8, "little")
        sources = [
            each
            for each in trace.lanes(register, step)
            if -each.lanes * each.every < each.address - region.address < region.size
        ]
        start = (
            median_low(_column(grid, each.address - first_cell) for each in sources)
            if sources
            else 0
        )
        every = max((each.every for each in sources), default=1)
        lanes = {start + lane * every: value for lane, value in enumerate(values)}
        rows.append((f"`{name}` {meaning}".rstrip(), lanes))
    return _draw(region, grid, sources, rows)


def _board_of(trace: Trace) -> tuple[Region, Grid]:
    """The first board that the run read, or else the first it was given."""
    boards = [(region, region.grid) for region in trace.regions if region.grid]
    if not boards:
        raise ValueError("This run has no board. Give it a Buffer with a grid.")
    for access in trace.accesses:
        for region, grid in boards:
            if not access.is_write and 0 <= access.address - region.address < region.size:
                return region, grid
    return boards[0]


def _column(grid: Grid, offset: int) -> int:
    """A load that starts on a newline is there for the row after it, so that is column -1."""
    column = offset % grid.stride
    return -1 if column == grid.stride - 1 >= grid.width else column


def _draw(
    region: Region, grid: Grid, lit: list[LaneSource], rows: list[tuple[str, dict[int, int]]]
) -> Picture:
    text = region.initial[grid.offset :].decode("latin-1")
    cells = [text[r * grid.stride : (r + 1) * grid.stride] for r in range(grid.height)]
    colours = [COLOURS[index % len(COLOURS)] for index in range(len(rows))]
    addresses = (each.address + lane * each.every for each in lit for lane in range(each.lanes))
    tints = {
        divmod(at - region.address - grid.offset, grid.stride): colours[-1] for at in addresses
    }
    end = max(min(grid.stride, MAX_SIDE), *(max(lanes) + 1 for _, lanes in rows))
    board = draw_board(cells, tints=tints, size=min(cell_size(end, 1) + 3, 27))

    html, plain = "<tr><th style=height:8px>", []
    for (caption, lanes), colour in zip(rows, colours, strict=True):
        as_text = max(lanes.values()) >= ord(" ") and all(v in TEXT for v in lanes.values())
        # A narrow screen has no room for the name at the side, and shows this one instead.
        html += f"<tr hidden class=ms-lane-above><th colspan={end + 1}>{prose(caption)}"
        html += "<tr>" + "".join(
            _lane(lanes[column], as_text, colour) if column in lanes else "<th>"
            for column in range(-1, end)
        )
        html += f"<th class=ms-lane-name>{prose(caption)}"
        plain.append([caption.replace("`", ""), *map(str, lanes.values())])
    return Picture(
        f"{board.html.removesuffix('</table>')}{html}</table>",
        f"{board.text}\n{align(plain, right=range(1, 17), gap=1)}",
        (*board.assets, "lanes.css"),
    )


def _lane(value: int, as_text: bool, colour: str) -> str:
    if as_text:
        shown = LOOKS.get(chr(value), ("", chr(value)))[1]
        return f"<td{attributes('', colour)}>{escape(shown)}<sub>{value}</sub>"
    look = "z" if value == 0 else "L" if value > 99 else ""
    return f"<td{attributes(look, colour)}>{value}"
