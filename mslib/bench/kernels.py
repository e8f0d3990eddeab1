"""Annotators: instructions executed a cell, whole call, with 99 mines in 480 cells."""

from collections.abc import Iterator

from mslib.bench import Row
from mslib.routines.costs import compiled, cost_per_cell, sample_board

SIZES = ((30, 16), (256, 256))
TARGETS = {"sliding": (16, 15), "swar": (5, 4), "neon": (1.75, 1.1)}
"""The most that each may cost, at each size."""


def measure() -> Iterator[Row]:
    for position, (width, height) in enumerate(SIZES):
        board, size = sample_board(width, height), f"{width}x{height}"
        clang = {level: cost_per_cell(compiled(level), board) for level in ("-O1", "-O3")}
        compiler = f"clang -O3: {clang['-O3']:.2f}"
        yield Row(f"annotate_checked.s, {size}", f"{cost_per_cell('checked', board):.2f}", compiler)
        yield Row(f"annotate.c at -O1, {size}", f"{clang['-O1']:.2f}", compiler)
        for name, limits in TARGETS.items():
            cost, limit = cost_per_cell(name, board), limits[position]
            what = f"annotate_{name}.s, {size}"
            yield Row(what, f"{cost:.2f}", compiler, f"at most {limit}", cost <= limit)
