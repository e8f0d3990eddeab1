from mslib.exercises import Case, Satisfies, Spec, one_of, rules, together


def case(text: bytes, name: str) -> Case:
    argv, files = ["mines", name], {"board.txt": text, "other.txt": b"*" + text}
    if name in files:
        line = f"mines: {files[name].count(b'*')}\n"
        return Case(argv=argv, files=files, expect={"stdout": line, "stderr": ""})
    message = Satisfies("a message", lambda written: bool(written.strip()))
    return Case(argv=argv, files=files, expect={"stdout": "", "stderr": message, "exit_code": 1})


TEXTS = one_of(b"", b"*", b".", b"\0*\xff*", b"*" * 300, b"*..\n..*\n")


spec = Spec(
    title="Mines in a file",
    task="Write a whole program whose one argument names a file. Count each `*` in the "
    "file, close it, and print a line such as `mines: 3`. If it does not open, print "
    "nothing, write a message to standard error, and exit with status 1.",
    lesson=16,
    order=170,
    case=case,
    entry="main",
    inputs=together(TEXTS, one_of("other.txt", "missing.txt", "board.txt"), count=4).described(
        "any bytes", "any name"
    ),
    rules=[rules.exported("main"), rules.must_call("fclose")],
    hints=[
        "Open the file as `first_cell` does, and branch away if x0 is 0.",
        "The loop is the one from `libc_count_mines`, with `fgetc`. Put the file in x0 "
        "before every call.",
        "Keep the file in x19 and the count in x20. For the message, `perror` takes one string.",
    ],
    explanation="The file and the count both outlast calls, so they take saved registers. A file "
    "that never opened must not be closed, so the failure goes straight to the "
    "epilogue.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "bl * => nop": "Files are closed when a run ends. Only the rule asks for `fclose`.",
        "adr x0, * => *": "Any message will do, and `perror` gives its reason even with none.",
    },
)
