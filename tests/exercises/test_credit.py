"""Partial credit comes in a sensible order, and doing nothing earns none."""

from dataclasses import replace

import pytest

from mslib.exercises import Buffer, Case, Exercise, Spec, check, find, integers
from mslib.exercises.credit import credit, score

ROW = bytes(range(100, 140))
LOAD = "ldrb w0, [x0, x1]"
SPEC = Spec(
    title="T",
    task="",
    hints=[],
    explanation="",
    entry="f",
    inputs=integers(0, len(ROW) - 1),
    case=lambda at: Case(Buffer(ROW, "row", writable=False), at, expect={"x0": ROW[at]}),
)


def answer(body):
    return "f:\n" + body.replace(" / ", "\n") + "\nret"


FETCH = Exercise("t", SPEC, answer("mov x0, #0"), None)


def test_credit_rises_with_the_answer():
    bodies = [
        "b .",
        f"1: cbz x1, 1b / {LOAD}",
        f"and x1, x1, #-2 / {LOAD}",
        f"{LOAD} / mov x19, #0",
        f"{LOAD} / cmp x0, #120 / csel x0, x0, xzr, ne",
        LOAD,
    ]
    scores = [score(check(FETCH, answer(body))) for body in bodies]
    assert scores == [0, 0.29, 0.44, 0.6, 0.88, 1]


def test_a_fixed_result_earns_nothing():
    assert score(check(FETCH, answer("mov x0, #107"))) == 0


@pytest.mark.parametrize("body", [f"and x1, x1, #-2 / {LOAD}", f"{LOAD} / mov x19, #0"])
@pytest.mark.parametrize("more", [" // done", "\nnop"])
def test_a_starter_that_is_nearly_right_earns_nothing(body, more):
    nearly = replace(FETCH, starter=answer(body))
    assert score(check(nearly, nearly.starter + more)) == 0


@pytest.mark.parametrize("name", ["c_signed_offset", "find_the_stride"])
def test_the_solution_with_one_finding_earns_the_same_whatever_the_starter_does(name):
    exercise = find(name, [])
    earned = credit(check(exercise, exercise.solution.replace(" ret", " mov x19, #0\n ret")))
    assert earned.score == 0.6
    assert "`callee-saved`" in earned.reasons[-1]


def test_coming_nearer_to_a_budget_earns_credit():
    exercise = find("one_compare_two_ends", [])
    nearer = "cmp x1, x2\ncset x0, lo\nnop\nnop\nnop"
    assert [score(check(exercise, each)) for each in (nearer, exercise.starter + "nop")] == [0.6, 0]
