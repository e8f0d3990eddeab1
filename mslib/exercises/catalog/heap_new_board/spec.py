from mslib.exercises import Case, Spec, one_of, together


def case(rows: int, columns: int) -> Case:
    printed = "no room" if rows * columns > 2**32 else "H" * (rows * columns)
    return Case(rows, columns, expect={"stdout": printed + "\n"})


spec = Spec(
    title="A board of any size",
    task="Write `new_board(rows, columns)`. Return a new heap block that holds a string of "
    "`rows` × `columns` letters `H`, and its NUL. If `malloc` returns 0, return 0. "
    "Both numbers are at least 1. The supplied caller prints your string, and frees "
    "it.",
    lesson=16,
    order=150,
    case=case,
    entry="show_new_board",
    inputs=together(one_of(1, 2, 300, 16), one_of(1, 3, 300, 30), count=4)
    .also((1, 1), (2**20, 2**20))
    .described("1 or more", "1 or more"),
    hints=[
        "The number of cells must outlast `malloc`, so keep it in x19. Ask for one byte more.",
        "Test the result with `cbz` before you store anything.",
        "Store the NUL at block + cells, and fill the rest with `memset` or a loop. "
        "Return the block's start.",
    ],
    explanation="The block outlives the function that made it, so freeing it is the caller's job. "
    "A contract should always say who frees.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "ldp x19, x20, * => ldp x19, x29, *": "x20 never changed, and x29 is loaded next.",
        "add x0, x19, #1 => add x0, x19, #2": "A spare byte does no harm.",
    },
)
