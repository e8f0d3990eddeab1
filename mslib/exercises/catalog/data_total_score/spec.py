from random import Random

from mslib.exercises import Buffer, Case, Int32, Spec, Structure, generated, one_of, together

RECORD = Structure(seconds="i", score="h", won="B", padding="B")
Games = list[tuple[int, int, int]]


def case(games: Games, limit: int) -> Case:
    records = b"".join(RECORD.pack(*game, 0xAA) for game in games)
    total = sum(score for seconds, score, won in games if won and seconds <= limit)
    given = Buffer(records, "records", writable=False), len(games), Int32(limit)
    return Case(*given, expect={"x0": total})


def played(rng: Random) -> Games:
    times = [0, 59, 60, 61, 300, 65_536, 2**31 - 1]
    return [
        (rng.choice(times), rng.randint(-32768, 32767), rng.randint(0, 1))
        for _ in range(rng.randint(1, 12))
    ]


def fewer(games: Games) -> list[Games]:
    return [games[:n] + games[n + 1 :] for n in range(len(games))] if len(games) < 20 else []


EDGE: list[Games] = [[], [(30, 5, 1)], [(30, 5, 0)], [(30, -5, 1)]]
GAMES = generated(played, 20, edge=EDGE, shrink=fewer, large=lambda _: [[(0, 32767, 1)] * 300])


spec = Spec(
    title="The quick wins",
    task="Write `total_score(records, count, limit)`: add up the scores of the games that "
    "were won in at most `limit` seconds. There may be no records. Each takes 8 "
    "bytes: `seconds` (4 bytes) at offset 0, `score` (2 bytes, signed) at 4, and "
    "`won` (1 byte) at 6.",
    lesson=16,
    order=40,
    case=case,
    entry="total_score",
    inputs=together(GAMES, one_of(0, 2**31 - 1, 60), count=20).described(
        "any list of (seconds, score, won)", "0 or more"
    ),
    hints=[
        "Keep x0 pointing at the current record, and count x1 down. Test it before the first load.",
        "Use `ldrb` for `won`, `ldr` into a `w` register for `seconds`, and `ldrsh` into "
        "an `x` register for `score`.",
        "A record that does not count must still reach the lines that add 8 to x0 and "
        "take 1 from x1.",
    ],
    explanation="One register walks from record to record, and each field is a fixed offset from "
    "it. Each of the three fields needs a different load.",
)
