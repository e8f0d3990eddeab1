from mslib.exercises import Case, Int32, Spec, byte_strings, holding, indexed


def case(board: bytes, index: int) -> Case:
    return Case(holding(board, "board"), Int32(index), expect=lambda: {"w0": board[index]})


spec = Spec(
    title="Half a register",
    task="`cell_at(board, index)` should return the byte at that index. Its caller passes "
    "`index` as a 32-bit number, in w1, and the function trusts all of x1. Mend it.",
    lesson=5,
    order=20,
    entry="cell_at",
    case=case,
    inputs=indexed(byte_strings(b" *", min_size=1)),
    hints=[
        "Writing to a `w` register clears the top half of its `x` register.",
        "`mov w1, w1` is not as idle as it looks.",
    ],
    explanation="`uxtw` widens w1 with zeros as part of the load, so it costs no instruction. "
    "`mov w1, w1` before the load works too.",
)
