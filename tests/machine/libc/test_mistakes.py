"""Mistakes that QEMU lets pass, each found on its line; and look-alikes that are no mistake."""

import pytest

from mslib import run
from tests.support.programs import main

BLOCK = "mov x0, #16 | bl malloc | mov x19, x0"
SORT = "ldr x0, =n | mov x1, #2 | mov x2, #4 | adr x3, order | bl qsort"
ORDER = "order: ldr w0, [x0] | ldr w1, [x1] | sub w0, w0, w1"
SIZED = "a: .word 1, 2, 3 | .size a, 12 | b: .word 0, 0, 0"


def case(body, kind, line, words, data="", functions=""):
    return pytest.param((body, data, functions), kind, line, words, id=f"{body} {functions}")


AT_ANY_DEPTH = [
    case("ldr x0, =in | ldr x1, n | bl scanf", "library-call", 4, "write `ldr x1, =n`"),
    case("ldr x0, =in | mov x1, #5 | bl scanf", "library-call", 4, "given 5 in x1"),
    case("ldr x0, =s | mov x1, #'*' | bl printf", "library-call", 4, "42 ('*') in x1"),
    case("ldr x0, =s | mov x1, #0 | bl printf", "library-call", 4, "0 in x1"),
    case("mov x0, #7 | bl printf", "library-call", 3, "7 in x0, where an address belongs"),
    case("ldr x0, =d | ldr x1, =n | bl printf", "library-call", 4, "address of `n` in w1"),
    case("ldr x0, =d | bl printf", "library-call", 3, "w1, which still holds"),
    case("ldr x0, =in | bl scanf", "library-call", 3, "x1, which still holds"),
    case("ldr x0, =f | fmov s0, #1.5 | bl printf", "library-call", 4, "`fcvt d0, s0`"),
    case("ldr x0, =t | bl printf", "library-call", 3, "`%y`", 't: .asciz "%y"'),
    case("ldr x0, =t | bl printf", "library-call", 3, "lacks `long double`", 't: .asciz "%Lf"'),
    case("ldr x0, =t | bl printf", "library-call", 3, "100,000", 't: .asciz "%2000000000d"'),
    case("ldr x0, =t | ldr x1, =n | bl scanf", "library-call", 4, "8 bytes", 't: .asciz "%ld"'),
    case("ldr x0, =t | bl puts", "library-call", 3, "x0 that has no NUL", 't: .ascii "hi"'),
    case("ldr x0, =t | bl puts", "library-call", 3, "before `u`", 't: .ascii "hi" | u: .word 65'),
    case("ldr x0, =word | ldr x1, =stdout | bl fputs", "library-call", 4, "`ldr x1, [x1]`"),
    case("ldr x0, =word | mov x1, #1 | bl fputs", "library-call", 4, "file descriptor"),
    case("ldr x0, =word | ldr x1, =r | bl fopen | bl fgetc", "library-call", 5, "`fopen` gives 0"),
    case(
        "ldr x0, =word | ldr x1, =w | bl fopen | mov x19, x0 | bl fclose | mov x0, x19 | bl fclose",
        *("library-call", 8, "closed"),
    ),
    case(f"{BLOCK} | bl free | mov x0, x19 | bl free", "library-call", 7, "line 5 had already"),
    case(f"{BLOCK} | add x0, x0, #8 | bl free", "library-call", 6, "+8 from the start"),
    case("ldr x0, =room | bl free", "library-call", 3, "did not come from `malloc`"),
    case("ldr x0, =room | add x1, x0, #1 | mov x2, #4 | bl memcpy", "library-call", 5, "overlap"),
    case("ldr x0, =word | bl isalpha", "library-call", 3, "not a character"),
    case(SORT.replace("adr x3, order", "mov x3, #1"), "library-call", 6, "x3, where the address"),
    case("bl abort", "library-call", 2, "stopped the program"),
    case("1: bl getchar | b 1b", "library-call", 2, "after the input has ended"),
    case("ldr x0, =word | bl puts | mov x8, #93 | svc #0", "library-call", 5, "5 bytes of the C"),
    case(
        "bl getchar | 1: ldr x0, =in | ldr x1, =n | bl scanf | b 1b",
        *("library-call", 5, "keeps failing at `oops`"),
    ),
    case("mov x0, #4 | bl malloc | ldr x1, =word | bl strcpy", "out-of-bounds-write", 5, "NUL"),
    case(
        f"{BLOCK} | mov w1, #0 | mov x2, #-1 | bl memset", "out-of-bounds-write", 7, "length in x2"
    ),
    case(f"{BLOCK} | bl free | mov x0, x19 | bl puts", "use-after-free", 7, "through x0"),
    case("sub sp, sp, #8 | bl rand | add sp, sp, #8", "stack-alignment", 3, "8 off"),
    case("adrp x0, d | mov w1, #1 | bl printf", "missing-lo12", 2, "add x0, x0, :lo12:d"),
    case("adrp x9, d | mov x19, x9 | bl rand | ldrb w1, [x19]", "missing-lo12", 2, "line 5"),
    case("ldr x0, =word | b puts", "bad-return", 3, "use `bl`"),
    case("bl g | b g", "bad-return", 3, "use `bl`", functions="g: ret"),
    case("bl g", "bad-return", 8, "`bl rand`", functions="g: bl rand | ret"),
    case("1: bl rand | b 1b", "step-limit", 3, "calls to the C library"),
    case(
        "mov x0, #1 | ldr x1, =word | ldr x2, n | mov x8, #64 | svc #0",
        *("out-of-bounds-read", 6, "load it into w2"),
    ),
    case(
        "mov x0, #1 | ldr x1, =room | mov x2, #17 | mov x8, #64 | svc #0",
        *("out-of-bounds-read", 6, "length in x2 is 17"),
    ),
]

