"""Programs as people write them: the right ones run as under QEMU, and the faulty ones are told."""

import tomllib
from pathlib import Path

import pytest

from mslib import assemble, run

PROGRAMS = tomllib.loads(Path(__file__).with_name("programs.toml").read_text(encoding="utf-8"))
PARTS = {
    "MAIN": ".text\n.global main\nmain: stp x29, x30, [sp, #-64]!\nmov x29, sp\n"
    "stp x19, x20, [sp, #16]",
    "RETURN": "mov w0, #0\nldp x19, x20, [sp, #16]\nldp x29, x30, [sp], #64\nret",
    "START": ".text\n.global _start\n_start:",
    "EXIT": "mov x8, #93\nsvc #0",
}


def each(*, right):
    chosen = {name: case for name, case in PROGRAMS.items() if ("exit" in case) == right}
    return pytest.mark.parametrize("case", chosen.values(), ids=chosen)


def ran(case):
    source = "\n".join(PARTS.get(line, line) for line in case["source"].split("\n"))
    argv = ["prog", *case.get("args", [])]
    return run(assemble(source), argv=argv, stdin=case.get("stdin", "").encode())


@each(right=True)
def test_a_right_program_runs_with_no_finding(case):
    trace = ran(case)
    assert trace.findings == ()
    assert (trace.stdout.decode(), trace.exit_code) == (case.get("stdout", ""), case["exit"])


@each(right=False)
def test_a_faulty_program_is_told_where_and_why(case):
    trace = ran(case)
    assert any(
        finding.kind in case.get("kinds", [finding.kind])
        and trace.program.source_line(finding.line).endswith("// here")
        and any(word in finding.message for word in case.get("says", [""]))
        for finding in trace.findings
    ), trace.findings
