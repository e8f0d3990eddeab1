from mslib.exercises import BoardText, Case, Spec, board, boards, cells


def case(board: BoardText, row: int, col: int) -> Case:
    clicked, after = board.offset(row, col), list(board + "\0")
    if board.is_mine(row, col):
        after[board.index(" ")], after[clicked] = "*", " "
    return Case(board.buffer("layout", writable=True), clicked, expect={"layout": "".join(after)})


spec = Spec(
    title="Move the mine away",
    lesson=10,
    order=80,
    task="Write `move_mine(layout, clicked)`. If the byte at that index is a mine, move it to "
    "the first space in the layout. There is at least one space.",
    entry="move_mine",
    inputs=cells(boards(1, 1))
    .also(*((board("*" * mines + "."), 0, 0) for mines in (300, 66_000)))
    .where(lambda board, row, col: " " in board, "It has a space."),
    case=case,
    hints=[
        "Return at once unless the clicked byte is `*`. Then walk a second pointer from the "
        "start until it finds a space.",
        "What would the search find if you had already cleared the clicked cell, and it was the"
        " top left one?",
        "Clear the clicked cell after the search, not before it.",
    ],
    explanation="Once the clicked cell is cleared it is a space like any other, and it may be the "
    "first. So the search must come before the store that clears it.",
    equivalent={
        "b.ne done => nop": "Swapping a space with a space changes nothing.",
    },
)
