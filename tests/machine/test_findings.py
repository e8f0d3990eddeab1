"""Each kind of mistake is found on its line, and correct programs raise no alarm."""

import pytest

from mslib import Buffer, Int32, run
from mslib.asm import assemble, compile_c
from mslib.asm.encoder import patch

PUSH, POP = "stp x29, x30, [sp, #-16]!", "ldp x29, x30, [sp], #16"


def board():
    return Buffer("* *\n   \n\0", "board", writable=False)


def attempt(source, **options):
    return run(source.replace(" | ", "\n"), board(), Int32(3), Buffer(32, "out"), **options)


def kinds(trace):
    return [(finding.kind, finding.line) for finding in trace.findings]


AT_ANY_DEPTH = [
    ("mov x0, #1", "bad-return", 1, "no `ret`"),
    ("ldr x0, =0x1122334455667788", "bad-return", 1, "no `ret`"),
    ("cbnz x0, done | ret | done:", "bad-return", 1, "no `ret`"),
    ("bl helper | ret | helper: ret", "bad-return", 2, "overwrote the return address"),
    ("mov x30, #0 | ret", "bad-return", 2, "no code"),
    ("_start: mov x0, #0 | ret", "bad-return", 2, "exit system call"),
    ("nop | spin: nop | b spin", "step-limit", 3, "`spin` on lines 2 to 3"),
    ("outer: mov x9, #9 | 1: subs x9, x9, #1 | b.ne 1b | b outer", "step-limit", 4, "`outer`"),
    ("nop | wfi | ret", "bad-instruction", 2, "operating system"),
    ("nop | mrs x0, sctlr_el1 | ret", "bad-instruction", 2, "operating system"),
    ("nop | msr daifset, #2 | ret", "bad-instruction", 2, "operating system"),
    ("nop | eret", "bad-instruction", 2, "operating system"),
    ("nop | brk #0 | ret", "bad-instruction", 2, "debugger"),
    ("nop | udf #0 | ret", "bad-instruction", 2, "not an instruction"),
    ("nop | br x0", "bad-instruction", 2, "no code"),
    ("adr x9, .+6 | br x9 | nop | ret", "bad-instruction", 2, "no code"),
    ("mov x8, #220 | svc #0 | ret", "system-call", 2, "system call 220"),
    ("mov w0, w0 | ldrb w0, [x0] | ret", "out-of-bounds-read", 2, "w register"),
    ("adr x9, . | str x9, [x9] | ret", "read-only-write", 2, ".text"),
    (f"again: {PUSH} | bl again", "stack-overflow", 1, "ran out of stack"),
    ("nop | mov x19, #1 | ret", "callee-saved", 2, "x19"),
    ("nop | movi v8.16b, #1 | ret", "callee-saved", 2, "d8"),
    ("sub sp, sp, #16 | ret", "stack-balance", 2, "16 bytes lower"),
]
WITH_BOUNDS = [
    ("ldurb w0, [x0, #-1] | ret", "out-of-bounds-read", 1, "1 before the start of `board`"),
    ("ldrb w0, [x0, #9] | ret", "out-of-bounds-read", 1, "1 past the end of `board`"),
    ("ldur x0, [x0, #2] | ret", "out-of-bounds-read", 1, "8 bytes, reaching 1 past"),
    ("ldur q0, [x2, #17] | ret", "out-of-bounds-read", 1, "16 bytes, reaching 1 past"),
    ("stp xzr, xzr, [x2, #32] | ret", "out-of-bounds-write", 1, "reaching 16 past"),
    ("strb wzr, [x0] | ret", "read-only-write", 1, "`board`"),
    ("strb wzr, [x0, #8] | ret", "read-only-write", 1, "`board`"),
    ("str xzr, [sp] | ret", "out-of-bounds-write", 1, "above the top"),
    ("adr x0, t | ldr w0, [x0] | ret | .data | t: .byte 1", "out-of-bounds-read", 2, ".data"),
]
RECORDED = [
    ("sub sp, sp, #8 | str x0, [sp] | add sp, sp, #8 | ret", "stack-alignment", 2, "line 1"),
    ("stur x0, [sp, #-8] | ret", "below-stack", 1, "8 bytes below"),
    ("nop | add w5, w5, #1 | mov w0, w5 | ret", "uninitialised", 2, "w5"),
    ("cmp w4, #'*' | b.eq 1f | 1: ret", "uninitialised", 1, "branch on line 2"),
    ("and w4, w4, #0xff | cmp w4, #'*' | cset w0, eq | ret", "uninitialised", 1, "result"),
    ("sub x1, x0, #1 | b.ne 1f | 1: ret", "uninitialised", 2, "flags"),
    ("cbz x9, 1f | 1: ret", "uninitialised", 1, "x9"),
    ("and x9, x9, #3 | ldrb w0, [x0, x9] | ret", "uninitialised", 1, "address on line 2"),
    ("nop | strb w9, [x2] | ret", "uninitialised", 2, "left in `out`"),
    ("add x0, x1, #1 | ret", "uninitialised", 1, "upper half"),
    ("sub sp, sp, #16 | ldr w0, [sp] | add sp, sp, #16 | ret", "uninitialised", 2, "stack"),
    ("strb w1, [sp, #-16]! | ldr w0, [sp], #16 | ret", "uninitialised", 2, "stack"),
    ("str x9, [sp, #-16]! | ldr x9, [sp], #16 | neg x0, x9 | ret", "uninitialised", 3, "x9"),
    ("movi v0.16b, #1 | add v1.16b, v1.16b, v0.16b | str q1, [x2] | ret", "uninitialised", 2, "v1"),
    (
        f"{PUSH} | mov x9, #5 | bl f | add x0, x0, x9 | {POP} | ret | f: mov x9, #1 | ret",
        "uninitialised",
        4,
        "`bl f` on line 3 overwrote",
    ),
    (
        f".global m, f | m: {PUSH} | mov x9, #5 | mov x0, x9 | bl f | mov x0, x9 | {POP} | ret"
        " | f: mov x9, #1 | ret",
        "uninitialised",
        6,
        "overwrote",
    ),
]


