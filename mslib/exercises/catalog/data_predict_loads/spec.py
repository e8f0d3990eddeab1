from mslib.exercises import Case, Spec


def case() -> Case:
    return Case()


spec = Spec(
    title="Three loads",
    task="`moves` is a table of three 2-byte numbers. Replace each `?` with your prediction.",
    lesson=16,
    order=10,
    case=case,
    predict=True,
    hints=[
        "In 16 bits, -1 is 0xffff. One load copies its sign upwards, and one fills with zeros.",
        "The `#2` counts bytes, and each number takes two.",
    ],
    explanation="The same two bytes are -1 to `ldrsh` and 65535 to `ldrh`. Two bytes on is the "
    "second number, 6.",
)
