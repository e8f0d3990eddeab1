"""Verdicts: each kind of mistake is found, on its line and on the smallest input."""

import re
import struct
from dataclasses import replace

import pytest

from mslib.exercises import (
    At,
    Buffer,
    Case,
    Exercise,
    ExerciseError,
    Grid,
    Int32,
    Satisfies,
    Spec,
    check,
    find,
    integers,
    one_of,
    rules,
)
from mslib.exercises.checker import examine
from mslib.exercises.credit import score
from mslib.exercises.verdict import Cost
from mslib.views.coaching import IN_NOTEBOOK
from mslib.views.verdicts import verdict_picture
from tests.support import CHECKOUT

EXAMPLES = [CHECKOUT / "docs/examples"]
SUPPLIED = ".global other\nother: ldrb w0, [x0]\nret"


def exercise(case, helper="", entry="f", **fields):
    spec = Spec(title="T", task="", hints=[], explanation="", case=case, entry=entry, **fields)
    return Exercise("t", spec, "nop", None, helper)


def byte_at(index):
    row = Buffer(b"abcd", "row", writable=False)
    return Case(row, Int32(index), expect={"x0": b"abcd"[index]})


FETCH = exercise(byte_at, SUPPLIED, inputs=integers(0, 3))
LOAD = "ldrb w0, [x0, w1, uxtw]"


def answer(body):
    """Line 1 is the label, and `/` starts a new line."""
    return "f:\n" + body.replace("LOAD", LOAD).replace(" / ", "\n")


def found(verdict):
    return [(finding.kind, finding.line) for finding in verdict.findings]


@pytest.mark.parametrize(
    ("kind", "line", "body"),
    [
        ("assembly", 3, "LOAD / addeq x0, x0, 1 / ret"),
        ("wrong-result", 3, "LOAD / add x0, x0, 1 / ret"),
        ("out-of-bounds-read", 2, "ldrb w2, [x0, 4] / LOAD / ret"),
        ("out-of-bounds-write", 2, "strb wzr, [x0, -1] / LOAD / ret"),
        ("read-only-write", 3, "ldrb w2, [x0] / strb w2, [x0] / LOAD / ret"),
        ("uninitialised", 3, "LOAD / cbz x9, 1f / 1: ret"),
        ("uninitialised", 3, "LOAD / cbz x1, 1f / 1: ret"),
        (
            "uninitialised",
            5,
            "stp x0, x30, [sp, -16]! / bl other / ldp x0, x30, [sp], 16 / LOAD / ret",
        ),
        ("callee-saved", 3, "LOAD / mov x19, 0 / ret"),
        ("callee-saved", 3, "LOAD / fmov d8, x0 / ret"),
        ("stack-alignment", 3, "sub sp, sp, 8 / str x0, [sp] / add sp, sp, 8 / LOAD / ret"),
        ("stack-balance", 4, "LOAD / sub sp, sp, 16 / ret"),
        ("below-stack", 2, "str x0, [sp, -16] / ldr x0, [sp, -16] / LOAD / ret"),
        ("stack-overflow", 2, "str x30, [sp, -256]! / bl f"),
        ("bad-return", 2, "LOAD"),
        ("bad-return", 3, "bl other / ret"),
        ("bad-instruction", 2, "mrs x0, sctlr_el1 / ret"),
        ("system-call", 3, "mov x8, 220 / svc 0 / ret"),
        ("step-limit", 2, "b f"),
    ],
)
def test_each_kind_of_mistake(kind, line, body):
    verdict = check(FETCH, answer(body))
    assert (kind, line) in found(verdict)
    assert not verdict.passed
    text = verdict_picture(verdict, IN_NOTEBOOK).text
    assert f"line {line}: " in text
    assert "max_steps" not in verdict.findings[0].message


