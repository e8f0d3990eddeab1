from mslib.exercises import Case, Spec, one_of, rules, together


def case(index: int, key: int, stride: int) -> Case:
    step = {0: -stride, 1: stride, 2: -1, 3: 1}.get(key, 0)
    return Case(index, key, stride, expect={"x0": index + step})


KEYS = one_of(0, 1, 2, 4, 5, -1, 256, 2**32, -(2**63), 3)


spec = Spec(
    title="Move the cursor",
    task="Write `move(index, key, stride)`, with a jump table. Keys 0, 1, 2 and 3 mean up, "
    "down, left and right: return `index` minus `stride`, plus `stride`, minus 1 or "
    "plus 1. For any other key, return `index` as it is. All three are 64-bit "
    "numbers.",
    lesson=16,
    order=200,
    case=case,
    entry="move",
    inputs=together(one_of(0, 2**40, 20), KEYS, one_of(2, 66, 6), count=4).described(
        "any index", "any number", "2 or more"
    ),
    rules=[rules.require("br")],
    hints=[
        "Write four small pieces of code, each with a label and a `ret`. List the labels "
        "after `.quad`, in `.data`.",
        "Before you load from the table, compare the key with 4, and leave on `b.hs`.",
    ],
    explanation="As an unsigned number, a negative key is huge, so `b.hs` guards both ends of the "
    "table. Every good key then costs the same.",
)
