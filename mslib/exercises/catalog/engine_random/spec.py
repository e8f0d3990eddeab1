from mslib.exercises import Case, Spec, holding, integers, packed_array
from mslib.game.placement import MASK_64, SplitMix64


def drawn(seed: int) -> dict[str, int | bytes]:
    generator = SplitMix64(seed)
    return {"x0": generator.next(), "state": packed_array([generator.state], "Q")}


def case(seed: int) -> Case:
    state = holding(seed.to_bytes(8, "little"), "state", writable=True)
    return Case(state, expect=lambda: drawn(seed))


spec = Spec(
    title="Random bits",
    lesson=10,
    order=50,
    task="Write `next_random(state)`. Add STEP to the 64-bit state at x0, and store it. Then "
    "scramble a copy: `bits ^= bits >> 30`, multiply by MIX_1, `bits ^= bits >> 27`, "
    "multiply by MIX_2, and return `bits ^ (bits >> 31)`.",
    entry="next_random",
    inputs=integers(0, MASK_64),
    case=case,
    hints=[
        "Load the state, add STEP and store it back before you scramble it. `ldr x10, =STEP` "
        "loads the constant.",
        "`bits ^= bits >> 30` is one instruction: `eor x9, x9, x9, lsr #30`.",
        "The last `eor` can put its result straight into x0.",
    ],
    explanation="A register keeps only the low 64 bits of a sum or a product, so the masks that "
    "Python needs cost nothing here.",
)
