import pytest

from mslib.analysis import cost
from mslib.analysis.branch_model import mispredictions, modelled_cost, wrong_guesses
from mslib.analysis.profile import Cost, line_costs
from mslib.asm import assemble
from mslib.machine import Buffer, run
from mslib.routines.annotators import run_annotator
from mslib.routines.costs import sample_board

COPY = """\
copy:   ldrb w3, [x1], #1
        strb w3, [x0], #1
        cbnz w3, copy
        b    done
        nop
done:   ret
"""


def test_each_line_is_counted():
    trace = run(COPY, Buffer(4), Buffer(b"abc\0"))
    assert line_costs(trace) == {
        1: Cost(4, loads=4),
        2: Cost(4, stores=4),
        3: Cost(4, branches=4, taken=3),
        4: Cost(1),
        6: Cost(1),
    }
    assert mispredictions(trace) == {3: 2}
    assert modelled_cost(trace, penalty=10) == 14 + 20


def test_a_branch_that_ends_the_run_is_counted():
    trace = run("mov x0, #0\ncbz x0, end\nnop\nend:", fragment=True)
    assert line_costs(trace)[2] == Cost(1, branches=1, taken=1)


def test_the_totals_agree_with_the_recorded_accesses():
    trace = run_annotator("neon", sample_board(30, 16))
    total = sum(line_costs(trace).values(), Cost())
    stores = sum(access.is_write for access in trace.accesses)
    assert (total.executed, total.stores) == (len(trace), stores)
    assert total.loads == len(trace.accesses) - stores


@pytest.mark.parametrize(
    ("pattern", "wrong"),
    [("nnnnnn", 0), ("TTTTTT", 1), ("TTTTnTTTTn", 3), ("TnTnTn", 6), ("TTTTTTnnnn", 3)],
)
def test_the_counter_saturates_and_forgives_one_surprise(pattern, wrong):
    assert len(list(wrong_guesses((0, went == "T") for went in pattern))) == wrong


def test_each_branch_has_its_own_counter():
    assert list(wrong_guesses([(4, True), (8, False)] * 5)) == [4]


def test_only_branches_on_the_mines_make_the_model_depend_on_them():
    def wrong(name, density):
        return sum(mispredictions(run_annotator(name, sample_board(12, 8, density))).values())

    assert wrong("checked", 0.5) > 3 * wrong("checked", 0)
    assert wrong("branchless", 0.5) == wrong("branchless", 0)


def test_cost_measures_the_routine_that_it_runs():
    helper = "helper: add x0, x0, #1\nret\n"
    main = "main: mov x9, x30\nbl helper\nmov x30, x9\nadd x0, x0, #2\nret"
    program = assemble(helper + main)
    assert cost(program, 1) == cost(program, 1, entry="main") != cost(program, 1, entry="helper")
