"""The playable game. Its board is one element, which trades moves and pictures with the kernel."""

import json
import secrets
import time
from collections.abc import Callable, Mapping
from functools import partial

import ipywidgets as widgets

from mslib.asm import Program
from mslib.exercises.engine_parts import passed_routines
from mslib.exercises.progress import Progress
from mslib.game import Board, BoardError, Cell
from mslib.game.placement import PRESETS, Preset, check_deal
from mslib.notebook.live import Live, show_in
from mslib.routines.play import Game
from mslib.routines.runner import Call, Runner
from mslib.solver import Hint, SolverError, hint, probabilities
from mslib.solver.no_guess import deal_without_guesses
from mslib.views import Picture, escape, note, stacked
from mslib.views.boards import MAX_SIDE
from mslib.views.game import (
    HELP,
    draw_game,
    fault_note,
    game_rows,
    game_status,
    hint_note,
    mines_left,
    step_through,
    whose_code,
)
from mslib.views.picture import element

NO_GUESS = "no-guess"
FIRST_CLICKS = {
    "First click opens an area": "opening",
    "First click is safe": "safe",
    "First click moves a mine": "move",
    "Never needs a guess": NO_GUESS,
}
STAGES = {"deal": "dealing for ", "annotate": "counting for ", "start": "setting up for "}


def play(
    board: str | Board | tuple[int, int, int] = "beginner",
    *,
    seed: int | None = None,
    first_click: str = "opening",
    engine: str = "arm64",
    start: Cell | None = None,
    routines: Mapping[str, str | Program] | None = None,
) -> Live:
    """A game to play in a notebook, on the learner's own routines where they have passed them.

    `board` is a preset's name, `(width, height, mines)`, or a board such as `"..*/..."`.
    `first_click` is `opening`, `safe`, `move` or `no-guess`. `start` is a cell to open at once.
    `routines` gives the engine this code, by routine name, instead of the passed answers.
    """
    sources = None
    if routines is not None:
        sources = {
            name: code if isinstance(code, str) else code.source for name, code in routines.items()
        }
    widget = GameWidget(board, seed=seed, first_click=first_click, engine=engine, routines=sources)
    if start is not None:
        widget.move("open", *start)
    return Live(widget, widget.still())


