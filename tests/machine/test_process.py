"""Whole programs: how they start and end, their stack and heap, and what a recording keeps."""

import random

import pytest

from mslib import Int32, assemble, run
from mslib.machine import Array, Buffer, Float32, limits
from mslib.machine.heap import Heap
from tests.support import gnu
from tests.support.programs import main, main_source

DEPTHS = [True, "bounds", False]
LSE = ".arch armv8-a+lse\n"
DIVE = """.global main
main: mov x0, #{}
dive: sub sp, sp, #1, lsl #12
str x30, [sp]
subs x0, x0, #1
b.eq 1f
bl dive
1: ldr x30, [sp]
add sp, sp, #1, lsl #12
ret"""


@pytest.mark.parametrize("record", DEPTHS)
def test_main_is_given_its_arguments_afresh(record):
    program = main("mov w19, w0 | ldr x0, [x1, #8] | bl puts | mov w0, w19 | b leave")
    for argv in (["p", "é", "b"], ["p", "x" * 900], ["p", b"\xff"]):
        trace = run(program, argv=argv, record=record)
        first = argv[1] if isinstance(argv[1], bytes) else argv[1].encode()
        assert (trace.stdout, trace.exit_code, trace.findings) == (first + b"\n", len(argv), ())


def test_a_function_called_main_that_is_given_arguments_is_no_process():
    trace = run(".global main\nmain: add x0, x0, x1\nret", 300, 4)
    assert (trace.result, trace.exit_code, trace.is_process) == (304, None, False)
    assert trace.region("stack").size == limits.DEFAULT_STACK


def test_main_is_preferred_to_a_callback_above_it():
    assert run(".global f, main\nf: mov x0, #1\nret\nmain: mov x0, #2\nret").exit_code == 2


@pytest.mark.parametrize("record", DEPTHS)
def test_a_process_has_8_mib_of_stack(record):
    assert run(DIVE.format(2040), record=record).findings == ()
    assert [f.kind for f in run(DIVE.format(2060), record=record).findings] == ["stack-overflow"]


