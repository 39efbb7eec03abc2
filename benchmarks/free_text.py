"""Cross-validate the estimate for free text, and refit its shipped weights.

    python benchmarks/free_text.py DATA [--write]

DATA is the folder of labelled sets. Without --write, it fails if the shipped weights are not those that it fits.
"""

import argparse
import json
import random
import sys
from pathlib import Path
from statistics import mean

from answermatch import Grader
from answermatch.analysis.fitting import gather
from answermatch.files.rows import Row
from answermatch.match.estimate.fitting import cross_validate, fit_weights
from answermatch.match.estimate.weights import SHIPPED, Weights, shipped_weights
from answermatch.stats.agreement import scotts_pi

OWN_CASES = Path(__file__).parent.parent / "examples" / "science_and_finance.jsonl"
# How much a row counts. The small sets stand for whole fields, and a wrong option is more like the right one than a
# wrong answer is.
IMPORTANCE = {
    "mmlu_pro_freeform": 4,
    "evouna_nq": 1,
    "evouna_tq": 1,
    "nq301": 3,
    "hardverify": 2,
    "verifybench_hard": 2,
    "science": 2,
    "finance": 3,
    "wrong_options": 0.1,
}
TOLERANCE = {"mmlu_pro_freeform": 0.01, "science": 0.01}
# Too few rows have these features to overcome the pull towards zero.
PRIORS = {"same_person": 1.5, "same_compound": 2.0, "same_yes_no": 1.0, "figures_later": -0.5}
REPEATS = 5


def read(path):
    with open(path, encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def wrong_options(folder):
    """Wrong options of multiple-choice questions, given as answers: text that looks like the reference and is not."""
    chance = random.Random(0)
    for row in chance.sample(read(folder / "questions_mmlu_pro.jsonl"), 900):
        key = row["reference"]
        right = row["choices"][key if isinstance(key, int) else ord(key) - ord("A")]
        for wrong in chance.sample([option for option in row["choices"] if option.strip() != right.strip()], 2):
            yield {"question": row["question"], "reference": right, "response": f"<answer>{wrong}</answer>", "label": 0}


def labelled(folder, name):
    if name == "wrong_options":
        return list(wrong_options(folder))
    if name in ("science", "finance"):
        return [row for row in read(OWN_CASES) if row["field"] == name]
    return [row for row in read(folder / f"{name}.jsonl") if row["label"] is not None]


def graded(folder):
    """The set, the row and the example, for each row that has a verdict."""
    for name, importance in IMPORTANCE.items():
        grader = Grader(tolerance=TOLERANCE.get(name))
        for line, row in enumerate(labelled(folder, name), 1):
            for example in gather([Row(row, row, name, line, {})], grader).examples:
                yield name, row, example._replace(importance=importance)


def replay(rows, examples, scores):
    """π of the strong model alone, and of the cascade that takes its stored verdict on the undecided rows."""
    stored = [each for each in zip(rows, examples, scores, strict=True) if each[0].get("strong_lm") is not None]
    if not stored:
        return "-"
    labels = [example.label for _, example, _ in stored]
    cascade = [score if example.is_sure else row["strong_lm"] for row, example, score in stored]
    return f"{scotts_pi(labels, [row['strong_lm'] for row, _, _ in stored]):.3f} -> {scotts_pi(labels, cascade):.3f}"


def describe(name, rows, examples, fitted, repeats):
    labels = [example.label for example in examples]
    sure = [example.label == example.score for example in examples if example.is_sure]
    accepted = [[int(score >= 0.5) for score in scores] for scores in (fitted, *repeats)]
    pis = [scotts_pi(labels, each) for each in accepted]
    agreement = f"{pis[0]:.3f}  {mean(pis[1:]):.3f} ({min(pis[1:]):.3f}-{max(pis[1:]):.3f})" if any(labels) else "-"
    false = mean(guess for each in accepted[1:] for guess, label in zip(each, labels, strict=True) if not label)
    shares = f"{false:6.1%}  {len(sure) / len(labels):7.1%}  {mean(sure):6.1%}"
    print(f"{name:18}{len(labels):5}  {agreement:26}  {shares}  {replay(rows, examples, fitted)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    args = parser.parse_args()
    names, rows, examples = zip(*graded(args.data), strict=True)
    start = Weights({feature: PRIORS.get(feature, 0.0) for each in examples for feature in each.features or ()})
    weights = fit_weights(examples, start)
    fitted = [example.scored(weights) for example in examples]
    repeats = [cross_validate(examples, start, seed) for seed in range(REPEATS)]
    print(f"{'set':19}rows  π fit  π cross-validated    false+  decided   right  replay")
    for name in IMPORTANCE:
        own = slice(names.index(name), names.index(name) + names.count(name))
        describe(name, rows[own], examples[own], fitted[own], [scores[own] for scores in repeats])
    if args.write:
        SHIPPED.write_bytes(weights.to_json({"rows": sum(each.teaches for each in examples), "sets": list(IMPORTANCE)}))
    elif any(abs(value - shipped_weights().values.get(name, 0)) > 0.01 for name, value in weights.values.items()):
        sys.exit("the shipped weights are out of date; run this with --write")


if __name__ == "__main__":
    main()
