from mslib.exercises import BoardText, Case, Spec, boards, cells, rules


def case(board: BoardText, row: int, col: int) -> Case:
    given = {"x1": board.buffer(), "x2": board.offset(row, col), "x6": board.stride}
    return Case(
        registers=given, expect=lambda: {"w5": board.rows[row - 1][col - 1 : col + 2].count("*")}
    )


spec = Spec(
    title="Three neighbours, no branch",
    task="x1 is the board, x2 the index of a cell away from the edges, and x6 the stride. Leave in "
    "w5 the number of mines among the three cells above it: no branch, 12 instructions at most.",
    lesson=4,
    order=40,
    inputs=cells(boards(min_width=3, min_height=3), margin=1),
    case=case,
    rules=[rules.no_branches(), rules.max_instructions(12)],
    hints=[
        "x7 points at the cell straight above. Beside it are `[x7, #-1]` and `[x7, #1]`.",
        "Each neighbour takes three instructions: `ldrb`, `cmp` and `cinc w5, w5, eq`.",
    ],
    explanation="The row's address is worked out once, and each load adds its own small offset. "
    "`cinc` replaces a branch and an `add`.",
)
