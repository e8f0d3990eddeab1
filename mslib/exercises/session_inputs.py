"""The games on which each stage of the learner's own Minesweeper is tried.

A stage's games ask for nothing that a later stage brings, so the finished program passes every
stage that has moves. Large boards are few: printed by `putchar`, each view is 4,160 calls.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from mslib.exercises.inputs import Inputs
from mslib.exercises.sessions import (
    LARGEST_SEED,
    LARGEST_SIDE,
    NAME,
    Deal,
    GameCase,
    Move,
    Session,
    simpler,
)
from mslib.exercises.spec import Case, Satisfies
from mslib.game import Board, annotate

Written = tuple[Board | str, str]
"""A board and its moves."""

RANDOM_GAMES = 16
_LAST = LARGEST_SIDE - 1
_RING = "***./*.*./***."
# All but one safe cell opens from the far corner, so a recursive fill goes thousands deep.
_WIDE_OPEN = Board(LARGEST_SIDE, LARGEST_SIDE, frozenset({(0, 1), (1, 0), (1, 1)}))
_DEEPEST: Written = (_WIDE_OPEN, f"r {_LAST} {_LAST}")

_BOARDS = [".", "..", "./.", "*.", ".*", "*/.", "./*", "..*/...", ".../*..", "**./...", _RING]
_BOARDS += ["*" + "." * 9, "./" * 9 + "*", "*" + "." * 62 + "*/" + "." * 64, "./" * 63 + "*"]

_NUMBERS = [
    (".*.", ""),
    (".*.", "r 0 0"),
    (".*.", "r 0 2, r 0 2"),
    ("./*/.", "r 2 0"),
    ("*./..", "r 1 1, r 0 1"),
    ("*..", "r 1 0, r 0 3, r 0 1"),
    ("*/./.", "r 0 1, r 3 0, r 1 0"),
    ("*..", "r 256 1, r 0 257, r 65536 1, r 0 65537, r 0 64, r 64 0"),
    ("..*/*..", "r 0 0, r 1 2"),
    (_RING, "r 1 1, r 1 3"),
    ("." * 62 + "*.", f"r 0 {_LAST}"),
    ("./" * 62 + "*/.", f"r {_LAST} 0"),
]
_ZEROS = [
    ("..*.", "r 0 0, r 0 0"),
    (".*..", "r 0 3"),
    ("././*/.", "r 0 0"),
    ("./*/./.", "r 3 0"),
    ("..*../..*..", "r 0 4"),
    ("....*./....../....../*.....", "r 1 1"),
    # Two zeros that touch only at a corner, each way round.
    ("...*./...../...../*....", "r 0 0"),
    (".*.../...../...../....*", "r 0 4"),
    ("*..../...../...../...*.", "r 3 0"),
    ("....*/...../...../.*...", "r 3 4"),
    # The longest row's NUL may overrun its buffer, into a corner of the border.
    ("..*.*".ljust(LARGEST_SIDE, "."), f"r 0 0, r 0 {_LAST}"),
]
_FLAGS = [
    ("*.", "f 0 0, r 0 0, f 0 0"),
    ("*.", "f 0 1, r 0 1, f 0 0"),
    (".*.", "f 0 0, f 0 0, r 0 0, f 0 0"),
    ("*.", "f 0 2, c 1 0"),
    ("...", "f 0 1, r 0 0"),
    ("...", "f 0 1, r 0 0, f 0 1, r 0 0"),
    (".../.../...", "f 0 1, f 1 0, f 1 1, r 0 0"),
    (".....", "f 0 1, f 0 3, r 0 2, f 0 1, f 0 3, r 0 0"),
]
_CHORDS = [
    ("*...", "c 0 3, f 0 0, c 0 1, f 0 1, c 0 1"),
    (".*..", "r 0 2, c 0 2, f 0 1, c 0 2"),
    (".*....", "r 0 2, f 0 1, f 0 2, c 0 2"),
    ("*../...", "r 1 1, f 0 0, f 0 1, c 1 1"),
    ("*.*./....", "r 1 1, f 0 0, c 1 1, f 0 2, c 1 1"),
    ("...*.", "f 0 1, r 0 0, c 0 0, f 0 1, c 0 0"),
    ("..*./*...", "f 1 0, r 0 3, f 0 2, c 0 3"),
    (_RING, "r 1 1, f 0 0, f 0 1, f 0 2, f 1 0, f 1 2, f 2 0, f 2 1, f 2 2, c 1 1"),
]
_ENDINGS: list[Written] = [
    (".", "r 0 0"),
    ("*.", "r 0 0"),
    ("*.", "r 0 1, r 0 0"),
    ("*..", "r 0 0, r 0 1, r 5 5"),
    ("*.", "f 0 0, r 0 1"),
    (".*.", "r 0 0, r 0 0, r 0 2"),
    (".*.", "r 0 0, r 0 1"),
    ("*...", "r 0 3"),
    ("*./..", "r 1 1, f 0 0, c 1 1"),
    ("*./..", "r 1 1, f 0 1, c 1 1"),
    ("../.*", "r 0 0, f 0 1, c 0 0"),
    ("*../.../...", "r 1 1, f 0 1, c 1 1"),
    # This leaves 256 safe cells, which a count in one byte takes for none.
    (Board(52, 5, frozenset({(0, 0), (0, 1), (0, 2)})), "r 1 1"),
]
_DEALS = [
    (Deal(1, 1, 0, 0), "r 0 0"),
    (Deal(1, 2, 1, 0), ""),
    (Deal(1, 2, 1, 1), "r 0 0"),
    (Deal(2, 1, 1, 2), "r 1 0"),
    (Deal(3, 3, 8, 3), "r 1 1"),
    (Deal(2, 3, 0, 4), "r 1 2"),
    (Deal(3, 4, 3, 5), "f 0 0, r 0 0, c 1 1, r 3 0, r 2 3"),
    (Deal(2, 3, 4, 6), "f 0 0, f 0 1, f 0 2, f 1 0, f 1 1, r 1 2, f 0 0, r 0 0"),
    (Deal(4, 5, 2, 1 << 31), "r 0 0"),
    (Deal(4, 5, 2, (1 << 32) + 7), "r 3 4"),
    (Deal(5, 6, 3, LARGEST_SEED), "r 2 2"),
    (Deal(9, 9, 10, 10), "r 4 4"),
    (Deal(2, LARGEST_SIDE, 9, 6), "r 1 50"),
    (Deal(LARGEST_SIDE, 17, 257, 0), "r 60 9"),
]


@dataclass(frozen=True)
class BadArguments:
    words: tuple[str, ...]
    why: str


_BAD = [
    BadArguments(tuple(words.split(" ")), why)
    for why, every in {
        "It takes four arguments, or none.": ["9", "9 9", "9 9 10", "9 9 10 1 1"],
        "ROWS must be from 1 to 64.": ["0 9 0 1", "65 9 1 1", "-1 9 1 1", "4294967305 9 1 1"],
        "COLUMNS must be from 1 to 64.": ["9 0 0 1", "9 65 1 1", "9 -1 1 1", "9 4294967305 1 1"],
        "MINES must be from 0 to one less than the number of cells.": [
            *("1 1 1 1", "2 3 6 1", "2 3 7 1", "9 9 -1 1", "9 9 4294967297 1")
        ],
        "Each argument must be a number, and nothing else.": [
            *("x 9 1 1", "9x 9 1 1", "9 9x 1 1", "9 9 ten 1", "9 9 1 x", "9 9 1 1x", "9 9  1")
        ],
    }.items()
    for words in every
]


def hidden_case(game: Session) -> Case:
    return GameCase(game, [game.game.view()])


def mines_case(game: Session) -> Case:
    return GameCase(game, [game.opening.split("\n")[1:-1]])


def counts_case(game: Session) -> Case:
    return GameCase(game, [annotate(game.game.board, zero="0")])


def play_case(game: Session | BadArguments) -> Case:
    if isinstance(game, Session):
        return GameCase(game)
    expect = {"exit_code": 2, "stderr": Satisfies("a message that says what is wrong", bool)}
    # A program that ignores its arguments finds a board, and so is told of that mistake alone.
    board = Session.of(".").stdin
    return Case(argv=[NAME, *game.words], stdin=board, expect=expect, note=game.why)


def boards_only() -> Inputs[Session]:
    """Stages 1 to 3, which have no moves."""
    full = Board.random(LARGEST_SIDE, LARGEST_SIDE, 1000)
    return _family([*((each, "") for each in _BOARDS), (full, "")], "", _has_a_safe_cell)


def numbers_only() -> Inputs[Session]:
    def fits(game: Session) -> bool:
        return _goes_on(game) and "0" not in "".join(game.game.view())

    return _family([*_NUMBERS, (_WIDE_OPEN, "r 0 0")], "r", fits)


def reveals() -> Inputs[Session]:
    return _family([*_NUMBERS, *_ZEROS, _DEEPEST], "r", _goes_on)


def unfinished_games() -> Inputs[Session]:
    written: list[Written] = [*_NUMBERS, *_ZEROS, *_FLAGS, *_CHORDS, _DEEPEST]
    return _family(written, "rrfc", _goes_on)


def whole_games() -> Inputs[Session]:
    written: list[Written] = [*_NUMBERS, *_ZEROS, *_FLAGS, *_CHORDS, *_ENDINGS, _DEEPEST]
    return _family(written, "rrfc", _has_a_safe_cell)


def dealt_games() -> Inputs[Any]:
    """Whole games, some of them dealt from arguments, and arguments that must be refused."""
    read = whole_games()

    def random(rng: Random) -> Iterator[Session]:
        for number, game in enumerate(read.random(rng)):
            board = game.game.board
            deal = Deal(board.height, board.width, len(board.mines), rng.randint(0, LARGEST_SEED))
            yield _played(Session(deal), "rrfc", _has_a_safe_cell, rng) if number % 2 else game

    def shrink(game: Session | BadArguments) -> Iterable[Session]:
        return read.shrink(game) if isinstance(game, Session) else ()

    dealt = [Session.of(*each) for each in _DEALS]
    every: Inputs[Any] = Inputs([*read.fixed, *dealt, *_BAD], dealt[-2], random, shrink)
    return every.described("read as in stage 7, or dealt from arguments, which may be bad")


def _has_a_safe_cell(game: Session) -> bool:
    return game.new_game().status == "playing"


def _goes_on(game: Session) -> bool:
    return game.game.status == "playing"


def _family(
    written: Sequence[Written], letters: str, fits: Callable[[Session], bool]
) -> Inputs[Session]:
    def make(rng: Random) -> Session:
        width, height = rng.randint(2, 6), rng.randint(2, 5)
        mines = rng.randint(1, width * height // 3)
        board = Board.random(width, height, mines, rng.getrandbits(32))
        # A terminal or a pipe hands over its bytes a few at a time.
        return _played(Session(board, read_size=rng.choice([None, None, 3])), letters, fits, rng)

    return Inputs(
        [Session.of(*each) for each in written],
        _played(Session(Board.random(9, 9, 10)), letters, fits, Random(0), tries=2),
        lambda rng: [make(rng) for _ in range(RANDOM_GAMES)],
        lambda game: filter(fits, simpler(game)),
    ).described(f"on a board of 1 to {LARGEST_SIDE} cells a side, with at least one safe cell")


def _played(
    game: Session, letters: str, fits: Callable[[Session], bool], rng: Random, tries: int = 6
) -> Session:
    for _ in range(tries if letters else 0):
        longer = game.then(*_moves(game, rng.choice(letters), rng))
        if _goes_on(game) and fits(longer):
            game = longer
    return game


def _moves(session: Session, letter: str, rng: Random) -> list[Move]:
    """Mostly what a player might do, since a move at random seldom does anything but lose."""
    board, view = session.game.board, session.game.view()
    cells = list(board.cells())
    if rng.random() < 0.2:
        return [Move(letter, rng.randint(0, board.height), rng.randint(0, board.width))]
    if letter == "f":
        return [Move("f", *rng.choice(cells))]
    numbers = [(row, col) for row, col in cells if view[row][col] in "12345678"]
    if letter == "r" or not numbers:
        safe = [(r, c) for r, c in cells if view[r][c] == "H" and (r, c) not in board.mines]
        return [Move("r", *rng.choice(safe or cells))]
    row, col = rng.choice(numbers)
    covered = [(r, c) for r, c in board.neighbours(row, col) if view[r][c] in "HF"]
    guessed = rng.sample(covered, int(view[row][col])) if rng.random() < 0.3 else board.mines
    wrong = [(r, c) for r, c in covered if (view[r][c] == "F") != ((r, c) in guessed)]
    return [*(Move("f", *cell) for cell in wrong), Move("c", row, col)]
