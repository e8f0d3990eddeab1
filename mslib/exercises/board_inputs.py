"""Boards as inputs to an exercise."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from math import isqrt
from random import Random

from mslib.exercises.board_domains import Boards, Cells
from mslib.exercises.inputs import LARGEST, SIZES, Inputs, random_bytes, spans
from mslib.exercises.spec import output
from mslib.machine import Buffer, Grid

MINE, EMPTY = "*", " "
_3X3 = 12
"""The length of its text."""


class BoardText(str):
    """A board as a routine gets it: rows of `*` and space, each ending in a newline."""

    @classmethod
    def from_rows(cls, rows: Iterable[str]) -> "BoardText":
        return cls("".join(f"{row}\n" for row in rows))

    @cached_property
    def rows(self) -> list[str]:
        return self.split("\n")[:-1]

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return max(self.find("\n"), 0)

    @property
    def stride(self) -> int:
        return self.width + 1

    @property
    def length(self) -> int:
        """The same as `len`, which a proof's unknown board cannot answer."""
        return len(self)

    @property
    def grid(self) -> Grid:
        return Grid(self.width, self.height, self.stride)

    def offset(self, row: int, col: int) -> int:
        return row * self.stride + col

    def is_mine(self, row: int, col: int) -> bool:
        """False off the board."""
        return 0 <= row < self.height and 0 <= col < self.width and self.rows[row][col] == MINE

    def mines_around(self, row: int, col: int) -> int:
        steps = product((-1, 0, 1), repeat=2)
        return sum(self.is_mine(row + down, col + right) for down, right in steps if down or right)

    def buffer(self, name: str = "board", *, writable: bool = False) -> Buffer:
        """The text and its closing NUL."""
        return Buffer(self.encode() + b"\0", name, writable=writable, grid=self.grid)

    def output(self, name: str = "out") -> Buffer:
        """A buffer of the same size and shape as `buffer()`, to be filled."""
        return output(len(self) + 1, name, self.grid)


def board(picture: str) -> BoardText:
    """A board written on one line, as in `board(".*./...")`."""
    return BoardText.from_rows(picture.replace(".", EMPTY).split("/"))


def random_board(rng: Random, width: int, height: int, density: float = 0.3) -> BoardText:
    weights = (density, 1 - density)
    rows = ("".join(rng.choices((MINE, EMPTY), weights, k=width)) for _ in range(height))
    return BoardText.from_rows(rows)


