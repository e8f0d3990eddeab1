from mslib.exercises import BoardText, Case, Spec, boards, rules


def case(board: BoardText) -> Case:
    return Case(board.buffer(), expect={"x0": board.count("*")})


spec = Spec(
    title="Save only what you change",
    task="This `count_mines(board)` is right, but it has a frame fit for a much larger "
    "function. Make it use no stack at all.",
    lesson=5,
    order=60,
    entry="count_mines",
    case=case,
    inputs=boards(patterns=False),
    rules=[rules.max_stack(0)],
    hints=[
        "It makes no calls, so x30 is safe where it is. Which of x19 to x22 does it change?",
        "With no call to outlast, the count can live in a scratch register.",
    ],
    explanation="A leaf function that keeps to scratch registers has nothing to save, so it needs"
    " no frame. Seven of the fourteen instructions go.",
)
