from mslib.exercises import BoardText, Buffer, Case, Spec, boards, integers, together
from mslib.game.placement import SplitMix64, choose


def case(kept_clear: BoardText, tenths_full: int, seed: int) -> Case:
    before = kept_clear.replace("*", ".").encode() + b"\0"
    spaces = [offset for offset, byte in enumerate(before) if byte == ord(" ")]
    mines = len(spaces) * tenths_full // 10
    chosen = set(choose(spaces, mines, SplitMix64(seed)))
    after = bytes(ord("*") if offset in chosen else byte for offset, byte in enumerate(before))
    layout = Buffer(before, "layout", grid=kept_clear.grid)
    state = Buffer(seed.to_bytes(8, "little"), "state")
    return Case(layout, len(spaces), mines, state, expect={"layout": after})


spec = Spec(
    title="Deal the mines",
    lesson=10,
    order=70,
    task="Write `place_mines(layout, spaces, mines, state)`. Walk the layout until no mines are "
    "left. At each space, call the supplied `random_below(state, spaces left)`, and write a"
    " `*` there if the result is below the number of mines left. Skip every other byte.",
    entry="place_mines",
    inputs=together(
        boards(1, 1, count=10), integers(0, 10), integers(0, 2**64 - 1, count=4), count=30
    ),
    case=case,
    hints=[
        "All four arguments must outlast the calls. Save x19 to x22 in a frame, and keep them "
        "there.",
        "Test for no mines left at the top of the loop: there may be none to begin with.",
        "The state goes in x0 and the spaces left in x1. Count this space off after the call.",
        "If you load with `ldrb w9, [x19], #1`, it has already moved on, so this space is at "
        "`[x19, #-1]`.",
    ],
    explanation="When as many mines are left as spaces, every draw is below their number. So the "
    "mines always run out before the board does.",
    equivalent={"mov x29, sp => *": "Only a debugger follows the frame pointer."},
)