@pytest.mark.parametrize(
    "body",
    [
        "eor x9, x9, x9 / add x0, x0, x9 / LOAD / ret",
        "stp x19, x9, [sp, -16]! / mov x19, 1 / LOAD / ldp x19, x9, [sp], 16 / ret",
        "add x0, x0, w1, uxtw / b other",
        "LDRB W0, [X0, W1, UXTW] / RET",
        'adrp x0, t / add x0, x0, :lo12:t / LOAD / ret / .section .rodata / t: .ascii "abcd"',
        # Slow, but it ends.
        "mov x9, 0x80000 / 1: subs x9, x9, 1 / b.ne 1b / LOAD / ret",
    ],
)
def test_unusual_answers_that_are_right(body):
    assert check(FETCH, answer(body)).findings == ()


def test_a_fault_in_supplied_code_is_put_on_the_call():
    verdict = check(FETCH, answer("add x0, x0, 4 / b other"))
    assert found(verdict)[0] == ("out-of-bounds-read", 3)


def test_a_missing_label_is_named():
    (finding,) = check(find("annotate"), "Annotate: ret").findings
    assert "`annotate:`" in finding.message
    assert "`Annotate`" in finding.message


def test_an_untouched_starter_is_not_tried():
    annotate = find("annotate")
    assert check(annotate, annotate.starter.replace("\n", " \r\n")).status == "not-tried"
    assert check(annotate, annotate.starter + "nop").status == "failed"


def test_a_failure_is_shrunk_and_opened_at_the_wrong_store():
    annotate = find("annotate")
    # It overlooks mines from offset 256 on, which only the large boards have.
    blinkered = "cmp spot, 256\nmov w11, '*'\nccmp other, w11, 0, lo"
    source = annotate.solution.replace("cmp     other, #'*'", blinkered)
    failure = check(annotate, source).failure
    board = failure.inputs["board"]
    assert (board.count("*"), board.index("*")) in {(1, 256), (1, 257), (1, 258)}
    assert failure.trace[failure.step].instruction.mnemonic == "strb"


def test_expected_is_shown_beside_actual():
    annotate = find("annotate")
    verdict = check(annotate, annotate.solution.replace("rows, #3", "rows, #2"))
    assert verdict.failure.inputs == {"board": " \n*\n"}
    assert [(each.expected, each.actual) for each in verdict.failure.mismatches] == [
        (b"1\n*\n\0", b" \n*\n\0")
    ]
    text = verdict_picture(verdict, IN_NOTEBOOK).text
    assert "`out` should be    your `out`" in text
    assert "%hint annotate" in text


def test_a_pass_is_measured_against_par():
    verdict = check(find("double_it", EXAMPLES), "mov w0, w1\nadd w0, w0, w1")
    assert (verdict.cases, verdict.cost, verdict.par) == (100, Cost(2, 8), Cost(1, 4))


@pytest.mark.parametrize(
    ("rule", "breaks"),
    [
        (rules.no_multiply(), "mul x9, x0, x0"),
        (rules.no_multiply(), "umaddl x9, w1, w1, x0"),
        (rules.no_divide(), "udiv x9, x0, x0"),
        (rules.no_branches(), "cbz x0, 1f / 1:"),
        (rules.no_vectors(), "fmov d0, x0"),
        (rules.forbid("b.cond"), "cmp x0, 0 / b.eq 1f / 1:"),
        (rules.forbid("csinc"), "cmp x0, 0 / CSINC x9, x0, x0, eq"),
        (rules.byte_accesses_only(), "ldrh w9, [x0]"),
        (rules.only_registers("x0", "w1"), "mov x2, 0"),
        (rules.max_registers(2), "mov x2, 0"),
        (rules.max_instructions(2), "nop"),
        (rules.max_steps(2), "nop"),
        (rules.max_steps(lambda index: 2 + index, "2 steps, and one an index"), "nop"),
        (rules.max_stack(0), "sub sp, sp, 16 / add sp, sp, 16"),
    ],
)
def test_a_rule_fails_a_right_answer(rule, breaks):
    strict = replace(FETCH, spec=replace(FETCH.spec, rules=[rule]))
    assert check(strict, answer("LOAD / ret")).passed
    assert {kind for kind, _ in found(check(strict, answer(f"{breaks} / LOAD / ret")))} == {"rule"}