class GameWidget(widgets.VBox):  # type: ignore[misc]
    """The board and its controls. `game` is the game being played."""

    _began: float | None
    _ended: float | None

    def __init__(
        self,
        board: str | Board | tuple[int, int, int] = "beginner",
        *,
        seed: int | None = None,
        first_click: str = "opening",
        engine: str = "arm64",
        routines: Mapping[str, str] | None = None,
    ) -> None:
        if first_click not in FIRST_CLICKS.values():
            known = ", ".join(FIRST_CLICKS.values())
            raise ValueError(f"There is no first-click rule {first_click!r}. Choose from {known}.")
        chosen = _choose(board)
        self._engine = engine
        self._seed = secrets.randbits(48) if seed is None else seed
        self._progress = Progress()
        self._routines = routines
        self._done = 0
        boards: dict[str, Preset | Board] = {
            f"{name.capitalize()}: {p.width}×{p.height}, {p.mines} mines": p
            for name, p in PRESETS.items()
        }
        if chosen not in boards.values():
            boards[f"Your board: {chosen.width}×{chosen.height}"] = chosen
        self.preset = _dropdown("Board", options=boards, value=chosen)
        self.first_click = _dropdown("Rule", options=FIRST_CLICKS, value=first_click)
        self.history = _dropdown("Move")
        self.chances = widgets.Checkbox(
            description="Show the % chance of a mine",
            indent=False,
            layout={"width": "auto", "margin": "2px 10px"},
        )
        self.restart = _button("New game", self.new_game)
        self.ask = _button("Hint", self.give_hint)
        self.step = _button("Open in the stepper", self.open_stepper)
        self.put_away = _button("Close it", partial(self._show_stepper, None))
        self.status, self.owners = widgets.HTML(), widgets.HTML()
        self.notes = widgets.HTML().add_class("ms-game-notes")
        self.stepper = widgets.Output()
        self.moves = widgets.Text(layout={"display": "none"}).add_class("ms-game-moves")
        self.state = widgets.HTML(layout={"display": "none"}).add_class("ms-game-state")
        screen = widgets.Output()
        self._start()
        still = f"<div>{draw_game(self.game).html}</div>"
        assets = ("board.css", "game.css", "game.js")
        show_in(screen, Picture(element("game.js", still, None), "The board", assets))
        beside = widgets.VBox(
            [self.status, self.notes, widgets.HTML(_unstyled(Picture(HELP, "")))],
            layout={"flex": "1 1 12em", "max_width": "34em"},
        )
        on_arm64 = [self.owners, _row(self.history, self.step, self.put_away), self.stepper]
        super().__init__(
            [
                _row(self.preset, self.first_click, self.restart, self.ask, self.chances),
                widgets.HBox([screen, beside], layout={"flex_flow": "row wrap"}),
                *(on_arm64 if engine == "arm64" else []),
                self.moves,
                self.state,
            ]
        )
        self.add_class("ms-game-box")
        self.moves.observe(self._receive, "value")
        self.chances.observe(lambda _: self._draw(*self._advice), "value")
        for choice in (self.preset, self.first_click):
            choice.observe(self._choose_again, "value")

    def still(self) -> Picture:
        owners = [whose_code(self.game.runner)] if self._engine == "arm64" else []
        return stacked(game_status(self.game), draw_game(self.game), *owners)

    def new_game(self) -> None:
        """Deal again. If the chosen board cannot be dealt, say why and keep this game."""
        self._seed += 1
        try:
            self._start()
        except ValueError as error:
            self.preset.value, self.first_click.value = self._settings
            self._draw(note(str(error), "orange"))

    def move(self, kind: str, row: int, col: int) -> None:
        """`flag`, `chord`, or `open`: a reveal of a hidden cell and a chord on an open one."""
        game = self.game
        if self._engine == "arm64":
            game.runner.own = self._own()  # An exercise passed just now joins this very game.
        if kind == "open":
            is_open = (row, col) in game.board and game.view()[row][col].isdigit()
            kind = "chord" if is_open else "reveal"
        try:
            {"reveal": game.reveal, "flag": game.flag, "chord": game.chord}[kind](row, col)
        except SolverError as error:
            self._draw(note(str(error), "orange"))
            return
        if game.status != "playing" and self._ended is None:
            self._ended = time.monotonic()
        if game.runner.latest:
            self._clicks += 1
        what = f"{kind} at row {row}, column {col}"
        for call in game.runner.latest:
            self._calls.append((f"{self._clicks}: {STAGES.get(call.entry, '')}{what}", call))
        symbol = "*" if (row, col) in game.exploded else game.view()[row][col]
        self._draw(spoken=f"{what}: {_describe(symbol)}. ")

    def give_hint(self) -> None:
        game = self.game
        if game.status != "playing":
            self._draw(note("This game is over. Press New game for another.", "blue"))
        elif self._not_dealt():
            self._draw(note("Start anywhere: the first click is never a mine.", "blue"))
        else:
            try:
                found = hint(game.view(), game.mines)
            except SolverError as error:
                self._draw(note(str(error), "orange"))
                return
            assert found is not None
            self._draw(hint_note(found), found)

    def open_stepper(self) -> None:
        """Run the chosen move again, recorded this time. The game does not change."""
        if self.history.index is None:
            return
        show_in(self.stepper, note("Recording the move…"))
        self._show_stepper(step_through(self._calls[-1 - self.history.index][1]))

    def _show_stepper(self, picture: Picture | None) -> None:
        show_in(self.stepper, picture)
        self.put_away.layout.display = None if picture else "none"

    def _choose_again(self, change: dict[str, object]) -> None:
        if change["new"] not in self._settings:
            self.new_game()

    def _start(self) -> None:
        chosen: Preset | Board = self.preset.value
        rule, seed = self.first_click.value, self._seed
        runner = Runner(self._own()) if self._engine == "arm64" or self._routines else None
        if isinstance(chosen, Board):
            self.game = Game(chosen, self._engine, runner=runner)
        else:
            if rule == NO_GUESS:
                check_deal(*chosen, "opening")
                rule = partial(deal_without_guesses, *chosen, seed)
            self.game = Game.deal(
                *chosen, seed=seed, first_click=rule, engine=self._engine, runner=runner
            )
        self._settings = chosen, self.first_click.value
        self._calls: list[tuple[str, Call]] = []
        self._clicks = self._faults_listed = 0
        self._began = self._ended = None
        self.first_click.disabled = isinstance(chosen, Board)
        self._show_stepper(None)
        self._draw()

    def _not_dealt(self) -> bool:
        is_random = isinstance(self._settings[0], Preset)
        return is_random and set("".join(self.game.view())) <= {"H", "F"}

    def _own(self) -> dict[str, str]:
        return passed_routines(self._progress) if self._routines is None else dict(self._routines)

    def _receive(self, change: dict[str, str]) -> None:
        for number, kind, row, col in json.loads(change["new"]):
            if number <= self._done:
                continue
            self._done = number
            try:
                self._obey(kind, row, col)
            except Exception as error:  # An unanswered move would leave the board waiting for ever.
                self._draw(note(f"That move could not be made. {error}", "red"))

    def _obey(self, kind: str, row: int, col: int) -> None:
        if kind == "hint":
            self.give_hint()
        elif (row, col) in self.game.board:
            if kind == "open" and self._began is None and self.game.view()[row][col] != "F":
                self._began = time.monotonic()
            self.move(kind, row, col)
        else:  # A click on the last board, which a smaller one has since replaced.
            self._draw()

    def _seconds(self) -> float:
        """The time since the player first opened a cell. It stops when the game ends."""
        return max((self._ended or time.monotonic()) - self._began, 0) if self._began else 0

    def _draw(
        self, message: Picture | None = None, found: Hint | None = None, spoken: str = ""
    ) -> None:
        game, runner = self.game, self.game.runner
        self._advice = message, found
        messages = [message] if message else []
        for fault in runner.faults[self._faults_listed :]:
            if fault.finding.kind != "assembly":
                self._calls.append((f"the fault in your {', '.join(fault.call.own)}", fault.call))
        self._faults_listed = len(runner.faults)
        messages += [
            fault_note(f) for f in runner.faults if f.call.own.items() <= runner.own.items()
        ]
        messages += [note(notice, "orange") for notice in dict.fromkeys(self._progress.notices)]
        chances = None
        if self.chances.value and self._not_dealt():
            messages.append(note("The chances appear after the first click, which is safe."))
        elif self.chances.value and game.status == "playing":
            try:
                chances = probabilities(game.view(), game.mines)
            except SolverError as error:
                messages.append(note(str(error), "orange"))
        status = game_status(game)
        state = {
            "html": draw_game(game, found, chances).html,
            "rows": game_rows(game),
            "said": spoken + " ".join([status, *(each.text for each in messages)]),
            "done": self._done,
            "left": mines_left(game),
            "seconds": self._seconds(),
            "ticking": bool(self._began) and game.status == "playing",
        }
        self.state.value = escape(json.dumps(state))
        colour = {"won": "green", "lost": "red"}.get(game.status, "grey")
        self.status.value = _unstyled(note(status, colour))
        self.notes.value = _unstyled(stacked(*messages))
        self.owners.value = _unstyled(whose_code(runner))
        labels = tuple(label for label, _ in reversed(self._calls))
        if labels != self.history.options:
            self.history.options = labels
            self.history.index = 0 if labels else None
        self.history.disabled = self.step.disabled = not labels


