"""How often each 95% interval covers the truth, and how often each test raises a false alarm, in seeded simulation.

python benchmarks/coverage.py [--trials 2000] [--only TEXT]

Exits 1 if a coverage is outside 93 to 97% (below 93% with only a few events), or a false-alarm rate is above 7%.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from scipy import special, stats

from answermatch.stats.agreement import agreement
from answermatch.stats.corrected import corrected_accuracy
from answermatch.stats.figures import Counted, Counts, Part, Sampled, figures_of
from answermatch.stats.intervals import over_questions
from answermatch.stats.majority import Votes
from answermatch.stats.paired import paired_test
from answermatch.stats.samples import sample_figures
from answermatch.stats.self_preference import self_preference

Trial = Callable[[np.random.Generator], bool]
USUAL = (0.9, 0.6)
"""Questions differ in difficulty, around an accuracy of 0.6."""


def covers(interval, truth):
    return interval is not None and interval[0] <= truth <= interval[1]


def graded(random, truth, false_accepts, false_rejects):
    """A grader's verdicts on rows whose true labels are known."""
    return random.random(len(truth)) < np.where(truth, 1 - false_rejects, false_accepts)


def sampled(random, questions, samples, shape):
    """How many samples of each question are right. Their chances follow a beta distribution of this shape."""
    return random.binomial(samples, random.beta(*shape, questions))


def accuracy(random, questions, samples=1, shape=USUAL, uneven=False):
    sizes = random.integers(1, samples + 1, questions) if uneven else np.full(questions, samples)
    tally = Counter(zip(sampled(random, questions, sizes, shape).tolist(), sizes.tolist(), strict=True))
    return covers(over_questions(tally).interval, shape[0] / sum(shape))


@cache
def true_at_k(figure, k):
    """Wrong samples agree with each other, so a vote is right if over half are, and a tie half of the time."""
    right = np.arange(k + 1)
    won = {"pass": right > 0, "all": right == k, "maj": np.sign(2 * right - k) / 2 + 0.5}
    return stats.betabinom.pmf(right, k, *USUAL) @ won[figure]


def at_k(random, figure, k, questions, samples):
    votes = {
        (Votes(tuple(answer for answer in ((right, right), (samples - right, 0)) if answer[0]), 0),): count
        for right, count in Counter(sampled(random, questions, samples, USUAL).tolist()).items()
    }
    return covers(getattr(sample_figures(votes), f"{figure}_at_k")[k].interval, true_at_k(figure, k))


def macro(random, sizes, samples):
    """The slices run from hard to easy."""
    counts, means = Counts(), np.linspace(0.3, 0.8, len(sizes))
    for name, (size, mean) in enumerate(zip(sizes, means, strict=True)):
        part = Part(None, str(name), None, None)
        for right in sampled(random, size, samples, (1.5 * mean, 1.5 * (1 - mean))).tolist():
            question = tuple(Sampled(part, won, won, n) for won, n in ((True, right), (False, samples - right)) if n)
            counts.questions[question] += 1
            for each in question:
                status = "correct" if each.credited else "incorrect"
                counts.rows[Counted(part, status, each.credited, None, "", None)] += each.rows
    return covers(figures_of(counts, lambda part: part.file).averages.macro.interval, means.mean())


def difference(random, questions, win, loss):
    outcome = random.choice([1, -1, 0], questions, p=[win, loss, 1 - win - loss])
    return covers(paired_test(outcome == 1, outcome == -1).interval, win - loss)


def sampled_pair(random, questions, samples, lead):
    """Each model has its own chance on each question, so that one question's samples are alike."""
    chances = random.normal(0, 1.5, questions) + random.normal(0, 1, (2, questions)) + [[lead], [0]]
    first, second = random.random((2, questions * samples)) < np.repeat(special.ndtr(chances), samples, axis=1)
    return paired_test(first, second, clusters=np.repeat(np.arange(questions), samples))


def sampled_difference(random, questions, samples):
    truth = special.ndtr(0.3 / np.sqrt(1 + 1.5**2 + 1)) - 0.5
    return covers(sampled_pair(random, questions, samples, 0.3).interval, truth)


