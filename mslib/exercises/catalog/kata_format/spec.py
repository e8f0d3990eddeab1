from mslib.exercises import Buffer, Case, Spec, byte_strings

TEXT = {
    kind + count: char
    for kind, chars in ((0, b"012345678"), (16, b"*" * 9), (32, b"\n" * 9))
    for count, char in enumerate(chars)
}


def case(grid: bytes) -> Case:
    return Case(Buffer(grid, "grid"), len(grid), expect={"grid": bytes(TEXT[b] for b in grid)})


spec = Spec(
    title="A mine with neighbours",
    task="Mend `format_field(grid, length)`. A byte from 0 to 8 becomes its digit, one from 16 to "
    "24 becomes `*`, and one from 32 to 40 a newline.",
    lesson=7,
    order=20,
    entry="format_field",
    inputs=byte_strings(bytes(TEXT), min_size=1).also(bytes(TEXT)),
    case=case,
    hints=[
        "What does this code make of 17, a mine that touches one other mine?",
        "Both tests ask for an exact value. They should ask for that value or more.",
    ],
    explanation="Counting adds to every neighbour, whatever it is, so each kind of byte is a "
    "range. `hs` takes everything from 16 up for a mine, and the second test overrules it from 32.",
    equivalent={
        "cmp w9, #0x10 => cmp w9, #0xf": "No byte is 15.",
        "cmp w9, #0x20 => cmp w9, #0x1f": "No byte is 31.",
    },
)
