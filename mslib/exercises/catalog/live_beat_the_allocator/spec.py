from mslib.exercises import BoardText, Buffer, Case, Spec, boards, cells, rules


def case(board: BoardText, row: int, col: int) -> Case:
    mines = board.mines_around(row, col) + board.is_mine(row, col)
    text = Buffer(board.encode(), "board", writable=False, grid=board.grid)
    return Case(text, len(board), board.stride, board.offset(row, col), expect={"w0": mines})


spec = Spec(
    title="Beat the allocator",
    task="Write `around(board, length, stride, index)`: return in w0 the number of mines "
    "in the 3 by 3 block centred on that index, reading nothing off the board. Use at"
    " most seven registers and no stack, and execute at most 90 instructions. An "
    "allocator cannot do that with our code, but you may change the code.",
    lesson=6,
    order=70,
    entry="around",
    case=case,
    inputs=cells(boards(min_width=1, min_height=1)),
    rules=[rules.max_registers(7), rules.max_stack(0), rules.max_steps(90)],
    equivalent={"b.hs .+16 => b.hi .+16": "A row's third look never lands on index `length`."},
    hints=[
        "The best way to find room for a variable is not to need it. What is `cols` for?",
        "Unroll the inner loop with a macro, as in lesson 04. The arguments can stay in x0 to x3.",
    ],
    explanation="Unrolling the inner loop removes `cols`, which takes the pressure from 8 to 7, "
    "and removes its `subs` and branch too. clang does the same at -O2, to both "
    "loops.",
)
