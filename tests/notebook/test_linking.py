import pytest

from mslib import AssemblyError, run
from mslib.notebook.first_line import CellError
from mslib.notebook.magics import arm64, c

TWICE = ".global twice\ntwice: add x0, x0, x0\nloop: ret\n"
CALLER = """
.global f
f:  stp x29, x30, [sp, #-16]!
    bl {}
loop: ldp x29, x30, [sp], #16
    ret
"""


def test_c_calls_an_assembly_cell():
    namespace = {}
    arm64.show_cell("", TWICE, namespace)
    source = "long twice(long);\nlong f(long n) { return twice(n) + 1; }"
    assert c.show_cell("-O0 -O2 x0=20", source, namespace).text.count(" 41") >= 2


def test_assembly_calls_a_c_cell():
    namespace = {}
    c.show_cell("-O1", "long square(long n) { return n * n; }", namespace)
    picture = arm64.show_cell("x0=7 --trace t", CALLER.format("square"), namespace)
    assert (namespace["t"].result, namespace["t"].findings) == (49, ())
    assert "Linked with `square`" in picture.text


def test_a_fragment_ends_at_its_own_last_line():
    namespace = {}
    arm64.show_cell("", TWICE, namespace)
    arm64.show_cell("--trace t", "mov x0, #4\nbl twice\nadd x0, x0, #1", namespace)
    trace = namespace["t"]
    assert (trace.register("x0"), len(trace), trace.findings) == (9, 5, ())


def test_the_latest_cell_wins_and_keeps_its_main_to_itself():
    namespace = {}
    arm64.show_cell("", TWICE, namespace)
    arm64.show_cell("", ".global main, twice, f\nmain: f: ret\ntwice: mov x0, #3\nret", namespace)
    arm64.show_cell("p", CALLER.format("twice"), namespace)
    assert namespace["p"].exported == ("f", "twice")
    assert run(namespace["p"], 1).result == 3


def test_a_cell_comes_before_the_c_library():
    namespace = {}
    arm64.show_cell("", TWICE.replace("twice", "abs"), namespace)
    arm64.show_cell("x0=5 --trace t", CALLER.format("abs"), namespace)
    assert namespace["t"].result == 10


def test_two_cells_call_each_other():
    namespace = {}
    with pytest.raises(AssemblyError, match="`odd` is not defined"):
        source = ".global even\neven: cbz x0, 1f\nsub x0, x0, #1\nb odd\n1: mov x0, #1\nret"
        arm64.show_cell("", source, namespace)
    c.show_cell("p -O1", "long even(long); long odd(long n) { return n && even(n-1); }", namespace)
    assert [run(namespace["p"], n, entry="odd").result for n in range(4)] == [0, 1, 0, 1]


def test_a_missing_function_and_a_mistake_in_the_other_cell_are_named():
    namespace = {}
    with pytest.raises(CellError, match=r"`\.global twice`"):
        c.show_cell("-O1", "long twice(long); long f(void) { return twice(1); }", namespace)
    with pytest.raises(AssemblyError):
        arm64.show_cell("", TWICE.replace("add", "dda"), namespace)
    with pytest.raises(AssemblyError, match="line 2 of the cell of twice"):
        arm64.show_cell("", CALLER.format("twice"), namespace)


@pytest.mark.parametrize("line", ["x0=5 // five", "x0=10//2", "x0=5 # five", "x0=(10 // 2)"])
def test_a_first_line_may_end_in_a_comment(line):
    namespace = {}
    arm64.show_cell(f"--trace t {line}", "ret", namespace)
    assert namespace["t"].result == 5
