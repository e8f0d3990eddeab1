from mslib.exercises import Spec
from mslib.exercises.field_inputs import move_case, moves

spec = Spec(
    title="Chord",
    lesson=10,
    order=40,
    task="Write `chord(cells, cell, game, work)`. If the cell is open and its count equals the "
    "flags round it, call `reveal` on each of its eight neighbours. `flags_around` and "
    "`reveal` are supplied, and `game` begins with the offsets.",
    entry="chord",
    inputs=moves(),
    case=lambda field, row, col: move_case("chord", field, row, col),
    hints=[
        "Begin with a frame of 64 bytes. Store the four arguments in it, and x19. Then x0 to x2"
        " are already right for `flags_around`.",
        "An open cell with count n is the byte 0x40 + n. One comparison tests both things.",
        "Any call may spoil x0 to x18. Keep the loop counter in x19, and reload all four "
        "arguments from the frame before each `bl reveal`.",
        "`reveal` ignores flags, open cells and the border, so call it on all eight.",
    ],
    explanation="The chord knows nothing of mines or zeros: `reveal` has those rules already.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "add x1, x1, x9 => sub *": (
            "The eight offsets mirror each other, so this visits the same neighbours."
        ),
    },
)