def sampled_alarm(random, questions, samples):
    return sampled_pair(random, questions, samples, 0).p_value < 0.05


def pi(random, questions, false_accepts, false_rejects, samples=1):
    """With several samples, both the labels and the grader's mistakes bunch by question."""
    truth = random.random(questions * samples) < np.repeat(random.beta(0.9, 0.6, questions), samples)
    trouble = np.repeat(random.choice([0, 2], questions), samples)
    verdicts = graded(random, truth, false_accepts * trouble, false_rejects * trouble)
    matches = (0.6 + 0.6 * (1 - false_rejects) + 0.4 * false_accepts) / 2
    expected = 1 - (0.6 * false_rejects + 0.4 * false_accepts) / (2 * matches * (1 - matches))
    return covers(agreement(truth, verdicts, clusters=np.repeat(np.arange(questions), samples)).interval, expected)


def corrected(random, rows, labels, false_accepts, false_rejects, share=0.6, samples=1, these_rows=False):
    chances = np.repeat(random.beta(1.5 * share, 1.5 * (1 - share), rows // samples), samples)
    truth = random.random(rows) < chances
    scores = graded(random, truth, false_accepts, false_rejects).astype(float)
    sample = random.choice(rows, labels, replace=False)
    clusters = np.arange(rows) // samples if samples > 1 else None
    result = corrected_accuracy(truth[sample], scores[sample], scores, clusters=clusters)
    return covers(result.interval_these_rows, truth.mean()) if these_rows else covers(result.interval, share)


def corrected_scores(random, rows, labels):
    """A grader whose scores run too high."""
    chances = random.beta(0.6, 0.4, rows)
    truth, scores = random.random(rows) < chances, np.sqrt(chances).round(1)
    return covers(corrected_accuracy(truth[:labels], scores[:labels], scores).interval, 0.6)


def own_model(random, questions, samples, favour):
    """Four models. The matcher's own is the strongest, and `favour` adds to its false accepts."""
    own = np.tile(np.repeat([True, False, False, False], samples), questions)
    truth = random.random(len(own)) < np.where(own, 0.7, 0.5)
    lenient = np.repeat(random.choice([0.02, 0.28], questions * 4), samples)
    verdicts = graded(random, truth, lenient + favour * own, 0.08)
    return self_preference(truth, verdicts, own, clusters=np.repeat(np.arange(questions), 4 * samples))


def advantage(random, questions, samples=1):
    return covers(own_model(random, questions, samples, 0.2).interval, 0.3 * 0.2)


def preference_alarm(random, questions, samples=1):
    return own_model(random, questions, samples, 0).p_value < 0.05


LENIENT = {"false_accepts": 0.3, "false_rejects": 0.02}
HARSH = {"false_accepts": 0.01, "false_rejects": 0.25}
GOOD = {"false_accepts": 0.05, "false_rejects": 0.05}
NEAR_PERFECT = {"false_accepts": 0.035, "false_rejects": 0.01}
USELESS = {"false_accepts": 0.5, "false_rejects": 0.5}

COVERAGE: dict[str, Trial] = {
    "accuracy: 200 questions": partial(accuracy, questions=200),
    "accuracy: 100 questions, 8 samples": partial(accuracy, questions=100, samples=8),
    "accuracy: 30 questions, 32 samples": partial(accuracy, questions=30, samples=32),
    "accuracy: 200 questions, 1 to 16 samples": partial(accuracy, questions=200, samples=16, uneven=True),
    "accuracy: 100 hard questions, 8 samples": partial(accuracy, questions=100, samples=8, shape=(0.2, 1.8)),
    **{
        f"{figure}@{k}: {questions} questions, {samples} samples": partial(
            at_k, figure=figure, k=k, questions=questions, samples=samples
        )
        for figure in ("pass", "maj", "all")
        for k, questions, samples in ((4, 30, 16), (4, 100, 8), (8, 200, 8))
    },
    "macro average: 4 slices of 10 to 200 questions": partial(macro, sizes=(10, 200, 30, 80), samples=1),
    "macro average: 6 slices of 20 questions, 4 samples": partial(macro, sizes=[20] * 6, samples=4),
    "difference: 50 questions": partial(difference, questions=50, win=0.2, loss=0.1),
    "difference: 200 questions, close models": partial(difference, questions=200, win=0.05, loss=0.03),
    "difference: 1,000 questions": partial(difference, questions=1000, win=0.15, loss=0.1),
    "difference: 100 questions, 8 samples": partial(sampled_difference, questions=100, samples=8),
    "pi: 100 rows, good grader": partial(pi, questions=100, **GOOD),
    "pi: 300 rows, lenient grader": partial(pi, questions=300, **LENIENT),
    "pi: 100 questions, 4 samples, harsh grader": partial(pi, questions=100, samples=4, **HARSH),
    "corrected: 50 of 2,000, lenient grader": partial(corrected, rows=2000, labels=50, **LENIENT),
    "corrected: 200 of 5,000, lenient grader": partial(corrected, rows=5000, labels=200, **LENIENT),
    "corrected: 100 of 2,000, harsh grader": partial(corrected, rows=2000, labels=100, **HARSH),
    "corrected: 100 of 2,000, good grader": partial(corrected, rows=2000, labels=100, **GOOD),
    "corrected: 100 of 2,000, useless grader": partial(corrected, rows=2000, labels=100, **USELESS),
    "corrected: 150 of 2,000, accuracy 0.9": partial(corrected, rows=2000, labels=150, share=0.9, **LENIENT),
    "corrected: 300 of 800, 8 samples": partial(corrected, rows=800, labels=300, samples=8, **GOOD),
    "corrected: 100 of 2,000, inflated scores": partial(corrected_scores, rows=2000, labels=100),
    "these rows: 100 of 2,000, lenient grader": partial(corrected, rows=2000, labels=100, these_rows=True, **LENIENT),
    "these rows: 250 of 500, harsh grader": partial(corrected, rows=500, labels=250, these_rows=True, **HARSH),
    "self-preference: 200 questions": partial(advantage, questions=200),
    "self-preference: 100 questions, 4 samples": partial(advantage, questions=100, samples=4),
}
# With two or three events to go by, an interval moves in steps, and can only be safe by being too wide.
SPARSE: dict[str, Trial] = {
    "sparse difference: 50 questions, 4% differ": partial(difference, questions=50, win=0.03, loss=0.01),
    "sparse pi: 100 rows, 2% mistakes": partial(pi, questions=100, **NEAR_PERFECT),
    "sparse corrected: 100 of 2,000, 2% mistakes": partial(corrected, rows=2000, labels=100, **NEAR_PERFECT),
}
FALSE_ALARMS: dict[str, Trial] = {
    "equal models: 100 questions": partial(sampled_alarm, questions=100, samples=1),
    "equal models: 60 questions, 8 samples": partial(sampled_alarm, questions=60, samples=8),
    "fair matcher: 200 questions": partial(preference_alarm, questions=200),
    "fair matcher: 100 questions, 4 samples": partial(preference_alarm, questions=100, samples=4),
}


def rate(trial: Trial, trials: int) -> float:
    random = np.random.default_rng(7)
    return sum(trial(random) for _ in range(trials)) / trials


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trials", type=int, default=2000)
    parser.add_argument("--only", default="", help="run only the settings whose name holds this text")
    options = parser.parse_args()
    missed = False
    for title, settings, low, high in (
        ("Coverage", COVERAGE, 0.93, 0.97),
        ("Coverage with only a few events", SPARSE, 0.93, 1),
        ("False alarms", FALSE_ALARMS, 0, 0.07),
    ):
        print(title)
        for name, trial in settings.items():
            if options.only in name:
                share = rate(trial, options.trials)
                missed |= not low <= share <= high
                print(f"  {name:<52}{share:6.1%}{'' if low <= share <= high else '  MISSED'}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
