"""Each kind of mistake is refused on its line, with its cause or its fix."""

import pickle

import pytest

from mslib.asm import AssemblyError, assemble
from mslib.asm.advice.vocabulary import EXAMPLES

REFUSED = [
    ('nop\n.asciz "abc', 2, "closing"),
    ("nop\n.balign 3", 2, "power of two"),
    ("b t\n.byte 1\nt: ret", 1, ".balign 4"),
    ("cmp w0, #'ab'", 1, "single quotes"),
    ("mov x0, #1 ; set the count", 1, "//"),
    (".macro look offset\nldrb w4, [x7, #offset]\n.endm\nlook 1", 4, "`\\offset`"),
    ("add w1, wzr, #1", 1, "`mov w1, #1`"),
    ("nop\n/* oops", 2, "*/"),
    ("#define N 3\nmov x0, #N", 2, ".equ N"),
    ("nop\n.cfi_def_cfa_offset 16", 2, ".cfi_startproc"),
    ('nop\n.error "x"', 2, "says: x"),
    ("nop\n.wrod 5", 2, "`.word`"),
    (".equ A, A+1\nmov x0, #A", 1, "itself"),
    (".if 0\nnop", 1, ".endif"),
    ("add x0, x0, #4097", 1, "4095"),
    ("mov x0, #1/0", 1, "zero"),
    ("add x0, x0, f\nf: ret", 1, "adr"),
    ("and w0, w0, #5", 1, "register"),
    ("mov x0, #1%0", 1, "zero"),
    ("mov x0, #0x12345", 1, "movk"),
    ("movk w1, #0xf0000", 1, "a comma and `lsl #16`"),
    ("mov w0, #0x100000001", 1, "32 bits"),
    ("lsl w0, w0, #32", 1, "0 to 31"),
    ("mov x0, #WIDTH", 1, "WIDTH"),
    ("ldr x0, [x1, #OFF]", 1, "`OFF` is not defined"),
    ('.asciz "hi"\nf: ret\n', 2, ".balign"),
    ("Loop: nop\nb loop", 2, "`Loop`"),
    ("nop\nloop", 2, "`loop:`"),
    ("b 1f", 1, "`1:`"),
    ("b nowhere", 1, "nowhere"),
    ("ldr x0, [x0], #8", 1, "two jobs"),
    ("ldrb x0, [x1]", 1, "write `w0`"),
    (".macro m\nm\n.endm\nm", 4, "uses itself"),
    ("nop\n.macro m\nnop", 2, ".endm"),
    ("nop\nnop\n.org 4", 3, "forwards"),
    ("mov x31, x0", 1, "xzr"),
    ("mov d0, x3", 1, "`fmov d0, x3`"),
    ("mov w3, s0", 1, "`fmov w3, s0`"),
    ("cnt x3, x3", 1, "`fmov d0, x0`"),
    ("mov x0, x32", 1, "x0 to x30"),
    ("add x0, x1, w2", 1, "sxtw"),
    (".rept 3\nnop", 1, ".endr"),
    (".bss\nt: .word 1\n.text", 2, ".data"),
    (".space -1", 1, "0 or more"),
    (".space N", 1, "`N` is not defined"),
    ("a: nop\nb.nq a", 2, "eq, ne"),
    ("nop\nmov x0, #0xZZ", 2, "0x2a"),
    ("nop\nldr x0, x1]", 2, "`ldr x0, [x1]`"),
    ("nop\nldr x0, =", 2, "number must follow"),
    ("nop\nmov x0, #", 2, "number must follow"),
    ("nop\nmov x0 #1", 2, "comma"),
    ("nop\nadd x0, x1", 2, "`add x0, x0, x1`"),
    ("nop\nmvo x0, #1", 2, "`mov x0, #1`"),
    ("nop\nld1 {v0.16b, [x0]", 2, "`ld1 {v0.16b}, [x0]`"),
    ("nop\nldr x0, [x1", 2, "`ldr x0, [x1]`"),
    ("nop\npush {x0}", 2, "stp"),
    ("nop\nadd x0, x0, x1, lsl", 2, "lsl #2"),
    ("nop\nstr x0, =5", 2, "Only `ldr`"),
    ("nop\nmov x0, #1 one", 2, "// one"),
    ("nop\nmov r7, #1", 2, "32-bit"),
    ("cmp w4, #'*'\naddeq w5, w5, #1", 2, "cinc"),
    ("nop\nb.hs 1\n1: nop", 2, "`1f`"),
    ("4: nop\ncbz w0, 4", 2, "`4b`"),
    ("nop\nmov w3, #''", 2, "`mov w3, #' '`"),
    ("nop\neor w1, w1, w3, lsl w2", 2, "`lsl w9, w3, w2`"),
    ("nop\nbx lr", 2, "ret"),
    ("nop\nldrb w0, [w1]", 2, "Use `x1`"),
    ("nop\nadd w0, w0, [x1]", 2, "ldr"),
    ("nop\nstrb #42, [x0]", 2, "register"),
    ("mov eax, 1", 1, "x86"),
    ("movq %rax, %rbx", 1, "`mov x0, x1`"),
    ("mov x0, $5", 1, "`mov x0, #5`"),
    ("xor x0, x0, x0", 1, "eor"),
    ("jmp away", 1, "`b label`"),
    ("mov byte [x0], 1", 1, "strb"),
    ("mov [x0], x1", 1, "only loads and stores"),
    ("mov pc, lr", 1, "`ret`"),
    ("moveq x0, #1", 1, "csel"),
    ("beq x0, x1, a\na:", 1, "cmp"),
    ("ldr x0, 8(x1)", 1, "`ldr x0, [x1, #8]`"),
    ("ldr x0, (x1)", 1, "`[x1]`"),
    ("ldr x0, [x1 + 8]", 1, "`ldr x0, [x1, #8]`"),
    ("ldr x0, x1", 1, "`ldr x0, [x1]`"),
    ("ldrb w0, [x1, w2]", 1, "`ldrb w0, [x1, w2, sxtw]`"),
    ("ldr x0, [x1, x2, lsl #2]", 1, "lsl #3"),
    ("ldrb w0, [x1, x2, #1]", 1, "plus one thing"),
    ("ldrb w0, [x1], x2", 1, "`add x1, x1, x2`"),
    ("ldrb w0, [x1, #-300]", 1, "-256 to 4095"),
    ("stp x29, x30, [sp, #-12]!", 1, "multiple of 8 from -512 to 504"),
    ("strb w0, t\nt:", 1, "`adr x9, t`"),
    ("str [x1], x0", 1, "`str x0, [x1]`"),
    ("mov x0, w1", 1, "`sxtw x0, w1`"),
    ("cmp w0, x1", 1, "`cmp w0, w1`"),
    ("n .req w3\nadd x0, n, x1", 2, "`n` (w3)"),
    ("count .req x3\nadd cuont, count, #1", 2, "`count`"),
    ("n .req x3\n.unreq n\nmov n, #1", 3, "line 1"),
    ("n .req x3\nn .req x4", 2, ".unreq n"),
    ("d1 .req x2", 1, "already the name of a register"),
    ("x0 = 5", 1, "`mov x0, #5`"),
    ('print("hi")', 1, "Python"),
    ("mul x0, x1, #3", 1, "`mov x9, #3`"),
    ("strb #0, [x0]", 1, "wzr"),
    ("mov #1, x0", 1, "`mov x0, #1`"),
    ("csel x0, x1, x2", 1, "ends with a condition"),
    ('cmp w0, "*"', 1, "`cmp w0, '*'`"),
    ("cmp w0, #*", 1, "`cmp w0, #'*'`"),
    ("cmp w0, #'\\x41'", 1, "as a number"),
    ("mov x0, #1 @ one", 1, "// one"),
    ("; add one to the count", 1, "//"),
    ("loop add x0, x0, #1", 1, "`loop: add"),
    ("movx0, #1", 1, "`mov x0, #1`"),
    ("mov x0, #1,", 1, "`mov x0, #1`"),
    ("mov x0, #1,000", 1, "`mov x0, #1000`"),
    ("mov x0, #2.0", 1, "whole numbers"),
    ("add x0, x1, x2, lsl #0x100000001", 1, "too large"),
    ("mov x0, x1 + 1", 1, "until the program runs"),
    ("b x0", 1, "`br x0`"),
    ("b1: b b1", 1, "another name"),
    ("mov x0, t\nt:", 1, "`adr x0, t`"),
    ("and x0, sp, #15", 1, "`mov x9, sp`"),
    ("add v0, v1, v2", 1, "`add v0.16b, v1.16b, v2.16b`"),
    ("add v0.16b, v1.8b, v2.16b", 1, "lanes"),
    ("ldr v0, [x0]", 1, "`ldr q0, [x0]`"),
    ("cmeq v0.16b, v0.16b, #42", 1, "`movi v16.16b, #42`"),
    ("add q0, q0, q2", 1, "`add v0.16b, v0.16b, v2.16b`"),
    ("movi q0, #1", 1, "`movi v0.16b, #1`"),
    ("mov v1.16b, #'F'", 1, "`movi v1.16b, #'F'`"),
    ("movi v0.16b, x1", 1, "`dup v0.16b, w1`"),
    ("add v0.16b, v0.16b, #1", 1, "`movi v16.16b, #1`"),
    ("sub v0.2d, v0.2d, x1", 1, "`dup v16.2d, x1`"),
    ("cmp v0.16b, v1.16b", 1, "`cmeq v0.16b, v0.16b, v1.16b`"),
    ("lsr v0.16b, v1.16b, #1", 1, "`ushr v0.16b, v1.16b, #1`"),
    ("mov w0, b3", 1, "`umov w0, v3.b[0]`"),
    ("ldrb v2, [x0]", 1, "`ldr q2, [x0]`"),
    ("ld2 {v0.16b, v1.16b}, [x0, #2]", 1, "no offset"),
    ("ld2 {v0.16b, v2.16b}, [x0]", 1, "in a row"),
    ("tbl v0.16b, {v1.16b, v3.16b}, v0.16b", 1, "in a row"),
    ("mov x1, #0x0505050505050505", 1, "one run of 1 bits"),
    (".macro m n\nldr q1, [x0, #\\n]\n.endm\nm #1", 4, "the number alone"),
    ("umov w0, v0.b[16]", 1, "0 to 15"),
    ("ldadd w0, w1, [x2]", 1, ".arch armv8-a+lse"),
    ("global _start", 1, "`.global`"),
    ('msg db "hi"', 1, "`.byte`"),
    (".byte 256", 1, "-128 to 255"),
    (".Lloop", 1, "`.Lloop:`"),
    ("a:\nnop\na:", 3, "on line 1"),
    (".data\nt: .word 1\nf: ret", 3, "`.text`"),
    (".bss\nf: ret", 2, "`.text`"),
    (".section .mine\nt: .word 1", 1, "not be loaded"),
    ("bl fork", 1, "C library"),
    (".weak w\nbl w", 2, "`w` is not defined"),
    ("nop\nadr x0, t\n.bss\n.space 2000000\nt:", 2, "adrp"),
    ("nop\nldr x0, [x0, :lo12:t]\n.data\n.byte 1\nt: .quad 1", 2, ".balign 8"),
    (".data\n.quad nope", 2, "`nope` is not defined"),
    (".macro m r\nadd \\r, \\r, #5000\n.endm\nm x0", 4, "`add x0, x0, #5000`"),
    (".macro m\nl: nop\n.endm\nm\nm\nnop", 2, "numbered"),
    (".macro m r\nmov \\r, #NOPE\n.endm\nm x0\nnop", 2, "`NOPE`"),
    (".macro m r, v\nmov \\r, #\\v\n.endm\nm w0, 1<<33", 2, "32 bits"),
    (".rept 3\nnop\n.rept 2\nmvo x0, #1\n.endr\n.endr", 4, "`mov x0, #1`"),
    (".equ B, 1<<32\nn .req w3\nmov n, #B+1", 3, "`x3`"),
    ('cmp x0, #len\nm: .ascii "ab"\nlen = . - m', 1, "line 3"),
    ('# 40 "other.s"\n.file 1 "a.c"\n.loc 1 99\nmvo x0, #1', 4, "mov"),
]
WARNED = [
    ("cmp w0, #'\\0'", 1, "48"),
    ("mov x0, #1 ; ret\nmov x0, #2", 1, "//"),
    ("mov x0, #10\nmov x0, #010\nmov x0, #0b11\nmov x0, #0x10\nmov x0, #07", 2, "is 8"),
    ("ldr x0, #8", 1, "`mov x0, #8`"),
    ("#if 0\nnop", 1, "preprocessor"),
    (".global anotate\nannotate: ret", 1, "`annotate`"),
    ('nop\n.warning "mind"', 2, "mind"),
]


