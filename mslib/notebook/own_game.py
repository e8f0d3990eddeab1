"""Playing the learner's whole program: a click is typed in, and what it prints is drawn."""

import re
from dataclasses import replace
from pathlib import Path

from mslib.asm import Program
from mslib.exercises.progress import Progress
from mslib.exercises.sessions import LARGEST_SEED, Deal, Move, Session, answer, as_lines
from mslib.exercises.stages import NO_GAME_YET, STAGES, WHOLE_GAMES, furthest, my_program
from mslib.game import Board, Cell
from mslib.game.placement import Preset
from mslib.game.rules import Status
from mslib.machine.dialogue import Dialogue
from mslib.notebook.game import GameWidget
from mslib.notebook.live import Live
from mslib.routines.play import Game
from mslib.solver import Hint
from mslib.views import Picture, note, preformatted, stacked

ENDINGS: tuple[Status, ...] = ("playing", "won", "lost")
SHOWN_CHARACTERS = 600
LATE = (
    "Your program wanted more input before it had answered, so it is run afresh for each click. "
    "At a keyboard it would seem to lag. Look for white space at the end of a `scanf` format, or "
    "for input or output that is all kept until the end."
)


def play_my_program(
    board: str | Board | tuple[int, int, int] = "beginner",
    *,
    seed: int | None = None,
    file: Program | Path | str | None = None,
) -> Live | Picture:
    """A game to click on, played by the learner's furthest stage, or by the program in `file`.

    `board` is a preset's name, `(width, height, mines)`, or a board such as `"..*/..."`.
    """
    stage = STAGES[-1] if file is not None else furthest(Progress().passed(), WHOLE_GAMES)
    if stage is None:
        return note(NO_GAME_YET, "grey")
    widget = ProgramWidget(my_program(file), board, seed, deals=stage == STAGES[-1])
    return Live(widget, widget.still())


class ProgramGame(Game):
    """Its view and status are what a program printed. Python's rules only check them.

    A program that cannot deal is given, as its input, the board that Python dealt.
    """

    def __init__(self, program: Program, start: Board | Deal, *, deals: bool) -> None:
        self._program, self._deals = program, deals
        self._session = Session(start)
        self._referee = self._session.new_game()
        super().__init__(self._referee.board)
        self.mines = self._referee.mines
        self._view, self._status = self._referee.view(), self._referee.status
        self._dialogue: Dialogue | None = None
        self._is_late = False
        self.remarks = [note(self._introduction())]
        """About the last move."""

    def _introduction(self) -> str:
        if self._deals or isinstance(self._session.start, Board):
            return f"Your program plays this game, started as `{' '.join(self._session.argv)}`."
        return "Your program plays this game. Until it passes stage 8, Python deals the board."

    @property
    def status(self) -> Status:
        return self._status

    @property
    def exploded(self) -> frozenset[Cell]:
        return self._referee.exploded

    def view(self) -> list[str]:
        return self._view

    def reveal(self, row: int, col: int) -> None:
        self._make(Move("r", row, col))

    def flag(self, row: int, col: int) -> None:
        self._make(Move("f", row, col))

    def chord(self, row: int, col: int) -> None:
        self._make(Move("c", row, col))

    def close(self) -> None:
        if self._dialogue:
            self._dialogue.close()

    def _make(self, move: Move) -> None:
        if self._status != "playing" or self._referee.status != "playing":
            return
        wanted = answer(self._referee, move)
        self._session = self._session.then(move)
        if not self._deals and self._session.start != self._referee.board:
            self._session = replace(self._session, start=self._referee.board)
            self.close()
        self.board = self._referee.board
        lines, trouble = self._ask()
        self.remarks = [note(f"Typed `{move}` into your program.")]
        if self._is_a_view(lines):
            self._view, self._status = lines[:-1], ENDINGS[ENDINGS.index(lines[-1])]
            if lines != wanted:
                self.remarks += [note("By the rules, it should have printed:", "red")]
                self.remarks += [preformatted("\n".join(wanted))]
        else:
            self.remarks += [note(f"It did not answer with a board. {trouble}".strip(), "red")]
            self.remarks += [preformatted("\n".join(lines)[:SHOWN_CHARACTERS] or "(nothing)")]
        if self._is_late:
            self.remarks.append(note(LATE, "orange"))

    def _ask(self) -> tuple[list[str], str]:
        """The lines that answer the last move, and why the program stopped, if it did."""
        session, dialogue = self._session, self._dialogue
        if dialogue and not dialogue.is_over:
            dialogue.say(as_lines(session.moves[-1:]))
        else:
            dialogue = self._dialogue = Dialogue(self._program, session.argv)
            dialogue.say(session.stdin)
        each = self.height + 1
        due = each * len(session.moves)
        if dialogue.printed.count(b"\n") < due and not dialogue.is_over:
            dialogue.say("")
            self._is_late = dialogue.printed.count(b"\n") == due
        lines = dialogue.printed.decode(errors="replace").removesuffix("\n").split("\n")
        return lines[due - each :], dialogue.trouble

    def _is_a_view(self, lines: list[str]) -> bool:
        shape = f"([HF0-8]{{{self.width}}}\n){{{self.height}}}({'|'.join(ENDINGS)})"
        return re.fullmatch(shape, "\n".join(lines)) is not None


class ProgramWidget(GameWidget):
    def __init__(
        self,
        program: Program,
        board: str | Board | tuple[int, int, int],
        seed: int | None,
        *,
        deals: bool,
    ) -> None:
        self._program, self._deals = program, deals
        self._played: ProgramGame | None = None
        super().__init__(board, seed=seed, first_click="safe", engine="python")
        self.first_click.layout.display = "none"

    def _start(self) -> None:
        super()._start()
        start = self.preset.value
        if isinstance(start, Preset):
            start = Deal(start.height, start.width, start.mines, self._seed % (LARGEST_SEED + 1))
        if self._played:
            self._played.close()
        self.game = self._played = ProgramGame(self._program, start, deals=self._deals)
        self._draw()

    def _draw(
        self, message: Picture | None = None, found: Hint | None = None, spoken: str = ""
    ) -> None:
        remarks = stacked(*self._played.remarks) if self._played else None
        super()._draw(message or remarks, found, spoken)
