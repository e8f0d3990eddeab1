from collections.abc import Iterator

from mslib.exercises import Case, Spec, byte_strings, one_of, together
from mslib.exercises.rules import Breach, Code, Rule
from mslib.machine import Trace

SMALLEST_CHUNK = 16


def case(text: bytes, most_per_read: int) -> Case:
    return Case(stdin=text, read_size=most_per_read, expect={"stdout": text})


def few_reads(code: Code, trace: Trace, value: tuple[bytes, int]) -> Iterator[Breach]:
    text, most_per_read = value
    calls = {at for at, each in code.instructions.items() if each.mnemonic == "svc"}
    made = sum(address in calls for address in trace.addresses)
    # A last chunk that is not full, and a read that finds the end, for each time it is asked.
    enough = len(text) // min(most_per_read, SMALLEST_CHUNK) + 3
    if made > enough:
        yield (
            None,
            (
                f"Your code called `read` {made} times for {len(text)} bytes. Ask for "
                f"{SMALLEST_CHUNK} or more, and call it again only when all have been handed out."
            ),
        )


spec = Spec(
    title="One byte at a time",
    task="Write `next_byte`. Each call returns the next byte of standard input in w0, from 0 to "
    "255, or -1 once the input has ended. Read a chunk of 16 bytes or more at a time, and keep it "
    "in `.bss` between calls. A `read` may be short. The supplied `_start` prints each byte that "
    "you return, until the first -1.",
    lesson=7,
    order=85,
    entry="_start",
    inputs=together(
        byte_strings(b"*\n\0\xff", max_size=40, count=10).also(bytes(range(256)) * 20),
        one_of(10_000, 1, 3),
        count=30,
    ).described("any bytes", "1 or more"),
    case=case,
    rules=[Rule("read a chunk at a time", on_run=few_reads)],
    hints=[
        "Reserve three things in `.bss`: the chunk, 8 bytes for `used`, and 8 for `filled`. They "
        "start as 0, so the first call finds the chunk used up, and reads.",
        "Load `used` and `filled`. If `used` is lower, skip the `read`. Otherwise call it: with a "
        "result of 0 or less, return -1; with more, that is the new `filled`, and `used` is 0.",
        "Load the byte at chunk + `used` into w0, add 1 to `used`, and store both numbers back.",
    ],
    explanation="Registers do not last from one call to the next, so the place in the chunk lives "
    "in memory. The result is wider than a byte so that -1 differs from the byte 255.",
    equivalent={
        "mov x2, #0x100 => mov x2, #0xff": "Smaller reads bring the same bytes.",
        "adr x1, * => adr x1, *": "The chunk moves on to a byte that is otherwise unused.",
        "adr x9, * => adr x9, *": "The two numbers move by a byte.",
        "svc #0 => svc #1": "Linux ignores the number in an svc.",
    },
)
