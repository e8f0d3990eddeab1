"""Exercises: one folder each, and the checker that finds the learner's mistake."""

from mslib.exercises import rules
from mslib.exercises.board_inputs import BoardText, board, boards, cells, random_board
from mslib.exercises.checker import check
from mslib.exercises.inputs import (
    Inputs,
    byte_strings,
    generated,
    indexed,
    integers,
    one_of,
    together,
)
from mslib.exercises.library import Exercise, ExerciseError, all_exercises, find
from mslib.exercises.spec import At, Case, Near, Satisfies, Spec, holding, output
from mslib.exercises.verdict import Verdict
from mslib.machine import Array, Buffer, Float32, Grid, Int32
from mslib.machine.structures import Structure, packed_array

__all__ = [
    "Array",
    "At",
    "BoardText",
    "Buffer",
    "Case",
    "Exercise",
    "ExerciseError",
    "Float32",
    "Grid",
    "Inputs",
    "Int32",
    "Near",
    "Satisfies",
    "Spec",
    "Structure",
    "Verdict",
    "all_exercises",
    "board",
    "boards",
    "byte_strings",
    "cells",
    "check",
    "find",
    "generated",
    "holding",
    "indexed",
    "integers",
    "one_of",
    "output",
    "packed_array",
    "random_board",
    "rules",
    "together",
]
