"""Time constructing and voting against grading the same candidates, in CPU time and in one run.

    python benchmarks/pool_speed.py [POOLS.jsonl ...]

Pools are generated, and any files named are timed too. Exits 1 if a ratio is over 3, or if a candidate in a pool of 512
costs over 1.5 times what it costs in a pool of 32.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

from answermatch import Grader, candidates
from answermatch.candidates.mode import locked_mode, mode_of

MAX_RATIO, MAX_GROWTH = 3.0, 1.5
SIZES = (8, 32, 128, 512)
CANDIDATES = 2_048
REPEATS = 5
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


def measure(rows: list[dict], kind: str) -> tuple[float, float]:
    """Microseconds a candidate: to grade it, and to read, construct and vote."""
    grader = Grader(kind=kind)

    def grade() -> None:
        for row in rows:
            for text in row["candidates"]:
                grader.grade(text, reference=row["reference"], question=row["question"], choices=row.get("choices"))

    def vote() -> None:
        for row in rows:
            given = {name: row.get(name) for name in ("question", "choices", "scores")}
            candidates.select(candidates.construct(candidates.read_pool(row["candidates"], kind=kind, **given)))

    best = [float("inf")] * 2
    for _ in range(REPEATS):
        for index, work in enumerate((grade, vote)):
            start = time.process_time()
            work()
            best[index] = min(best[index], time.process_time() - start)
    count = sum(len(row["candidates"]) for row in rows)
    return best[0] / count * 1e6, best[1] / count * 1e6


def report(label: str, grading: float, voting: float) -> bool:
    print(f"{label:22} {grading:8.1f} {voting:8.1f} {voting / grading:6.2f}", flush=True)
    return voting > MAX_RATIO * grading


def main(paths: list[str]) -> bool:
    print(f"{'µs a candidate':22} {'grade':>8} {'vote':>8} {'ratio':>6}")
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
