"""What the game and the lessons may call the learner's own."""

from mslib import Buffer, assemble, run
from mslib.exercises import find
from mslib.exercises.engine_parts import PARTS, join_answers
from mslib.exercises.progress import Progress
from mslib.machine import instructions


class Passed(Progress):
    def __init__(self, **answers):
        self.answers = answers

    def passed(self):
        return self.answers


def test_every_part_of_the_game_starts_from_blank():
    for name in PARTS:
        given = instructions(assemble(find(name).starter)).values()
        assert [each.mnemonic for each in given] == ["ret"], name


def test_joined_answers_run_the_learners_code_and_say_whose_it_is():
    own = find("sweep_the_clues").solution.replace("sweep:", "sweep: mov x15, #77\nagain:")
    names = "sweep_until_stuck", "sweep_the_clues"
    program, whose = join_answers(*names, progress=Passed(sweep_the_clues=own))
    clue = (0b11).to_bytes(8, "little") + (2).to_bytes(8, "little")
    trace = run(program, Buffer(clue), 1, entry="solve")
    assert [trace.register(name) for name in ("x0", "x1", "x15")] == [0, 0b11, 77]
    assert whose == "solve is ours, until you pass sweep_until_stuck; sweep is yours."
