"""One game as a whole program meets it: its arguments, what is typed, and what it must print."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from mslib.exercises.spec import Case
from mslib.game import Board
from mslib.routines.play import Game

NAME = "minesweeper"
LARGEST_SIDE = 64
LARGEST_SEED = (1 << 63) - 1
OFF_THE_BOARD = "off the board"
KINDS = {"r": "reveal", "f": "flag", "c": "chord"}
# Each try at a larger board may take a second, so those are only made smaller in big steps.
FINELY_SHRUNK_CELLS = 400


class Move(NamedTuple):
    letter: str
    row: int
    col: int

    def __str__(self) -> str:
        return f"{self.letter} {self.row} {self.col}"


class Deal(NamedTuple):
    """The program's arguments, in their order."""

    height: int
    width: int
    mines: int
    seed: int


@dataclass(frozen=True, repr=False)
class Session:
    start: Board | Deal
    moves: tuple[Move, ...] = ()
    read_size: int | None = None

    @classmethod
    def of(cls, start: Board | Deal | str, moves: str = "") -> "Session":
        """Written by hand, as in `Session.of("*./..", "f 0 0, r 1 1")`."""
        typed = (each.split() for each in moves.split(",") if each)
        return cls(
            Board.parse(start) if isinstance(start, str) else start,
            tuple(Move(letter, int(row), int(col)) for letter, row, col in typed),
        )

    @property
    def argv(self) -> list[str]:
        return [NAME, *map(str, self.start)] if isinstance(self.start, Deal) else [NAME]

    @property
    def opening(self) -> str:
        """What is typed before the first move."""
        if isinstance(self.start, Deal):
            return ""
        rows = [row.replace(" ", ".") for row in self.start.rows()]
        return as_lines([f"{self.start.height} {self.start.width}", *rows])

    @property
    def stdin(self) -> str:
        return self.opening + as_lines(self.moves)

    def new_game(self) -> Game:
        if isinstance(self.start, Board):
            return Game(self.start)
        height, width, mines, seed = self.start
        return Game.deal(width, height, mines, seed=seed, first_click="safe")

    @cached_property
    def _played(self) -> tuple[Game, list[list[str]]]:
        game, answers = self.new_game(), []
        for move in self.moves:
            if game.status == "playing":
                answers.append(answer(game, move))
        return game, answers

    @property
    def game(self) -> Game:
        """As it stands after the moves."""
        return self._played[0]

    @property
    def answers(self) -> list[list[str]]:
        """The lines to print for each move, up to the end of the game."""
        return self._played[1]

    def then(self, *moves: Move) -> "Session":
        return replace(self, moves=(*self.moves, *moves))

    def __repr__(self) -> str:
        command = " ".join(self.argv[1:])
        typed = repr(self.stdin) + (f" in reads of {self.read_size}" if self.read_size else "")
        return f"{command}: {typed}" if command else typed


class GameCase(Case):
    """A case that keeps its game, so that a verdict can show it on the board."""

    def __init__(self, session: Session, answers: Sequence[Sequence[str]] | None = None) -> None:
        self.session = session
        self.answers = session.answers if answers is None else answers
        super().__init__(
            argv=session.argv,
            stdin=session.stdin,
            read_size=session.read_size,
            expect={"stdout": "".join(map(as_lines, self.answers))},
        )

    def first_wrong(self, printed: bytes) -> tuple[int, int]:
        """How many answers in a row are right, and their length in bytes."""
        length = 0
        for number, lines in enumerate(self.answers):
            wanted = as_lines(lines).encode()
            if not printed.startswith(wanted, length):
                return number, length
            length += len(wanted)
        return len(self.answers), length


def as_lines(items: Sequence[object]) -> str:
    return "".join(f"{each}\n" for each in items)


def answer(game: Game, move: Move) -> list[str]:
    """Make a move, and give the lines that the program must print for it."""
    if (move.row, move.col) not in game.board:
        return [OFF_THE_BOARD]
    getattr(game, KINDS[move.letter])(move.row, move.col)
    return [*game.view(), game.status]


def simpler(session: Session) -> Iterator[Session]:
    """Shorter games on smaller boards, boldest first."""
    start, moves = session.start, session.moves
    finely = start.width * start.height <= FINELY_SHRUNK_CELLS
    yield replace(session, read_size=None)
    if isinstance(start, Deal):
        yield replace(session, start=session.game.board)
    for count in range(len(moves)):
        yield replace(session, moves=moves[:count])
    for at in range(len(moves)):
        yield replace(session, moves=moves[:at] + moves[at + 1 :])
    # A flag that goes on and comes off again can only be left out as a pair.
    for at, later in combinations(range(len(moves)), 2):
        if moves[at] == moves[later]:
            yield replace(session, moves=moves[:at] + moves[at + 1 : later] + moves[later + 1 :])
    for rows in _parts(start.height, finely):
        yield _cropped(session, rows, range(start.width))
    for cols in _parts(start.width, finely):
        yield _cropped(session, range(start.height), cols)
    if isinstance(start, Deal):
        for mines in (1, start.mines // 2):
            yield replace(session, start=start._replace(mines=min(mines, start.mines)))
        for seed in range(min(start.seed, 3 if finely else 1)):
            yield replace(session, start=start._replace(seed=seed))
        return
    yield replace(session, start=replace(start, mines=frozenset()))
    for mine in sorted(start.mines) if finely else ():
        yield replace(session, start=replace(start, mines=start.mines - {mine}))


def _parts(size: int, finely: bool) -> Iterator[range]:
    lengths = (1, size // 2, size - 1) if finely else (1, size // 2)
    for length in dict.fromkeys(each for each in lengths if 0 < each < size):
        yield range(length)
        yield range(size - length, size)


def _cropped(session: Session, rows: range, cols: range) -> Session:
    """A move on the board keeps to its cell, or the nearest. One off the board stays off it."""
    start = session.start

    def moved(at: int, kept: range, size: int) -> int:
        return at - size + len(kept) if at >= size else min(max(at - kept[0], 0), len(kept) - 1)

    moves = tuple(
        Move(letter, moved(row, rows, start.height), moved(col, cols, start.width))
        for letter, row, col in session.moves
    )
    if isinstance(start, Deal):
        mines = min(start.mines, len(rows) * len(cols) - 1)
        return replace(session, start=Deal(len(rows), len(cols), mines, start.seed), moves=moves)
    inside = ((r - rows[0], c - cols[0]) for r, c in start.mines if r in rows and c in cols)
    return replace(session, start=Board(len(cols), len(rows), frozenset(inside)), moves=moves)
