"""An executed instruction in plain words, with the values that it had."""

from mslib.views.explain import control, floats, library, memory, scalar, vector
from mslib.views.explain.moment import MARK, Moment

__all__ = ["MARK", "Moment", "explain"]


def explain(moment: Moment) -> str:
    """A sentence or two. Names are in `backticks`, and each value is between two `MARK`s."""
    if sentence := library.explain(moment):
        return sentence
    if not moment.step.completed:
        kind = moment.step.instruction.memory
        if kind in ("load", "store"):
            return f"The {kind} could not be done."
        return f"`{moment.mnemonic}` could not be run."
    for family in (control.explain, memory.explain, floats.explain, vector.explain, scalar.explain):
        if sentence := family(moment):
            return sentence
    return f"Run `{moment.mnemonic}`: {moment.changes()}."
