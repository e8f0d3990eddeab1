"""engine.s, deal.s and the three fills, in Unicorn with every check on, and under QEMU."""

import pytest

from mslib import routines
from mslib.exercises.field_inputs import fills, moves
from mslib.game import Board, annotated_bytes, placement
from mslib.machine import Buffer, run
from mslib.routines import arm64_engine
from mslib.routines.cells import GAME, Field
from mslib.routines.play import Game
from tests.support import gnu

FILLS = ["fill_recursive", "fill_stack", "fill_queue", "engine"]
MOVES = ["reveal", "flag", "chord"]
DEALS = [
    (width, height, mines, seed, (seed % height, seed // 2 % width), rule)
    for seed, (width, height) in enumerate([(1, 1), (1, 7), (4, 4), (5, 3), (9, 9), (30, 16)] * 3)
    for rule in placement.FIRST_CLICK_RULES
    for room in [width * height - (min(width, 3) * min(height, 3) if rule == "opening" else 1)]
    for mines in {0, room // 4, room}
]


def plain(arguments):
    return tuple((each.content if isinstance(each, Buffer) else each) for each in arguments)


def opened_by(field, row, col):
    after = field.after("reveal", row, col)
    return after.cells, len(after.opened - field.opened)


@pytest.fixture(scope="module")
def fill_cases():
    return [(move, opened_by(*move)) for move in fills().values(7)]


@pytest.mark.parametrize("name", FILLS)
def test_a_fill_matches_the_rules(name, fill_cases):
    for number, ((field, row, col), expected) in enumerate(fill_cases):
        record = True if number % 10 == 0 and field.size < 100 else "bounds"
        arguments = field.fill_arguments(row, col)
        trace = run(
            routines.load(name), *arguments, entry="fill", record=record, stack_size=1 << 20
        )
        assert trace.findings == ()
        assert (trace.buffer("cells"), trace.result) == expected, field


@pytest.mark.parametrize("name", ["fill_recursive", "fill_stack", "fill_queue"])
def test_a_lessons_fill_may_start_on_any_safe_cell(name):
    field = Field("....../.*..../....../...*../......", flags=[(4, 0)], opened=[(0, 5)])
    for cell in set(field.board.cells()) - field.board.mines:
        trace = run(routines.load(name), *field.fill_arguments(*cell), record="bounds")
        assert (trace.buffer("cells"), trace.result) == opened_by(field, *cell)


@pytest.mark.parametrize("name", FILLS)
def test_a_fill_matches_the_rules_under_qemu(name, fill_cases):
    cases = [plain(field.fill_arguments(row, col)) for (field, row, col), _ in fill_cases]
    results = gnu.call_many(routines.source(name), "fill", cases)
    assert [(each.buffers[0], each.x0) for each in results] == [want for _, want in fill_cases]


def test_recursion_overflows_the_stack_where_the_queue_uses_none():
    arguments = Field(Board(100, 100)).fill_arguments(0, 0)
    deep = run(routines.load("fill_recursive"), *arguments, record="bounds", max_steps=10**7)
    flat = run(routines.load("fill_queue"), *arguments, record="bounds", max_steps=10**7)
    assert [finding.kind for finding in deep.findings] == ["stack-overflow"]
    assert (flat.findings, flat.result) == ((), 10_000)


def test_the_fill_is_linear_in_the_cells_it_opens():
    def steps_a_cell(side):
        arguments = Field(Board(side, side)).fill_arguments(0, 0)
        trace = run(routines.load("engine"), *arguments, entry="fill", record=False)
        return len(trace) / trace.result

    assert steps_a_cell(80) == pytest.approx(steps_a_cell(10), rel=0.02)


def test_play_matches_the_rules_under_qemu():
    cases = [(move, kind) for move in moves().values(2) for kind in range(3)]
    arguments = [(*plain(field.move_arguments(r, c)), kind) for (field, r, c), kind in cases]
    results = gnu.call_many(routines.source("engine"), "play", arguments)
    for ((field, row, col), kind), result in zip(cases, results, strict=True):
        after = field.after(MOVES[kind], row, col)
        *_, safe_left, lost = GAME.unpack(after.game)
        assert result.buffers[:2] == [after.cells, after.game], (field, row, col, kind)
        assert result.x0 == (2 if lost else int(safe_left == 0))


@pytest.mark.parametrize(
    ("field", "status"), [(Field(".*", opened=[(0, 0)]), 1), (Field("*.*", opened=[(0, 0)]), 2)]
)
def test_play_ignores_a_move_after_the_end(field, status):
    for kind in range(3):
        trace = run(routines.load("engine"), *field.move_arguments(0, 1), kind, entry="play")
        assert (trace.result, trace.buffer("cells")) == (status, field.cells)


def test_start_lays_out_the_cells_under_qemu():
    fields = [Field(Board.random(w, h, w * h // 3)) for w, h in [(1, 1), (3, 5), (30, 16)]]
    cases = [
        (b"?" * f.size, annotated_bytes(f.board), b"?" * GAME.size, f.width, f.height)
        for f in fields
    ]
    results = gnu.call_many(routines.source("engine"), "start", cases)
    assert [each.buffers[::2] for each in results] == [[f.cells, f.game] for f in fields]


def test_the_deal_is_the_python_deal():
    for request in DEALS:
        assert arm64_engine.deal(*request) == placement.deal(*request), request


def deal_arguments(width, height, mines, seed, first, rule):
    layout, state = b"?" * ((width + 1) * height + 1), seed.to_bytes(8, "little")
    return layout, width, height, *first, placement.FIRST_CLICK_RULES.index(rule), mines, state


def test_the_deal_is_the_python_deal_under_qemu():
    results = gnu.call_many(routines.source("deal"), "deal", [deal_arguments(*d) for d in DEALS])
    for request, result in zip(DEALS, results, strict=True):
        width, height = request[:2]
        mines = frozenset(divmod(index, width) for index in placement.deal(*request))
        assert (result.x0, result.buffers[0]) == (0, Board(width, height, mines).to_bytes())


@pytest.mark.parametrize(
    ("mines", "rule"), [(16, "move"), (16, "safe"), (8, "opening"), (2**63, "safe")]
)
def test_the_deal_refuses_mines_that_do_not_fit(mines, rule):
    layout, *numbers, state = deal_arguments(4, 4, mines, 0, (1, 1), rule)
    trace = run(routines.load("deal"), Buffer(layout), *numbers, Buffer(state), entry="deal")
    assert (trace.findings, trace.register("x0", signed=True)) == ((), -1)


@pytest.mark.parametrize("rule", placement.FIRST_CLICK_RULES)
def test_every_call_of_a_game_has_no_findings(rule):
    game = Game.deal(6, 5, 5, seed=2, first_click=rule, engine="arm64")
    game.reveal(0, 5)
    calls = list(game.runner.latest)
    for mine in game.board.mines:
        game.flag(*mine)
    calls += game.runner.latest
    for cell in game.board.cells():
        for move in (game.reveal, game.chord):
            move(*cell)
            calls += game.runner.latest
    assert game.status == "won"
    assert {call.entry for call in calls} == {"deal", "annotate", "start", "play"}
    assert [call.run().findings for call in calls] == [()] * len(calls)
