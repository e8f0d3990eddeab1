import html
import json

import pytest

from mslib import assemble
from mslib.exercises import check, find
from mslib.exercises.progress import Progress
from mslib.notebook.game import GameWidget, play


def state(widget):
    return json.loads(html.unescape(widget.state.value))


def send(widget, *moves):
    done = state(widget)["done"]
    widget.moves.value = json.dumps([[done + n, *move] for n, move in enumerate(moves, 1)])


def test_a_click_opens_a_hidden_cell_and_chords_an_open_one():
    widget = GameWidget("*../.../...")
    send(widget, ("open", 1, 1), ("flag", 0, 0))
    assert state(widget)["rows"] == ["FHH", "H1H", "HHH"]
    send(widget, ("open", 1, 1))
    assert state(widget)["rows"] == ["F10", "110", "000"]
    assert "You won" in widget.status.value


def test_a_move_that_is_sent_again_is_made_once():
    widget = GameWidget("*..")
    widget.moves.value = json.dumps([[1, "flag", 0, 0]])
    widget.moves.value = json.dumps([[1, "flag", 0, 0], [2, "flag", 0, 1], [3, "flag", 9, 9]])
    assert (state(widget)["rows"], state(widget)["done"]) == (["FFH"], 3)


def test_a_loss_shows_every_mine_and_every_wrong_flag():
    widget = GameWidget("*.**")
    send(widget, ("flag", 0, 1), ("flag", 0, 2), ("open", 0, 0))
    assert state(widget)["rows"] == ["*✗F*"]


def test_the_board_sent_to_the_page_gives_no_mine_away():
    first, second = GameWidget("*.../...."), GameWidget("..../...*")
    assert first.state.value == second.state.value


def test_a_preset_starts_a_new_game_and_one_that_cannot_be_played_keeps_the_old():
    widget = GameWidget(engine="micro")
    widget.preset.label = "Intermediate: 16×16, 40 mines"
    assert (widget.game.width, widget.game.mines) == (16, 40)
    widget.preset.label = "Expert: 30×16, 99 mines"
    assert widget.game.width == 16
    assert "16" in widget.notes.value
    assert widget.preset.label.startswith("Intermediate")


def test_hints_alone_win_a_game_that_needs_no_guess():
    widget = GameWidget(seed=1, first_click="no-guess", engine="python")
    widget.ask.click()
    assert "Start anywhere" in widget.notes.value
    send(widget, ("open", 4, 4))
    while widget.game.status == "playing":
        widget.ask.click()
        assert "guess" not in state(widget)["said"]
        cells = state(widget)["html"].split("<td")[1:]
        [ringed] = [index for index, cell in enumerate(cells) if "--o:#1f83c4" in cell]
        send(widget, ("open", *divmod(ringed, 9)))
    assert widget.game.status == "won"


def test_the_overlay_labels_hidden_cells_with_their_chances():
    widget = GameWidget("*./..")
    send(widget, ("open", 1, 1))
    assert ">33" not in state(widget)["html"]
    widget.chances.value = True
    assert state(widget)["html"].count(">33") == 3
    send(widget, ("flag", 0, 0))
    assert state(widget)["html"].count(">33") == 3


def test_a_hint_outlasts_the_overlay_but_not_a_move():
    widget = GameWidget(seed=1, engine="python")
    send(widget, ("open", 4, 4))
    widget.ask.click()
    advice = widget.notes.value
    widget.chances.value = True
    assert widget.notes.value == advice and "blue ring" in advice
    assert "--o:" in state(widget)["html"]
    send(widget, ("flag", 0, 0))
    widget.chances.value = False
    assert "--o:" not in state(widget)["html"]


def test_the_overlay_shows_no_risk_for_a_safe_first_click():
    widget = GameWidget(seed=1, engine="python")
    plain = state(widget)["html"]
    widget.chances.value = True
    assert state(widget)["html"] == plain
    assert "after the first click" in widget.notes.value


