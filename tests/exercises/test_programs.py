"""Exercises on whole programs, the C library, floats and lists."""

import pytest

from mslib.exercises import (
    Array,
    Buffer,
    Case,
    Exercise,
    Float32,
    Near,
    Spec,
    byte_strings,
    check,
    find,
    integers,
    one_of,
    rules,
)
from mslib.views.verdicts import verdict_picture

ENTER = "stp x29, x30, [sp, -32]! | mov x29, sp"
LEAVE = "ldp x29, x30, [sp], 32 | ret"


def judge(source, case, entry="f", **fields):
    spec = Spec(title="T", task="", hints=[], explanation="", case=case, entry=entry, **fields)
    verdict = check(Exercise("t", spec, "nop"), source.replace(" | ", "\n"))
    assert verdict_picture(verdict, None).page
    return verdict


def main(body, data=""):
    return f".global main | main: {ENTER} | {body} | {LEAVE} | .section .rodata | {data}"


def greet(word):
    return Case(argv=["greet", word], expect={"stdout": f"{word}\n", "exit_code": 3})


def test_main_gets_its_arguments_and_its_result_is_the_exit_code():
    def run(body):
        return judge(main(body), greet, "main", inputs=one_of("a", "mines"))

    verdict = run("ldr x0, [x1, 8] | bl puts | mov w0, 3")
    assert verdict.passed and not verdict.proved
    wrong = run("ldr x0, [x1] | bl puts | mov w0, 3")
    assert "on line 1 of stdout" in wrong.findings[0].message
    assert wrong.failure.trace[wrong.failure.step].library.name == "puts"
    assert "greet a" in verdict_picture(wrong, None).text
    assert "exit status is 0" in run("ldr x0, [x1, 8] | bl puts | mov w0, 0").findings[0].message
    assert "svc" not in run("mov w0, 3").findings[0].message


def test_a_program_may_start_at_start_in_place_of_main():
    source = ".global _start | _start: ldr x0, [sp] | mov x8, 93 | svc 0"
    assert judge(source, lambda: Case(argv=["a", "b"], expect={"exit_code": 2}), "main").passed


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("out", "hi", ""),
        ("out", "ho", "line 1 of the file `out`"),
        ("else", "hi", "There should be a file `out`, and there is none."),
    ],
)
def test_a_file_is_compared(name, text, says):
    body = "adr x0, n | adr x1, m | bl fopen | mov x1, x0 | adr x0, t | bl fputs | mov w0, 0"
    source = main(body, f'n: .asciz "{name}" | m: .asciz "w" | t: .asciz "{text}"')
    case = Case(files={"in": "x"}, expect={"files": {"out": "hi", "in": "x", "gone": None}})
    verdict = judge(source, lambda: case, "main")
    assert verdict.passed == (not says)
    assert says in repr(verdict)


def test_an_echo_is_shrunk_and_an_endless_one_is_stopped():
    def echo(body):
        def case(text):
            return Case(stdin=text, expect={"stdout": text})

        return judge(main(body), case, "main", inputs=byte_strings(b".*", max_size=40, count=5))

    loop = "1: bl getchar | tbnz w0, 31, 2f | {} | bl putchar | b 1b | 2: mov w0, 0".format
    assert echo(loop("nop")).passed
    assert echo(loop("mov w0, '.'")).failure.inputs == {"text": b"*"}
    assert echo("1: mov w0, 42 | bl putchar | b 1b").findings[0].kind == "step-limit"


def test_the_cause_of_an_endless_loop_is_found_after_a_long_start():
    def case(count):
        return Case(expect={"stdout": b"H" * count})

    start = "mov x9, 4356 | 1: subs x9, x9, 1 | b.ne 1b"
    loop = "mov x9, 1 | 2: mov w0, 'H' | bl putchar | subs x9, x9, 1 | b.ne 2b | mov w0, 0"
    verdict = judge(main(f"{start} | {loop}"), case, "main", inputs=integers(1, 1))
    assert "trusted x9" in verdict.findings[0].message
    assert verdict.failure.step > 2 * 4356


def test_a_negative_result_that_was_not_widened_is_named():
    def negate(body):
        def case(n):
            return Case(n, expect={"x0": -n})

        return judge(f"f: {body} | ret", case, inputs=integers(1, 9)).findings[0].message

    assert "`sxtw x0, w0`" in negate("neg w0, w0")
    assert "sxtw" not in negate("mvn w0, w0")


def test_a_call_to_the_library_can_be_required():
    def length(body):
        def case(size):
            return Case([7] * size, Array([*[1] * size, 0], "uint8"), expect={"x0": size})

        return judge(f"f: {body}", case, inputs=integers(0, 3), rules=[rules.must_call("strlen")])

    assert length("mov x0, x1 | b strlen").passed
    by_hand = "mov x0, -1 | 1: add x0, x0, 1 | ldrb w2, [x1, x0] | cbnz w2, 1b | ret | bl strlen"
    assert [each.kind for each in length(by_hand).findings] == ["rule"]


@pytest.mark.parametrize(
    ("given", "expect", "right", "wrong", "says"),
    [
        (
            (1.0, 4.0),
            {"d0": 0.25},
            "fdiv d0, d0, d1",
            "fdiv d0, d1, d0",
            "is 4.0, but should be 0.25",
        ),
        ((Float32(1), Float32(3)), {"s0": 1 / 3}, "fdiv s0, s0, s1", "fmov s0, s1", "0.33333334"),
        ((0.1, 0.2), {"d0": Near(0.3)}, "fadd d0, d0, d1", "fmul d0, d0, d1", "about 0.3"),
        ((0.5,), {"d0": 0.5}, "clrex", "fcvt s0, d0", "`fcvt d0, s0` widens a float"),
        ((0.0,), {"d0": float("nan")}, "fdiv d0, d0, d0", "fneg d0, d0", "should be"),
        (([1, 2],), {"list": [1, 1]}, "mov x1, 1 | str x1, [x0, 8]", "clrex", "`list[1]`"),
        (([0.0], 0.1 + 0.2), {"list": Near([0.3])}, "str d0, [x0]", "clrex", "is 0.0, but"),
        ((["ab", "c"],), {"w0": 99}, "ldr x0, [x0, 8] | ldrb w0, [x0]", "mov w0, 1", "be 99"),
    ],
)
def test_floats_and_lists(given, expect, right, wrong, says):
    def case():
        return Case(*given, expect=expect)

    assert judge(f"f: {right} | ret", case).passed
    assert says in repr(judge(f"f: {wrong} | ret", case))


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("libc_count_mines", ".global main", "", "Add `.global main`"),
        ("pointer_count_if", "add     x22, x22, w0, uxtw", "add x22, x22, x0", "should be"),
        ("build_the_table", "x10, #-1", "w10, #-1", "be -1. Only its low 32 bits are right"),
        ("count_any_length", "b.lo    tail", "b.ls tail", "the limit is 24"),
        ("engine_chord", "ldp     x2, x3, [sp, #32]", "ldr x2, [sp, #32]", "x3"),
        ("pointer_sort_records", "ldrsh", "ldrh", "`records[0].s"),
    ],
)
def test_an_ordinary_slip_is_told(name, old, new, says):
    solution = find(name).solution
    assert old in solution
    assert says in repr(check(name, solution.replace(old, new)))


def test_a_number_that_lies_near_a_buffer_is_not_called_its_address():
    def case():
        return Case(Buffer("text", "text"), expect={"x0": 1})

    assert "another register" in repr(judge("f: add x0, x0, 2 | ret", case))
    assert "another register" not in repr(judge("f: sub x0, x0, 4087 | ret", case))
