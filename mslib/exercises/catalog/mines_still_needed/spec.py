from mslib.exercises import Case, Spec, rules
from mslib.exercises.cell_sets import CellSet, clue_states


def case(ring: int, number: int, mined: int) -> Case:
    registers = {"x0": CellSet(ring), "x1": number, "x2": CellSet(mined)}
    return Case(registers=registers, expect=lambda: {"x1": number - (ring & mined).bit_count()})


spec = Spec(
    title="The mines still needed",
    lesson=13,
    order=30,
    task="x0 is the set of a clue's neighbours, x1 its number, and x2 the set of all the mines "
    "proved so far, anywhere on the board. Leave in x1 how many more mines the clue needs. "
    "Use no branch.",
    inputs=clue_states(),
    case=case,
    rules=[rules.no_branches()],
    hints=[
        "Only the mines that are in both x0 and x2 count towards this clue.",
        "Count that set with `fmov`, `cnt`, `addv` and `fmov`, and subtract the count from x1.",
    ],
    explanation="One `and` picks the clue's mines out of the whole board's, and `cnt` counts them "
    "with no loop.",
)
