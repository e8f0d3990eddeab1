"""Choose the part of each buffer that the stepper draws."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from mslib.machine import Access, Grid, Region, Trace
from mslib.views.boards import LOOKS, cell_size
from mslib.views.regions import grid_of, symbol

MAX_ROWS, MAX_COLUMNS, MAX_BYTES = 18, 34, 640
_PART_BYTES, _PART_ROWS = 256, 6
"""Of a larger buffer, the bytes listed and the fewest rows drawn. Each cell slows a new window."""
_STRAY_ROWS, _STRAY_BYTES = 2, 16
_ROOM_ACROSS, _ROOM_DOWN, _SMALLEST_SIDE = 570, 195, 14
"""The pixels that boards have on a laptop, beside the registers and under the source."""


@dataclass(frozen=True)
class Panel:
    """A region as a board, as bytes, or as both. The ranges reach past it where it was overrun."""

    region: Region
    grid: Grid | None
    rows: range
    columns: range
    offsets: range
    side: int = 0
    """A cell's side, in pixels."""

    @property
    def board_note(self) -> str:
        grid = self.grid
        if grid and (len(self.rows) < grid.height or len(self.columns) < grid.width):
            rows, columns = (f"{part[0]} to {part[-1]}" for part in (self.rows, self.columns))
            return f"rows {rows} of {grid.height:,}, columns {columns} of {grid.width:,}"
        return ""

    @property
    def bytes_note(self) -> str:
        if 0 < len(self.offsets) < self.region.size:
            return f", {self.offsets[0]:,} to {self.offsets[-1]:,} of {self.region.size:,}"
        return ""

    @property
    def spans(self) -> list[range]:
        """The addresses inside the region that are drawn."""
        region, grid, spans = self.region, self.grid, [self.offsets]
        if grid:
            starts = (grid.offset + row * grid.stride + self.columns.start for row in self.rows)
            spans += [range(start, start + len(self.columns)) for start in starts]
        runs = _merged(spans, region.size)
        return [range(region.address + run.start, region.address + run.stop) for run in runs]

    def data(self, memory: Mapping[int, bytes], written: Collection[int]) -> dict[str, object]:
        """What the script needs. `written` is every byte value that the run stores."""
        region, grid = self.region, self.grid
        data: dict[str, object] = {
            "name": region.name,
            "address": region.address,
            "size": region.size,
            "notes": (self.board_note, self.bytes_note),
            "offsets": (self.offsets.start, self.offsets.stop),
        }
        if grid:
            values = sorted(
                {*written, *(byte for span in self.spans for byte in memory[span.start])}
            )
            symbols = {byte: symbol(grid, byte) for byte in values}
            data["grid"] = {
                "rows": (self.rows.start, self.rows.stop),
                "columns": (self.columns.start, self.columns.stop),
                "stride": grid.stride,
                "offset": grid.offset,
                "side": self.side,
                "looks": {
                    byte: LOOKS.get(shown, ("L" if len(shown) > 1 else "", shown))
                    for byte, shown in symbols.items()
                },
            }
        return data


def choose_panels(
    trace: Trace, accesses: Iterable[Access], position: int, hidden: Collection[str]
) -> list[Panel]:
    """A panel for each buffer, showing the part that these accesses touch."""
    touched: dict[str, list[tuple[int, range]]] = {}
    for access in accesses:
        if located := trace.locate(access.address):
            region, offset = located
            span = range(offset, offset + access.size)
            touched.setdefault(region.name, []).append((access.step, span))
    panels = []
    for region in trace.regions:
        if region.name in hidden or region.kind != "buffer" or (region.element and not region.grid):
            continue
        panel = _panel(trace, region, touched.get(region.name, []), position, hidden)
        if panel.grid or panel.offsets:
            panels.append(panel)
    boards = [(len(panel.columns), len(panel.rows)) for panel in panels if panel.grid]
    across = sum(columns + 1 for columns, _ in boards) or 1
    down = max((rows for _, rows in boards), default=0) or 1
    fitting = max(min(_ROOM_ACROSS // across, _ROOM_DOWN // down) - 1, _SMALLEST_SIDE)
    side = min([fitting, *(cell_size(*board) + 2 for board in boards)])
    return [replace(panel, side=side) for panel in panels]


def _panel(
    trace: Trace,
    region: Region,
    spans: list[tuple[int, range]],
    position: int,
    hidden: Collection[str],
) -> Panel:
    nearest = min(spans, key=lambda span: abs(span[0] - position + 1), default=(0, range(1)))
    focus = nearest[1].start
    low = min([0, *(span.start for _, span in spans)])
    high = max([region.size, *(span.stop for _, span in spans)])
    listed = range(max(low, -_STRAY_BYTES), min(high, region.size + _STRAY_BYTES))
    most = MAX_BYTES if region.size <= MAX_BYTES else _PART_BYTES
    offsets = range(0) if "bytes" in hidden else window_round(listed, focus, most)
    grid = None if "board" in hidden else grid_of(trace, region)
    if grid is None or not (grid.width and grid.height):
        return Panel(region, None, range(0), range(0), offsets)
    is_text = grid.glyphs is None and grid.stride == grid.width + 1
    top, bottom = 0, grid.height
    if low < 0:
        top = max((low - grid.offset) // grid.stride, -_STRAY_ROWS)
    if high > region.size or (is_text and region.size == grid.height * grid.stride + 1):
        bottom = min((high - 1 - grid.offset) // grid.stride + 1, bottom + _STRAY_ROWS)
    row, column = divmod(focus - grid.offset, grid.stride)
    rows = window_round(range(top, bottom), row, MAX_ROWS + _STRAY_ROWS)
    if len(rows) < bottom - top:
        used = [
            (at - grid.offset) // grid.stride for _, span in spans for at in (span.start, span.stop)
        ]
        first = max(min([row, *used]) - 1, top)
        stop = min(max(max([row, *used]) + 2, first + _PART_ROWS), bottom)
        rows = min(rows, range(min(first, stop - _PART_ROWS), stop), key=len)
    columns = window_round(range(grid.width + is_text), column, MAX_COLUMNS)
    return Panel(region, grid, rows, columns, offsets)


def window_round(whole: range, focus: int, most: int) -> range:
    start = max(whole.start, min((focus - most // 4) // 8 * 8, whole.stop - most))
    return range(start, min(start + most, whole.stop))


def _merged(spans: list[range], size: int) -> list[range]:
    """The parts of these spans that lie inside a region, joined where they touch."""
    runs: list[range] = []
    for span in sorted(spans, key=lambda span: span.start):
        start, stop = max(span.start, 0), min(span.stop, size)
        if runs and start <= runs[-1].stop:
            runs[-1] = range(runs[-1].start, max(stop, runs[-1].stop))
        elif start < stop:
            runs.append(range(start, stop))
    return runs
