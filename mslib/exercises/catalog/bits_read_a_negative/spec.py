from mslib.exercises import Case, Spec

spec = Spec(
    title="Read a negative number",
    task="w1 holds a negative offset. Work out which, then replace each `?` with what the "
    "register holds at the end.",
    lesson=2,
    order=36,
    predict=True,
    case=lambda: Case(),
    hints=[
        "`0xffffffff` is -1, and `0xfffffffe` is -2. Keep counting down to `0xfffffff9`.",
        "Or flip and add 1. `f` flips to `0`, and `9`, which is `1001`, flips to `0110`.",
    ],
    explanation="Flipping every bit gives 6, and one more is 7, so w1 is -7. With a stride of 6, "
    "that is the step up and to the left: from index 9 to index 2.",
)
