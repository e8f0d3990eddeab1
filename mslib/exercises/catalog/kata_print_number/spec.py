from mslib.exercises import Case, Spec, integers


def case(number: int) -> Case:
    return Case(number, expect={"stdout": str(number)})


spec = Spec(
    title="Print a number",
    task="Write `print_number(number)`: print x0 in decimal on standard output, with nothing "
    "before or after it. It is any unsigned 64-bit number, so it has up to 20 digits. One `write` "
    "is enough here.",
    lesson=7,
    order=35,
    entry="print_number",
    inputs=integers(0, 2**64 - 1).also(9, 10, 99, 100),
    case=case,
    hints=[
        "The digits need somewhere to wait. `sub sp, sp, #32` takes room for them, and "
        "`add x1, sp, #32` points just past its end.",
        "Use your loop from `format_number`. It leaves x1 at the first digit, which is where "
        "`write` wants it.",
        "`write` also needs the length in x2, 1 in x0, and 64 in x8. Give the room back before "
        "`ret`.",
    ],
    explanation="The digits are made last first, so they are stored backwards, and printed only "
    "when all are there. `svc` is not a `bl`: it leaves x30 alone, so there is nothing to save.",
    equivalent={
        "add x1, sp, #0x20 => add x1, sp, #0x1f": "Twenty digits still fit.",
        "svc #0 => svc #1": "Linux ignores the number in an svc.",
    },
)