@pytest.mark.parametrize("rule", [rules.must_call("other"), rules.require("add", "sub")])
def test_a_rule_can_require(rule):
    strict = replace(FETCH, spec=replace(FETCH.spec, rules=[rule]))
    assert found(check(strict, answer("LOAD / ret"))) == [("rule", None)]
    assert check(strict, answer("add x0, x0, w1, uxtw / b other")).passed


@pytest.mark.parametrize(
    ("expect", "right", "wrong", "says"),
    [
        ({"w2": -1}, "mov w2, -1", "mov w2, -2", "is -2, but should be -1"),
        ({"x2": At("row", 1)}, "add x2, x0, 1", "add x2, x0, 2", "`row` + 2, but should be"),
        ({"Z": True}, "cmp x0, x0", "cmp x0, 0", "The Z flag is 0"),
        ({"v1": b"\7" * 16}, "movi v1.16b, 7", "movi v1.8b, 7", "Byte 8 of `v1`"),
        ({"row": b"a\0"}, "strb wzr, [x0, 1]", "strh wzr, [x0]", "Byte 0 of `row`"),
        ({"x2": Satisfies("odd", lambda x: x % 2)}, "mov x2, 3", "mov x2, 4", "should be odd"),
        ({"n": b"\5"}, "clrex\n.data\nn: .byte 5", "clrex", "missing"),
    ],
)
def test_what_a_fragment_may_be_asked_to_leave(expect, right, wrong, says):
    case = Case(registers={"x0": Buffer("abcd", "row")}, expect=expect)
    fragment = exercise(lambda: case, SUPPLIED, entry=None)
    assert check(fragment, right).passed
    verdict = check(fragment, wrong)
    assert says in verdict_picture(verdict, None).text


@pytest.mark.parametrize(("length", "kind"), [(1, "step-limit"), (0, "system-call")])
def test_a_program_that_prints_for_ever_is_stopped_early(length, kind):
    program = exercise(lambda: Case(expect={"stdout": "a"}), entry="_start")
    source = f"_start: mov x0, 1\nadr x1, _start\nmov x2, {length}\nmov x8, 64\nsvc 0\nb _start"
    (finding,) = check(program, source).findings
    assert finding.kind == kind
    assert "3,010 calls" in finding.message or "moves no bytes" in finding.message


def test_bytes_that_are_not_text_are_shown_as_numbers():
    cells = Buffer(b" ", "cells", grid=Grid(1, 1, 1, glyphs={0x20: "F"}))
    verdict = check(exercise(lambda: Case(cells, expect={"cells": b"\x60"})), "f: ret")
    assert "is 32 (0x20), drawn as `F`, but should be 96 (0x60)." in verdict.findings[0].message


def test_a_judge_may_object_or_fail_to_parse():
    def judge(trace):
        return None if int(trace.buffer("out")) > 4 else "Too small."

    judged = exercise(lambda: Case(Buffer(1, "out"), judge=judge))
    store = "f: mov w1, '{}'\nstrb w1, [x0]\nret".format
    assert check(judged, store(7)).passed
    assert check(judged, store(3)).findings[0].message == "Too small."
    assert found(check(judged, store("x"))) == [("wrong-result", None)]


def test_a_program_is_judged_by_its_output_and_exit_code():
    echo = exercise(
        lambda text: Case(stdin=text, expect={"stdout": text}),
        entry="_start",
        inputs=one_of("a", "a\nb"),
    )
    program = """_start: sub sp, sp, 16
        mov x0, 0 \n mov x1, sp \n mov x2, {} \n mov x8, 63 \n svc 0
        mov x2, x0 \n mov x0, 1 \n mov x8, 64 \n svc 0
        mov x0, {} \n mov x8, 93 \n svc 0""".format
    assert check(echo, program(16, 0)).passed
    assert "The exit status is 3" in check(echo, program(16, 3)).findings[0].message
    short = check(echo, program(2, 0))
    assert "stops after 2 bytes, on line 2 of stdout" in short.findings[0].message
    long = check(echo, program(16, 0).replace("mov x2, x0", "add x2, x0, 1"))
    assert any("should stop after 1 byte" in each.message for each in long.findings)
    silent = check(echo, program(16, 0).replace("mov x0, 1", "mov x0, 0"))
    assert "Standard output is 1" in silent.findings[0].message
    assert "a\\n" in verdict_picture(short, None).text


