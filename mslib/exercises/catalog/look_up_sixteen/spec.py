from mslib.exercises import Case, Spec, byte_strings, generated, holding, output, rules


def case(codes: bytes) -> Case:
    given = output(16), holding(codes, "codes")
    return Case(*given, expect=lambda: {"out": bytes(b".12345678*"[code] for code in codes)})


spec = Spec(
    title="Sixteen characters from a table",
    lesson=12,
    order=40,
    task="Write `show(out, codes)`. Each of the 16 codes is a count from 0 to 8, or 9 for a mine. "
    "Write `.` for 0, the digit for any other count, and `*` for a mine. Use `tbl`.",
    entry="show",
    inputs=generated(
        lambda rng: bytes(rng.choices(range(10), k=16)),
        20,
        edge=[bytes([code] * 16) for code in range(10)],
    ).within(byte_strings(bytes(range(10)), 16, 16)),
    case=case,
    rules=[rules.require("tbl", "tbx"), rules.no_branches()],
    hints=[
        "After the `ret`, put a label and an `.ascii` string whose byte n is the character for n.",
        "`adr` gives its address and `ldr q1` loads it. That reads 16 bytes, so make it 16 long.",
        "`tbl v0.16b, {v1.16b}, v0.16b` does the rest.",
    ],
    explanation="Three rules became one string. To draw the board differently you would change "
    "the table, and no instruction.",
)
