"""The ways in which a position can have no answer."""

from mslib.base import MslibError


class SolverError(MslibError, ValueError):
    """The solver cannot answer. The text says why, in a player's terms."""


class Contradiction(SolverError):
    """No layout of mines fits the position. `clues` are the cells that disagree."""

    def __init__(self, message: str, clues: tuple[tuple[int, int], ...] = ()) -> None:
        super().__init__(message)
        self.clues = clues


class TooHard(SolverError):
    """The answer would take more work than the budget allows."""
