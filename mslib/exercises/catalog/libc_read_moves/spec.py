from random import Random

from mslib.exercises import Case, Spec, generated, one_of, rules, together

Moves = list[tuple[str, int, int]]


def case(moves: Moves, ending: str) -> Case:
    typed = "".join(f"{letter} {row} {column}\n" for letter, row, column in moves)
    lines = "".join(f"{letter} at {row * 9 + column}\n" for letter, row, column in moves)
    return Case(stdin=typed + ending, expect={"stdout": lines})


def played(rng: Random) -> Moves:
    return [
        (rng.choice("rfc"), rng.randint(0, 999), rng.randint(0, 8))
        for _ in range(rng.randint(1, 8))
    ]


EDGE: list[Moves] = [[], [("r", 1, 2)], [("r", 1, 2), ("f", 0, 0)]]
MOVES = generated(
    played, 6, edge=EDGE, shrink=lambda moves: [moves[1:], moves[:-1]] if moves else []
)


spec = Spec(
    title="Read the moves",
    task="Write a whole program that reads moves such as `r 1 2`: a letter, a row and a "
    "column. For each, print a line such as `r at 11`, where the number is row × 9 + "
    "column. Stop at the end of the input, or at the first move that is not complete, "
    "and exit with status 0.",
    lesson=16,
    order=110,
    case=case,
    entry="main",
    inputs=together(MOVES, one_of("", "r 1", "quit\nr 1 2\n", "\n"), count=8).described(
        "any moves, with rows to 999 and columns to 8", "nothing, or a move that is not complete"
    ),
    rules=[rules.exported("main")],
    hints=[
        "You need three places for `scanf` to fill. A frame of 48 bytes has room at sp + "
        "16, 24 and 32.",
        "Pass their addresses with `add x1, sp, #32` and the like. Leave the loop unless w0 is 3.",
        "`%c` stored one byte, so load it with `ldrb`. Set x0 afresh before every call.",
    ],
    explanation="The values live in the frame, so no saved register is needed. Testing for "
    "exactly 3 deals with the end of the input and with nonsense alike.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "ldrb w1, * => ldrh w1, *": "%c prints only the low byte.",
    },
)