def refusal(source):
    with pytest.raises(AssemblyError) as caught:
        assemble(source)
    return caught.value


@pytest.mark.parametrize(("source", "line", "says"), REFUSED)
def test_refused(source, line, says):
    error = refusal(source)
    assert error.line == line
    assert says in str(error)


@pytest.mark.parametrize(("source", "line", "says"), WARNED)
def test_warned(source, line, says):
    (warning,) = assemble(source).warnings
    assert warning.line == line
    assert says in warning.message


def test_the_examples_in_messages_assemble():
    assert len(assemble("label:\n" + "\n".join(EXAMPLES.values())).lines) == len(EXAMPLES)


def test_an_error_shows_its_line_and_crosses_processes():
    error = pickle.loads(pickle.dumps(refusal("nop\n    mvo  x0, #1")))
    assert str(error) == (
        "line 2: mvo x0, #1\n`mvo` is not an Arm64 instruction. Try `mov x0, #1`."
    )


def test_ipython_shows_no_traceback(shell, capsys):
    shell.run_cell("import mslib.asm; mslib.asm.assemble('mvo x0, #1')")
    shown = capsys.readouterr().out
    assert "line 1: mvo" in shown
    assert "Traceback" not in shown


def test_a_register_still_to_be_chosen_is_named_as_such():
    with pytest.raises(AssemblyError, match="replace the `\\?` with its number, as in `w9`"):
        assemble("count .req w?\nmov count, #0")


def test_capitals_are_no_mistake_after_a_numbered_label():
    source = "1: cbz w0, 2f\nmov w0, #0x1f\nmov v0.16b, v1.16b\nb 1b\n2: ret"
    assert assemble(source.upper()).code == assemble(source).code
