from mslib.exercises import Case, Grid, Spec, integers, output, together


def case(width: int, height: int) -> Case:
    text = (" " * width + "\n") * height + "\0"
    layout = output(len(text), "layout", Grid(width, height, width + 1))
    return Case(layout, width, height, expect={"layout": text})


spec = Spec(
    title="An empty layout",
    lesson=10,
    order=75,
    task="Write `blank_layout(layout, width, height)`: `height` rows, each of `width` spaces and "
    "a newline, and then one NUL.",
    entry="blank_layout",
    inputs=together(integers(1, 9), integers(1, 9), count=40)
    .within(together(integers(1, 1000), integers(1, 1000)))
    .also((1000, 2), (2, 1000), (300, 300)),
    case=case,
    hints=[
        "Use a loop of cells inside a loop of rows. `strb w9, [x0], #1` stores and moves on.",
        "Counting x1 down would lose the width. Copy it at the start of each row.",
        "`strb wzr, [x0]` stores the NUL.",
    ],
    explanation="One pointer walks the whole text, so nothing is multiplied. Both sizes are at "
    "least 1, which lets each loop test at its bottom.",
    equivalent={
        "strb * => strh *": "The extra byte is overwritten by a later store.",
    },
)
