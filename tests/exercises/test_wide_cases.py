"""A pass means right: wide numbers, large inputs, second calls, calls that run, and proofs."""

from dataclasses import replace

import pytest

from mslib.exercises import (
    Buffer,
    Case,
    Exercise,
    Spec,
    all_exercises,
    byte_strings,
    check,
    find,
    generated,
    integers,
    one_of,
    together,
)
from mslib.exercises.checker import may_be_proved, solution_of
from mslib.exercises.mutants import mutants
from mslib.exercises.proving import counterexamples
from mslib.exercises.trial import samples
from mslib.views.verdicts import verdict_picture


def judged(exercise, source):
    verdict = check(exercise, source.replace(" | ", "\n"))
    assert len(verdict_picture(verdict, None).page) < 1_000_000
    return verdict


def own(case, solution, **fields):
    spec = Spec(title="T", task="", hints=[], explanation="", case=case, **fields)
    return Exercise("t", spec, "nop", solution and solution.replace(" | ", "\n"))


COPY = "1: ldrb w3, [x1, x2] | strb w3, [x0, x2] | add x2, x2, 1 | {} | cbnz w3, 1b | ret".format
LANES = (
    "total_mines: movi v2.16b, 0 | movi v1.16b, 42 | 1: cmp x1, 16 | b.lo 4f | ldr q0, [x0], 16"
    " | cmeq v0.16b, v0.16b, v1.16b | sub v2.16b, v2.16b, v0.16b | sub x1, x1, 16 | b 1b"
    " | 4: uaddlv h2, v2.16b | fmov w2, s2 | 2: cbz x1, 3f | ldrb w3, [x0], 1 | cmp w3, 42"
    " | cinc x2, x2, eq | sub x1, x1, 1 | b 2b | 3: mov x0, x2 | ret"
)
COUNT = "count_mines: mov x1, x0 | mov x0, 0 | 1: ldrb w2, [x1], 1 | cmp w2, 42 | cinc x0, x0, eq"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("kata_digits", "cbnz    x0", "cbnz    w0"),
        ("calls_ninth_argument", "ldr     x1", "ldr     w1"),
        ("one_compare_two_ends", "x1, x2", "w1, w2"),
        ("guard_the_look", "x7, x8", "w7, w8"),
        ("fetch_a_cell", "[x0, x5]", "[x0, x5] | and x5, x5, 0xffff | ldrb w4, [x0, x5]"),
        ("fill_stack", "ldr     w1", "ldrh    w1"),
    ],
)
def test_a_narrow_register_is_caught(name, old, new):
    solution = find(name).solution
    assert old in solution
    assert judged(name, solution.replace(old, new)).failure


@pytest.mark.parametrize(
    ("name", "source", "kind"),
    [
        ("c_read_the_crash", f"{COUNT} | and x0, x0, 0xffff | cbnz w2, 1b | ret", "wrong-result"),
        ("copy_the_board", f"copy: mov x2, 0 | {COPY('and x2, x2, 0xffff')}", "step-limit"),
        ("kata_heading", None, "missing-lo12"),
    ],
)
def test_what_only_shows_at_size_or_elsewhere(name, source, kind):
    source = source or find(name).solution.replace("adr ", "adrp ")
    assert judged(name, source).findings[0].kind == kind


def test_a_byte_lane_overflows_and_the_input_is_shrunk():
    assert judged("count_any_length", LANES).failure.inputs["row"].count(b"*") <= 4096


def test_an_answer_that_is_only_slow_passes():
    again = "mov x4, x1 | 2: ldrb w5, [x4], 1 | cbnz w5, 2b"
    assert judged("copy_the_board", f"copy: mov x2, 0 | {COPY(again)}").passed


def test_recursion_is_not_failed_for_the_size_of_a_case():
    source = (
        "length: ldrb w1, [x0], 1 | cbz w1, 1f | stp x29, x30, [sp, -16]! | bl length"
        " | ldp x29, x30, [sp], 16 | add x0, x0, 1 | ret | 1: mov x0, 0 | ret"
    )
    assert judged("measure_the_board", source).passed


def count_flags(row):
    return Case(Buffer(row, "row"), len(row), expect={"x0": row.count(b"F")})


