"""Several files, with includes and preprocessors. Each test runs in an empty folder."""

import shutil
from pathlib import Path

import pytest

from mslib import AssemblyError, assemble, run
from mslib.asm import assemble_files
from mslib.asm.data import Data
from mslib.asm.errors import UndefinedName
from mslib.exercises import check

needs_m4 = pytest.mark.skipif(not shutil.which("m4"), reason="m4 is not installed")
CALLER = """.global f
.equ N, 1
n .req x0
.data
value: .quad 40
.text
f:  stp x29, x30, [sp, #-16]!
    ldr n, value
    bl g
loop: add n, n, #N
    ldp x29, x30, [sp], #16
    ret
"""
CALLEE = """.global g
.equ N, 200
n .req x1
.data
value: .double 0.5
.text
g:  mov n, #N
loop: add x0, x0, n
    ret
.end
"""


def build(files, *names):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return assemble_files(*(names or files))


def places(program):
    return [program.where(line) for line in program.lines.values()]


def test_each_file_has_local_names_of_its_own():
    program = build({"g.s": CALLEE, "f.s": CALLER})
    trace = run(program, entry="f")
    assert (trace.result, trace.findings) == (241, ())
    assert places(program)[2:4] == ["line 9 of g.s", "line 7 of f.s"]
    kinds = {name: runs[0].kind for name, runs in program.declared.items()}
    assert kinds == {"value": "float", "value (f.s)": "int"}


def test_c_is_linked_with_real_headers_and_its_own_lines():
    header = "#define MORE 2\n"
    source = (
        '#include <stdio.h>\n#include "more.h"\nlong g(long n) {\n  return n + MORE - EOF;\n}\n'
    )
    program = build({"f.s": CALLER, "c/g.c": source, "c/more.h": header}, "f.s", "c/g.c")
    assert run(program, entry="f").result == 44
    assert "line 4 of c/g.c" in places(program)


def test_includes_nest_and_are_found_beside_the_source():
    files = {
        "src/a.s": 'f: nop\n.include "b.s" // more\nret\n.data\nt: .incbin "t.bin"',
        "src/b.s": '\ufeff.include "c.s"\r\nmov x0, #N\r\n'.encode("utf-16-le"),
        "src/c.s": '.equ N, 7\n.if 0\n.include "absent.s"\n.endif',
        "src/t.bin": bytes(range(70)),
    }
    program = build(files, "src/a.s")
    assert run(program).result == 7
    assert places(program) == ["line 1", f"line 2 of {Path('src/b.s')}", "line 3"]
    assert program.sections[1].data == bytes(range(70))


def test_a_capital_s_goes_through_the_c_preprocessor():
    source = '#include <asm/unistd.h>\n#include "n.h"\n/* two\nlines */\nf: mov x0, SUM\nret\n'
    program = build({"a.S": source, "n.h": "#define SUM (__NR_exit + 1)"}, "a.S")
    assert (run(program).result, places(program), program.warnings) == (
        94,
        ["line 5", "line 6"],
        (),
    )


@needs_m4
def test_asm_goes_through_m4_which_runs_no_command():
    source = "define(n_r, x0)\ndefine(two, `nop\nnop')\nf: mov n_r, 3\ntwo\nret\n"
    program = build({"a.asm": source})
    assert (run(program).result, places(program)[1:]) == (3, ["line 5", "line 5", "line 6"])
    with pytest.raises(AssemblyError):
        build({"b.asm": "syscmd(touch made)\n"})
    assert not Path("made").exists()


def test_a_missing_m4_is_named(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(AssemblyError, match="m4, which is not installed"):
        build({"a.asm": "ret"})


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("g.s", "nop\nmvo x0, x1", "line 2 of g.s: mvo"),
        ("g.s", 'nop\n.ascii "open', "line 2 of g.s"),
        ("g.s", "\ng: ret", "line 9 of f.s: bl g\n`g` is defined on line 2 of g.s"),
        ("g.s", ".global g, f\ng: f: ret", "line 2 of g.s.*\n.*line 7 of f.s"),
        ("g.s", "g: nop\ng: ret", "already defined, on line 1 of g.s"),
        ("g.s", '\n.include "absent.s"', "line 2 of g.s.*\n.*no other file"),
        ("g.s", '.include "g.s"', "cannot include itself"),
        ("g.S", '\n#include "absent.h"', "line 2 of g.S: .*absent.h"),
        ("g.S", "#define BAD mvo\n\nBAD x0, x1", "line 3 of g.S: mvo"),
        ("g.c", "int g(void) {\n return y;\n}", "line 2 of g.c"),
        ("g.c", "int fork(void);\nint g(void) {\n return fork();\n}", "line 3 of g.c.*\n`fork`"),
        pytest.param("g.asm", "\ndefine(`a", "line 2 of g.asm: m4", marks=needs_m4),
    ],
)
def test_an_error_names_the_learners_file_and_line(name, text, says):
    with pytest.raises(AssemblyError, match=says):
        build({"f.s": CALLER, name: text})


def test_includes_that_multiply_are_refused():
    files = {f"{n}.s": f'.include "{n + 1}.s"\n' * 2 for n in range(30)}
    with pytest.raises(AssemblyError, match="100 times"):
        build({**files, "30.s": ""}, "0.s")


@pytest.mark.parametrize("line", ['.include "{}"', '.incbin "{}"', '#include "{}"', "include({})"])
def test_an_answer_reaches_no_file(line):
    secret = Path("secret.s").absolute()
    secret.write_text("private_word x0\n")
    verdict = check("engine_flag", f"{line.format(secret.as_posix())}\nret\n")
    assert not verdict.passed
    assert "private_word" not in " ".join(map(str, verdict.findings))


def test_the_c_library_is_linked_unless_the_program_has_the_name():
    program = assemble("bl puts\nadrp x0, :got:stdout\nldr x0, [x0, :got_lo12:stdout]\nabs: b abs")
    assert set(program.imports) == {"puts", "stdout"}
    with pytest.raises(UndefinedName, match="not in the smaller one"):
        assemble("bl fork")


def test_padding_does_not_end_a_labels_data():
    program = assemble(".data\npairs: .word 1\n.balign 8\n.word 2\n.p2align 4\n.quad 3")
    start = program.symbols["pairs"]
    assert [(run.address - start, run.size) for run in program.declared["pairs"]] == [
        (0, 4),
        (8, 4),
        (16, 8),
    ]


def test_data_is_known_as_it_was_declared():
    program = assemble(
        '.data\nname: .asciz "a\\n\\101é"\n.balign 8\nnode: .word 1, 2\n.word 3, 4\n.quad name\n'
        ".size node, . - node\nlength: .quad node - name\n.bss\nroom: .skip 40"
    )
    name, node, room = (program.symbols[label] for label in ("name", "node", "room"))
    assert program.declared == {
        "name": (Data(name, 6, "text", 1),),
        "node": (Data(node, 16, "int", 4), Data(node + 16, 8, "pointer", 8)),
        "length": (Data(node + 24, 8, "int", 8),),
        "room": (Data(room, 40, "space", 1),),
    }
    assert program.sizes == {"node": 24}


def test_an_adrp_is_known_to_need_its_low_part_unless_a_page_was_asked_for():
    code = "adrp x0, t\nadd x0, x0, :lo12:t\n"
    program = assemble(f"{code}.data\nt: .word 1")
    start = program.text.address
    assert (program.pages, program.low_parts) == ({start: program.symbols["t"]}, {start + 4})
    assert assemble(f"{code}.data\n.balign 4096\nt: .word 1").pages == {}
