from mslib.exercises import Case, Spec, byte_strings, generated, holding, rules


def case(row: bytes) -> Case:
    return Case(registers={"x0": holding(row, "row")}, expect=lambda: {"w0": row.count(b"F")})


spec = Spec(
    title="Count sixteen flags",
    lesson=12,
    order=20,
    task="x0 points at 16 cells of a player's view: digits, `H` for hidden and `F` for a flag. "
    "This counts mines. Change it to leave the number of flags in w0, with no branch.",
    inputs=generated(
        lambda rng: bytes(rng.choices(b"012HHFF", k=16)),
        30,
        edge=[b"0" * 16, b"F" + b"0" * 15, b"H" + b"0" * 15, b"F" * 16],
    ).within(byte_strings(b"012345678HF", 16, 16)),
    case=case,
    rules=[rules.no_branches(), rules.max_instructions(8)],
    hints=[
        "`uqsub` worked because a mine is the largest byte on a board. But `H` is larger than `F`.",
        "`cmeq` finds exactly one value. It leaves 255, which is -1, in each lane that matches.",
        "`neg v0.16b, v0.16b` turns each -1 into 1.",
    ],
    explanation="`cmeq` is the general tool, and `uqsub` a short cut for when the wanted byte is "
    "the largest. A trick that leans on the data must be checked again when the data changes.",
)
