from collections.abc import Iterator
from random import Random

from mslib.exercises import BoardText, Case, Spec, board, boards, generated, random_board
from mslib.exercises.kata_inputs import typed
from mslib.game import annotate

Input = tuple[list[BoardText], str, int | None]

ANY_BOARD = boards(1, 1, 100, 100)
LARGEST = BoardText.from_rows([" " * 100] * 99 + [" *" * 50])
PICTURES = (".", "*", "*.", "./*", "*../..*", "***/*.*/***", "***/***/***", "*" + "." * 9)
EDGE: list[Input] = [
    ([], "\n", None),
    *(([board(picture)], "\n", None) for picture in PICTURES),
    ([board("**/**"), board("...")], "\n", None),
    ([board("*./..")], "\r\n", 1),
    ([board("../*."), board(".*")], " \t\n", 3),
    ([board(".")] * 101, "\n", None),
    ([LARGEST], "\n", None),
]


def deal(rng: Random) -> Input:
    sizes = [(rng.randint(1, 12), rng.randint(1, 5)) for _ in range(rng.randint(1, 3))]
    dealt = [random_board(rng, *size) for size in sizes]
    return dealt, rng.choice(["\n", "\r\n"]), rng.choice([None, 1, 7])


def simpler(value: Input) -> Iterator[Input]:
    given, line_end, most_per_read = value
    if (line_end, most_per_read) != ("\n", None):
        yield given, "\n", None
    if len(given) > 3:
        yield given[: len(given) // 2], line_end, most_per_read
    for index, each in enumerate(given):
        for instead in ([], *([smaller] for smaller in ANY_BOARD.shrink(each))):
            yield [*given[:index], *instead, *given[index + 1 :]], line_end, most_per_read


def case(boards: list[BoardText], line_end: str, most_per_read: int | None) -> Case:
    given = "".join(f"{each.height} {each.width}\n{typed(each)}" for each in boards) + "0 0\n"
    answers = ["\n".join(annotate(str(each), zero="0")) for each in boards]
    wanted = "\n".join(f"Field #{number}:\n{rows}\n" for number, rows in enumerate(answers, 1))
    stdin = given.replace("\n", line_end).encode()
    return Case(stdin=stdin, read_size=most_per_read, expect={"stdout": wanted})


spec = Spec(
    title="The whole kata",
    task="Write the whole kata, from `_start` to `exit`. Nothing is supplied. The input is any "
    "number of boards, each a header (rows, then columns, 1 to 100) and its rows of `*` and `.`, "
    "and then `0 0`. For each board print `Field #n:` and its rows, with `0` for no mines. Put a "
    "blank line between two boards, and none after the last. Exit with status 0. The input is "
    "well formed, but lines may end in spaces, tabs or CRLF, and a `read` may be short.",
    lesson=7,
    order=110,
    entry="_start",
    inputs=generated(deal, 12, edge=EDGE, shrink=simpler).described(
        "any number of boards, of 1 to 100 cells a side",
        "a newline, perhaps after other white space",
        "1 or more",
    ),
    case=case,
    hints=[
        "Start with a `_start` that only exits. That is right for the input `0 0`, and the checker "
        "then shows the next simplest input. Add one stage at a time.",
        "Paste in the functions that you have passed. If two use the same label, such as `next` "
        "or `done`, rename one, or use local labels.",
        "Reserve the grid in `.bss`: 100 rows of 101 bytes. The offsets take 64 bytes more.",
        "Keep the board's number, its rows, its columns and its length in x19 to x22. The stride "
        "is columns + 1, and the length is rows times the stride. Build the offsets again for "
        "each board.",
    ],
    explanation="`_start` only hands one stage's result to the next. Every other function is an "
    "earlier exercise, and was tested alone, so a new mistake can only be in the joins.",
    equivalent={
        "cbz x20, finish => cbz x21, finish": "Both are 0 in the last header, and only there.",
        "adr x0, * => *": "x0 is at the grid already, or only a spare byte is missed.",
        "adr x1, * => adr x1, *": "The chunk moves on to a byte that is otherwise unused.",
        "mov x1, x22 => nop": "The register holds that value already.",
        "mov x20, x1 => nop": "The register holds that value already.",
        "mov x21, x2 => nop": "The register holds that value already.",
        "mov x0, #0 => *": "The register holds that value already.",
        "mov x8, #0x40 => *": "The register holds that value already.",
        "mov x8, #0x5d => mov x8, #0x5e": "94 is exit_group, which ends a program too.",
        "mov x2, #0x100 => mov x2, #0xff": "Smaller reads bring the same bytes.",
        "b.le no_more => *": "The input ends with `0 0`, so nothing is read past it.",
        "mov w0, #-1 => *": "The input ends with `0 0`, so nothing is read past it.",
        "cmp x0, #0 => *": "No `read` finds the end, and no `write` fails.",
        "b.le .+16 => *": "A `write` in the emulator is never short, and never fails.",
        "add x1, x1, x0 => *": "A `write` in the emulator is never short, and never fails.",
        "b.ne .-24 => *": "A `write` in the emulator is never short, and never fails.",
        "ret => nop": "It is never reached, or the next function changes nothing that is used.",
        "cmp w0, #0x20 => cmp w0, #0x21": "The input has no `!`.",
        "cmp w0, #9 => cmp w0, #10": "The input has no `:`.",
        "*p x21, x22, * => *": "Only `_start` calls it, and loses nothing that it needs.",
        "add *, sp, #0x20 => *": "Only `_start` calls it, and loses nothing that it needs.",
        "strb w9, [x19], #1 => strh *": "A cell's next byte is written afterwards.",
        "mov w9, #0x* => mov w9, #0x*": "The codes have room to spare.",
        "sub w9, w9, #0x10 => sub w9, w9, #0xf": "The codes have room to spare.",
        "cmp w9, #* => cmp w9, #*": "The codes have room to spare.",
        "b.hi scatter_next => b.hs *": "A mine is at most 20 when its turn comes.",
        "mov x3, #0 => mov x3, #-1": "The byte before the grid is never a mine's code.",
        "add x10, x3, x10 => sub x10, x3, x10": "The negative of each offset is in the table too.",
        "cmp x4, #0x40 => cmp x4, #0x3f": "x4 is a multiple of 8.",
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "svc #0 => svc #1": "Linux ignores the number in an svc.",
    },
)
