"""A board in the forms that the kata's stages pass along."""

from mslib.exercises.board_inputs import BoardText
from mslib.machine.structures import packed_array

_CODES = {" ": 0, "*": 16, "\n": 32}


def typed(board: BoardText) -> str:
    """Its rows as the kata's input has them, with a dot for an empty cell."""
    return board.replace(" ", ".")


def grid_of(board: BoardText) -> bytes:
    """Its grid before any counting, with a spare byte after each row."""
    return bytes(_CODES[char] for char in board)


def offsets(stride: int) -> list[int]:
    """From a cell to each of its neighbours, in reading order."""
    return [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1]


def offset_table(stride: int) -> bytes:
    return packed_array(offsets(stride), "q")
