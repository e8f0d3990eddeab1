from mslib.exercises import Buffer, Case, Spec, integers, packed_array, rules, together
from mslib.game.placement import SplitMix64


def case(seed: int, limit: int) -> Case:
    generator = SplitMix64(seed)
    number = generator.below(limit)
    state = Buffer(seed.to_bytes(8, "little"), "state")
    return Case(state, limit, expect={"x0": number, "state": packed_array([generator.state], "Q")})


spec = Spec(
    title="A fair number below a limit",
    lesson=10,
    order=60,
    task="Write `random_below(state, limit)`, for a limit of at least 1. Call the supplied "
    "`next_random(state)`, keep as many of its top bits as `limit` has bits, and draw again"
    " unless the result is below `limit`.",
    entry="random_below",
    inputs=together(integers(0, 2**64 - 1, count=10), integers(1, 2**64 - 1, count=40), count=60),
    case=case,
    par=(1, 480),
    rules=[rules.no_divide()],
    hints=[
        "Both arguments are needed after a call. Make a frame, save x19 and x20, and keep them "
        "there.",
        "`clz x9, x20` counts the bits that `limit` does not need. Shift that many away.",
        "`lsr x0, x0, x9` shifts by a register. Then compare with the limit, and branch back if"
        " the number is not lower.",
    ],
    explanation="Every number that survives had the same chance of being drawn. At least half "
    "of them survive, so it takes two draws or fewer on average.",
    equivalent={"mov x29, sp => *": "Only a debugger follows the frame pointer."},
)
