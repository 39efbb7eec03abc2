"""Measure what `--matcher local` adds to the estimate, and fit the weights that join the two.

    python benchmarks/local_matcher.py DATA [--model NAME]

DATA is the folder of labelled sets. Replies go to the usual cache, so a run that is stopped goes on where it was.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from answermatch import Grader, load_model
from answermatch.match.judges import local
from answermatch.models.in_process.model import InProcessModel
from answermatch.records import Item
from answermatch.stats.agreement import scotts_pi
from benchmarks.fit_estimate import TOLERANCE
from benchmarks.fit_estimate import rows_of as labelled

# One question in so many is taken, with all of its responses.
ONE_IN = {"evouna_nq": 6, "nq301": 1, "mmlu_pro_freeform": 1, "evouna_tq": 10, "science": 1, "finance": 1}
# Other questions of evouna_nq, on which nothing is fitted and no prompt was chosen.
UNSEEN = "evouna_nq, unseen"
SETS = [*ONE_IN, UNSEEN]


def sample(folder, name):
    """The rows, each with its verdict by the rules."""
    name, first = ("evouna_nq", 3) if name == UNSEEN else (name, 0)
    rows, grader = labelled(folder, name), Grader(tolerance=TOLERANCE.get(name))
    taken = set(list(dict.fromkeys(row["question"] for row in rows))[first :: ONE_IN[name]])
    return [(row, grader.apply_rules(Item.from_row(row))) for row in rows if row["question"] in taken]


def features(model, pairs):
    replies = model.generate([local.request(Item.from_row(row), verdict) for row, verdict in pairs])
    margins = [local.margin(reply.completions[0]) for reply in replies]
    return [local.features(verdict, margin) for (_, verdict), margin in zip(pairs, margins, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default=local.MODEL)
    args = parser.parse_args()
    model = load_model(InProcessModel(args.model, vetted=True))
    names, pairs = zip(*((name, pair) for name in SETS for pair in sample(args.data, name)), strict=True)
    names, labels = np.array(names), np.array([row["label"] for row, _ in pairs])
    asked = np.array([at for at, (_, verdict) in enumerate(pairs) if local.is_for_local(verdict)])
    started = time.process_time()
    table = np.array(features(model, [pairs[at] for at in asked]))
    print(f"{len(asked)} rows asked about, {model.usage.calls} of them in {time.process_time() - started:.0f} CPU-s")

    seen = names[asked] != UNSEEN
    fitted = asked[seen]
    joiner, groups = LogisticRegression(C=3, fit_intercept=False), [pairs[at][0]["question"] for at in fitted]
    alone = np.array([verdict.correct for _, verdict in pairs], dtype=int)
    held_out, shipped = alone.copy(), alone.copy()
    held_out[fitted] = cross_val_predict(joiner, table[seen], labels[fitted], groups=groups, cv=GroupKFold(10))
    held_out[asked[~seen]] = joiner.fit(table[seen], labels[fitted]).predict(table[~seen])
    shipped[asked] = table @ local.WEIGHTS >= 0
    print(f"{'set':19}rows  asked  π alone  π cross-validated  π shipped")
    for name in SETS:
        own = names == name
        pis = [scotts_pi(labels[own], accepted[own]) for accepted in (alone, held_out, shipped)]
        print(f"{name:18}{own.sum():5}  {own[asked].sum():5}  {pis[0]:7.3f}  {pis[1]:17.3f}  {pis[2]:9.3f}")
    print("WEIGHTS =", tuple(joiner.coef_[0].round(2).tolist()))


if __name__ == "__main__":
    main()
