from mslib.exercises import BoardText, Case, Int32, Spec, boards, cells, one_of, together


def case(click: tuple[BoardText, int, int], reach: int, byte: str) -> Case:
    board, row, col = click
    square = [
        board.offset(r, c)
        for r in range(max(row - reach, 0), min(row + reach + 1, board.height))
        for c in range(max(col - reach, 0), min(col + reach + 1, board.width))
    ]
    after = "".join(byte if at in square else old for at, old in enumerate(board + "\0"))
    layout = board.buffer("layout", writable=True)
    args = (layout, board.width, board.height, row, col, reach, Int32(ord(byte)))
    return Case(*args, expect={"layout": after, "x0": len(square)})


spec = Spec(
    title="Keep an opening clear",
    lesson=10,
    order=90,
    task="Write `paint(layout, width, height, row, col, reach, byte)`. Store the byte in each "
    "cell of the board that is within `reach` rows and columns of the click, and return how"
    " many cells that is. The reach is 0 or 1.",
    entry="paint",
    inputs=together(cells(boards(1, 1)), one_of(0, 1), one_of(" ", "."), count=100),
    case=case,
    hints=[
        "Use two loops: r from row - reach to row + reach, and inside it c from col - reach to "
        "col + reach. They may start at -1, so end them with a signed branch, `b.le`.",
        "A cell's index is `r * (width + 1) + c`, which is one `madd`.",
        "Skip the store unless r is a row of the board and c a column. As an unsigned number -1"
        " is huge, so `cmp x9, x2` and `b.hs skip` tests both ends at once.",
    ],
    explanation="The layout has no border, so both coordinates need a test. An unsigned "
    "comparison makes that two tests instead of four.",
)
