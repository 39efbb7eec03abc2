"""Time voting against grading the same candidates, in CPU time and in one run.

    python benchmarks/pool_speed.py [POOLS.jsonl ...]

Pools are generated, and any files named are timed too. Exits 1 if constructing and voting costs over 3 times as much as
grading, the fitted vote over 4 times, or a candidate in a pool of 512 over 1.5 times one in a pool of 32.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

from answermatch import Grader, candidates
from answermatch.candidates.calibration import MIN_QUESTIONS
from answermatch.candidates.mode import locked_mode, mode_of

MAX_RATIO, MAX_LEARNED_RATIO, MAX_GROWTH = 3.0, 4.0, 1.5
SIZES = (8, 32, 128, 512)
CANDIDATES = 2_048
REPEATS = 3
NOTATIONS: dict[str, Callable[[int], str]] = {
    "number": lambda n: f"Answer: {n}",
    "math": lambda n: rf"So it is $\boxed{{\frac{{{n}\sqrt{{2}}}}{{7}}}}$.",
    "date": lambda n: f"Answer: {n % 12 + 1:02}/{n % 28 + 1:02}/{1900 + n % 101}",
    "choice": lambda n: f"The answer is ({'ABCD'[n % 4]}).",
}


def generated(kind: str, size: int) -> list[dict]:
    """Half of a pool's answers are its own, the hard case for a vote. A tenth are cut off, and a tenth run on."""
    draw = random.Random(size)
    rows = []
    for _ in range(CANDIDATES // size):
        right, texts = draw.randrange(10, 10_000), []
        for _ in range(size):
            a, b = draw.randrange(2, 99), draw.randrange(2, 99)
            text = f"Each of the {a} crates holds {b} pears, so there are {a} * {b} = {a * b} pears.\n" * 2
            text += "Some of them are sold at the market, and we count what is left at the end of the day.\n"
            text += NOTATIONS[kind](right if draw.random() < 0.5 else draw.randrange(10, 10_000))
            flaw = draw.random()
            texts.append(text[: text.index(" end of")] if flaw < 0.1 else text + "\nQ: And then?" * (flaw > 0.9))
        reference = candidates.read_pool([NOTATIONS[kind](right)], kind=kind).candidates[0].answer
        choices = ["12", "24", "36", "48"] if kind == "choice" else None
        rows.append({"question": "What is left?", "choices": choices, "reference": reference, "candidates": texts})
    return rows


def measure(rows: list[dict], kind: str) -> list[float]:
    """Microseconds a candidate: to grade it; to read, construct and vote; and to read and take the fitted vote."""
    grader = Grader(kind=kind)

    def read(row: dict) -> candidates.Pool:
        given = {name: row.get(name) for name in ("question", "choices", "scores")}
        return candidates.read_pool(row["candidates"], kind=kind, **given)

    def grade() -> None:
        for row in rows:
            for text in row["candidates"]:
                grader.grade(text, reference=row["reference"], question=row["question"], choices=row.get("choices"))

    def vote() -> None:
        for row in rows:
            candidates.select(candidates.construct(read(row)))

    def learned() -> None:
        for row in rows:
            candidates.select(read(row), "learned", rulebook=book)

    works = [grade, vote]
    if len({row["question"] for row in rows}) >= MIN_QUESTIONS:
        book = candidates.calibrate(list(map(read, rows)), [row["reference"] for row in rows], "learned")
        works.append(learned)
    best = [float("inf")] * len(works)
    for _ in range(REPEATS):
        for index, work in enumerate(works):
            start = time.process_time()
            work()
            best[index] = min(best[index], time.process_time() - start)
    count = sum(len(row["candidates"]) for row in rows)
    return [seconds / count * 1e6 for seconds in best]


def report(label: str, grading: float, *voting: float) -> bool:
    print(f"{label:22} {grading:8.1f}", *(f"{own:8.1f} {own / grading:6.2f}" for own in voting), flush=True)
    return any(own > most * grading for own, most in zip(voting, (MAX_RATIO, MAX_LEARNED_RATIO), strict=False))


def main(paths: list[str]) -> bool:
    print(f"{'µs a candidate':22} {'grade':>8} {'vote':>8} {'ratio':>6} {'learned':>8} {'ratio':>6}")
    missed = False
    for kind in NOTATIONS:
        times = {size: measure(generated(kind, size), kind) for size in SIZES}
        missed |= any([report(f"{kind}, {size} a pool", *times[size]) for size in SIZES])  # noqa: C419
        missed |= times[512][1] > MAX_GROWTH * times[32][1]
    for path in map(Path, paths):
        rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        shown = locked_mode(mode_of(row["candidates"], row["question"]) for row in rows[:200])
        missed |= report(path.stem, *measure(rows, "choice" if rows[0].get("choices") else shown or "auto"))
    print("a target is missed" if missed else "all targets met")
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
