"""A game as its player sees it, and whose routines it runs on."""

from collections.abc import Collection, Sequence

from mslib.base import plural
from mslib.game import Cell
from mslib.routines.play import Game
from mslib.routines.runner import REPLACEABLE, Call, Fault, Runner
from mslib.solver import Hint
from mslib.views.boards import draw_board
from mslib.views.chances import chance_tint, percent
from mslib.views.layout import note, stacked
from mslib.views.palette import Tint
from mslib.views.picture import Picture
from mslib.views.stepping import stepper

Chances = Sequence[Sequence[float]]

HELP = (
    "<p class=ms-help>Click to open, and right-click to flag. Click a number that has all its "
    "flags to open the cells round it.<p class=ms-help>Keys: arrows move, Enter opens, F flags, "
    "H gives a hint.</p>"
)
STEPS_SHOWN = 50_000
"""Enough for any click on an expert board."""


def game_status(game: Game) -> str:
    seen = "".join(game.view())
    if game.status == "won":
        return "You won: every safe cell is open."
    if game.status == "lost":
        return "You opened a mine."
    covered = seen.count("H") + seen.count("F")
    return (
        f"{plural(game.mines, 'mine')}, {plural(seen.count('F'), 'flag')}, "
        f"{plural(covered - game.mines, 'safe cell')} to go."
    )


def mines_left(game: Game) -> int:
    """The mines less the flags, which is negative if there are too many flags."""
    return 0 if game.status == "won" else game.mines - "".join(game.view()).count("F")


def game_rows(game: Game) -> list[str]:
    """The view, and once the game is over the mines too. A flag on a safe cell is then `✗`."""
    rows = [list(row) for row in game.view()]
    if game.status != "playing":
        for row, col in game.board.cells():
            if (row, col) not in game.board.mines:
                rows[row][col] = rows[row][col].replace("F", "✗")
            elif rows[row][col] == "H":
                rows[row][col] = "F" if game.status == "won" else "*"
    return ["".join(row) for row in rows]


def draw_game(game: Game, hint: Hint | None = None, chances: Chances | None = None) -> Picture:
    """The board. A hint rings its cell and lights its reasons; chances cover the hidden cells."""
    view, rows, exploded = game.view(), game_rows(game), game.exploded
    tints: dict[Cell, Tint] = {}
    labels: dict[Cell, object] = {}
    for row, col in game.board.cells():
        if (row, col) in exploded:
            tints[row, col] = ("red", 1.0)
        elif rows[row][col] == "✗":
            tints[row, col] = "red"
        elif view[row][col] == "0":
            labels[row, col] = ""
        elif view[row][col] in "HF" and chances:
            chance = chances[row][col]
            labels[row, col] = percent(chance)
            tints[row, col] = chance_tint(chance)
    marks = {}
    if hint:
        tints |= dict.fromkeys(hint.clues, "yellow")
        marks = {**dict.fromkeys(hint.mines, "red"), hint.cell: "blue"}
    # Sixteen rows and the buttons fit a laptop, and thirty columns leave room for a hint.
    side = max(game.width, game.height)
    size = 34 if side <= 10 else 24 if side <= 16 else 22
    drawn = draw_board(rows, tints=tints, labels=labels, marks=marks, size=size)
    return Picture(drawn.html, "\n".join(rows), drawn.assets)


def hint_note(hint: Hint) -> Picture:
    """A hint's reason, and a key to what `draw_game` marks for it."""
    key = [
        "The cell to open has a blue ring.",
        *(["Proved mines have a red ring."] if hint.mines else []),
        *(["The numbers used are yellow."] if hint.clues else []),
        "Cells are written (row, column).",
    ]
    return stacked(note(hint.reason, "orange" if hint.is_guess else "blue"), " ".join(key))


def whose_code(runner: Runner) -> Picture:
    """Each routine that a learner can replace, and who wrote the one that is running."""
    yours = runner.in_use

    def chip(name: str) -> str:
        if name in yours:
            return f"<code class='t green'>✓ {name}</code>"
        if name in runner.own:
            return f"<code class='t red'>✗ {name}</code>"
        return f"<code>{name}</code>"

    summary = f"Running on your Arm64 (✓) for {len(yours)} of these {len(REPLACEABLE)} routines"
    summary += "." if len(yours) == len(REPLACEABLE) else ", and on ours for the rest."
    if not runner.own:
        summary = "Running on our Arm64 routines. Each one that you write and pass takes over."
    html = f"<p class=ms-whose>{summary}<br>{' '.join(map(chip, REPLACEABLE))}</p>"
    text = f"{summary} Yours: {_names(yours)}." if yours else summary
    return Picture(html, text, ("game.css",))


def fault_note(fault: Fault) -> Picture:
    return note(
        f"Your {_names(fault.call.own)} went wrong, so ours has taken over and the game goes on.\n"
        f"{fault.finding}",
        "red",
    )


def step_through(call: Call) -> Picture:
    """Record a call afresh, and open it at its first finding if it has one."""
    trace = call.run()
    touched = {found[0].name for each in trace.accesses if (found := trace.locate(each.address))}
    idle = [each.name for each in trace.regions if each.kind == "buffer" and not each.grid]
    start = trace.findings[0] if trace.findings else 0
    return stepper(trace, start, hide=set(idle) - touched, limit=STEPS_SHOWN)


def _names(routines: Collection[str]) -> str:
    return ", ".join(f"`{name}`" for name in routines)