@pytest.mark.parametrize(
    ("record", "source", "kind", "line", "words"),
    [(False, *case) for case in AT_ANY_DEPTH]
    + [("bounds", *case) for case in AT_ANY_DEPTH + WITH_BOUNDS]
    + [(True, *case) for case in AT_ANY_DEPTH + WITH_BOUNDS + RECORDED],
)
def test_a_mistake_is_one_finding_on_its_line(record, source, kind, line, words):
    trace = attempt(source, record=record, max_steps=3000, stack_size=4096)
    assert kinds(trace) == [(kind, line)]
    assert words in trace.findings[0].message


CORRECT = [
    "eor x0, x9, x9 | ret",
    "sub w0, w9, w9 | ret",
    "mov x10, x9 | eor x0, x9, x10 | ret",
    "and x0, x9, xzr | ret",
    "mul x0, x9, xzr | ret",
    "cmp x9, x9 | cset w0, eq | ret",
    "eor v0.16b, v0.16b, v0.16b | str q0, [x2] | ret",
    "cmeq v0.16b, v0.16b, v0.16b | str q0, [x2] | ret",
    "ld1 {v0.b}[0], [x0] | umov w0, v0.b[0] | ret",
    "mov v3.s[1], w1 | st1 {v3.s}[1], [x2] | ret",
    "bfi x9, x1, #0, #8 | strb w9, [x2] | ret",
    "movk w9, #1 | strh w9, [x2] | ret",
    "sxtw x0, w1 | ret",
    "lsl x0, x1, #32 | ret",
    "add x9, x1, #1 | mov w0, w9 | ret",
    "ldrb w0, [x0, w1, uxtw] | ret",
    "cmp w1, #3 | csel x0, xzr, x9, eq | ret",
    "orr x9, x9, #1 | cbz x9, 1f | 1: ret",
    "stp x19, x20, [sp, #-16]! | mov x19, #1 | ldp x19, x20, [sp], #16 | ret",
    "str d8, [sp, #-16]! | movi v8.16b, #1 | ldr d8, [sp], #16 | ret",
    "mov x9, x19 | mov x19, #1 | mov x19, x9 | ret",
    "strb w1, [sp, #-16]! | ldr x9, [sp], #16 | and x0, x9, #0xff | ret",
    "sub sp, sp, #8 | sub sp, sp, #8 | str x0, [sp] | add sp, sp, #16 | ret",
    "ldr q0, [x2, #16] | ldur x0, [x0, #1] | ret",
    "mov x9, x30 | bl f | ret x9 | f: ret",
    "mov x9, x30 | adr x30, back | b f | back: br x9 | f: ret",
    f"{PUSH} | mov x9, #5 | bl f | mov x0, x9 | {POP} | ret | f: mov x10, #1 | ret",
    f"{PUSH} | bl f | mov x0, x9 | {POP} | ret | f: mov x9, #1 | ret",
    f"{PUSH} | mov x9, #5 | bl f | mov x0, x9 | {POP} | ret | f: add x9, x9, #1 | ret",
    f"{PUSH} | mov w5, #0 | bl f | mov w0, w5 | {POP} | ret | f: mov w5, #0 | orr w5, w5, #1 | ret",
    "adrp x9, t | ldrb w0, [x9, :lo12:t] | ret | .section .rodata | t: .byte 1",
    "MOV X0, #1 | MRS X9, NZCV | RET",
    "mov x0, #1 | .word 0xd65f03c0",
    "paciasp | mov x0, #1 | autiasp | ret",
]


