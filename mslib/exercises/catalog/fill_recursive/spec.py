from mslib.exercises import Spec, rules
from mslib.exercises.field_inputs import fill_case, fills

spec = Spec(
    title="The recursive fill",
    lesson=9,
    order=30,
    task="Finish `fill(cells, start, offsets)`. Call `fill` on neighbour number x19, and add "
    "what it returns to the total in x20.",
    entry="fill",
    inputs=fills(),
    case=fill_case,
    rules=[rules.must_call("fill")],
    hints=[
        "The last call may have spoilt x0, x1 and x2. The frame holds them: `cells` at sp + 16, "
        "the index at sp + 24, and `offsets` at sp + 32.",
        "Each offset is 8 bytes long, so `ldr x9, [x2, x19, lsl #3]` loads number x19.",
        "Reload the three arguments, add the offset to x1, `bl fill`, then add x0 to x20.",
    ],
    explanation="Each call has a frame of its own, so each remembers its own cell and how far "
    "round it has got. The frames are the fill's to-do list.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
        "cmp w9, #0x20 => cmp w9, #0x1f": "No cell is the byte 0x1f.",
        "add x1, x1, x9 => sub *": (
            "The eight offsets mirror each other, so this visits the same neighbours."
        ),
        "ldr x2, [sp, #0x20] => nop": "This fill calls only itself, and leaves x2 alone.",
        "ldr x2, [sp, #0x20] => ldr x9, [sp, #0x20]": (
            "x2 still holds the offsets, and x9 is set again."
        ),
    },
)
