from mslib.exercises import Buffer, Case, Spec, Structure, integers, together

RECORD = Structure(seconds="i", score="h", won="B", padding="B")


def case(score: int, n: int) -> Case:
    records = RECORD.pack(60, 7, 1, 0xAA) * n + RECORD.pack(45, score, 1, 0xAA)
    return Case(Buffer(records, "records", writable=False), n, expect={"x0": score})


spec = Spec(
    title="One field",
    task="Write `score_of(records, n)`: return the score of record number `n`, as a signed "
    "64-bit number. A record takes 8 bytes, and its score is the signed 2-byte "
    "number at offset 4.",
    lesson=16,
    order=30,
    case=case,
    entry="score_of",
    inputs=together(integers(-32768, 32767, count=10), integers(0, 9000, count=6), count=20),
    hints=[
        "Record `n` starts `n` × 8 bytes in, and a shift left by 3 multiplies by 8.",
        "The load for a signed 2-byte number is `ldrsh`.",
    ],
    explanation="The `add` finds the item, and the load's offset finds the field. `ldrsh` into an "
    "`x` register carries the sign through all 64 bits.",
)