def boards(
    min_width: int = 0,
    min_height: int = 0,
    max_width: int = LARGEST,
    max_height: int = LARGEST,
    count: int = 30,
    *,
    max_cells: int = LARGEST,
    patterns: bool = True,
    crowded: bool = False,
) -> Inputs[BoardText]:
    """Every board up to 3x3 that fits, empty and full ones, and random ones of telling sizes.

    Two options save time. Without `patterns` there are few of 3x3, for a task that never looks at
    a cell's neighbours. With `crowded` the large ones are mostly mines, for one that skips those.
    """
    max_cells = max(max_cells, min_width * min_height)
    max_width = min(max_width, max_cells // max(min_height, 1))
    max_height = min(max_height, max_cells // max(min_width, 1))
    domain = Boards(
        range(min_width, max_width + 1),
        range(min_height, max_height + 1),
        max_cells,
        BoardText.from_rows,
    )
    fits = domain.fits

    def clamp(width: int, height: int) -> tuple[int, int]:
        width = min(max(width, min_width), max_width)
        return width, min(max(height, min_height), max_height, max_cells // max(width, 1))

    small = [(0, 0), (1, 1), (2, 1), (1, 2), (0, 1), (0, 3), (3, 1), (1, 3), (2, 2), (3, 3)]
    fixed = [each for size in small if fits(*size) for each in _every_board(*size)]
    if not patterns:
        fixed = [each for n, each in enumerate(fixed) if len(each) < _3X3 or n % 32 == 0]
    for width, height in (clamp(0, 0), clamp(17, 3), clamp(17, 16)):
        fixed += [BoardText.from_rows([cell * width] * height) for cell in (EMPTY, MINE)]

    def random(rng: Random) -> Iterator[BoardText]:
        for _ in range(count):
            size = clamp(rng.randint(1, 12), rng.randint(1, 6))
            yield random_board(rng, *size, rng.choice((0.1, 0.3, 0.6)))
        for length in SIZES:
            yield random_board(rng, *clamp(length, 3))
            yield random_board(rng, *clamp(2, length))

    def large(rng: Random) -> Iterator[BoardText]:
        """The widest, nearly full; the tallest, nearly empty; and one between."""
        side, full = isqrt(max_cells), b" " + b"*" * 31
        shapes = {
            clamp(side, max_cells): b" *",
            clamp(1, max_height): b" " * 31 + b"*",
            clamp(max_width, 1): full,
        }
        for (width, height), usual in shapes.items():
            mix = full if crowded else usual
            if width * height > SIZES[-1]:
                # An even mix at the end, where an index that has wrapped would have to match it.
                end = width * height // 20
                data = random_bytes(rng, mix, width * height - end) + random_bytes(rng, b" *", end)
                text = data.decode()
                yield BoardText.from_rows(
                    text[at : at + width] for at in range(0, len(text), width)
                )

    def shrink(text: BoardText) -> Iterator[BoardText]:
        return (each for each in _simpler(text) if fits(each.width, each.height))

    return Inputs(fixed, random_board(Random(0), *clamp(9, 9), 0.2), random, shrink, large, domain)


def cells(family: Inputs[BoardText], margin: int = 0) -> Inputs[tuple[BoardText, int, int]]:
    """`(board, row, col)`, at least `margin` cells from the edge. -1 allows one step off it."""

    def places(text: BoardText) -> tuple[range, range]:
        return range(margin, text.height - margin), range(margin, text.width - margin)

    def holds(text: BoardText, row: int, col: int) -> bool:
        rows, cols = places(text)
        return row in rows and col in cols

    def pick(texts: Iterable[BoardText], rng: Random) -> Iterator[tuple[BoardText, int, int]]:
        for text in texts:
            rows, cols = places(text)
            if len(text) <= 6 or (len(text) == _3X3 and text.count(MINE) in (1, 9)):
                yield from product([text], rows, cols)
            elif len(text) == _3X3 and margin < 1 and rng.random() > 0.15:
                # Each cell has been tried with each lone mine, so a sample of the rest will do.
                continue
            elif rows and cols:
                yield text, rng.choice(rows), rng.choice(cols)
                if len(text) > _3X3:
                    # Two opposite corners, which touch all four edges.
                    ends = rng.sample((cols[0], cols[-1]), 2)
                    yield from zip([text, text], (rows[0], rows[-1]), ends, strict=True)

    def large(rng: Random) -> Iterator[tuple[BoardText, int, int]]:
        for text in family.large(rng):
            rows, cols = places(text)
            if rows and cols:
                yield text, rows[-1], cols[-1]
                # With a narrow index these read other cells, which may look the same by chance.
                for _ in range(3):
                    yield (
                        text,
                        rng.choice(rows[-len(rows) // 20 :]),
                        rng.choice(cols[-len(cols) // 20 :]),
                    )

    def shrink(value: tuple[BoardText, int, int]) -> Iterator[tuple[BoardText, int, int]]:
        text, row, col = value
        for simpler in family.shrink(text):
            # Rows or columns may have gone from either side of the cell.
            rows = {row, row - (text.height - simpler.height)}
            cols = {col, col - (text.width - simpler.width)}
            yield from (each for each in product([simpler], rows, cols) if holds(*each))
        yield from (each for each in ((text, row - 1, col), (text, row, col - 1)) if holds(*each))

    typical = family.typical
    return Inputs(
        list(pick(family.fixed, Random(0))),
        (typical, typical.height // 2, typical.width // 2),
        lambda rng: pick(family.random(rng), rng),
        shrink,
        large,
        Cells(family.domain, margin),
    )


def _every_board(width: int, height: int) -> list[BoardText]:
    """Fewest mines first."""
    rows = ["".join(row) for row in product((EMPTY, MINE), repeat=width)]
    every = map(BoardText.from_rows, product(rows, repeat=height))
    return sorted(every, key=lambda text: text.count(MINE))


def _simpler(text: BoardText) -> Iterator[BoardText]:
    """The board with fewer rows, fewer columns, or fewer mines."""
    for start, stop in spans(text.height):
        yield BoardText.from_rows(text.rows[:start] + text.rows[stop:])
    for start, stop in spans(text.width):
        yield BoardText.from_rows(row[:start] + row[stop:] for row in text.rows)
    mines = [offset for offset, cell in enumerate(text) if cell == MINE]
    for first, after in spans(len(mines)):
        start, stop = mines[first], mines[after - 1] + 1
        yield BoardText(text[:start] + text[start:stop].replace(MINE, EMPTY) + text[stop:])
