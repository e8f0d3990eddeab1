from mslib.exercises import Case, Spec, one_of, rules


def case(words: list[str]) -> Case:
    lines = "".join(f"{word}\n" for word in words)
    return Case(argv=["mines", *words], expect={"stdout": lines})


WORDS: list[list[str]] = [
    [],
    ["9"],
    ["", "two words", "50%s"],
    list("abcdefghijkl"),
    ["16", "30", "99"],
]


spec = Spec(
    title="One to a line",
    task="Write a whole program that prints each of its arguments on a line of its own, "
    "leaving out the program's name. There may be none. Exit with status 0.",
    lesson=16,
    order=120,
    case=case,
    entry="main",
    inputs=one_of(*WORDS).described("any words"),
    rules=[rules.exported("main")],
    hints=[
        "`puts` may change x1, so copy `argv` to x19 first.",
        "Step x19 on by 8, and load the pointer there. If it is 0, you have finished. "
        "Otherwise give it to `puts`.",
    ],
    explanation="The null pointer ends the array as a NUL ends a string, so this loop needs no "
    "count. Counting up to `argc` is just as good.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "ldp x19, x20, * => ldp x19, x29, *": "x20 never changed, and x29 is loaded next.",
        "mov w0, #0 => *": "x0 holds the null pointer, so it is 0 already.",
    },
)
