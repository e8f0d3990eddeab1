"""System calls against QEMU's, and what differs on purpose: files in memory, time and chance."""

import io
import struct
import time

import pytest

from mslib import assemble, run
from mslib.machine import limits
from tests.support import gnu
from tests.support.programs import main

CREATE, EXCLUSIVE, TRUNCATE, APPEND = 0o100, 0o200, 0o1000, 0o2000
HERE = -100


def script(*calls):
    """A program that makes each call, and then prints every result and its buffer."""
    lines = [".global _start", "_start: ldr x19, =results"]
    for number, *values in calls:
        lines += [f"ldr x{n}, ={value}" for n, value in enumerate(values)]
        lines += [f"mov x8, #{number}", "svc #0", "cmp x0, #0", "str x0, [x19], #8"]
    lines += ["mov x0, #1", "ldr x1, =buffer", "sub x2, x19, x1", "mov x8, #64", "svc #0"]
    lines += ["mov x0, #0", "mov x8, #93", "svc #0", ".data"]
    lines += ['a: .asciz "calls-a.txt"', 'b: .asciz "calls-b.txt"', 'empty: .asciz ""']
    lines += [".balign 8", "pieces: .quad a, 3, b, 7", "never: .quad 0, -1"]
    return "\n".join([*lines, "buffer: .skip 128", f"results: .skip {8 * len(calls)}"])


def results(trace):
    return [number for (number,) in struct.iter_unpack("<q", trace.stdout[128:])]


FILES = script(
    (56, HERE, "a", 0),
    (56, HERE, "empty", 0),
    (56, HERE, "a", 1 | CREATE | EXCLUSIVE, 0o644),
    (56, HERE, "a", 1 | CREATE | EXCLUSIVE, 0o644),
    (64, 3, "a", 11),
    (63, 3, "buffer", 4),
    (62, 3, 14, 0),
    (66, 3, "pieces", 2),
    (62, 3, -99, 1),
    (62, 3, 0, 7),
    (82, 3),
    (57, 3),
    (57, 3),
    (56, HERE, "a", 2 | APPEND),
    (64, 3, "b", 2),
    (62, 3, -20, 2),
    (63, 3, "buffer", 100),
    (63, 3, "buffer", 100),
    (38, HERE, "a", HERE, "b"),
    (48, HERE, "a", 0),
    (48, HERE, "b", 0),
    (56, HERE, "b", 1 | TRUNCATE),
    (62, 3, 0, 2),
    (35, HERE, "b", 0),
    (35, HERE, "b", 0),
    (56, 77, "a", 0),
    (64, 0x7FF, "a", 1),
    (222, 0, 0, 3, 0x22, -1, 0),
    (215, 5, 4096),
    (113, 99, "buffer"),
    (101, "never", 0),
    (29, 3, 0x5401, "buffer"),
)


@pytest.mark.parametrize("real", [False, True])
def test_results_and_error_numbers_equal_those_under_qemu(real, tmp_path):
    trace = run(FILES, folder=tmp_path if real else None)
    assert trace.stdout == gnu.run_program(FILES).stdout
    assert (trace.findings, dict(trace.files), list(tmp_path.iterdir())) == ((), {}, [])


def test_files_are_in_memory(tmp_path):
    (tmp_path / "calls-b.txt").write_text("the host's")
    source = script(
        (56, HERE, "b", 0), (56, HERE, "a", 1 | APPEND), (64, 3, "b", 5), (80, 3, "buffer")
    )
    trace = run(source, files={"./calls-a.txt": "old "})
    assert results(trace) == [-2, 3, 5, 0]
    assert trace.files == {"calls-a.txt": b"old calls"}
    assert struct.unpack_from("<q", trace.stdout, 48) == (9,)
    assert [path.name for path in tmp_path.iterdir()] == ["calls-b.txt"]


@pytest.fixture
def folders(tmp_path):
    inside, outside = tmp_path / "inside", tmp_path / "outside"
    (inside / "sub").mkdir(parents=True)
    outside.mkdir()
    (outside / "secret").write_text("secret")
    (inside / "mine").write_text("mine")
    try:
        (inside / "link").symlink_to(outside / "secret")
        (inside / "door").symlink_to(outside)
        (inside / "dangling").symlink_to(outside / "new")
    except OSError:
        pytest.skip("needs symbolic links")
    return inside, outside


WITH_A_PATH = {
    "read": "ldr x0, [x1, #8] | mov w1, #0 | bl open",
    "write": "ldr x0, [x1, #8] | mov w1, #0x1a4 | bl creat",
    "remove": "ldr x0, [x1, #8] | bl remove",
    "move out": "ldr x1, [x1, #8] | ldr x0, =word | bl rename",
    "move in": "ldr x0, [x1, #8] | ldr x1, =r | bl rename",
}


