"""The exercises whose answers are parts of the game's engine, and running a learner's answers."""

from mslib.asm import Program, assemble
from mslib.exercises.library import find
from mslib.exercises.progress import Progress
from mslib.routines.link import link

PARTS = {
    "annotate": "annotate",
    "annotate_fast": "annotate",
    "annotate_with_vectors": "annotate",
    "fill_whole": "fill",
    "engine_flag": "toggle_flag",
    "engine_reveal": "reveal",
    "engine_flags_around": "flags_around",
    "engine_chord": "chord",
    "engine_status": "game_status",
    "engine_play": "play",
    "engine_random": "next_random",
    "engine_below": "random_below",
    "engine_place": "place_mines",
    "engine_blank": "blank_layout",
    "engine_move_mine": "move_mine",
    "engine_paint": "paint",
    "engine_deal": "deal",
    "engine_offsets": "set_offsets",
    "engine_start_row": "start_row",
    "engine_start": "start",
}
"""The routine that each exercise gives. Of two that give the same one, the later wins.

The game calls these the learner's own, so only an exercise that starts from blank belongs here.
"""


def passed_routines(progress: Progress) -> dict[str, str]:
    """The learner's source for each routine that they have passed."""
    passed = progress.passed()
    return {routine: passed[name] for name, routine in PARTS.items() if name in passed}


def join_answers(*names: str, progress: Progress | None = None) -> tuple[Program, str]:
    """These exercises' functions as one program, and a line that says whose each one is.

    Our solution stands in for any that the learner has not passed.
    """
    passed = (progress or Progress()).passed()
    sources, owners = {}, []
    for name in names:
        exercise = find(name)
        entry, source = exercise.spec.entry, passed.get(name, exercise.solution)
        if entry is None or source is None:
            raise ValueError(f"The exercise {name} has no function to join.")
        sources[entry] = source
        owners.append(f"{entry} is {'yours' if name in passed else f'ours, until you pass {name}'}")
    return assemble(link("", sources)), "; ".join(owners) + "."