@pytest.mark.parametrize("source", CORRECT)
def test_a_correct_program_has_no_findings(source):
    trace = attempt(source)
    assert trace.finished
    assert trace.findings == ()


def test_an_adrp_may_be_patched_away():
    program = assemble("adrp x9, t\nret\n.data\nt: .byte 1")
    assert run(patch(program, min(program.pages), "nop")).findings == ()


def test_a_foreign_function_may_spoil_any_scratch_register():
    source = f"{PUSH} | mov x9, #5 | bl f | mov x0, x9 | {POP} | ret | f: ret"
    assert kinds(attempt(source, foreign=["f"])) == [("uninitialised", 4)]


def test_a_declared_result_must_be_set():
    assert kinds(run("nop\nret", returns="w0")) == [("uninitialised", 2)]
    assert run("mov x0, x9\nret", returns=None).findings == ()


def test_an_unset_counter_is_followed_through_a_long_loop():
    source = "mov w9, #3000 | 1: add w5, w5, #1 | subs w9, w9, #1 | b.ne 1b | mov w0, w5 | ret"
    assert kinds(attempt(source)) == [("uninitialised", 2)]


def test_a_lost_return_is_found_late_in_a_bare_run():
    source = "mov x9, #60000 | 1: subs x9, x9, #1 | b.ne 1b | bl f | ret | f: ret"
    assert kinds(attempt(source, record=False, max_steps=300_000)) == [("bad-return", 5)]


C_SOURCE = """
struct tally { char kind; long total; };
__attribute__((noinline)) static struct tally add(struct tally t, int n) { t.total += n; return t; }
int work(const unsigned char *in, int n, unsigned char *out) {
    unsigned char copy[80];
    struct tally t = {1, 0};
    for (int i = 0; i < n; i++) copy[i] = in[i] == '*';
    for (int i = 0; i + 2 < n; i += 3) *out++ = copy[i] + copy[i + 1] + copy[i + 2];
    int mines = 0;
    for (int i = 0; i < n; i++) mines += copy[i];
    return add(t, mines).total;
}
"""


@pytest.mark.parametrize("level", ["-O0", "-O1", "-O2", "-O3"])
@pytest.mark.parametrize("size", [0, 7, 17, 75])
def test_compiled_code_raises_no_alarm(level, size):
    cells = Buffer(("* *  " * 16)[:size], writable=False)
    trace = run(compile_c(C_SOURCE, level), cells, Int32(size), Buffer(size // 3), returns="w0")
    assert trace.findings == ()
    assert trace.register("w0") == cells.content.count(b"*")


def test_advice_speaks_of_a_loop_only_where_there_is_one():
    straight = attempt("ldrb w0, [x0, #9] | ret")
    assert "loop" not in straight.findings[0].message
    looping = attempt("1: ldrb w3, [x0], #1 | cbnz w3, 1b | ldrb w0, [x0] | ret")
    assert "where the loop stops" in looping.findings[0].message


def test_a_pair_popped_the_wrong_way_round_is_one_finding_that_says_so():
    (finding,) = attempt(f"{PUSH} | ldp x30, x29, [sp], #16 | ret").findings
    assert finding.kind == "bad-return"
    assert "what the caller left in x29" in finding.message


def test_a_return_to_zero_is_not_blamed_on_a_swapped_pair():
    (finding,) = attempt("mov x30, #0 | ret").findings
    assert "x30 must hold the return address" in finding.message


def test_a_program_that_runs_out_is_told_to_exit_and_not_to_return():
    (finding,) = run("_start: mov x0, #0").findings
    assert "exit system call" in finding.message
    assert "`ret`" not in finding.message


def test_a_private_helper_may_replace_a_default():
    caller = "f: mov x15, x30\nmov x9, #0\nbl peek\nmov x0, x9\nret x15\n"
    assert run(caller + "peek: cbz x0, 1f\nmov x9, #7\n1: ret", 1).findings == ()


def test_a_register_stays_lost_through_a_loop_of_calls():
    caller = "f: mov x15, x30\nmov x9, #5\n1: bl g\nsubs x0, x0, #1\nb.ne 1b\nmov x0, x9\nret x15\n"
    (finding,) = run(caller + "g: mov x9, #7\nret", 3).findings
    assert (finding.line, "`bl g` on line 3 overwrote" in finding.message) == (6, True)


def test_a_repeated_instruction_is_quoted_and_not_its_directive():
    (finding,) = run(".rept 2\nldrb w1, [x0], #1\n.endr\nret", Buffer(1)).findings
    assert finding.message.startswith("`ldrb w1, [x0], #1` read")