def _choose(board: str | Board | tuple[int, int, int]) -> Preset | Board:
    chosen: Preset | Board
    if isinstance(board, tuple):
        if len(board) != 3:
            raise BoardError(f"Give a size as (width, height, mines), not {board}.")
        chosen = Preset(*board)
    elif isinstance(board, str) and board.isalpha():
        if board.lower() not in PRESETS:
            raise BoardError(f"There is no preset {board!r}. Choose from {', '.join(PRESETS)}.")
        chosen = PRESETS[board.lower()]
    else:
        chosen = Board.parse(board)
    if max(chosen.width, chosen.height) > MAX_SIDE:
        raise BoardError(
            f"A board to click on is at most {MAX_SIDE} cells a side. `Game` plays larger ones."
        )
    return chosen


def _unstyled(picture: Picture) -> str:
    """It relies on the board's styles: a stylesheet with each move would restyle the whole page."""
    return f'<div class="ms mathjax_ignore">{picture.html}</div>'


def _describe(symbol: str) -> str:
    return {"H": "hidden", "F": "flag", "*": "mine", "0": "empty"}.get(symbol, symbol)


def _dropdown(description: str, **options: object) -> widgets.Dropdown:
    return widgets.Dropdown(
        description=description,
        style={"description_width": "initial"},
        layout={"width": "auto", "margin": "2px 10px 2px 2px"},
        **options,
    )


def _button(description: str, action: Callable[[], None]) -> widgets.Button:
    button = widgets.Button(description=description, layout={"width": "auto"})
    button.on_click(lambda _: action())
    return button


def _row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})
