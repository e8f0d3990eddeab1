from mslib.exercises import Spec, rules
from mslib.exercises.field_inputs import fill_case, fills

spec = Spec(
    title="A whole fill of your own",
    lesson=9,
    order=80,
    task="Write `fill(cells, start, offsets, work)`. Open the hidden zero at `start` and all that "
    "it spreads to, and return how many cells you opened. `work` has 4 bytes for each cell of "
    "the board: keep a stack or a queue there.",
    entry="fill",
    inputs=fills(),
    case=fill_case,
    rules=[rules.max_stack(256)],
    hints=[
        "Plan the registers first: the four arguments, the end of the list in `work`, the cells "
        "opened, which neighbour, the neighbour's index, and its byte.",
        "Before the loop: open the start, count it, and put its index in `work`.",
        "The outer loop takes one index out, and ends when none is left. Inside it is your "
        "`open_ring`, with one addition: a neighbour whose byte was 0 goes into `work`.",
        "Test the byte as it was before you opened it. Once it is open, it is never 0.",
    ],
    explanation="This one keeps a queue: indices leave at x3 and join at x4. A cell is opened as "
    "it joins, so it joins only once, and `work` is always large enough.",
    equivalent={
        "cmp w8, #0x20 => cmp w8, #0x1f": "No cell is the byte 0x1f.",
        "add x7, x1, x7 => sub *": "The offsets mirror each other, so the neighbours are the same.",
    },
)
