from mslib.exercises import Case, Int32, Spec, integers, one_of, rules, together


def case(seconds: int, before: str) -> Case:
    files = {"times.txt": before} if before else {}
    return Case(
        Int32(seconds), files=files, expect={"files": {"times.txt": f"{before}{seconds}\n"}}
    )


spec = Spec(
    title="Keep the old times",
    task="Write `add_time(seconds)`, for a 32-bit number. Add it to the end of "
    "`times.txt`, on a line of its own, and close the file. The file may not exist "
    "yet. You may assume that it opens.",
    lesson=16,
    order=160,
    case=case,
    entry="add_time",
    inputs=together(integers(0, 100_000, count=4), one_of("", "61\n", "61\n47\n"), count=6),
    rules=[rules.must_call("fclose", 1)],
    hints=[
        'The mode that adds to the end is `"a"`. It also makes the file if there is none.',
        "Both `seconds` and the open file must outlast a call.",
    ],
    explanation="`fclose` writes out what the library was saving up. Until then, the line may not "
    "be in the file at all.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "bl * => nop": "Files are closed when a run ends. Only the rule asks for `fclose`.",
    },
)
