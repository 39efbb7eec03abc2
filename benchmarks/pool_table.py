"""Print the table of base against constructed pools that docs/pools.md holds.

    python benchmarks/pool_table.py FOLDER

FOLDER holds pool_*.jsonl files with references. Each file's questions are split in two. A rulebook is calibrated on one
half and applied to the other, then the halves swap, so every question is reported under a rulebook that never saw it.
Exits 1 if a frozen rulebook is significantly worse than base.
"""

import json
import re
import sys
import zlib
from collections import Counter
from pathlib import Path

from answermatch import candidates
from answermatch.candidates.decomposition import Case
from answermatch.candidates.evaluation import Evaluation
from answermatch.candidates.mode import locked_mode, mode_of
from answermatch.candidates.selectors import WITHOUT_MODEL
from answermatch.candidates.summary import PoolSummary, Scored, summarise

WORDS = 128
HEADINGS = ("Pool", "Selector", "Raw oracle", "Oracle", "Base", "Built-in", "Won, lost", "Frozen", "Won, lost", "p")


def first_words(text: str) -> str:
    words = re.match(rf"(?:\s*+\S++){{{WORDS}}}", text)
    return words[0] if words else text


def read_cases(path: Path, cut: bool) -> list[Case]:
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    kind = "choice" if rows[0].get("choices") else locked_mode(mode_of(r["candidates"], r["question"]) for r in rows)
    return [
        Case(
            candidates.read_pool(
                [first_words(text) if cut else text for text in row["candidates"]],
                question=row["question"],
                choices=row.get("choices"),
                scores=row.get("scores"),
                kind=kind or "auto",
            ),
            row["reference"],
        )
        for row in rows
    ]


def evaluate(cases: list[Case], name: str, rulebook: candidates.Rulebook) -> Counter[Scored]:
    constructor = candidates.Constructor(rulebook=rulebook)
    results = Evaluation(selectors={0: candidates.selector(name)}, constructor=constructor).run(cases)
    return Counter(result.scored for result in results if result.scored)


def cross_fitted(cases: list[Case], name: str, books: Counter[bool]) -> PoolSummary:
    halves = [[case for case in cases if zlib.crc32(case.pool.task.question.encode()) % 2 == side] for side in (0, 1)]
    scored: Counter[Scored] = Counter()
    for fitting, reporting in (halves, halves[::-1]):
        rulebook = candidates.calibrate([case.pool for case in fitting], [case.reference for case in fitting], name)
        books[rulebook.leaves_pools_alone] += 1
        scored += evaluate(reporting, name, rulebook)
    return summarise(scored)


def main(folder: str) -> bool:
    print("| " + " | ".join(HEADINGS) + " |\n|---|---|" + "---:|" * (len(HEADINGS) - 2))
    books: Counter[bool] = Counter()
    worse = False
    for path in sorted(Path(folder).glob("pool_*.jsonl")):
        for cut in (False, True):
            cases = read_cases(path, cut)
            label = f"{path.stem.removeprefix('pool_')}, {'cut' if cut else 'whole'}"
            for name in WITHOUT_MODEL if cases[0].pool.candidates[0].score is not None else WITHOUT_MODEL[:2]:
                usual = summarise(evaluate(cases, name, candidates.Rulebook()))
                frozen = cross_fitted(cases, name, books)
                worse |= frozen.change.final < 0 and frozen.change.p_value < 0.05
                cells = [label, name, f"{usual.base.raw_oracle * 100:.1f}"]
                cells += [f"{usual.base.oracle * 100:.1f} → {usual.oracle * 100:.1f}", f"{usual.base.final * 100:.1f}"]
                for summary in (usual, frozen):
                    cells += [f"{summary.final * 100:.1f}", f"{summary.change.wins}, {summary.change.losses}"]
                print("| " + " | ".join([*cells, f"{frozen.change.p_value:.2g}"]) + " |", flush=True)
    print(f"\n{books[True]} of the {books.total()} frozen rulebooks leave pools alone.")
    return worse


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
