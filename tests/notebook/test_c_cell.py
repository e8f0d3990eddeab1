import pytest

from mslib.asm.errors import CompileError
from mslib.machine import Buffer, run
from mslib.notebook.first_line import CellError
from mslib.notebook.magics.c import show_cell
from mslib.routines.costs import c_source

COUNT = """
long count(const char *row, long length) {
    long mines = 0;
    for (long i = 0; i < length; i++) mines += row[i] == '*';
    return mines;
}
"""


def rows(picture):
    return [line.split(None, 4) for line in picture.text.split("\n") if line.startswith("-O")]


def test_every_level_is_listed_and_run():
    picture = show_cell("x0=row x1=100", COUNT, {"row": "*  * " * 20})
    levels, _, vectors, executed, results = zip(*rows(picture), strict=True)
    assert levels == ("-O0", "-O1", "-O2", "-O3")
    assert results == ("40",) * 4
    assert [count != "0" for count in vectors] == [False, False, True, True]
    assert int(executed[1]) > int(executed[2])
    assert picture.html.count("<details>") == 4


def test_a_name_keeps_the_program_and_one_level_is_shown_open():
    namespace = {}
    picture = show_cell("mine -O1", COUNT, namespace)
    assert "ldrb" in picture.text
    assert run(namespace["mine"], Buffer("** *"), 4).result == 3


@pytest.mark.parametrize(
    ("line", "source", "result"),
    [
        ("x0=200", "typedef unsigned char byte; byte f(byte x) { return x + 100; }", "44"),
        ("x0=1", "int f(int x) { return -x; }", "-1 (0xffffffff)"),
        ("x0=Buffer(2,'out')", "void f(char *p) { p[0] = '<'; }", "out = b'<\\x00'"),
        ("--board *../...", "void annotate(char *out, const char *in) { *out = 0; }", "wrong"),
    ],
)
def test_the_result_is_read_as_the_c_declares_it(line, source, result):
    assert rows(show_cell(f"-O1 {line}", source, {}))[0][4].endswith(result)


def test_the_shipped_source_is_right():
    assert rows(show_cell("-O3 --board *../..*", c_source(), {}))[0][4].endswith("right")


def test_a_stray_read_is_reported():
    assert "in the assembly at line" in show_cell('-O1 x0=b"**" x1=3', COUNT, {}).text


def test_an_error_names_the_line_of_the_c():
    with pytest.raises(CompileError) as caught:
        show_cell("", "int f(void) {\n    return nothing;\n}", {})
    assert caught.value.line == 2


@pytest.mark.parametrize(
    ("line", "source", "message"),
    [
        ("-O9", COUNT, "no level `-O9`"),
        ("-02", COUNT, "no level `-02`"),
        ("--piece", COUNT, "`%%c` takes"),
        ("--fast", COUNT, "`%%c` takes"),
        ("-O1 --board *.", COUNT, "no function `annotate`.*count"),
        ("-O1 --run", "int x;", "nothing to run"),
        ("-O1", "int g(void); int f(void) { return g(); }", "`g` is not defined"),
    ],
)
def test_mistakes_are_explained(line, source, message):
    with pytest.raises(CellError, match=message):
        show_cell(line, source, {})
