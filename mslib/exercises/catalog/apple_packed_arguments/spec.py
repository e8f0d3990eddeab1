from mslib.exercises import Case, Int32, Spec, integers, together

RUBBISH = 0x5A5A_5A5A_5A5A_5A5A


def case(*rows: int) -> Case:
    ninth, tenth = (row & 0xFFFF_FFFF for row in rows[8:])
    return Case(*map(Int32, rows[:8]), ninth | tenth << 32, RUBBISH, expect={"w0": sum(rows)})


spec = Spec(
    title="Ten rows on a Mac",
    task="`total_mines` takes ten `int` arguments and returns their sum. It is right on Linux. "
    "The checker calls it as a Mac would: port it.",
    lesson=15,
    order=50,
    entry="total_mines",
    case=case,
    inputs=together(*[integers(-200_000_000, 200_000_000, count=4)] * 10, count=12),
    hints=["On a Mac, an `int` on the stack takes 4 bytes. Where does the second one start?"],
    explanation="Linux gives each stack argument 8 bytes, and Apple only its own size, so `row9` "
    "moves from `[sp, #8]` to `[sp, #4]`. A routine with at most eight arguments never notices.",
)
