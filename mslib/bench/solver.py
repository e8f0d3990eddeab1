"""The solver, beside ms_toollib"""

from collections.abc import Callable, Iterator
from importlib import import_module
from time import process_time
from typing import Any

from mslib.bench import Row
from mslib.game.placement import PRESETS
from mslib.solver import next_moves, probabilities
from mslib.solver.component import forget_components
from mslib.solver.play import start_game
from mslib.solver.win_rate import play_games

EXPERT = PRESETS["expert"]
GAMES = 100
MOST_RATIO = 3
LEAST_GAMES_A_SECOND = 4


def measure() -> Iterator[Row]:
    views: list[list[str]] = []
    start = process_time()
    for seed in range(GAMES):
        game = start_game(EXPERT, seed)
        while game.status == "playing":
            views.append(game.view())
            for cell in next_moves(views[-1], EXPERT.mines):
                game.reveal(*cell)
    yield _games_row("expert games on one core, by next_moves", start)
    start = process_time()
    list(play_games(EXPERT, range(GAMES)))
    yield _games_row("expert games on one core, as `mslib winrate` plays", start)
    yield _probabilities_row(views)


def _games_row(what: str, start: float) -> Row:
    rate = GAMES / (process_time() - start)
    target = f"at least {LEAST_GAMES_A_SECOND} a second"
    return Row(what, f"{rate:.1f} a second", target=target, met=rate >= LEAST_GAMES_A_SECOND)


def _probabilities_row(views: list[list[str]]) -> Row:
    def afresh(view: list[str], mines: int) -> None:
        forget_components()  # ms_toollib keeps nothing from one position to the next either
        probabilities(view, mines)

    what = f"probabilities, mean of {len(views):,} expert positions"
    target = f"within {MOST_RATIO} times"
    ours = _milliseconds(afresh, views)
    try:
        ms_toollib = import_module("ms_toollib")
    except ImportError:
        return Row(what, f"{ours:.2f} ms", "ms_toollib is not installed", target)
    boards = [[[10 if ch == "H" else int(ch) for ch in row] for row in view] for view in views]
    theirs = _milliseconds(ms_toollib.cal_probability_onboard, boards)
    measured = f"{ours:.2f} ms ({ours / theirs:.2f} times)"
    return Row(what, measured, f"ms_toollib {theirs:.2f} ms", target, ours <= MOST_RATIO * theirs)


def _milliseconds(solve: Callable[[Any, int], object], positions: list[Any]) -> float:
    start = process_time()
    for position in positions:
        solve(position, EXPERT.mines)
    return 1000 * (process_time() - start) / len(positions)
