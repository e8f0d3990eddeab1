"""Arguments, limits, system calls and the stop button."""

import io
import signal
import threading

import pytest

from mslib import Buffer, Int32, assemble, run
from mslib.machine import limits

ECHO = """
_start:
1:  mov x0, #0
    adr x1, space
    mov x2, #8
    mov x8, #63
    svc #0
    cbz x0, 2f
    mov x2, x0
    mov x0, #1
    mov x8, #64
    svc #0
    b 1b
2:  mov x0, #7
    mov x8, #93
    svc #0
.bss
space: .skip 8
"""


def test_arguments_go_in_registers_and_then_on_the_stack():
    trace = run("ldr x9, [sp, #8]\nadd x0, x7, x9\nret", *range(9), -20)
    assert trace.register("x0", signed=True) == -13
    assert trace.findings == ()


def test_a_fragment_needs_no_ret_and_owes_nothing():
    trace = run("add w19, w3, #1", registers={"w3": -2}, fragment=True)
    assert (trace.finished, trace.findings, trace.register("x19")) == (True, (), 0xFFFF_FFFF)


def test_one_buffer_given_twice_is_one_place():
    both = Buffer(1)
    assert run("sub x0, x0, x1\nret", both, both).result == 0


def test_an_address_left_in_x0_does_not_pass_for_zero():
    assert run("ret", Buffer(1)).register("w0") != 0


def test_a_stray_read_meets_the_decoy():
    source = "ldurb w0, [x0, #-1]\nret"
    assert run(source, Buffer(1)).result == ord("*")
    assert run(source, Buffer(1), decoy=0).result == 0


def test_a_reused_emulator_starts_afresh():
    program = assemble(
        "adr x9, n\nldr x10, [x9]\nadd x10, x10, #1\nstr x10, [x9]\nldrb w11, [x0]\n"
        "strb wzr, [x0]\nadd x0, x10, x11\nret\n.data\nn: .quad 0"
    )
    traces = [run(program, Buffer(bytes([n])), record="bounds") for n in (3, 4, 5)]
    assert [trace.result for trace in traces] == [4, 5, 6]


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: run("ret", "* *"), "Buffer"),
        (lambda: run("ret", registers={"x1": 1.5}), "whole number"),
        (lambda: run("ret", 1 << 64), "64 bits"),
        (lambda: run("ret", Int32(1 << 32)), "32 bits"),
        (lambda: run("main: ret", entry="mian"), "Did you mean `main`"),
        (lambda: run("ret", registers={"r7": 1}), "no register"),
        (lambda: run("ret", max_steps=limits.RECORDED_STEPS + 1), "record=False"),
        (lambda: run("ret", max_steps=0), "max_steps"),
        (lambda: run("ret", stack_size=1 << 40), "stack_size"),
        (lambda: run("ret", Buffer(1, "a"), Buffer(1, "a")), "Two buffers"),
        (lambda: run(None), "Program"),
        (lambda: Buffer(1 << 40), "memory limit"),
        (lambda: Buffer(-1), "not possible"),
        (lambda: run("ret", record=False)[0], "record=True"),
        (lambda: run("ret").buffer("out"), "no buffer"),
    ],
)
def test_a_bad_request_names_its_cause(attempt, words):
    with pytest.raises((ValueError, TypeError), match=words):
        attempt()


def test_an_endless_loop_is_not_recorded_to_the_limit():
    trace = run("spin: b spin")
    assert len(trace) == limits.ENDLESS_RECORDING
    assert [finding.kind for finding in trace.findings] == ["step-limit"]


@pytest.mark.parametrize("record", [True, "bounds", False])
def test_a_linux_program_reads_writes_and_exits(record):
    trace = run(ECHO, stdin=b"hello, board", read_size=5, record=record)
    assert (trace.stdout, trace.exit_code, trace.findings) == (b"hello, board", 7, ())
    assert len(trace) == 3 * 11 + 9


def test_streams_are_used_once():
    out = io.BytesIO()
    trace = run(ECHO, stdin=io.BytesIO(b"abc"), stdout=out, record=False)
    assert (len(trace), out.getvalue()) == (20, b"abc")


def test_a_read_past_its_buffer_is_found():
    trace = run(ECHO.replace("#8\n", "#9\n"), stdin=b"123456789")
    assert (trace.findings[0].kind, trace.findings[0].line) == ("out-of-bounds-write", 7)


def test_other_files_cannot_be_read():
    trace = run("mov x0, #3\nmov x2, #4\nmov x8, #63\nsvc #0\nret", 0, Buffer(4), stdin=b"data")
    assert trace.register("x0", signed=True) == -9


@pytest.mark.parametrize("record", [True, "bounds", False])
def test_the_stop_button_works(record):
    program = assemble("spin: b spin")
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            run(program, record=record, max_steps=10**7 if record is True else 10**11)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("record", [True, "bounds", False])
def test_a_vector_register_keeps_all_its_bits(record):
    trace = run("movi v0.16b, #1\nret", registers={"v1": 1 << 127}, record=record)
    assert (trace.register("v0"), trace.register("v1")) == (int("01" * 16, 16), 1 << 127)


def test_reading_on_after_the_end_is_stopped():
    trace = run(ECHO.replace("cbz x0, 2f", "nop"), stdin=b"abc", record=False)
    assert "after the input has ended" in trace.findings[0].message


def test_input_earns_more_steps(monkeypatch):
    monkeypatch.setattr(limits, "DEFAULT_STEPS", 50)
    assert run(ECHO, stdin=bytes(400), record=False).finished
    assert not run(ECHO, stdin=bytes(400), record=False, max_steps=50).finished


DOUBLE = "double: add x0, x0, x0\nret\n"
CALLER = "main: mov x9, x30\nbl double\ncbz x0, out\nadd x0, x0, #1\nb out\nout: ret x9\n"
COUNT_DOWN = "down: cbz x0, 1f\nstr x30, [sp, #-16]!\nsub x0, x0, #1\nbl down\nldr x30, [sp], #16\n"


@pytest.mark.parametrize(
    "source, result",
    [
        (DOUBLE + CALLER, 7),
        (CALLER + DOUBLE, 7),
        (".global double, main\n" + DOUBLE + CALLER, 7),
        (".global double\n" + DOUBLE + CALLER, 6),
        (COUNT_DOWN + "1: ret\n" + DOUBLE, 0),
    ],
)
def test_the_default_entry_passes_over_helpers(source, result):
    trace = run(source, 3)
    assert (trace.result, trace.findings) == (result, ())
