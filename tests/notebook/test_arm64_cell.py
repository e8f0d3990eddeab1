import ipywidgets
import pytest

from mslib import AssemblyError, Buffer
from mslib.game import Board
from mslib.notebook import Live, show_in
from mslib.notebook.first_line import CellError
from mslib.notebook.live import WIDGET_VIEW
from mslib.notebook.magics.arm64 import show_cell
from mslib.routines import source
from mslib.views import note


def traced(line, cell="nop", **namespace):
    show_cell(f"{line} --trace t", cell, namespace)
    return namespace["t"]


def test_a_bare_cell_lists_its_machine_code_and_warnings():
    namespace = {}
    text = show_cell("eight", "mov x0, #010\n", namespace).text
    assert "d2800100" in text
    assert str(namespace["eight"].warnings[0]) in text


def test_values_are_python_and_spacing_is_forgiven():
    trace = traced("""X0 = 5, w1=' ' x2=(n + 1) x3=-1 x4="a b" x5=Buffer(3) w6="=" """, n=6)
    assert [trace.register(f"x{n}", True) for n in (0, 1, 2, 3, 6)] == [5, 32, 7, -1, ord("=")]
    assert trace.read(trace.register("x4"), 4) == b"a b\0"
    assert trace.locate(trace.register("x5"))[0].size == 3
    assert trace.findings == ()


@pytest.mark.parametrize("value", [Board.parse("*."), "* \n", b"* \n\0", Buffer(b"* \n\0")])
def test_a_variable_names_its_buffer(value):
    trace = traced("x0=field x1=field", field=value)
    assert trace.buffer("field") == b"* \n\0"
    assert trace.register("x0") == trace.register("x1")


@pytest.mark.parametrize("board", ["*./..", '"* /  "', "field"])
def test_board_calls_annotate(board):
    trace = traced(f"--board {board}", source("annotate_checked"), field="*.\n..\n")
    assert trace.buffer("out") == b"*1\n11\n\0"


def test_only_a_function_is_held_to_the_calling_convention():
    assert traced("--run", "mov x19, #1").findings == ()
    assert traced("--run", "mov x19, #1\nret").findings[0].kind == "callee-saved"


def test_a_routine_is_built_from_pieces():
    namespace = {}
    show_cell("names", "n .req x0", namespace)
    show_cell("body --piece", "add n, n, #1\nb done", namespace)
    cell = '.include "names"\n.include "body"  // the work\ndone: ret'
    assert traced("x0=4", cell, **namespace).result == 5
    assert show_cell("", cell, namespace).text.split("\n")[2:] == ["   4      d65f03c0  done: ret"]


def test_errors_name_the_line_that_the_learner_sees():
    namespace = {"good": "nop\nnop", "bad": "nop\nmvo x0, #1"}
    for cell, message in [
        ('.include "good"\nmvo x0, #1', "mvo"),
        ('nop\n.include "bad"', "line 2 of `bad`"),
        ('nop\n.include "missing"', "`%%arm64 missing` first"),
    ]:
        with pytest.raises(AssemblyError, match=message) as caught:
            show_cell("", cell, namespace)
        assert caught.value.line == 2
    assert "line 1: mvo x0, #1" in show_cell("--fails", "mvo x0, #1", {}).text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--rnu", "Try --run"),
        ("--board", "needs a value"),
        ("--board 5", "not a board"),
        ("--board *./.", "Row 1 is 1 wide"),
        ("x0", "as in `x0=5`"),
        ("r0=5", "not a register"),
        ("x0=nothing", "`nothing` has no value yet"),
        ("x0=(1", "Python cannot work out"),
        ("x0=1.5", "d0=1.5"),
        ("w0=1<<40", "32"),
        ("mov x0, #1", "line below"),
        ("my-name", "cannot be a Python name"),
        ("--piece", "has a name"),
        ("--entry nowhere", "no label `nowhere`"),
        ("--break top", "line numbers"),
        ("--stdin 5", "takes text"),
    ],
)
def test_a_bad_first_line_is_explained(line, message):
    with pytest.raises(CellError, match=message):
        show_cell(line, "nop", {})


def test_a_widget_leaves_a_still_picture():
    output = ipywidgets.Output()
    bundle = Live(output, note("still"))._repr_mimebundle_()
    assert bundle[WIDGET_VIEW]["model_id"] == output.model_id
    assert bundle["text/plain"] == "still"
    show_in(output, note("new"))
    assert output.outputs[0]["data"]["text/plain"] == "new"


def test_board_calls_annotate_even_below_another_function():
    cell = ".global first\nfirst: ret\n" + source("annotate_checked")
    assert traced("--board *.", cell).buffer("out") == b"*1\n\0"
