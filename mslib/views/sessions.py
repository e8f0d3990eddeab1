"""A whole program's game on the board: as it should go, and where an answer went wrong."""

from collections.abc import Callable, Iterator, Sequence

from mslib.base import plural
from mslib.exercises.sessions import KINDS, OFF_THE_BOARD, GameCase, Session, as_lines
from mslib.exercises.verdict import Failure
from mslib.game import Board, Cell
from mslib.machine import Trace
from mslib.views.boards import draw_board
from mslib.views.layout import note, preformatted, side_by_side, stacked
from mslib.views.picture import Picture

TextPicture = Callable[[bytes, str], Picture]


def draw_moves(board: str, moves: str) -> Picture:
    """The mines, and then the view after each of the moves, written as `"f 0 0, r 1 1"`."""
    session = Session.of(board, moves)
    views = (
        _board(lines[:-1], f"`{move}`: {lines[-1]}", {(move.row, move.col): "blue"})
        for move, lines in zip(session.moves, session.answers, strict=True)
    )
    return side_by_side(draw_board(session.game.board.rows(), "The mines"), *views)


def draw_exchange(board: str, moves: str) -> Picture:
    """The same game as a program meets it: its input, and what it must print."""
    session = Session.of(board, moves)
    printed = "".join(map(as_lines, session.answers))
    return side_by_side(
        stacked("Standard input", preformatted(session.stdin.rstrip())),
        stacked("Standard output", preformatted(printed.rstrip())),
    )


def game_evidence(failure: Failure, case: GameCase, as_text: TextPicture) -> Iterator[Picture]:
    session = case.session
    outputs = (each.actual for each in failure.mismatches if each.name == "stdout")
    printed = next((each for each in outputs if isinstance(each, bytes)), None)
    yield note(f"The shortest game found that goes wrong {_outline(session)}.")
    typed = [as_text(session.stdin.encode(), "typed in")] if session.stdin else []
    if printed is None:
        last = len(case.answers) - 1
        yield side_by_side(*typed, *_setting(session, last))
        return
    number, length = case.first_wrong(printed)
    if number == len(case.answers):
        yield note(f"{_why_no_more(case)}, so there is nothing more to print.")
        extra = as_text(printed[length:], "but yours printed")
        yield side_by_side(*typed, *_setting(session, -1), extra)
        return
    if session.moves:
        move = session.moves[number]
        what = f"{KINDS[move.letter]} at row {move.row}, column {move.col}"
        yield note(f"The first wrong answer is to move {number + 1}, `{move}`: a {what}.")
    pair = _pair(case.answers[number], printed[length:], session, as_text)
    yield side_by_side(*typed, *_setting(session, number), *pair)


def move_begins(case: GameCase, trace: Trace) -> int | None:
    """The step by which the move that goes wrong is read, and those before it are answered.

    None where there is a better place to look: a finding, or output that is wrong with no move.
    """
    if trace.findings:
        return None
    session = case.session
    number, length = case.first_wrong(trace.stdout)
    if number >= min(len(session.moves), len(case.answers)):
        return None
    # A program need not read a move's newline before it answers.
    read = len(session.opening + as_lines(session.moves[: number + 1])) - 1
    due = {0: read, 1: length}
    for text in trace.console:
        due[text.stream] = due.get(text.stream, 0) - len(text.data)
        if max(due.values()) <= 0:
            return text.step if text.stream == 0 or _has_more(trace, text.step) else None
    return None


def _has_more(trace: Trace, step: int) -> bool:
    """Whether it prints later too, and so has not kept all its output for one write."""
    return any(text.stream == 1 and text.step > step for text in trace.console)


def _outline(session: Session) -> str:
    start = session.start
    words = f"has {plural(start.height, 'row')} and {plural(start.width, 'column')}"
    if session.moves:
        words += f", and {plural(len(session.moves), 'move')}"
    if not isinstance(start, Board):
        words += f". It is started as `{' '.join(session.argv)}`"
    if session.read_size:
        words += f". Each `read` gives at most {plural(session.read_size, 'byte')}"
    return words


def _why_no_more(case: GameCase) -> str:
    if not case.answers:
        return "No move is made"
    ending = case.session.game.status
    return "That is all that was asked" if ending == "playing" else f"The game is {ending}"


def _setting(session: Session, number: int) -> Iterator[Picture]:
    """The mines, and the view that move `number` is made on."""
    yield draw_board(session.game.board.rows(), "the mines")
    if 0 <= number < len(session.moves):
        move, before = session.moves[number], Session(session.start, session.moves[:number]).game
        marks = {(move.row, move.col): "blue"} if (move.row, move.col) in before.board else {}
        yield _board(before.view(), "before", marks)


def _pair(
    wanted: Sequence[str], printed: bytes, session: Session, as_text: TextPicture
) -> Iterator[Picture]:
    """Two boards if what was printed has the right shape, and otherwise two texts."""
    height = session.start.height
    *lines, _ = printed.decode("latin-1").split("\n", len(wanted))
    rows, right = lines[:height], wanted[:height]
    fits = len(lines) == len(wanted) and list(map(len, rows)) == list(map(len, right))
    if wanted[0] == OFF_THE_BOARD or not fits or not all(" " < c <= "~" for c in "".join(rows)):
        yield as_text(as_lines(wanted).encode(), "should be")
        yield as_text(printed, "yours")
        return
    wrong = {(r, c): "red" for r, c in session.game.board.cells() if rows[r][c] != right[r][c]}
    for caption, shown in (("should be", wanted), ("yours", lines)):
        ending = [as_text(f"{line}\n".encode("latin-1"), "") for line in shown[height:]]
        yield stacked(_board(shown[:height], caption, wrong), *ending)


def _board(rows: Sequence[str], caption: str, marks: dict[Cell, str]) -> Picture:
    """With each `0` and `.` written out, since here it is the characters that count."""
    labels = {(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row) if s in "0."}
    return draw_board(rows, caption, marks=marks, labels=labels)
