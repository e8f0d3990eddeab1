from mslib.exercises import Case, Spec, byte_strings, generated, holding, output, rules


def case(marks: bytes) -> Case:
    given = output(32), holding(marks, "marks")
    return Case(*given, expect=lambda: {"out": bytes(sum(marks[k : k + 3]) for k in range(32))})


spec = Spec(
    title="Thirty-two sums in three additions",
    lesson=12,
    order=80,
    task="Fill in the gap, so that `out[k]` is the sum of marks k, k + 1 and k + 2. The sums for "
    "even k go in v4 and those for odd k in v5. You have three instructions.",
    entry="across_32",
    inputs=generated(
        lambda rng: bytes(rng.choices((0, 1), k=34)),
        20,
        edge=[(bytes(gap) + b"\1").ljust(34, b"\0") for gap in range(34)],
    ).within(byte_strings(b"\0\1", 34, 34)),
    case=case,
    rules=[rules.max_instructions(8)],
    hints=[
        "Look at lane 0 alone. v0 to v3 hold marks 0, 1, 2 and 3. Which make `out[0]`? `out[1]`?",
        "Both sums contain v1 + v2.",
    ],
    explanation="Two cells side by side share two of their three marks. `ld2` puts the two cells "
    "in the same lane of different registers, where they can share the addition too.",
)