FLAGS = "f: mov x2, 0 | 1: cbz x1, 2f | ldrb w3, [x0], 1 | cmp w3, 70 | cinc x2, x2, eq"
FLAGS += " | sub x1, x1, 1 | b 1b | 2: and x0, x2, {} | ret"


def test_a_teachers_exercise_is_wide_unless_its_own_solution_is_not():
    wide, narrow = FLAGS.format("0xffffffff"), FLAGS.format("0xffff")
    fields = {"entry": "f", "inputs": byte_strings(b"HF1")}
    assert not judged(own(count_flags, wide, **fields), narrow).passed
    assert judged(own(count_flags, narrow, **fields), narrow).passed


def test_a_function_with_data_is_called_again():
    kept = ".data | i: .quad 0 | .text | copy: adr x9, i | {} | ldr x2, [x9] | ".format
    verdict = judged("copy_the_board", kept("nop") + COPY("str x2, [x9]"))
    assert "after 1 earlier call" in verdict.findings[0].message
    assert "`i` changed" in verdict.findings[0].message
    assert judged("copy_the_board", kept("str xzr, [x9]") + COPY("str x2, [x9]")).passed


def test_an_address_that_is_kept_from_an_earlier_call_is_caught():
    kept = ".bss | p: .skip 8 | .text | copy: adr x9, p | ldr x2, [x9] | cmp x2, 0"
    kept += " | csel x1, x1, x2, eq | str x1, [x9] | mov x2, 0"
    assert "`p` changed" in repr(judged("copy_the_board", f"{kept} | {COPY('nop')}"))


def test_a_task_whose_state_is_meant_to_last_is_called_once():
    ticket = "f: adr x1, n | ldr x0, [x1] | add x0, x0, 1 | str x0, [x1] | ret | .bss | n: .skip 8"
    first = own(lambda: Case(expect={"x0": 1}), ticket, entry="f")
    assert judged(first, ticket).passed
    handed_out = replace(first, solution=None)
    assert not judged(handed_out, ticket).passed
    assert judged(replace(handed_out, spec=replace(first.spec, keeps_state=True)), ticket).passed


INLINE = "ldrb w0, [x0, x1] | cmp w0, 42 | cinc x0, x2, eq | ret"
CALL = "stp x2, lr, [sp, -16]! | {} | ldp x2, lr, [sp], 16 | add x0, x2, w0, uxtw | ret".format


@pytest.mark.parametrize(
    ("body", "right"),
    [
        (f"{INLINE} | bl is_mine", False),
        (f"cbz x2, 1f | {INLINE} | 1: {CALL('bl is_mine')}", False),
        (CALL("adr x9, is_mine | blr x9"), True),
    ],
)
def test_a_call_is_judged_from_the_run(body, right):
    verdict = judged("calls_outlast", f"count_in: {body}")
    assert {each.kind for each in verdict.findings} == (set() if right else {"rule"})


def test_a_required_instruction_has_to_run():
    verdict = judged("bits_a_million_cells", "ldr w1, =1000000 | b 1f | movk w1, 0 | 1: nop")
    assert [(each.kind, each.line) for each in verdict.findings] == [("rule", 3)]


def test_a_fragment_may_branch_over_its_table_to_the_end():
    source = 'adr x9, t | ldrb w3, [x9, w5, uxtw] | strb w3, [x0] | b e | t: .ascii "012345678"'
    assert judged("bits_count_to_digit", f"{source} | .balign 4 | e:").proved


def test_a_structure_is_told_by_field():
    verdict = judged("engine_reveal", find("engine_reveal").solution.replace("sub ", "add "))
    assert "`safe_left`, at `game` + 64" in verdict.findings[0].message
    assert "was hidden" in verdict.findings[0].message


def test_an_effect_of_an_unset_value_gets_no_advice_of_its_own():
    source = find("calls_annotate").solution.replace("x23", "x9")
    first, *rest = judged("calls_annotate", source).findings
    assert first.kind == "uninitialised"
    assert not any(each.advice for each in rest if each.kind.startswith("out-of-bounds"))


