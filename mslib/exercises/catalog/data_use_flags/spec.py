from mslib.exercises import Case, Int32, Spec, integers, rules


def case(count: int) -> Case:
    left = 10 - count
    stored = left.to_bytes(4, "little", signed=True)
    return Case(Int32(count), expect={"x0": left, "flags_left": stored})


spec = Spec(
    title="Flags left",
    task="Declare `flags_left`, a 4-byte number that starts at 10. Write "
    "`use_flags(count)`, which takes `count` away from it, stores the result, and "
    "returns that as a signed 64-bit number. Reach it with `adrp`.",
    lesson=16,
    order=20,
    case=case,
    entry="use_flags",
    inputs=integers(-100_000, 100_000, count=10),
    keeps_state=True,
    rules=[rules.require("adrp")],
    hints=[
        "Under `.data`, write the label and then `.word 10`.",
        "`adrp`, then `add` with `:lo12:`, gives the address. Load, subtract and store "
        "with a `w` register.",
        "The result may be negative. Widen it with `sxtw`, or load it back with `ldrsw`.",
    ],
    explanation="The variable is 4 bytes wide, so it is loaded and stored through a `w` register. "
    "The result is 8 bytes wide, so its sign has to be copied into the top half.",
    equivalent={
        "add x9, x9, #0 => sub *": "Here the label happens to start its page.",
    },
)