def test_a_routine_passed_during_a_game_takes_over_and_opens_in_the_stepper():
    widget = GameWidget("*..")
    send(widget, ("flag", 0, 0))
    Progress().add(check("engine_flag", find("engine_flag").solution.rstrip() + " // mine alone"))
    send(widget, ("flag", 0, 1))
    assert "✓ toggle_flag" in widget.owners.value
    assert widget.history.options == ("2: flag at row 0, column 1", "1: flag at row 0, column 0")
    for index, is_theirs in enumerate([True, False]):
        widget.history.index = index
        widget.step.click()
        assert ("mine alone" in widget.stepper.outputs[0]["data"]["text/html"]) == is_theirs
    assert widget.game.view() == ["FFH"]


def test_a_fault_in_the_learners_routine_shows_its_finding_and_keeps_the_game():
    faulty = assemble("toggle_flag:\n strb wzr, [x0, #-1]\n ret")
    widget = play("*..", routines={"toggle_flag": faulty}).widget
    send(widget, ("flag", 0, 0))
    assert widget.game.view() == ["FHH"]
    assert "line 2:" in widget.notes.value
    assert "✗ toggle_flag" in widget.owners.value
    assert widget.history.value == "the fault in your toggle_flag"
    widget.step.click()
    assert "before the start of" in widget.stepper.outputs[0]["data"]["text/html"]


@pytest.mark.parametrize("ending", ["\n.end", "\n  .END // done\nno code here", "; .end"])
def test_a_routine_that_closes_with_end_plays(ending):
    source = find("engine_flag").solution.rstrip() + "\nnop" + ending
    widget = play("*..", routines={"toggle_flag": source}, start=(0, 1)).widget
    widget.new_game()
    send(widget, ("flag", 0, 0))
    assert widget.game.view() == ["FHH"]
    assert "✓ toggle_flag" in widget.owners.value


def test_a_rule_that_cannot_be_kept_is_refused_with_the_reason():
    widget = GameWidget((5, 5, 20), first_click="safe")
    widget.first_click.label = "Never needs a guess"
    assert "20 mines do not fit" in widget.notes.value
    send(widget, ("open", 2, 2))
    assert state(widget)["rows"][2][2].isdigit()


def test_a_move_that_raises_is_still_answered(monkeypatch):
    widget = GameWidget("*..")
    monkeypatch.setattr(widget.game, "flag", lambda *_: 1 / 0)
    send(widget, ("flag", 0, 0))
    assert state(widget)["done"] == 1
    assert "division by zero" in widget.notes.value


def test_the_clock_runs_from_the_first_opening_to_the_end(monkeypatch):
    widget = GameWidget("*.*.")
    seen = []
    moves = [("flag", 0, 0), ("open", 0, 1), ("flag", 0, 2), ("flag", 0, 3), ("flag", 0, 3)]
    for now, move in enumerate([*moves, ("open", 0, 3), ("flag", 0, 2)], 100):
        monkeypatch.setattr("time.monotonic", lambda now=now: now)
        send(widget, move)
        seen.append([state(widget)[key] for key in ("left", "seconds", "ticking")])
    left, seconds, ticking = zip(*seen, strict=True)
    assert left == (1, 1, 0, -1, 0, 0, 0)
    assert seconds == (0, 0, 1, 2, 3, 4, 4)
    assert ticking == (False, True, True, True, True, False, False)


def test_the_stored_picture_repeats_for_one_seed():
    first, second = (repr(play(seed=3, start=(4, 4))) for _ in range(2))
    assert first == second
    assert first.split("\n")[5][4] == "0"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"board": "hard"}, "no preset 'hard'"),
        ({"board": (9, 9)}, r"\(width, height, mines\)"),
        ({"board": (3, 3, 1)}, "do not fit"),
        ({"board": (65, 3, 1)}, "at most 64"),
        ({"first_click": "lucky"}, "no first-click rule"),
        ({"engine": "z80"}, "no engine"),
        ({"start": (9, 0)}, "off the board"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        play(**options)
