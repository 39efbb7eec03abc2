"""Cross-validate the offline filter of `convert`, and refit its weights.

    python benchmarks/convert_filter.py LABELLED [--write]

Each row is a question with its options, and `question_kept`: whether people found it answerable without them.
"""

import argparse
import json
from importlib.resources import files

import numpy as np
from sklearn.linear_model import LogisticRegression

from answermatch.multiple_choice.audit.split import duplicate_groups
from answermatch.multiple_choice.convert.cues import cues
from answermatch.multiple_choice.convert.filters import MIN_SCORE
from answermatch.multiple_choice.convert.rules import broken_rule
from answermatch.multiple_choice.questions import read_questions
from answermatch.stats.intervals import wilson_interval

FOLDS = 10
REPEATS = 20


def fit(table, labels):
    return LogisticRegression(C=0.15).fit(table, labels)


def held_out_scores(table, labels, passed, groups, seed):
    folds = np.random.default_rng(seed).permutation(groups.max() + 1)[groups] % FOLDS
    scores = np.zeros(len(labels))
    for fold in range(FOLDS):
        known = passed & (folds != fold)
        scores[folds == fold] = fit(table[known], labels[known]).predict_proba(table[folds == fold])[:, 1]
    return np.where(passed, scores, -1)


def describe(hits, among):
    low, high = wilson_interval(round(hits), round(among))
    return f"{hits / among:.3f} ({low:.2f} to {high:.2f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labelled")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    arguments = parser.parse_args()
    questions = read_questions(arguments.labelled).questions
    labels = np.array([bool(question.extra["question_kept"]) for question in questions])
    passed = np.array([broken_rule(question) is None for question in questions])
    table = np.array([list(cues(question).values()) for question in questions])
    groups = np.array(duplicate_groups(questions))
    scores = np.array([held_out_scores(table, labels, passed, groups, seed) for seed in range(REPEATS)])
    print(f"{len(labels)} questions, {labels.sum()} kept by people; {FOLDS} folds, {REPEATS} repeats")
    for cut in (0, 0.5, MIN_SCORE, 0.7):
        hits, kept = ((scores >= cut) & labels).sum() / REPEATS, (scores >= cut).sum() / REPEATS
        print(f"--min-score {cut:<5} precision {describe(hits, kept)}  recall {describe(hits, labels.sum())}")
    if arguments.write:
        model = fit(table[passed], labels[passed])
        named = dict(zip(cues(questions[0]), model.coef_[0].round(4).tolist(), strict=True))
        weights = {"bias": round(float(model.intercept_[0]), 4), "cues": named}
        (files("answermatch.multiple_choice.convert") / "weights.json").write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