def test_the_inputs_are_put_in_words():
    assert find("byte_index").spec.allowed == "`row` and `column` are each from 0 to 15."
    assert "any signed 64-bit number" in find("one_compare_two_ends").spec.allowed
    assert "70,000 cells" in find("annotate").spec.allowed
    written = [each for each in all_exercises([]) if not each.spec.predict]
    assert [each.name for each in written if each.spec.input_names and not each.spec.allowed] == []


def test_loop_free_solutions_are_proved():
    proved = set()
    for exercise in all_exercises([]):
        trial = None if exercise.spec.predict else solution_of(exercise)
        if trial and may_be_proved(trial):
            if counterexamples(trial, trial, samples(exercise, 0)) == []:
                proved.add(exercise.name)
            elif not exercise.name.startswith("float_"):  # Floating point is not modelled.
                assert any(each.memory for each in trial.code.instructions.values()), exercise.name
    assert len(proved) >= 50


def when(register, value):
    return f"ldr x9, ={value} | cmp {register}, x9"


@pytest.mark.parametrize(
    ("name", "before", "after", "inputs"),
    [
        ("one_compare_two_ends", "", f"{when('x1', -77777)} | cinc x0, x0, eq", {"index": -77777}),
        ("fetch_a_cell", "", f"{when('x3', 12345)} | cinc w4, w4, eq", {"col": 12345}),
        (
            "dilate_without_wrapping",
            f"{when('x0', 0xBEEF00)} | cinv x0, x0, eq",
            "",
            {"cells": 0xBEEF00},
        ),
    ],
)
def test_a_proof_finds_what_sampling_misses(name, before, after, inputs):
    source = f"{before} | {find(name).solution} | {after}"
    verdict = judged(name, source)
    assert verdict.failure.inputs.items() >= inputs.items()
    assert not verdict.proved
    assert repr(judged(name, source)) == repr(verdict)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        # Right only because the checker's buffers lie on a page boundary.
        ("scatter_to_one_cell", "orr x0, x0, 1 | ldrb w1, [x0] | add w1, w1, 1 | strb w1, [x0]"),
        ("digit_or_space", f"scvtf d0, w5 | {find('digit_or_space').solution}"),
        (
            "byte_mirror",
            "mov w2, 4 | 1: lsl w0, w0, 1 | subs w2, w2, 1 | b.ne 1b"
            " | orr w0, w0, w0, lsr 8 | uxtb w0, w0",
        ),
    ],
)
def test_what_cannot_be_proved_stays_tested(name, source):
    verdict = judged(name, source)
    assert verdict.passed and not verdict.proved
    assert "tested on" in verdict_picture(verdict, None).text


def double(number):
    return Case(registers={"x1": number}, expect={"x0": 2 * number})


def test_only_inputs_that_are_stated_can_be_proved():
    def proved(inputs):
        return judged(own(double, "lsl x0, x1, 1", inputs=inputs), "add x0, x1, x1").proved

    assert proved(integers(0, 2**62))
    assert proved(one_of(1, 5))
    assert not proved(one_of(*range(0, 100, 3)))
    assert not proved(generated(lambda rng: rng.randrange(99)))
    assert not proved(integers(0, 2**62).also(2**62 + 5))


def test_a_case_that_looks_at_its_input_is_not_proved_on_one_path_alone():
    def case(small, large):
        given = {"x1": large if small == 3 else 0}
        return Case(registers=given, expect=lambda: {"x0": given["x1"]})

    inputs = together(integers(0, 5), integers(0, 2**40))
    assert not judged(own(case, "mov x0, x1", inputs=inputs), "add x0, x1, 0").proved


def test_data_that_a_call_leaves_may_be_anything_in_a_proof():
    # It goes wrong on the 1,001st call.
    source = "f: adr x2, n | ldr x3, [x2] | add x3, x3, 1 | str x3, [x2] | cmp x3, 1000"
    source += " | lsl x0, x1, 1 | cinc x0, x0, hi | ret | .bss | n: .skip 8"
    exercise = own(double, "f: lsl x0, x1, 1 | ret", entry="f", inputs=integers(0, 9))
    assert not judged(exercise, source).proved


def test_a_surviving_mutant_is_settled_by_proof():
    alive = [each for each in mutants(find("scatter_to_one_cell")) if not each.caught]
    assert alive and all(each.proved for each in alive)