@pytest.mark.parametrize("action", WITH_A_PATH)
def test_no_path_leads_out_of_the_folder(folders, action):
    inside, outside = folders
    program = main(WITH_A_PATH[action] + " | b leave")
    paths = ["../outside/secret", "sub/../../outside/new", "door/secret", "door/new", ".."]
    links = ["link", "dangling"] if action in ("read", "write") else []
    for path in [*paths, str(outside / "secret"), *links]:
        assert run(program, argv=["p", path], folder=inside).exit_code == 255, path
    assert {path.name: path.read_text() for path in outside.iterdir()} == {"secret": "secret"}
    assert run(program, argv=["p", "sub/../mine"], folder=inside).exit_code != 255


def test_a_replay_touches_nothing_a_second_time(tmp_path):
    program = main(
        "ldr x0, =word | ldr x1, =add | bl fopen | mov x19, x0 | bl getchar | mov x1, x19"
        " | bl fputc | ldr x0, =room | mov x1, #8 | mov w2, #0 | bl getrandom"
        " | ldr x0, =word | bl puts",
        data='add: .asciz "a"',
    )
    out = io.BytesIO()
    options = {"stdin": io.BytesIO(b"*"), "stdout": out, "folder": tmp_path, "live": True}
    trace = run(program, record=False, **options)
    again, room = trace.replay(), program.symbols["room"]
    assert (again.findings, len(again), again.read(room, 8)) == (
        (),
        len(trace),
        trace.read(room, 8),
    )
    assert ((tmp_path / "mine").read_bytes(), out.getvalue()) == (b"*", b"mine\n")


def test_time_and_chance_repeat_unless_they_are_live():
    program = assemble(script((278, "buffer", 16, 0), (169, "buffer + 16", 0)))
    assert run(program).stdout == run(program, record=False).stdout
    first, second = (run(program, live=True).stdout for _ in range(2))
    assert first[:16] != second[:16]
    assert abs(struct.unpack_from("<q", first, 16)[0] - time.time()) < 600


def test_sleeping_moves_the_clock_and_does_not_wait():
    body = "mov x0, #0 | bl time | mov x19, x0 | mov w0, #9000 | bl sleep | mov x0, #0 | bl time"
    assert run(main(body + " | sub x9, x0, x19")).register("x9") == 9000


@pytest.mark.parametrize("record", [True, "bounds", False])
def test_brk_and_mmap_give_zeroed_memory(record):
    source = """_start: mov x0, #0 | mov x8, #214 | svc #0 | mov x19, x0
        add x0, x0, #0x40, lsl #12 | svc #0 | ldr x20, [x0, #-8] | str x0, [x0, #-8]
        mov x0, #0 | mov x1, #5000 | mov x2, #3 | mov x3, #0x22 | mov x8, #222 | svc #0
        ldr x21, [x0, #8184] | mov x22, x0 | mov x8, #215 | svc #0 | ldr x1, [x22]
        orr x0, x20, x21 | mov x8, #93 | svc #0""".replace(" | ", "\n")
    trace = run(source, record=record)
    assert (trace.exit_code, trace.register("x22") % 4096) == (0, 0)
    assert [each.kind for each in trace.findings] == ["use-after-free"] * bool(record)


def test_only_the_low_half_of_x8_names_the_call():
    trace = run("_start: mov x0, #3\nmovk x8, #93\nmovk x8, #0, lsl #16\nsvc #0")
    assert (trace.exit_code, trace.findings) == (3, ())


OPEN = "ldr x0, =word | ldr x1, =w | bl fopen"


@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize(
    ("body", "words"),
    [
        (
            f"{OPEN} | mov x19, x0 | 1: ldr x0, =word | mov x1, x19 | bl fputs | b 1b",
            "bytes in files",
        ),
        (
            "ldr x0, =word | mov w1, #0x1a4 | bl creat | mov x1, #1 << 40 | mov w2, #0 | bl lseek"
            " | mov w0, #3 | ldr x1, =word | mov x2, #1 | bl write",
            "bytes in files",
        ),
        (
            "mov w19, #0 | 1: ldr x0, =room | ldr x1, =in | add w19, w19, #1 | mov w2, w19"
            " | bl sprintf | ldr x0, =room | ldr x1, =w | bl fopen | bl fclose | b 1b",
            "20 files",
        ),
    ],
)
def test_a_run_stops_at_the_limits_on_files(body, words, real, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 20)
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    (finding,) = run(main(body), record=False, folder=tmp_path if real else None).findings
    assert words in finding.cause


def test_open_fails_when_too_many_files_are_open():
    trace = run(main(f"mov x19, #0 | 1: add x19, x19, #1 | {OPEN} | cbnz x0, 1b | mov x9, x19"))
    assert trace.register("x9") == limits.OPEN_FILES - 2
