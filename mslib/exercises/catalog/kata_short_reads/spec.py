from mslib.exercises import Case, Spec, byte_strings, one_of, together


def case(text: bytes, most_per_read: int) -> Case:
    return Case(stdin=text, read_size=most_per_read, expect={"stdout": text})


spec = Spec(
    title="Take what arrives",
    task="This program should copy all its input to its output, then exit with 0. Mend it, "
    "so that it works for any length, however few bytes each `read` brings.",
    lesson=7,
    order=80,
    entry="_start",
    inputs=together(byte_strings(count=12).also(b"*.\n"), one_of(1, 3, 100), count=30),
    case=case,
    hints=[
        "After `read`, x0 says how many bytes came. That is the length to write.",
        "Go round again until `read` returns 0. Fewer than 16 does not mean the end.",
    ],
    explanation="A short read says only that no more had arrived yet. So the loop writes "
    "what came, asks again, and stops at 0.",
    equivalent={
        "mov x8, #0x5d => mov x8, #0x5e": "94 is exit_group, which ends a program too.",
        "svc #0 => svc #1": "Linux ignores the number in an svc.",
        "mov x2, #0x10 => mov x2, #0xf": "Smaller reads copy the same bytes.",
    },
)
