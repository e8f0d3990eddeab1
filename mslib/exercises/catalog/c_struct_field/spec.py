from mslib.exercises import BoardText, Case, Int32, Spec, boards, cells, holding

PADDING = b"\xaa" * 4


def case(board: BoardText, row: int, col: int) -> Case:
    struct = holding(
        board.width.to_bytes(4, "little") + PADDING + bytes(8), "struct", writable=True
    )
    given = struct, Int32(row), Int32(col), board.buffer("text")
    return Case(*given, expect=lambda: {"w0": ord(board.rows[row][col])})


spec = Spec(
    title="From a prototype alone",
    task="Write `char cell_at(const struct Board *board, int row, int col)`, given `struct Board "
    "{ int width; const char *text; }`. Each row of `text` ends in a newline. Return the byte at "
    "that row and column, which are on the board.",
    lesson=15,
    order=20,
    entry="call_from_c",
    case=case,
    inputs=cells(boards(min_width=1, min_height=1)),
    hints=[
        "x0 points at the struct, w1 is the row and w2 the column. `width` is 4 bytes wide.",
        "`text` is 8 bytes wide, so it starts at a multiple of 8: `ldr x4, [x0, #8]`.",
        "The index is row × (width + 1) + col. Work it out in `w` registers.",
    ],
    explanation="`width` fills bytes 0 to 3, bytes 4 to 7 are padding, and `text` is at 8. Loading "
    "`width` into an `x` register would bring the padding along, and padding may hold anything.",
)
