"""Layout, symbols and the line map."""

from itertools import pairwise

import capstone
import pytest

from mslib.asm import TEXT_ADDRESS, assemble

EVERY_SECTION = """\
.bss
zeros: .skip 16
.comm common, 16, 8
.lcomm local, 16
.data
number: .word 7
.section .mine, "aw"
mine: .quad number
.section .rodata.str1.1, "aMS", @progbits, 1
.L.str: .asciz "hi"
.section .rodata.cst16, "aM", @progbits, 16
table: .fill 16, 1, 3
.section .text.later, "ax"
.global later
later: ret
.text
.global first
first: adr x0, local
.Lnext: adr x1, table
1: b 1b
"""


def disassembly(program):
    engine = capstone.Cs(capstone.CS_ARCH_ARM64, capstone.CS_MODE_ARM)
    return [f"{name} {rest}" for *_, name, rest in engine.disasm_lite(program.code, TEXT_ADDRESS)]


def test_sections_fold_into_four_with_a_gap_between():
    program = assemble(EVERY_SECTION)
    assert [(each.name, each.writable) for each in program.sections] == [
        (".text", False),
        (".rodata", False),
        (".data", True),
        (".bss", True),
    ]
    assert program.text.address == TEXT_ADDRESS
    for before, after in pairwise(program.sections):
        assert after.address % 4096 == 0
        assert after.address - before.address - len(before.data) >= 4096
    homes = {
        name: section.name
        for name, address in program.symbols.items()
        for section in program.sections
        if 0 <= address - section.address < len(section.data)
    }
    assert homes.keys() == program.symbols.keys()
    assert homes == {
        **dict.fromkeys(["first", ".Lnext", "later"], ".text"),
        **dict.fromkeys([".L.str", "table"], ".rodata"),
        **dict.fromkeys(["number", "mine"], ".data"),
        **dict.fromkeys(["zeros", "common", "local"], ".bss"),
    }
    assert program.exported[:2] == ("first", "later")
    assert program.symbols["number"].to_bytes(8, "little") in program.sections[2].data


@pytest.mark.parametrize("pair", ["t\nadd x0, x0, :lo12:t", "t@PAGE\nadd x0, x0, t@PAGEOFF"])
def test_adrp_and_add_stay_as_written(pair):
    program = assemble(f"adrp x0, {pair}\n.data\n.space 5000\nt: .word 7")
    page, offset = divmod(program.symbols["t"], 4096)
    assert disassembly(program) == [f"adrp x0, #{page * 4096:#x}", f"add x0, x0, #{offset:#x}"]


def test_absolute_addresses_are_filled_in():
    program = assemble("movz x0, #:abs_g1:t\nmovk x0, #:abs_g0_nc:t\nldr x1, =t\nt: ret")
    assert disassembly(program)[:2] == ["mov x0, #0x400000", "movk x0, #0xc"]
    assert program.code[-8:] == program.symbols["t"].to_bytes(8, "little")


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("\ufeff// a\r\n/* b\r\nc */ nop\r\n\r\nf:\r\nret", [3, 6]),
        (".macro two\nnop\nnop\n.endm\ntwo\nret", [5, 5, 6]),
        (".rept 2\nnop\n1: mov w0, #1+1\n.endr\nret", [2, 3, 2, 3, 5]),
        (".rept 2\n.if 1\nnop\n.endif\n.endr", [1, 1]),
        ("nop\n.balign 16\n.inst 1, 2\n.inst 3\nret", [1, 2, 2, 2, 3, 3, 4, 5]),
        ("ldr x0, =0x123456789\nret\n.word 5", [1, 2]),
        ('.file 1 "a.c"\n.loc 1 90\nnop\n# 40 "x"\nret\n.section .debug_line\n.byte 1', [3, 5]),
        ("f: .cfi_startproc\nret\n.cfi_endproc\n.size f, .-f", [2]),
        ("", []),
    ],
)
def test_line_map(source, lines):
    program = assemble(source)
    assert program.lines == {TEXT_ADDRESS + 4 * i: line for i, line in enumerate(lines)}
    assert program.source.split("\n") == source.lstrip("\ufeff").replace("\r", "").split("\n")


def test_aliases_name_real_registers():
    program = assemble("count .req W3\nalso .req count\nback .req lr\n.unreq count")
    assert program.aliases == {"count": "w3", "also": "w3", "back": "x30"}


def test_a_source_is_built_once():
    assert assemble("nop\r\nret") is assemble("nop\nret")


@pytest.mark.parametrize("part", ["symbols", "lines", "aliases"])
def test_a_program_cannot_be_changed(part):
    with pytest.raises(TypeError):
        getattr(assemble("n .req x1\nf: ret"), part)["f"] = 1
