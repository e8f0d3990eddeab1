from mslib.exercises import Case, Spec, byte_strings, generated, holding, rules


def sums(row: bytes) -> bytes:
    return bytes(row[lane : lane + 3].count(b"*") for lane in range(16))


def case(row: bytes) -> Case:
    return Case(registers={"x0": holding(row, "row")}, expect=lambda: {"v0": sums(row)})


spec = Spec(
    title="Sixteen sums at once",
    lesson=12,
    order=30,
    task="x0 points at 18 bytes, each a space, a mine or a newline. In each lane k of v0, leave "
    "the number of mines among bytes k, k + 1 and k + 2. Use no branch.",
    inputs=generated(
        lambda rng: bytes(rng.choices(b"  **\n", k=18)),
        30,
        edge=[(b" " * gap + b"*").ljust(18) for gap in range(18)] + [b"*" * 18, b"\n" * 18],
    ).within(byte_strings(b" *\n", 18, 18)),
    case=case,
    rules=[rules.no_branches(), rules.max_instructions(12)],
    hints=[
        "Load from `[x0, #1]` into q1, and from `[x0, #2]` into q2.",
        "Turn each into ones and zeros as the starter does, then add both to v0.",
    ],
    explanation="The three loads overlap, so lane k of each holds one of the three bytes. No lane "
    "ever has to look at another.",
)
