from mslib.exercises import Case, Spec, packed_array
from mslib.exercises.field_inputs import fill_case, fills
from mslib.routines.cells import Field


def case(field: Field, row: int, col: int) -> Case:
    queue = [field.index(row, col)]
    joined = set(queue)
    for zero in queue:
        for index in (zero + offset for offset in field.offsets):
            if field.cells[index] == 0 and index not in joined:
                joined.add(index)
                queue.append(index)
    return fill_case(field, row, col, work=packed_array(queue, "I"))


spec = Spec(
    title="From a stack to a queue",
    lesson=9,
    order=50,
    task="This fill takes the newest zero from `work`. Change one instruction so that it takes "
    "the oldest. At the end `work` must list every zero opened, in the order of the queue.",
    entry="fill",
    inputs=fills(),
    case=case,
    hints=[
        "Indices still join at x4. Which register points at the oldest one?",
        "Load from x3, and move x3 on by 4 afterwards. The queue is empty when x3 reaches x4.",
    ],
    explanation="x3 is now the head and x4 the tail. Both only move forwards, which is safe "
    "because no cell joins twice and `work` has room for them all.",
    equivalent={
        "cmp w8, #0x20 => cmp w8, #0x1f": "No cell is the byte 0x1f.",
    },
)
