from mslib.exercises import Buffer, Case, Spec, byte_strings, output


def case(line: bytes) -> Case:
    shown = bytearray(line)
    for index, cell in enumerate(line):
        mines = line[max(index - 1, 0) : index + 2].count(b"*")
        if cell == ord(" ") and mines:
            shown[index] = ord("0") + mines
    cells = Buffer(line, "line", writable=False)
    return Case(output(len(line)), cells, len(line), expect={"out": bytes(shown)})


spec = Spec(
    title="Annotate one line",
    task="Write `annotate_line(out, line, length)`, for a board of a single row with no newline "
    "and no NUL. Copy the `length` cells at x1 to x0. A space with a mine on one side becomes "
    "`1`, and with a mine on both sides `2`. `length` is at least 1. Touch nothing outside the "
    "two buffers.",
    lesson=4,
    order=32,
    entry="annotate_line",
    inputs=byte_strings(b" *", min_size=1),
    case=case,
    hints=[
        "First write a loop that only copies, with an index that goes from 0 up to the length.",
        "For a space, set a count to 0, and use your guarded look twice: at index - 1 and at "
        "index + 1.",
        "If the count is 0, store the space. Otherwise add `'0'` to the count, and store that.",
    ],
    explanation="This is all of `annotate`, with two neighbours in place of eight. At index 0 "
    "the left neighbour is -1, which the unsigned compare reads as a huge number, and skips.",
    equivalent={
        "cmp x7, x2 => cmp x7, x3": "On the left, only -1 is off the line.",
        "b.hs .+20 => b.hi .+20": "On the left, only -1 is off the line.",
    },
)
