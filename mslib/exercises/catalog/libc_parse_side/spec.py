import re

from mslib.exercises import Buffer, Case, Spec, one_of

ODD = ["", "ten", "9x", "9 ", "1.5", "0x10", "-", "010", "+7", " 7", "265", "4294967305", "9" * 30]


def case(text: str) -> Case:
    number = int(text) if re.fullmatch(r" *[-+]?\d+", text) else 0
    given = Buffer(text.encode() + b"\0", "text", writable=False)
    return Case(given, expect={"x0": number if 1 <= number <= 64 else 0})


spec = Spec(
    title="A side of the board",
    task="Write `parse_side(text)`. If the whole string is a number from 1 to 64, as "
    "`strtol` reads one in base 10, return it. Otherwise return 0.",
    lesson=16,
    order=130,
    case=case,
    entry="parse_side",
    inputs=one_of(*map(str, range(67)), "-1", "-9", *ODD, "30").described("any string"),
    hints=[
        "Call `strtol` as `digits_used` does. The text is already in x0.",
        "Load the pointer that it stored, and then the byte that it points at. That must be 0.",
        "Check the range on all of x0: `strtol` returns 64 bits.",
    ],
    explanation="It takes two loads to see where `strtol` stopped: the pointer, then the "
    "character. Taking 1 away lets one unsigned comparison refuse both ends of the "
    "range.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
