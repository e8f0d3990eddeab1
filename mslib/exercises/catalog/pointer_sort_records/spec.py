from random import Random

from mslib.exercises import Buffer, Case, Spec, Structure, generated, rules

FIELDS = {"seconds": "i", "score": "h", "won": "B", "padding": "B"}
Games = list[tuple[int, int]]


def packed(games: Games) -> bytes:
    fields = {f"[{n}].{name}": code for n in range(len(games)) for name, code in FIELDS.items()}
    return Structure(**fields).pack(*(each for game in games for each in (*game, 1, 0xAA)))


def case(games: Games) -> Case:
    ranked = sorted(games, key=lambda game: (-game[1], game[0]))
    return Case(Buffer(packed(games), "records"), len(games), expect={"records": packed(ranked)})


def played(rng: Random) -> Games:
    times, scores = [0, 47, 61, 256, 65_536, 2**31 - 1], [-32768, -1, 0, 5, 256, 32767]
    return [(rng.choice(times), rng.choice(scores)) for _ in range(rng.randint(2, 9))]


def fewer(games: Games) -> list[Games]:
    return [games[:n] + games[n + 1 :] for n in range(len(games))]


EDGE: list[Games] = [[], [(47, 5)], [(47, 5), (61, 9)], [(61, 5), (47, 5)], [(47, -5), (61, 5)]]


spec = Spec(
    title="The table of honour",
    task="Write `sort_records(records, count)`, using `qsort`. Put the highest score "
    "first, and among equal scores the fewest seconds. A record takes 8 bytes: "
    "`seconds` (4 bytes, never negative) at offset 0, and `score` (2 bytes, signed) "
    "at 4.",
    lesson=16,
    order=190,
    case=case,
    entry="sort_records",
    inputs=generated(played, 20, edge=EDGE, shrink=fewer).described("any list of (seconds, score)"),
    rules=[rules.must_call("qsort")],
    hints=[
        "x0 and x1 are already right for `qsort`. Put the size in x2, and your "
        "comparison's address in x3.",
        "Load both scores with `ldrsh`. To put the highest first, subtract the first from "
        "the second.",
        "Only if that gives 0, go on to the seconds, and subtract the other way round.",
    ],
    explanation="Turning the subtraction round turns the order round. The seconds are looked at "
    "only to break a tie.",
    equivalent={
        "mov x29, sp => *": "Only a debugger follows the frame pointer.",
    },
)
