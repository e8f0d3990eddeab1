"""What each entry states is checked by running it, here and under QEMU."""

import ast
import itertools
import re
import struct

import pytest

from mslib import assemble, run
from mslib.arm64.conditions import CONDITIONS
from mslib.asm.c_library import FUNCTIONS
from mslib.asm.statements import split_statements
from mslib.machine.reference import TOPICS, NoEntry, entries, look_up, topic
from tests.support import gnu

EVERY = [entry for name in TOPICS if name != "library" for entry in topic(name)]
INSTRUCTIONS = [entry for entry in EVERY if entry.topic != "directives"]
DUMP = struct.Struct("<4QQ8x16s16s")
# probe(flags, text, dump, force): if `force`, NZCV is `flags` just before the instruction.
PROBE = """
probe:  stp x19, x30, [sp, #-32]!
        stp x20, x21, [sp, #16]
        mov x19, x2
        lsl x20, x0, #28
        mov x21, x3
        mov x0, #0
        movi v0.2d, #0
{example}
        .text
        stp x0, x1, [x19]
        stp x2, x3, [x19, #16]
        mrs x0, nzcv
        str x0, [x19, #32]
        stp q0, q1, [x19, #48]
        ldp x20, x21, [sp, #16]
        ldp x19, x30, [sp], #32
        ret
"""


def each(items):
    return pytest.mark.parametrize("entry", items, ids=lambda item: item.name)


def assert_result(entry, state):
    for fact in entry.result:
        name, stated = fact.split(" = ")
        if name == "NZCV":
            assert f"{state['nzcv'] >> 28:04b}" == stated
        elif name == "text":
            assert state["text"] == ast.literal_eval(stated).encode() + b"\0"
        elif name in ("printed", "room"):
            assert state[name] == ast.literal_eval(stated).encode()
        elif name == "d0":
            assert struct.unpack_from("<d", state["v0"].to_bytes(16, "little"))[0] == float(stated)
        elif vector := re.fullmatch(r"(v\d)\.(\d+)([bh])", name):
            lanes = struct.unpack_from(
                f"<{vector[2]}{vector[3].upper()}", state[vector[1]].to_bytes(16, "little")
            )
            wanted = stated[1:-1].encode() if stated[0] == '"' else map(int, stated.split())
            assert lanes == tuple(wanted)
        else:
            value, size = ast.literal_eval(stated), 2 ** (32 if name[0] == "w" else 64)
            number = ord(value) if isinstance(value, str) else value
            assert state[f"x{name[1:]}"] % size == number % size


def under_qemu(entry):
    """The final state of the plain example, then of the 16 with the flags forced."""
    lines = entry.example.split("\n")
    if entry in INSTRUCTIONS:
        at = max(s.line for s in split_statements(entry.example) if s.name == entry.name) - 1
        label, colon, code = lines[at].partition("//")[0].rpartition(":")
        lines[at] = f"{label}{colon} cbz x21, 9f\nmsr nzcv, x20\n9: {code}"
    text = entry.text.encode() + b"\0"
    cases = [(0, text, bytes(DUMP.size), 0)] + [(n, text, bytes(DUMP.size), 1) for n in range(16)]
    names = ("x0", "x1", "x2", "x3", "nzcv", "v0", "v1")
    for result in gnu.call_many(PROBE.format(example="\n".join(lines)), "probe", cases):
        *numbers, v0, v1 = DUMP.unpack(result.buffers[1])
        values = (*numbers, int.from_bytes(v0, "little"), int.from_bytes(v1, "little"))
        yield dict(zip(names, values, strict=True)) | {"text": result.buffers[0]}


@each(EVERY)
def test_the_example_gives_its_result(entry):
    trace = entry.run()
    assert (trace.finished, trace.findings, trace.program.warnings) == (True, (), ())
    used = {statement.name for statement in split_statements(entry.example)}
    assert used & {entry.name, *entry.also}
    assert {step.instruction.mnemonic for step in trace} <= set(entries())
    text = {"text": trace.buffer("text")} if entry.text else {}
    assert_result(entry, {**trace.state(len(trace)).registers, **text})


@each(EVERY)
def test_qemu_agrees_about_the_result_and_the_flags(entry):
    plain, *forced = under_qemu(entry)
    assert_result(entry, plain)
    if entry not in INSTRUCTIONS:
        return
    sets = [state["nzcv"] >> 28 for state in forced] != list(range(16))
    outcomes = {(s["x0"], s["v0"], s["text"], sets and s["nzcv"]) for s in forced}
    assert (sets, len(outcomes) > 1) == (bool(entry.sets_flags), entry.reads_flags)


@each([entry for entry in topic("library") if entry.example])
def test_a_library_example_gives_its_result(entry):
    trace = entry.run()
    assert (trace.finished, trace.findings) == (True, ())
    assert entry.name in trace.program.imports
    room = trace.program.symbols.get("room")
    state = {"printed": trace.stdout, "room": room and trace.read(room, 64).rstrip(b"\0")}
    assert_result(entry, {**trace.state(len(trace)).registers, **state})


def test_every_library_function_has_an_entry():
    for name, function in FUNCTIONS.items():
        assert function.declaration in look_up(f"{name}()").title
    assert (look_up("fabs").topic, look_up("bl fabs").topic) == ("floats", "library")


def test_every_form_assembles():
    forms = [form for entry in INSTRUCTIONS for form, _ in entry.forms]
    assert len(assemble("label:\n" + "\n".join(forms)).lines) >= len(forms)
    assert all(form.split()[0] == e.name for e in INSTRUCTIONS for form, _ in e.forms)


@each(CONDITIONS)
def test_a_condition_holds_when_it_says(entry):
    program = assemble(f"cmp w1, w2\ncset w0, {entry.synonym or entry.name}\nret")
    for a, b in itertools.product((-(2**31), -1, 0, 1, 2**31 - 1), repeat=2):
        trace = run(program, 0, a, b, record=False)
        flags = dict(zip("NZCV", map(int, f"{trace.register('nzcv') >> 28:04b}"), strict=True))
        assert trace.result == eval(entry.flags, flags)
        if compared := re.fullmatch(r"(a [<>=!]+ b)(, unsigned|, signed)?", entry.meaning):
            values = (a % 2**32, b % 2**32) if compared[2] == ", unsigned" else (a, b)
            assert trace.result == eval(compared[1], dict(zip("ab", values, strict=True)))


def test_no_name_has_two_meanings():
    names = [
        *TOPICS,
        *(name for each in TOPICS for entry in topic(each) for name in (entry.name, *entry.also)),
    ]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("LDRB", "ldrb"),
        ("ldrb w4, [x7]", "ldrb"),
        ("`cinc`", "cinc"),
        ("hs", "b.hs"),
        ("beq", "b.eq"),
        ("b.cs", "b.hs"),
        ("bl", "bl"),
        ("req", ".req"),
        (".asciz", ".ascii"),
    ],
)
def test_look_up_forgives(typed, name):
    assert look_up(typed).name == name


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("ldbr", "`ldrb`"), ("xor", "`eor"), ("divide", "`udiv` or `sdiv`"), ("?!", "`%ref` alone")],
)
def test_a_miss_suggests_what_was_meant(typed, advice):
    with pytest.raises(NoEntry, match=advice):
        look_up(typed)
