from mslib.exercises import Case, Spec, byte_strings, holding, indexed, integers, rules, together


def case(cell: tuple[bytes, int], count: int) -> Case:
    board, index = cell
    given = holding(board, "board"), index, count
    return Case(*given, expect=lambda: {"x0": count + (board[index] == ord("*"))})


spec = Spec(
    title="Outlast the call",
    task="`count_in(board, index, count)` returns `count`, plus 1 if that cell is a mine. "
    "It keeps `count` in a scratch register while it calls `is_mine`, which is "
    "someone else's function. Mend it, without looking inside `is_mine`."
    " `is_mine` returns 1 or 0 in all of x0.",
    lesson=5,
    order=50,
    entry="count_in",
    case=case,
    inputs=together(
        indexed(byte_strings(b" *", min_size=1, count=5)),
        integers(0, 2**63 - 1, count=20),
        count=40,
    ),
    rules=[rules.must_call("is_mine", times=1)],
    hints=[
        "Which registers does a call leave as they were?",
        "x19 will do, but then your caller's x19 needs saving. Make the frame 32 bytes, "
        "and use `[sp, #16]`.",
    ],
    explanation="`count` outlasts the call in x19, and the caller's x19 outlasts us in the frame."
    " Storing `count` itself in the frame is just as right, and shorter.",
)
