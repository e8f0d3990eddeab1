from mslib.exercises import Case, Spec, board

spec = Spec(
    title="Finish the corner",
    task="Three cells touch the mine in the corner. Add one instruction, so that all three show 1.",
    lesson=0,
    order=20,
    case=lambda: Case(
        registers={"x0": board("*../.../...").buffer(writable=True)},
        expect={"board": "*1 \n11 \n   \n\0"},
    ),
    hints=[
        "Cells that meet at a corner touch too.",
        "Copy the last `strb`, and change its number to that of the middle cell.",
    ],
    explanation="A store leaves its register as it was, so one `mov` serves all three.",
)