WITH_BOUNDS = [
    case(f"{BLOCK} | strb wzr, [x0, #16]", "out-of-bounds-write", 5, "1 past the end of the block"),
    case(f"{BLOCK} | ldr x1, [x0, #12]", "out-of-bounds-read", 5, "`bl malloc` on line 3"),
    case(f"{BLOCK} | bl malloc | ldrb w1, [x19, #-1]", "out-of-bounds-read", 6, "1 before"),
    case(f"{BLOCK} | str xzr, [x0] | bl free | str xzr, [x19]", "use-after-free", 7, "line 6"),
    case(f"{BLOCK} | mov x1, #32 | bl realloc | str xzr, [x19]", "use-after-free", 7, "may move"),
    case("mov x0, #-1 | bl malloc | str xzr, [x0]", "out-of-bounds-write", 4, "check for 0"),
    case(f"{BLOCK} | mov w0, w0 | str xzr, [x0]", "out-of-bounds-write", 6, "cut short"),
    case("ldr x0, =n | movk x0, #0x1200, lsl #48 | ldr w1, [x0]", "out-of-bounds-read", 4, "tag"),
    case("ldr x0, n | ldr w1, [x0]", "out-of-bounds-read", 3, "`ldr x0, =n`"),
]

RECORDED = [
    case(
        "bl rand | ldr x0, =d | bl printf", "uninitialised", 4, "w1, which has not been set since"
    ),
    case("ldr x0, =f | mov x1, #2 | bl printf", "uninitialised", 4, "from d0"),
    case(
        "bl rand | ldr x0, =n | mov w1, #0 | mov x2, #4 | bl memset | add x0, x2, #1 | bl malloc",
        "uninitialised",
        7,
        "trusted x2",
    ),
    case(
        "cmp x0, #1 | bl rand | b.eq 1f | 1: nop", "uninitialised", 4, "the flags after `bl rand`"
    ),
    case("fmov d1, #1.0 | bl rand | fmov d0, d1 | bl sqrt", "uninitialised", 4, "trusted d1"),
    case(
        "ldr x0, =r | ldr x1, =w | bl strcmp | tbz x0, #63, 1f | 1: nop", "uninitialised", 5, "sxtw"
    ),
    case(
        f"{BLOCK} | ldr w1, [x0] | cbz w1, 1f | 1: nop", "uninitialised", 5, "`bl malloc` on line 3"
    ),
    case(
        f"{BLOCK} | str wzr, [x0] | mov x1, #64 | bl realloc | ldp w1, w2, [x0]"
        " | cbz w1, 1f | 1: cbz w2, 2f | 2: nop",
        *("uninitialised", 8, "line 10"),
    ),
    case(
        "mov w9, #'a' | strb w9, [sp, #32] | strb wzr, [sp, #40] | add x0, sp, #32 | bl puts",
        *("uninitialised", 6, "no NUL: after 1 byte"),
    ),
    case(
        "bl getchar | ldr x0, =in | add x1, sp, #32 | bl scanf | ldr w0, [sp, #32] | bl exit",
        *("uninitialised", 6, "stack bytes"),
    ),
    case("mov x0, #0 | bl free | b leave", "uninitialised", 8, "`main` returned with nothing"),
    case(SORT, "uninitialised", 11, "`qsort`", functions="order: mov w0, w9 | ret"),
    case(SORT, "callee-saved", 14, "x21", functions=f"{ORDER} | mov x21, #0 | ret"),
    case("bl g", "callee-saved", 7, "x19", functions=".global g; g: mov x19, #0 | ret"),
    case(
        "mov x19, sp | bl g | mov sp, x19",
        "stack-balance",
        10,
        "16 bytes lower",
        functions="g: sub sp, sp, #16 | ret",
    ),
    case(
        "sub sp, sp, #8 | bl g | add sp, sp, #8",
        "stack-alignment",
        3,
        "call",
        functions=".global g; g: ret",
    ),
    case("mov w0, #9 | ldr x1, =word | mov x2, #4 | bl write", "library-call", 5, "x0 held 9"),
    case(
        "ldr x1, =a | mov x2, #3 | ldr w3, [x1, x2, lsl #2]", "out-of-bounds-read", 4, "`a`", SIZED
    ),
    case(
        "adr x1, a | str x1, [sp, #32] | ldr x2, [sp, #32] | str wzr, [x2, #12]!",
        "out-of-bounds-write",
        5,
        "`a`",
        SIZED,
    ),
    case(
        "adrp x0, a | add x0, x0, :lo12:a | mov x1, #13 | bl bzero",
        "out-of-bounds-write",
        5,
        "through x0",
        SIZED,
    ),
]


