from mslib.exercises import Case, Spec, byte_strings, rules


def case(text: bytes) -> Case:
    return Case(stdin=text, expect={"stdout": f"mines: {text.count(b'*')}\n"})


spec = Spec(
    title="Count the mines",
    task="Write a whole program that starts at `main`. Read all of the input, count each "
    "`*`, and print a line such as `mines: 3`. Exit with status 0.",
    lesson=16,
    order=100,
    case=case,
    entry="main",
    inputs=byte_strings(b".*\n\0\xff", max_size=300, count=6).also(b"*", b"*.\n.*\n"),
    rules=[rules.exported("main")],
    hints=[
        "Begin with a `main` that prints `mines: 0` and returns 0. Then add the loop.",
        "The count must outlast `getchar`, so keep it in x19, and save x19 in the frame.",
        "Leave the loop when w0 is -1. After `printf`, set w0 to 0.",
    ],
    explanation="`printf` returns how many characters it printed, so without the last `mov` that "
    "would be the exit status.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "ldp x19, x20, * => ldp x19, x29, *": "x20 never changed, and x29 is loaded next.",
    },
)
