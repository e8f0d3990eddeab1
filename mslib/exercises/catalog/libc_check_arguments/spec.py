from mslib.exercises import Case, Satisfies, Spec, one_of, rules


def case(words: list[str]) -> Case:
    argv = ["mines", *words]
    sides = [int(word) if word.isdigit() else 0 for word in words]
    if len(sides) == 2 and all(1 <= side <= 64 for side in sides):
        return Case(argv=argv, expect={"stdout": f"{sides[0] * sides[1]} cells\n", "stderr": ""})
    message = Satisfies("a message", lambda text: bool(text.strip()))
    return Case(argv=argv, expect={"stdout": "", "stderr": message, "exit_code": 2})


SIDES = ["1", "64", "0", "65", "-3", "ten", "9x", "", "4294967305"]
WORDS = [["3", "8"], [], ["3"], ["3", "8", "1"], ["64", "64"], ["-3", "-3"]]
WORDS += [[side, "9"] for side in SIDES] + [["9", side] for side in SIDES]


spec = Spec(
    title="Refuse politely",
    task="Write a whole program that takes two arguments, `ROWS COLUMNS`, and prints a "
    "line such as `24 cells`. Each must be a number from 1 to 64. If one is not, or "
    "there are not exactly two, print nothing, write a message of your own to "
    "standard error, and exit with status 2.",
    lesson=16,
    order=140,
    case=case,
    entry="main",
    inputs=one_of(*WORDS, ["16", "30"]).described("any words"),
    rules=[rules.exported("main")],
    hints=[
        "Two arguments make `argc` 3. Test that before you load from `argv`.",
        "`argv` and the rows must both outlast a call, so keep them in x19 and x20.",
        "Send every failure to one label, which calls `fprintf` and sets w0 to 2. Both "
        "ways out need the epilogue.",
    ],
    explanation="All the failures share one message, and both endings share one epilogue. The "
    "product is 0 if either side was refused, so one test covers both.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "adr x1, * => adr x1, *": "Any message will do.",
    },
)
