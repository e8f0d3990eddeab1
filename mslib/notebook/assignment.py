"""A widget in which the learner gives each variable a register, and sees what clashes."""

from collections.abc import Mapping

import ipywidgets

from mslib.analysis import Routine, assign, conflicts
from mslib.analysis.allocation import registers_for, require_variables
from mslib.analysis.interference import checked_assignment
from mslib.asm import AssemblyError
from mslib.base import plural
from mslib.machine import Buffer, Int32, run
from mslib.notebook.live import Live
from mslib.views import Picture, note, side_by_side, stacked
from mslib.views.graphs import interference_graph
from mslib.views.liveness import live_ranges

_UNCHOSEN = "?"
_MAX_STEPS = 200_000


def assign_registers(
    routine: Routine, k: int, *args: int | Int32 | Buffer, start: Mapping[str, str] | None = None
) -> Live:
    """Offer k registers for each variable. Given `args`, a complete choice is run on them."""
    require_variables(routine)
    first = checked_assignment(routine, start or {})
    options = [_UNCHOSEN, *dict.fromkeys([*registers_for(routine, k), *first.values()])]
    menus = {
        name: ipywidgets.Dropdown(
            options=options,
            value=first.get(name, _UNCHOSEN),
            description=name,
            layout={"width": "auto"},
            style={"description_width": "initial"},
        )
        for name in routine.variables
    }
    still = assignment_picture(routine, first, args)
    shown = ipywidgets.HTML(still.page)

    def redraw(_: object) -> None:
        chosen = {name: menu.value for name, menu in menus.items() if menu.value != _UNCHOSEN}
        shown.value = assignment_picture(routine, chosen, args).page

    for menu in menus.values():
        menu.observe(redraw, "value")
    row = ipywidgets.HBox([*menus.values()], layout={"flex_flow": "row wrap", "grid_gap": "0 1em"})
    return Live(ipywidgets.VBox([row, shown]), still)


def assignment_picture(
    routine: Routine, chosen: Mapping[str, str], args: tuple[int | Int32 | Buffer, ...]
) -> Picture:
    clashes = conflicts(routine, chosen)
    missing = [name for name in routine.variables if name not in chosen]
    status = f"{plural(len(clashes), 'conflict')}." if clashes else "No conflicts."
    if missing:
        status += f" Still to place: {', '.join(missing)}."
    else:
        status += f" You used {plural(len(set(chosen.values())), 'register')}."
        status += _outcome(routine, chosen, args) if args else ""
    return stacked(
        note(status, "red" if clashes else "blue" if missing else "green"),
        side_by_side(
            live_ranges(routine, assignment=chosen), interference_graph(routine, assignment=chosen)
        ),
    )


def _outcome(
    routine: Routine, chosen: Mapping[str, str], args: tuple[int | Int32 | Buffer, ...]
) -> str:
    try:
        program = assign(routine, chosen).program
    except AssemblyError as error:
        return f" It cannot be assembled: {error.message}"
    trace = run(program, *args, entry=routine.name, max_steps=_MAX_STEPS)
    if trace.findings:
        return f" When run, it goes wrong: {trace.findings[0].message}"
    return f" When run, it returns {trace.result} after {plural(len(trace), 'instruction')}."