@pytest.mark.parametrize(
    ("record", "parts", "kind", "line", "words"),
    [
        pytest.param(record, *each.values, id=f"{record}: {each.id}")
        for record, cases in (
            (False, AT_ANY_DEPTH),
            ("bounds", WITH_BOUNDS),
            (True, AT_ANY_DEPTH + WITH_BOUNDS + RECORDED),
        )
        for each in cases
    ],
)
def test_a_mistake_is_one_finding_on_its_line(record, parts, kind, line, words):
    trace = run(main(*parts), stdin="1oops", record=record, max_calls=1500, max_steps=50_000)
    assert [(finding.kind, finding.line) for finding in trace.findings] == [(kind, line)]
    assert words in trace.findings[0].message


INNOCENT = [
    ("ldr x0, =t | bl puts", 't: .ascii "Count: " | digits: .ascii "00" | .asciz "!"', ""),
    ("ldr x0, =t | bl puts", 't: .ascii "hi" | end: .byte 0', ""),
    ("ldr x0, =t | mov x1, #2 | bl strnlen", 't: .ascii "hi"', ""),
    ("ldr x0, =t | ldr x1, =word | bl strcmp | cbnz x0, 1f | 1: nop", 't: .ascii "hi"', ""),
    ("ldr x0, =t | ldr x1, =n | bl printf", 't: .asciz "%p"', ""),
    ("mov w9, #'a' | strb w9, [sp, #32] | ldr w0, [sp, #32] | bl putchar", "", ""),
    ("mov w9, #'7' | strb w9, [sp, #32] | strb wzr, [sp, #33] | add x0, sp, #32 | bl atoi", "", ""),
    (f"{BLOCK} | add x1, sp, #32 | mov x2, #16 | bl memcpy | bl free", "", ""),
    ("mov x0, #2 | mov x1, #8 | bl calloc | ldr x1, [x0, #8] | cbz x1, 1f | 1: bl free", "", ""),
    ("bl getchar | cmp x0, #'1' | b.eq 1f | 1: nop", "", ""),
    ("mov w0, #9 | ldr x1, =word | mov x2, #4 | bl write | tbnz x0, #63, 1f | 1: nop", "", ""),
    ("bl g | cbz x19, 1f | 1: nop", "", "g: mov x19, #1 | ret"),
    ("bl g", "", "g: ldr x0, =word | b puts"),
    ("ldr x9, =puts | ldr x0, =word | blr x9", "", ""),
    ("adrp x1, :got:stdout | ldr x1, [x1, :got_lo12:stdout] | ldr x1, [x1] | bl putc", "", ""),
    ("adrp x19, n | bl rand | ldr w1, [x19, :lo12:n]", "", ""),
    (
        "ldr x1, =a + 12 | ldr w2, [x1, #-4] | ldr x3, =b | sub x4, x3, x1 | ldr w5, [x3, x4]",
        SIZED,
        "",
    ),
    ("ldr x1, =a | ldr x2, =b | sub x3, x2, x1 | str wzr, [x1, x3]", SIZED, ""),
    ("ldr x0, =d | ldr x1, =m - n | bl printf", "", ""),
    ("ldr x1, =n | ldp w2, w3, [x1]", "", ""),
    (SORT, "", f"{ORDER} | ret"),
    (SORT.replace("order", "strcmp"), "", ""),
    ("adr x0, g | bl atexit", "", "g: ldr x0, =word | b puts"),
    ("ldr x0, =word | bl puts | mov x0, #0 | bl fflush | mov x8, #93 | svc #0", "", ""),
]


