from mslib.exercises import Case, Spec, integers, rules

spec = Spec(
    title="Divide by 31, without dividing",
    task="The expert board has 16 rows and a stride of 31. w1 is an index. Leave its row, w1 / 31 "
    "rounded down, in w0. Mend the two numbers, and use no divide and at most 3 instructions.",
    lesson=8,
    order=130,
    inputs=integers(0, 495),
    case=lambda index: Case(registers={"w1": index}, expect=lambda: {"w0": index // 31}),
    rules=[rules.no_divide(), rules.max_instructions(3)],
    hints=[
        "265 / 8192 is a little more than 1 / 31, and the excess grows with the index.",
        "Shift by one more, and work the multiplier out again: `math.ceil(2**14 / 31)`.",
    ],
    explanation="529 / 16384 is near enough to 1 / 31 for every index of this board. Larger shifts "
    "work too, until the product no longer fits in 32 bits.",
)