@pytest.mark.parametrize(
    ("first", "second", "kinds", "credit"),
    [
        ("'2'", "2", [], 1),
        ("0x32", "0b10  // a guess", [], 1),
        ("\u20182\u2019", "#2", [], 1),
        ("2", "2", ["wrong-result"], 0.5),
        ("50", "?", ["prediction"], 0.5),
        ("two", "3", ["prediction", "wrong-result"], 0),
    ],
)
def test_predictions(first, second, kinds, credit):
    guess = find("guess_the_byte", EXAMPLES)
    verdict = check(guess, guess.starter.replace("?", first, 1).replace("?", second, 1))
    assert ([kind for kind, _ in found(verdict)], score(verdict)) == (kinds, credit)


def test_the_code_of_a_prediction_cannot_be_changed_to_fit():
    guess = find("guess_the_byte", EXAMPLES)
    source = "mov w1, 0\nmov w2, 0\n// predict: w1 = 0\n// predict: w2 = 0"
    assert found(check(guess, source)) == [("rule", None)]


def test_a_faulty_spec_is_the_authors_error():
    with pytest.raises(ExerciseError, match="could not be checked"):
        check(exercise(lambda: Case(struct.pack("b", 999))), "f: ret")


def test_a_learners_text_stays_text():
    verdict = check(FETCH, "f: ret // <img src=x onerror=alert(1)>")
    assert "<img" not in verdict_picture(verdict, IN_NOTEBOOK).page


def test_a_pointer_left_in_place_of_the_result_is_named():
    (finding,) = check(FETCH, answer("ldrb w5, [x0], 1 / ret")).findings
    assert "It holds the address of `row` + 1." in finding.message
    (finding,) = check(FETCH, answer("mov x0, 7 / ret")).findings
    assert "address" not in finding.message


def test_a_wrong_newline_is_drawn_and_hex_waits_for_its_lesson():
    verdict = check("move_the_mine", "mov w1, #'*'\nstrb w1, [x0, #7]")
    picture = verdict_picture(verdict, IN_NOTEBOOK)
    assert "(1,1) (1,3)" in picture.text
    assert "in hexadecimal bytes" not in picture.html


@pytest.mark.parametrize(
    ("name", "answer"), [("fetch_a_cell", "madd x5, x2, x1, x3"), ("look_below", "mov w6, #0")]
)
def test_no_result_is_not_called_a_right_one(name, answer):
    text = verdict_picture(check(name, answer), None).text
    assert "There is no result" in text
    assert "came out right" not in text


def test_an_endless_loop_is_told_one_limit_and_nothing_that_cannot_be_done():
    text = verdict_picture(
        check("ways_to_choose", f"{find('ways_to_choose').spec.entry}: b ."), None
    ).text
    assert text.count("the step limit") == 1
    assert not re.search("max_steps|record=|If$", text, re.MULTILINE)


def test_a_helper_is_foreign_however_its_directive_is_spelt():
    exercise = find("calls_outlast")
    shouting = replace(exercise, helper=exercise.helper.replace(".global", ".GLOBAL"))
    assert ".GLOBAL" in shouting.helper
    assert examine(shouting, exercise.starter).findings[0].kind == "uninitialised"


def test_a_spec_can_lower_a_kind_of_finding_to_a_warning():
    kinds = ("callee-saved", "uninitialised", "step-limit")
    lenient = replace(FETCH, spec=replace(FETCH.spec, warn=kinds))
    verdict = check(lenient, answer("LOAD / mov x19, 0 / cbz x9, 1f / 1: ret"))
    assert verdict.passed
    assert [each.line for each in verdict.warnings] == [3, 4]
    assert found(check(lenient, answer("mov x19, 0 / mov x0, 0 / ret"))) == [("wrong-result", 3)]
    assert found(check(lenient, answer("b f"))) == [("step-limit", 2)]
