from collections.abc import Iterator
from random import Random

from mslib.exercises import (
    Case,
    Spec,
    generated,
    random_board,
)


def deal(rng: Random) -> list[str]:
    shapes = [(rng.randint(1, 12), rng.randint(1, 4)) for _ in range(rng.randint(1, 4))]
    return [random_board(rng, *shape).replace(" ", ".") for shape in shapes]


def fewer(fields: list[str]) -> Iterator[list[str]]:
    return (fields[:index] + fields[index + 1 :] for index in range(len(fields)))


def case(fields: list[str]) -> Case:
    given = "".join(f"{len(text.split())} {len(text.split()[0])}\n{text}" for text in fields)
    wanted = "\n".join(f"Field #{number}:\n{text}" for number, text in enumerate(fields, 1))
    return Case(stdin=f"{given}0 0\n".encode(), expect={"stdout": wanted})


spec = Spec(
    title="Exactly what the judge wants",
    task="Mend two mistakes in the main loop. `read_number`, `print_newline` and "
    "`copy_field(number, rows, columns)` are supplied. The last prints a field's heading, then "
    "reads its cells and prints them unchanged.",
    lesson=7,
    order=100,
    entry="_start",
    inputs=generated(
        deal,
        20,
        edge=[[], ["*\n"], ["*.\n"], ["*\n", ".\n"], ["*" * 100 + "\n", ".\n" * 100]],
        shrink=fewer,
        large=lambda rng: [["*\n"] * 260],
    ).described("up to 260 fields, each from 1 to 100 wide and high"),
    case=case,
    hints=[
        "Which number comes first in a header?",
        "You cannot know that a field is the last until you have read the next header.",
        "So print the blank line before a field, unless it is the first.",
    ],
    explanation="A square field hides a swapped header, and a last blank line is invisible. "
    "Both are found at once by comparing bytes, on an input chosen to be lopsided.",
    equivalent={
        "mov x8, #0x5d => mov x8, #0x5e": "94 is exit_group, which ends a program too.",
        "svc #0 => svc #1": "Linux ignores the number in an svc.",
        "cbz x20, done => cbz x21, done": "Both numbers are 0 in the last header, and only there.",
        "mov x0, #0 => *": "x0 still holds the second 0 of the last header.",
    },
)
