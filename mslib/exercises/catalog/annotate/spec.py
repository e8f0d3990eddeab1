from random import Random

from mslib.exercises import (
    BoardText,
    Case,
    Spec,
    boards,
    random_board,
)
from mslib.game import annotated_bytes


def case(board: BoardText) -> Case:
    return Case(board.output(), board.buffer("in"), expect={"out": annotated_bytes(board)})


spec = Spec(
    lesson=4,
    order=35,
    title="Annotate any board",
    task="""Write `annotate(out, in)`. `in` holds rows of `*` and space, all of one width, each
    ending in a newline, and then a NUL. The width may be 0, and there may be no rows. Copy it to
    `out`, NUL included, with each space that touches a mine replaced by its count. Touch no byte
    outside the two buffers.""",
    entry="annotate",
    inputs=boards(crowded=True),
    case=case,
    par=random_board(Random(0), 9, 9, 10 / 81),
    hints=[
        """Work in three steps: find the stride, find the length, then visit each byte. Get a
        plain copy working first, NUL included, and let the checker show you what is left.""",
        """A board with no rows is just a NUL. The search for the first newline must stop there
        too.""",
        """The newlines guard the left and right edges. For the top and bottom, compare each
        neighbour's index with the length: `b.hs` treats a negative index as a huge one, so one
        test rejects both.""",
        """The neighbours are three runs of three bytes, starting at index - stride - 1 and one
        stride apart. The middle one is the cell itself, a space, so counting it does no harm.""",
    ],
    explanation="""One pass measures the text, and a second copies it. For a space, two small
    loops visit the 3x3 block round it. Each index is compared with the length before it is used,
    and since the comparison is unsigned it also rejects the negative indices above row 0. A step
    off the left or right edge lands on a newline, which is not a mine.""",
    equivalent={
        "b.hs off_board => b.hi off_board": "The byte at the length is the NUL, which is no mine.",
        "strb w3, * => strh w3, *": "The extra byte is overwritten by the next store.",
    },
)
