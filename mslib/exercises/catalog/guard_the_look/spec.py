from collections.abc import Iterable
from random import Random

from mslib.exercises import (
    BoardText,
    Case,
    Spec,
    boards,
    generated,
    integers,
    random_board,
    rules,
    together,
)

Look = tuple[BoardText, int, int]
BOARDS = boards(min_width=1, min_height=1)


def case(board: BoardText, index: int, count: int) -> Case:
    given = {"x1": board.buffer(), "w5": count, "x7": index, "x8": board.length}
    return Case(
        registers=given,
        expect=lambda: {"w5": count + (0 <= index < len(board) and board[index] == "*")},
    )


def looks(texts: Iterable[BoardText]) -> list[Look]:
    """Round both ends, and a mine's index with a bit set that a w register does not have."""
    return [
        (text, index, index % 8)
        for text in texts
        for index in (
            0,
            -1,
            -2,
            *range(len(text) - 2, len(text) + 3),
            text.rfind("*"),
            text.find("*") + 2**32,
            -(2**63),
        )
    ]


def some_look(rng: Random) -> Look:
    text = random_board(rng, rng.randint(1, 20), rng.randint(1, 20), 0.5)
    return text, rng.randint(-text.stride - 1, len(text) + text.stride), rng.randrange(8)


spec = Spec(
    title="Look, but only on the board",
    task="x1 is the board, x8 its length and x7 a neighbour's index, which may be off either end. "
    "Add 1 to w5 if that neighbour is a mine, and read nothing outside the board. "
    "Use 6 instructions at most.",
    lesson=4,
    order=30,
    inputs=generated(
        some_look,
        edge=looks(BOARDS.fixed[:10]),
        large=lambda rng: looks(list(BOARDS.large(rng))[:1]),
    ).within(together(BOARDS, integers(-(2**63), 2**63 - 1), integers(0, 7))),
    case=case,
    rules=[rules.max_instructions(6)],
    hints=[
        "The test must come before the load: afterwards the harm is done.",
        "Compare x7 with x8, and skip on an unsigned condition, to catch a negative x7 too.",
    ],
    explanation="`b.hs` takes a negative index for a huge one, so two instructions guard the top "
    "and the bottom. With `b.ge`, the top would still be open.",
)
