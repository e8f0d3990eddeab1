"""What an annotator costs: instructions executed a cell, counted only when its answer is right."""

from functools import lru_cache

from mslib import routines
from mslib.asm import Program, assemble, compile_c
from mslib.base import MslibError
from mslib.game import Board, annotated_bytes
from mslib.routines.annotators import run_annotator

EXPERT_DENSITY = 99 / 480


class Disqualified(MslibError, ValueError):
    """A routine whose cost means nothing, because it went wrong."""


def c_source() -> str:
    """`annotate` in C, written so that a compiler can vectorise it."""
    return (routines.FOLDER / "annotate.c").read_text(encoding="utf-8")


def compiled(level: str) -> Program:
    """What the bundled clang makes of that source at a level such as `-O2`."""
    return assemble(compile_c(c_source(), level))


def sample_board(width: int, height: int, density: float = EXPERT_DENSITY) -> Board:
    """The same random board every time, with this share of its cells mines."""
    return Board.random(width, height, round(width * height * density), seed=1)


def cost_per_cell(routine: Program | str, board: Board) -> float:
    """Instructions executed by the whole call, over the number of cells."""
    if not board.width * board.height:
        raise ValueError("A cost a cell needs a board with at least one cell.")
    trace = run_annotator(routine, board, record="bounds")
    where = f"On a board {board.width} wide and {board.height} high"
    if trace.findings:
        raise Disqualified(f"{where}, {trace.findings[0]}")
    if trace.buffer("out") != _expected(board):
        raise Disqualified(f"{where}, its answer is wrong.")
    return len(trace) / (board.width * board.height)


# The Python reference takes longer than the routines that it judges.
_expected = lru_cache(maxsize=32)(annotated_bytes)
