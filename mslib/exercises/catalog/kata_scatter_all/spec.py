from mslib.exercises import BoardText, Buffer, Case, Spec, boards
from mslib.exercises.kata_inputs import grid_of, offset_table, offsets


def case(board: BoardText) -> Case:
    counted = bytearray(grid_of(board))
    for mine in (index for index, cell in enumerate(board) if cell == "*"):
        for offset in offsets(board.stride):
            if 0 <= mine + offset < len(counted):
                counted[mine + offset] += 1
    table = Buffer(offset_table(board.stride), "offsets", writable=False)
    return Case(Buffer(grid_of(board), "grid"), len(board), table, expect={"grid": bytes(counted)})


spec = Spec(
    title="Scatter from every mine",
    task="Write `scatter_all(grid, length, offsets)`, the whole counting stage. For each mine, add "
    "1 to the byte at each of the eight offsets from it, unless that is outside the grid. At the "
    "start, an empty cell is 0, a mine 16 and a spare byte 32. The board has 1 to 100 rows and "
    "1 to 100 columns.",
    lesson=7,
    order=55,
    entry="scatter_all",
    inputs=boards(1, 1, 100, 100).also(BoardText.from_rows([" " * 100] * 99 + ["*" * 100])),
    case=case,
    hints=[
        "The outer loop visits every index. The inner loop is your `scatter`.",
        "By the time you reach a mine, others may have added to it. Test for 16 up to 31, and not "
        "for 16 alone.",
        "The inner loop must start at the top of the table for each mine, so move a copy of x2, "
        "and not x2 itself.",
    ],
    explanation="Taking 16 away turns the range of a mine into one that starts at 0, so one "
    "unsigned compare tests both of its ends. An empty cell wraps round to a huge number.",
    equivalent={
        "sub w9, w9, #0x10 => sub w9, w9, #0xf": "15 to 23 finds the same mines.",
        "cmp w9, #8 => cmp w9, #*": "A mine is at most 20 when its turn comes.",
        "b.hi scatter_next => b.hs *": "A mine is at most 20 when its turn comes.",
        "add x10, x3, x10 => sub x10, x3, x10": "The negative of each offset is in the table too.",
        "cmp x4, #0x40 => cmp x4, #0x3f": "x4 is a multiple of 8.",
    },
)