@pytest.mark.parametrize("parts", INNOCENT, ids=lambda parts: parts[0])
def test_no_alarm(parts):
    trace = run(main(*parts), stdin="1")
    assert (trace.findings, trace.exit_code) == ((), 0)


def test_a_lowered_kind_is_a_warning_unless_the_run_crashed():
    program = main("mov x21, #1 | cbz x9, 1f | 1: nop")
    trace = run(program, warn=["callee-saved"])
    assert [each.kind for each in trace.findings + trace.warnings] == [
        "uninitialised",
        "callee-saved",
    ]
    assert run(program, warn="all").findings == ()
    assert run(main("mov x0, #7 | bl puts"), warn="all").findings[0].kind == "library-call"
    with pytest.raises(ValueError, match="callee-saved"):
        run(program, warn=["calee-saved"])


def test_a_program_that_may_bend_the_rules_finds_the_zeros_of_linux():
    source = "_start: ldr x1, [sp, #-64]\nadd x0, x1, x9\nmov x8, #93\nsvc #0"
    assert run(source, warn="all").exit_code == 0 != run(source).exit_code


@pytest.mark.parametrize("record", [True, False])
def test_spoil_puts_rubbish_where_a_call_may(record):
    program = main("mov x9, #3 | fmov d7, x9 | fmov d8, x9 | bl rand")
    kept, spoilt = (run(program, record=record, spoil=each) for each in (False, True))
    assert [kept.register(name) for name in ("x9", "d7", "d8")] == [3, 3, 3]
    assert [spoilt.register(name) == 3 for name in ("x9", "d7", "d8")] == [False, False, True]
    assert not record or spoilt.state(-1).register("x9") == spoilt.register("x9")
