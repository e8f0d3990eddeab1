from mslib.exercises import BoardText, Case, Spec, boards, cells, rules


def case(board: BoardText, row: int, col: int) -> Case:
    mines = sum(text[col] == "*" for text in board.rows)
    return Case(board.buffer(), col, expect={"w0": mines})


spec = Spec(
    title="Colour it yourself",
    task="`mines_in_column(board, col)` finds the stride, then walks down one column. "
    "Replace each `?` with a register's number, so that it uses five registers in "
    "all. To see its live ranges, copy the code into a new cell that starts with "
    "`%%variables`.",
    lesson=6,
    order=40,
    entry="mines_in_column",
    case=case,
    inputs=cells(boards(min_width=1, min_height=1)),
    rules=[rules.max_registers(5)],
    equivalent={"mov x2, #0 => mov x2, #1": "A row has a cell, so it never starts with a newline."},
    hints=[
        "x0, x1 and `stride` are live nearly throughout. That leaves two registers for four names.",
        "`char`, `cell` and `first` are never live together.",
    ],
    explanation="`stride` and `count` need a register each. The other three are loaded, tested "
    "and finished with, so one register serves them all.",
)
