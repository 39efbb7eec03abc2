"""What several samples of each question come to: avg@k, pass@k, maj@k and all-of-k."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from answermatch.stats.intervals import Share, over_questions
from answermatch.stats.majority import Votes, majority_at

REACHED_BY = 0.9
"""A k is reported if this share of the questions have that many graded samples."""
_EVERY_K = 16
_ROUND_KS = (20, 50, 100, 200, 1000)


class Samples(Struct, frozen=True):
    """Each map is from k. A figure is the mean over the questions of the mean over all their subsets of k samples."""

    per_question: tuple[int, int]
    """The fewest graded samples that a question has, and the most."""
    questions: dict[int, int]
    """Those with at least k graded samples. The others are left out of the figures for k."""
    avg_at_k: dict[int, Share]
    pass_at_k: dict[int, Share]
    maj_at_k: dict[int, Share]
    all_at_k: dict[int, Share]


def sample_figures(questions: Mapping[Sequence[Votes], int], orders: int = 1000) -> Samples | None:
    """From the count of questions with each result. A result has the votes of every model or run that was asked.

    None if nothing was sampled twice. `orders` is for `majority_at`.
    """
    sizes: Counter[int] = Counter()
    for result, count in questions.items():
        for votes in result:
            sizes[votes.samples] += count
    if max(sizes, default=0) < 2:
        return None
    ks, rows = _ks(sizes), sum(size * count for size, count in sizes.items())
    tallies: dict[int, list[Counter[tuple[float, int]]]] = {k: [Counter() for _ in range(4)] for k in ks}
    for result, count in questions.items():
        figures = [_figures(votes, ks, orders) for votes in result]
        for place, k in enumerate(ks):
            reached = [each[place] for each in figures if place < len(each)]
            for tally, values in zip(tallies[k], zip(*reached, strict=True), strict=False):
                tally[sum(values), len(values)] += count
    return Samples(
        (min(sizes), max(sizes)),
        {k: tallies[k][0].total() for k in ks},
        *({k: over_questions(tallies[k][figure], rows) for k in ks} for figure in range(4)),
    )


def _ks(sizes: Counter[int]) -> tuple[int, ...]:
    reaching = 0
    for most in sorted(sizes, reverse=True):
        if (reaching := reaching + sizes[most]) >= REACHED_BY * sizes.total():
            break
    usual = {*range(1, _EVERY_K), *_ROUND_KS, *(2**power for power in range(most.bit_length()))}
    return (*sorted(k for k in usual if k < most), most)


@lru_cache(maxsize=4096)
def _figures(votes: Votes, ks: Sequence[int], orders: int) -> list[tuple[float, float, float, float]]:
    samples, right = votes.samples, votes.right
    ks = [k for k in ks if k <= samples]
    misses, hits = _only(samples - right, samples, ks), _only(right, samples, ks)
    return [
        (right / samples, 1 - miss, majority, hit)
        for miss, majority, hit in zip(misses, majority_at(votes, ks, orders), hits, strict=True)
    ]


def _only(some: int, samples: int, ks: Sequence[int]) -> list[float]:
    """The chance that k samples, drawn without replacement, are all among `some`."""
    chance, chances = 1.0, []
    for start, k in zip([0, *ks], ks, strict=False):
        for drawn in range(start, k):
            chance *= max(some - drawn, 0) / (samples - drawn)
        chances.append(chance)
    return chances
