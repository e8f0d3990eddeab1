from mslib.exercises import Buffer, Case, Spec, byte_strings, output
from mslib.routines.cells import BORDER, MINE


def case(counted: bytes) -> Case:
    cells = [MINE if each == "*" else int(each.replace(" ", "0")) for each in counted.decode()]
    return Case(
        output(len(cells) + 2, "row"),
        Buffer(counted, "counted", writable=False),
        len(cells),
        expect={"row": bytes([BORDER, *cells, BORDER]), "x0": len(cells) - cells.count(MINE)},
    )


spec = Spec(
    title="One row of cells",
    lesson=10,
    order=120,
    task="Write `start_row(row, counted, width)`. `counted` is `width` characters, "
    "each a space, a digit from 1 to 8, or `*`. Write a border byte, a hidden cell for "
    "each character, and another border byte. Return how many of the cells are safe.",
    entry="start_row",
    inputs=byte_strings(b" 12345678*", min_size=1),
    case=case,
    par=b"1*3*1    ",
    hints=[
        "Store the first border byte before the loop, and the second after it.",
        "A space is 0x20 and the digits are 0x31 to 0x38, so `and` with 0x0f gives the count.",
        "One `cmp` with `'*'` can serve twice: for a `csel` that picks the mine's byte, and for a "
        "`cinc` that counts the safe cell.",
    ],
    explanation="`and` leaves the flags alone, so the comparison before it still holds for the "
    "`csel` and the `cinc` after it.",
    equivalent={
        "strb * => strh *": "The extra byte is overwritten by a later store.",
    },
)
