from mslib.exercises import Case, Int32, Spec, integers, together

LOWEST, HIGHEST = -(2**31), 2**31 - 1
SCORES = integers(LOWEST, HIGHEST, count=20)


def case(total: int, points: int) -> Case:
    return Case(
        Int32(total),
        Int32(points),
        expect=lambda: {"w0": min(max(total + points, LOWEST), HIGHEST)},
    )


spec = Spec(
    title="Stop at the end",
    task="Write `add_score(total, points)`, for two signed 32-bit numbers. Return their "
    "sum if it fits. If it is too high, return the highest such number, `0x7fffffff`. "
    "If it is too low, return the lowest, `0x80000000`.",
    lesson=16,
    order=60,
    case=case,
    entry="add_score",
    inputs=together(SCORES, SCORES, count=30).also((HIGHEST, 1), (LOWEST, -1), (LOWEST, LOWEST)),
    hints=[
        "Add with `adds`. If V is clear, the sum is right.",
        "If V is set and the result looks negative, the true sum was too high. `mov` "
        "leaves the flags alone.",
    ],
    explanation="V says that the sum did not fit, and N then says at which end. Stopping at the "
    "end like this is called saturating.",
)
