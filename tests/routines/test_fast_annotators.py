"""The tuned annotators and their C rival: every width, every edge, and what they cost."""

from functools import cache
from random import Random

import pytest

from mslib import routines
from mslib.asm import compile_c
from mslib.bench.kernels import SIZES, TARGETS
from mslib.game import Board, annotated_bytes
from mslib.machine import Buffer, instructions, run
from mslib.routines import annotators
from mslib.routines.costs import Disqualified, c_source, compiled, cost_per_cell, sample_board
from tests.support import gnu

KERNELS = list(TARGETS)
WIDTHS = [*range(36), 47, 48, 49, *range(62, 68), 96, 97, 255, 256, 257]


@cache
def sweep():
    """(in, out) for every width near a lane count, with few rows and with enough to loop."""
    rng = Random(5)
    sizes = [(width, height) for width in WIDTHS for height in (1, 2, 3, 4, 5)]
    sizes += [(width, height) for width in range(10) for height in (11, 17, 18, 35, 36)]
    boards = [Board(0, 0), *(Board.random(w, h, rng.randint(0, w * h), w) for w, h in sizes)]
    boards += [Board.random(w, 4, mines * w) for w in (1, 7, 8, 9, 32, 33) for mines in (0, 4)]
    # Every count from 0 to 8, in every lane.
    ring = [(r, c) for r in range(3) for c in range(3) if (r, c) != (1, 1)]
    boards += [Board(40, 3, frozenset((r, c + shift) for r, c in ring)) for shift in range(38)]
    return [(board.to_bytes(), annotated_bytes(board)) for board in boards]


def call(program, text, record):
    # `out` starts as mines, so reading it or leaving a byte unwritten changes the answer.
    out, board = Buffer(b"*" * len(text), "out"), Buffer(text, "in", writable=False)
    return run(program, out, board, entry="annotate", record=record, returns=None)


@pytest.mark.parametrize("name", [*KERNELS, "-O3"])
def test_every_size_is_right_and_stays_in_bounds(name):
    program = compiled(name) if name.startswith("-") else annotators.load(name)
    for text, expected in sweep():
        trace = call(program, text, "bounds")
        assert (trace.buffer("out"), trace.findings) == (expected, ()), text


@pytest.mark.parametrize("name", [*KERNELS, "-O3"])
def test_qemu_agrees(name):
    source = compile_c(c_source(), name) if "-" in name else routines.source(f"annotate_{name}")
    results = gnu.call_many(source, "annotate", [(b"*" * len(text), text) for text, _ in sweep()])
    assert [result.buffers for result in results] == [[out, text] for text, out in sweep()]


@pytest.mark.parametrize("name", KERNELS)
def test_full_recordings_cover_every_instruction_and_find_nothing(name):
    program, reached = annotators.load(name), set()
    for size in [(0, 0), (0, 2), (1, 1), (3, 2), (5, 9), (8, 1), (9, 4), (20, 5), (33, 6)]:
        trace = call(program, sample_board(*size, 0.4).to_bytes(), True)
        assert trace.findings == ()
        assert trace.stack_used <= 48
        reached |= set(trace.addresses)
    assert reached == set(program.lines)


@pytest.mark.parametrize("name", ["sliding", "swar"])
def test_the_scalar_kernels_use_no_vector_register(name):
    code = instructions(annotators.load(name)).values()
    assert not [each for each in code if any(r[0] == "v" for r in each.reads | each.writes)]


@pytest.mark.parametrize("position", range(len(SIZES)))
def test_each_beats_its_target_and_the_default_is_the_fastest(position):
    board = sample_board(*SIZES[position])
    costs = {name: cost_per_cell(name, board) for name in KERNELS}
    assert all(costs[name] <= TARGETS[name][position] for name in KERNELS), costs
    assert min(costs, key=costs.get) == annotators.FASTEST


def test_the_c_source_is_one_that_clang_vectorises():
    board = sample_board(64, 16)
    assert cost_per_cell(compiled("-O2"), board) < cost_per_cell(compiled("-O1"), board) / 5


def test_a_routine_that_strays_has_no_cost():
    with pytest.raises(Disqualified, match="4 wide and 3 high, line"):
        cost_per_cell("unchecked", Board(4, 3))