def test_endless_recursion_is_named_without_being_recorded():
    for padding, words in (("", "ran out of stack"), ("nop\n" * 4, "ever deeper")):
        trace = run(f"main: str x30, [sp, #-16]!\n{padding}bl main")
        assert len(trace) == limits.ENDLESS_RECORDING
        assert words in trace.findings[0].cause


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"argv": "a b"}, "list of strings"),
        ({"argv": ["x" * (1 << 20)]}, "argv may hold"),
        ({"files": {"a": 1}}, "bytes for each name"),
        ({"files": {str(n): b"" for n in range(1001)}}, "1,000 files"),
        ({"folder": "nowhere"}, "no folder"),
        ({"folder": ".", "files": {"a": b""}}, "not both"),
        ({"max_calls": 0}, "max_calls"),
    ],
)
def test_a_bad_request_names_its_cause(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        run("main: ret", **options)


MIXED = "ldr x0, =word | bl puts | mov w0, #1 | ldr x1, =r | mov x2, #1 | bl write"
HANDLERS = "g: ldr x0, =r | b puts | h: ldr x0, =w | b puts"


@pytest.mark.parametrize(
    "source",
    [
        main_source(MIXED),
        main_source(MIXED + " | mov w0, #3 | bl _exit"),
        main_source(
            "adr x0, g | bl atexit | adr x0, h | bl atexit | mov w0, #4 | b leave", "", HANDLERS
        ),
        main_source("ldr x0, =word | ldr x1, =r | bl fopen | ldr x0, =word | bl perror"),
        main_source("mov x0, #64 | mov x1, #1 | ldr x2, =word | mov x3, #4 | bl syscall"),
        main_source("ldr x0, =t | bl atoi | lsr x0, x0, #60 | b leave", 't: .asciz "-5"'),
    ],
)
def test_order_of_output_and_exit_code_equal_glibc(source):
    theirs, ours = gnu.qemu(gnu.with_glibc(source)), run(source, warn="all")
    assert (ours.stdout, ours.stderr, ours.exit_code) == (
        theirs.stdout,
        theirs.stderr,
        theirs.returncode,
    )


def test_a_terminal_gets_each_line_at_once():
    assert run(main(MIXED), terminal=True).stdout == b"mine\nr"


def test_a_call_is_one_step_on_the_line_that_made_it():
    trace = run(
        main("ldr x0, =in | ldr x1, =n | bl scanf | ldr x0, =d | ldr w1, n | bl printf"),
        stdin=" 42\n",
    )
    scan, show = (step for step in trace if step.library)
    assert (scan.line, scan.library.result, scan.writes, scan.depth) == (4, 1, {"x0": 1}, 1)
    assert [(each.register, each.text or each.value) for each in show.library.arguments] == [
        ("x0", b"%d\n"),
        ("w1", 42),
    ]
    assert trace.console == ((scan.index, 0, b" 42"), (show.index, 1, b"42\n"))
    assert trace.unset("x9", show.index + 1) == 2**64 - 1
    assert (trace.called, trace.calls) == ({"scanf", "printf"}, 2)
    assert len(run(trace.program, stdin=" 42\n", record=False)) == len(trace)


def test_a_callback_runs_inside_the_call():
    sort = "ldr x0, =a | mov x1, #3 | mov x2, #1 | adr x3, g | bl qsort"
    program = main(
        sort, "a: .byte 3, 1, 2", "g: ldrb w0, [x0] | ldrb w1, [x1] | sub w0, w0, w1 | ret"
    )
    trace = run(program)
    assert trace.read(program.symbols["a"], 3) == bytes([1, 2, 3])
    assert {step.depth for step in trace if step.address == program.symbols["g"]} == {2}
    assert (trace[-1].depth, trace.findings) == (0, ())


def test_heap_blocks_can_be_read_at_any_step():
    body = "mov x0, #8000 | bl malloc | mov x19, x0 | mov w9, #600 | 1: str w9, [x19, #4060]"
    trace = run(main(body + " | stur x9, [x19, #8] | subs w9, w9, #1 | b.ne 1b | bl free"))
    (block,) = trace.blocks
    assert (block.size, trace[block.made].line, trace[block.freed].library.name) == (
        8000,
        3,
        "free",
    )
    assert trace.locate(block.address + 9)[1] == 9
    for step in random.Random(1).sample([each for each in trace if each.line == 7], 50):
        state = trace.state(step.index)
        assert state.read(block.address + 4060, 100)[:4] == state.register("w9").to_bytes(
            4, "little"
        )


def test_live_blocks_never_overlap_and_freed_room_is_used_again(monkeypatch):
    monkeypatch.setattr(limits, "HEAP", 1 << 20)
    rng, heap, live = random.Random(1), Heap(), []
    for _ in range(5000):
        if len(live) > 40:
            heap.free(live.pop(rng.randrange(len(live))), 0, None)
        live.append(heap.allocate(rng.randint(0, 3000), 16, False, "malloc", 0, None))
        assert heap.usable(live[-1].end - 1) == range(live[-1].address, live[-1].end)
    spans = sorted((block.address, block.end) for block in live)
    assert all(end < start for (_, end), (start, _) in zip(spans, spans[1:], strict=False))


def test_malloc_gives_0_past_the_limit():
    trace = run(main(f"ldr x0, ={limits.HEAP} | bl malloc | mov x9, x0"))
    assert (trace.register("x9"), trace.findings) == (0, ())


@pytest.mark.parametrize("record", DEPTHS)
def test_floats_have_their_own_registers(record):
    source = "fcvt d1, s1\nscvtf d2, x0\nfmadd d0, d0, d1, d2\nret"
    trace = run(source, 2.5, 7, Float32(0.5), returns="d0", record=record)
    assert (trace.float("d0"), trace.float("d1"), trace.findings) == (8.25, 0.5, ())
    assert run("fadd s0, s1, s1\nret", registers={"s1": 1.5}, record=record).float("s0") == 3
    assert run("ldr d0, [sp]\nret", *[0.0] * 8, 1, 9.5, record=record).float() == 9.5


def test_lists_are_arguments():
    numbers, reals, small = [3, -1, 2], [1, 0.5], Array([1, 2], "int16", "small")
    source = "ldr x9, [x0, #8]\nstr x9, [x0]\nldr x9, [x1, #8]\nstr x9, [x1]\nstrh wzr, [x2]\nret"
    trace = run(source, numbers, reals, small)
    assert [trace.values(each) for each in (numbers, reals, "small")] == [
        [-1, -1, 2],
        [0.5, 0.5],
        [0, 2],
    ]
    assert [Array(each).element for each in ([Int32(1)], [Float32(1)], [])] == [
        "int32",
        "float",
        "int64",
    ]
    with pytest.raises(ValueError, match="Item 1 of the list does not fit in 8 bits"):
        Array([1, 256], "uint8")


def test_a_list_of_pointers():
    row = Buffer("*.", "row")
    source = "ldp x1, x2, [x0]\nldp x3, x4, [x0, #16]\nldrb w1, [x1, #2]\nldr x3, [x3]\nret"
    trace = run(source, ["ab", row, [7], None])
    assert [trace.register(f"x{n}") for n in (1, 2, 3, 4)] == [0, trace.region(row).address, 7, 0]
    assert trace.findings == ()


def test_the_upper_half_of_a_narrow_argument_on_the_stack_is_unset():
    assert run("ldr w0, [sp]\nret", *range(8), Int32(5)).findings == ()
    (finding,) = run("ldr x0, [sp]\nret", *range(8), Int32(5)).findings
    assert (finding.kind, finding.line) == ("uninitialised", 1)


def test_an_atomic_carries_an_unset_value():
    (finding,) = run(LSE + "ldadd w9, w2, [x0]\nmov x0, #0\nret", Buffer(4)).findings
    assert "used w9 before anything set it" in finding.cause


@pytest.mark.parametrize("record", DEPTHS)
def test_signed_atomics_compare_as_signed(record):
    cells = Array([-1, -1, 5], "int32")
    source = "ldsmax w1, w2, [x0]\nadd x0, x0, #4\n"
    source += "stsminb w1, [x0]\nadd x0, x0, #4\nstsmin w2, [x0]\nret"
    trace = run(LSE + source, cells, 5, record=record)
    assert (trace.values(cells), trace.register("w2", signed=True)) == ([5, -1, -1], -1)


@pytest.mark.parametrize("record", DEPTHS)
def test_what_linux_lets_a_program_do_to_the_caches(record):
    source = "dc zva, x0\ndc cvau, x0\nic ivau, x0\nmrs x1, cntvct_el0\nmrs x2, cntvct_el0\nret"
    trace = run(source, Buffer("*" * 65, "out"), record=record)
    assert (trace.buffer("out"), trace.findings, len(trace)) == (bytes(64) + b"*", (), 6)
    assert trace.register("x1") < trace.register("x2")


def test_a_fragment_may_branch_past_its_data_to_the_end():
    source = 'adr x9, t\nldrb w3, [x9]\nb e\nt: .ascii "012345678"\n.balign 4\ne:'
    assert run(assemble(source), fragment=True).finished
