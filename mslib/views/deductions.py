"""Deductions explained on the board, and row reduction one operation at a time."""

from collections.abc import Iterable, Mapping, Sequence

from mslib.base import plural
from mslib.solver import SolverError, deduce
from mslib.solver.equations import Equation, RowOperation, letters, row_reduce
from mslib.solver.knowledge import Knowledge, Rule
from mslib.solver.position import Cell, Position, View
from mslib.solver.wording import listed
from mslib.views.boards import draw_board
from mslib.views.frames import player
from mslib.views.layout import note, side_by_side, stacked, table
from mslib.views.palette import Tint
from mslib.views.picture import Picture

MAX_UNKNOWNS = 26
ROOMY = 38
SAFE, MINE = "✓", "⚑"
_KEY = f"{SAFE} safe, {MINE} mine; the clues used are ringed"


def draw_verdicts(
    view: View,
    safe: Iterable[Cell] = (),
    mines: Iterable[Cell] = (),
    caption: str = "",
    *,
    clues: Iterable[Cell] = (),
    names: Mapping[Cell, str] | None = None,
    fresh: Iterable[Cell] | None = None,
) -> Picture:
    """A view with its safe cells ticked and its mines flagged. Those not `fresh` are paler."""
    verdicts = dict.fromkeys(safe, SAFE) | dict.fromkeys(mines, MINE)
    strong = set(verdicts if fresh is None else fresh)
    tints: dict[Cell, Tint] = {
        cell: ("blue" if verdict == SAFE else "orange", 0.9 if cell in strong else 0.25)
        for cell, verdict in verdicts.items()
    }
    names = names or {}
    return draw_board(
        [row.replace("F", "H") for row in view],
        caption,
        tints=tints,
        labels={**names, **verdicts},
        corners={cell: name for cell, name in names.items() if cell in verdicts},
        marks=dict.fromkeys(clues, "purple"),
        size=labelled_size(view),
    )


def labelled_size(view: View) -> int:
    """A cell's side in pixels: larger than usual, as it has a label to hold."""
    width = len(view[0])
    return ROOMY if width <= 12 else 26 if width <= 30 else 20


def show_deductions(view: View, mines: int, strongest: Rule = "counting") -> Picture:
    """Step through all that the rules up to `strongest` prove, each step with its reason."""
    steps = deduce(view, mines, strongest)
    if not steps:
        nothing = f"The rules up to “{strongest}” prove nothing here."
        return stacked(draw_verdicts(view), nothing)
    safe: list[Cell] = []
    mined: list[Cell] = []
    frames = []
    for number, step in enumerate(steps, 1):
        safe += step.safe
        mined += step.mines
        fresh = step.safe + step.mines
        board = draw_verdicts(view, safe, mined, clues=step.clues, names=step.names, fresh=fresh)
        heading = f"Step {number} of {len(steps)}, by {step.rule}"
        frames.append(stacked(board, note(f"{heading}: {step.reason}", "purple"), _KEY))
    if len(frames) == 1:
        return frames[0]
    return player(frames, interval=2.5, text="\n".join(f"{s.rule}: {s.reason}" for s in steps))


def show_row_reduction(view: View, start: int = 0) -> Picture:
    """Step through the row reduction of a view's clues, with the bounds test on every row.

    It opens after `start` operations; -1 is the end.
    """
    knowledge = Knowledge(Position.of(view, 0))
    rows = [knowledge.equation(clue) for clue in knowledge.clues()]
    names = letters([cell for row in rows for cell in row.terms])
    if not 0 < len(names) <= MAX_UNKNOWNS:
        raise SolverError(
            f"Row reduction is drawn for 1 to {MAX_UNKNOWNS} hidden cells that touch a clue, "
            f"and this view has {len(names)}."
        )
    frames = [_reduction_frame(view, rows, names, "One row for each clue, in reading order.")]
    for operation in row_reduce(tuple(rows)):
        rows[operation.target] = operation.result
        frames.append(_reduction_frame(view, rows, names, _describe(operation, names), operation))
    text = f"After {plural(len(frames) - 1, 'row operation')}:\n{_matrix(rows, names).text}"
    return player(frames, start=start, interval=2.5, text=text)


def _describe(operation: RowOperation, names: Mapping[Cell, str]) -> str:
    target, source, factor, pivot, _ = operation
    if target == source:
        return f"Divide row {target + 1} by {factor}, so that it starts with `{names[pivot]}`."
    amount = f"row {source + 1}" if abs(factor) == 1 else f"{abs(factor)} times row {source + 1}"
    action = f"Subtract {amount} from" if factor > 0 else f"Add {amount} to"
    return f"{action} row {target + 1}, to remove its `{names[pivot]}`."


def _reduction_frame(
    view: View,
    rows: Sequence[Equation],
    names: Mapping[Cell, str],
    words: str,
    operation: RowOperation | None = None,
) -> Picture:
    forced = [row.forced() for row in rows]
    board = draw_verdicts(
        view,
        [cell for safe, _ in forced for cell in safe],
        [cell for _, mines in forced for cell in mines],
        clues=filter(None, operation.result.recipe) if operation else (),
        names=names,
    )
    return stacked(side_by_side(board, _matrix(rows, names, operation)), note(words, "purple"))


def _matrix(
    rows: Sequence[Equation], names: Mapping[Cell, str], operation: RowOperation | None = None
) -> Picture:
    body = []
    for number, row in enumerate(rows, 1):
        safe, mines = row.forced()
        proved = [f"{names[cell]} = {int(cell in mines)}" for cell in sorted(safe + mines)]
        least, most = row.bounds
        body.append([number, f"`{row.text(names)}`", f"{least} to {most}", listed(proved)])
    tints: dict[int, Tint] = {}
    if operation:
        tints = {operation.source: ("grey", 0.4), operation.target: ("purple", 0.5)}
    return table(body, ["Row", "Equation", "Left side", "Proves"], tints=tints)
