"""The stages of lesson 18: any right design passes, and a wrong one gets its shortest game."""

from dataclasses import replace
from pathlib import Path

import pytest

from mslib.asm import compile_c
from mslib.exercises import all_exercises, check, find
from mslib.exercises.checker import prepare
from mslib.exercises.sessions import Deal, Session
from mslib.exercises.shrinking import shrink
from mslib.exercises.stages import STAGES
from mslib.exercises.trial import Sample
from mslib.views.verdicts import verdict_picture

IN_C = Path(__file__).with_name("own_game.c").read_text(encoding="utf-8")


def changed(stage, old, new):
    assert old in find(stage).solution
    return check(stage, find(stage).solution.replace(old, new, 1))


def test_the_stages_are_the_lessons_exercises_and_supply_no_assembly():
    exercises = [each for each in all_exercises([]) if each.spec.lesson == 18]
    assert tuple(each.name for each in exercises) == STAGES
    for each in exercises:
        assert not each.helper
        assert all(line.startswith("//") for line in each.starter.splitlines())


def test_what_a_game_types_and_must_print():
    game = Session.of("*../...", "f 0 0, r 2 0, r 1 1, c 1 1, r 0 0")
    assert game.stdin == "2 3\n*..\n...\nf 0 0\nr 2 0\nr 1 1\nc 1 1\nr 0 0\n"
    assert game.answers == [
        ["FHH", "HHH", "playing"],
        ["off the board"],
        ["FHH", "H1H", "playing"],
        ["F10", "110", "won"],
    ]
    dealt = Session.of(Deal(2, 3, 5, 7), "r 1 2")
    assert (dealt.argv[1:], dealt.stdin) == (["2", "3", "5", "7"], "r 1 2\n")
    assert dealt.answers == [["HHH", "HH3", "won"]]


@pytest.mark.parametrize(
    ("design", "level", "stage"),
    [
        ("GETCHAR", "-O0", "game_fill"),
        ("SCANF", "-O2", "game_play"),
        ("FGETS", "-O1", "game_flags"),
        ("ALL_AT_ONCE", "-O3", "game_reveal"),
        ("RAW", "-O2", "minesweeper"),
    ],
)
def test_a_finished_game_of_any_design_passes_each_stage_with_moves(design, level, stage):
    verdict = check(stage, compile_c(f"#define {design}\n{IN_C}", level))
    assert verdict.passed, verdict


@pytest.mark.parametrize("number", range(1, len(STAGES)))
def test_each_stage_asks_for_something_new(number):
    assert check(STAGES[number], find(STAGES[number - 1]).solution).status == "failed"


@pytest.mark.parametrize(
    ("old", "new", "most_cells", "letters"),
    [
        ("    cinc    w9, w9, ne\n", "", 4, "cfr"),
        ("    b.ne    toggle_done\n", "", 3, "fr"),
        ("    cbz     w9, open_around", "    nop", 2, "r"),
        ("    b.hs    play_off\n", "    b.hi    play_off\n", 1, "c"),
    ],
)
def test_a_mistake_is_shown_by_a_shortest_game(old, new, most_cells, letters):
    game = changed("game_play", old, new).failure.inputs["game"]
    assert game.start.width * game.start.height <= most_cells
    assert "".join(sorted(move.letter for move in game.moves)) == letters


def test_a_line_with_no_room_for_its_nul_fails():
    assert changed("game_fill", "LARGEST + 1 ", "LARGEST ").status == "failed"


def test_short_reads_are_shrunk_away():
    trial = prepare(find("game_play"), "main: mov w0, #0\nret")
    game = replace(Session.of("*.", "f 0 0"), read_size=3)
    failed = trial.sweep(Sample.of(trial.exercise, game))
    assert shrink(trial, failed).sample.value.read_size is None


def test_the_verdict_draws_the_wrong_move_and_opens_the_stepper_as_it_is_read():
    text = verdict_picture(changed("game_play", "    cinc    w9, w9, ne\n", ""), None).text
    assert "The first wrong answer is to move 3, `c 1 1`: a chord at row 1, column 1." in text
    assert "marked: (0,1) (1,0)" in text
    assert 'It reads "\\nc 1 1"' in text


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("lsr #27", "lsr #28", "It is started as `minesweeper 1 3 1 0`."),
        ("cbnz    w9, refuse", "nop", "Each argument must be a number, and nothing else."),
        ("play_over:\n", "play_over:\nbl puts\nb play_move\n", "The game is won, so there is no"),
        ('"off the board"', '"Off the board"', "Off the board\\n"),
        ("    bl      print_board\n", "    bl      print_board\nbrk #0\n", "the mines    before"),
    ],
)
def test_a_verdict_says_what_was_asked(old, new, says):
    assert says in verdict_picture(changed("minesweeper", old, new), None).text
