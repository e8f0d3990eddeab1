from mslib.exercises import Case, Spec, byte_strings, rules


def case(counts: bytes) -> Case:
    given = sum(count << 8 * lane for lane, count in enumerate(counts))
    return Case(
        registers={"x0": given}, expect=lambda: {"x0": bytes(count >= 3 for count in counts)}
    )


spec = Spec(
    title="Compare eight lanes with no compare",
    lesson=11,
    order=50,
    task="Each lane of x0 holds a count from 0 to 8. Leave 1 in every lane whose count is 3 or "
    "more, and 0 in the others. Use no branch, and at most 5 instructions.",
    inputs=byte_strings(bytes(range(9)), 8, 8, count=100).also(
        *(bytes([count]).ljust(8, b"\0") for count in range(9)),
        *(bytes([count]) * 8 for count in range(9)),
    ),
    case=case,
    rules=[rules.no_branches(), rules.no_vectors(), rules.max_instructions(5)],
    hints=[
        "Adding 15 made every count of 1 or more reach 16. What makes 3 reach 16, but not 2?",
        "Not every constant fits in a `mov`. `ldr x1, =0x0d0d0d0d0d0d0d0d` loads any.",
        "Bit 4 of each lane is now the answer. Shift it down to bit 0, and mask off the rest.",
    ],
    explanation="Adding 16 - n carries into bit 4 just when a lane holds n or more. The shift "
    "drags bits in from the next lane, which is why the mask comes after it.",
)
