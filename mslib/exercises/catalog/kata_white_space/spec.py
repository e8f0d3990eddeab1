from mslib.exercises import Case, Spec, integers, one_of, together

BEFORE = one_of("", " ", "\n", "\t", "\r\n", " \r\n\r\n  ", " " * 300)
AFTER = one_of(" 7", "\n7", "", "\r\n7", "\t7", ":", "/")


def case(before: str, number: int, after: str) -> Case:
    return Case(stdin=f"{before}{number}{after}".encode(), expect={"w0": number})


spec = Spec(
    title="A reader that is hard to derail",
    task="Mend `read_number`. It must skip any white space before the number, and stop at the "
    "first byte that is not a digit. `next_byte` is supplied: it returns the next byte in w0, or "
    "-1 at the end. There is always a number to find.",
    lesson=7,
    order=90,
    entry="read_number",
    inputs=together(
        BEFORE.described("up to 300 bytes of white space"),
        integers(0, 2**32 - 1, count=20),
        AFTER.described("nothing, or text that starts with no digit"),
        count=40,
    ),
    case=case,
    hints=[
        "Use two loops. The first goes round while the byte is `' '` (32) or below.",
        "The byte that ends the first loop is the first digit, so do not read another yet.",
        "After `sub w0, w0, #'0'`, one unsigned compare with 9 tells a digit from all else.",
    ],
    explanation="The starter listed what may end a number, and its list was incomplete. "
    "Saying what a digit is leaves nothing out.",
    equivalent={"cmp w0, #0x20 => cmp w0, #0x21": "Only white space comes before the number."},
)
