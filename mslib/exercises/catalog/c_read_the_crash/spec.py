from mslib.exercises import BoardText, Case, Spec, boards


def case(board: BoardText) -> Case:
    return Case(board.buffer("text"), expect={"x0": board.count("*")})


spec = Spec(
    title="Right answer, rare crash",
    task="`long count_mines(const char *text)` counts the mines before the NUL. It has never "
    "given a wrong answer, but it crashes when the text ends at the very end of a page. Mend it.",
    lesson=15,
    order=30,
    entry="count_mines",
    case=case,
    inputs=boards(patterns=False),
    hints=[
        "Only one instruction touches memory. How many bytes does it read?",
        "The `and` throws three bytes away, but they have been read by then.",
    ],
    explanation="`ldr w2` reads four bytes, so at the NUL it reads three past the end. That goes "
    "unseen until those three lie on another page. `ldrb` reads one, and needs no `and`.",
)
