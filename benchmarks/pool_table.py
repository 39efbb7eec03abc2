"""Print the tables of selection that docs/selection-results.md holds.

    python benchmarks/pool_table.py FOLDER

FOLDER holds pool_*.jsonl files with references. Each file's questions are split into five folds, and each fold is
picked from under a rulebook that was calibrated on the other four. Exits 1 if the fitted vote is significantly worse
than the majority on any pool.
"""

import json
import sys
import zlib
from collections import Counter
from pathlib import Path

from answermatch import candidates
from answermatch.candidates.decomposition import Case
from answermatch.candidates.evaluation import Evaluation
from answermatch.candidates.mode import locked_mode, mode_of
from answermatch.candidates.summary import summarise
from answermatch.stats.paired import paired_test

FOLDS, STOP_AT = 5, 0.95
OF_MODELS = ("gsm8k", "mmlu_pro")
"""The pools in which each position is one model."""
VOTES = "Pool | Possible | Usual parser | Majority | Constructed | Best model | Learned | Won, lost | p"
STOPS = "Pool | Majority | Stopped | Samples used | Learned | Stopped | Samples used"
SURE = "Pool | Mean confidence | Calibration error | All picks | Surest 75% | Surest 50% | Surest 25%"


def read_cases(path: Path) -> list[Case]:
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    kind = "choice" if rows[0].get("choices") else locked_mode(mode_of(r["candidates"], r["question"]) for r in rows)
    given = [{name: row.get(name) for name in ("candidates", "question", "choices", "scores")} for row in rows]
    return [
        Case(candidates.read_pool(**own, kind=kind or "auto"), row["reference"])
        for own, row in zip(given, rows, strict=True)
    ]


def cross_fitted(cases: list[Case], stop_at: float | None = None) -> list:
    results = {}
    folds = [zlib.crc32(case.pool.task.question.encode()) % FOLDS for case in cases]
    for fold in range(FOLDS):
        fitting = [case for case, own in zip(cases, folds, strict=True) if own != fold]
        pools, references = [case.pool for case in fitting], [case.reference for case in fitting]
        book = candidates.calibrate(pools, references, "learned", stop_at=stop_at)
        selectors = {0: candidates.selector("learned", rulebook=book)}
        evaluation = Evaluation(selectors=selectors, constructor=candidates.Constructor(rulebook=book), stop_at=stop_at)
        held = [index for index, own in enumerate(folds) if own == fold]
        results.update(zip(held, evaluation.run([cases[index] for index in held]), strict=True))
    return [results[index] for index in range(len(cases))]


def plain(cases: list[Case], name: str = "majority", **settings) -> list:
    return Evaluation(selectors={0: candidates.selector(name)}, **settings).run(cases)


def right(results: list) -> list[bool]:
    return [result.scored.runs[0].outcome.correct for result in results]


def percent(share: float) -> str:
    return f"{share * 100:.1f}"


def accuracy(results: list) -> str:
    return percent(sum(right(results)) / len(results))


def used(results: list) -> str:
    return percent(sum(result.samples[0] for result in results) / sum(result.samples[1] for result in results))


def best_model(cases: list[Case]) -> str:
    alone = (
        [Case(candidates.Pool(case.pool.task, case.pool.candidates[at : at + 1]), case.reference) for case in cases]
        for at in range(len(cases[0].pool.candidates))
    )
    return max((accuracy(plain(own, "first")) for own in alone), key=float)


def main(folder: str) -> bool:
    tables: dict[str, list[list[str]]] = {VOTES: [], STOPS: [], SURE: []}
    worse = False
    for path in sorted(Path(folder).glob("pool_*.jsonl")):
        name, cases = path.stem.removeprefix("pool_"), read_cases(path)
        majority, learned = plain(cases), cross_fitted(cases)
        summary, test = (
            summarise(Counter(each.scored for each in learned)),
            paired_test(right(learned), right(majority)),
        )
        worse |= test.difference < 0 and test.p_value < 0.05
        cells = [percent(summary.raw_oracle), percent(summary.stages[0].final), accuracy(majority)]
        cells += [accuracy(plain(cases, constructor=candidates.Constructor()))]
        cells += [best_model(cases) if name in OF_MODELS else "", f"**{accuracy(learned)}**"]
        tables[VOTES].append([name, *cells, f"{test.wins}, {test.losses}", f"{test.p_value:.2g}"])
        if name not in OF_MODELS:
            early, both = plain(cases, stop_at=STOP_AT), cross_fitted(cases, STOP_AT)
            cells = [accuracy(majority), accuracy(early), used(early), accuracy(learned), accuracy(both), used(both)]
            tables[STOPS].append([name, *cells])
        ranked = right(sorted(learned, key=lambda result: -result.pick.confidence))
        surest = [ranked[: round(share * len(ranked))] for share in (1, 0.75, 0.5, 0.25)]
        shares = [summary.confidence.mean, summary.confidence.expected_error, *(sum(own) / len(own) for own in surest)]
        tables[SURE].append([name, *map(percent, shares)])
    for headings, rows in tables.items():
        print(f"| {headings} |\n|---|{'---:|' * headings.count('|')}")
        print("".join(f"| `{name}` | {' | '.join(cells)} |\n" for name, *cells in rows))
    return worse


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
