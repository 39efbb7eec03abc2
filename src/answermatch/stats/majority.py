"""The chance that the commonest answer among k of a question's samples is right."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

EXACT_SAMPLES = 128
"""With more samples than this, only the votes of up to EXACT_K are counted exactly."""
EXACT_K = 16


class Votes(NamedTuple):
    """One question's samples."""

    answers: tuple[tuple[int, int], ...]
    """For each distinct answer: its samples, and those of them that earn a point."""
    silent: int
    """The samples with no answer, which do not vote."""

    @property
    def samples(self) -> int:
        return self.silent + sum(size for size, _ in self.answers)

    @property
    def right(self) -> int:
        return sum(right for _, right in self.answers)


def majority_at(votes: Votes, ks: Sequence[int], orders: int) -> list[float]:
    """The mean over all subsets of each size in `ks`, which ascend. A tie is broken at random.

    What is too much work to count is estimated from this many seeded `orders` of the samples.
    """
    if not votes.right:
        return [0.0] * len(ks)
    counted = [k for k in ks if k <= EXACT_K or votes.samples <= EXACT_SAMPLES]
    return _counted(votes, counted) + _drawn(votes, ks[len(counted) :], orders)


def _counted(votes: Votes, ks: Sequence[int]) -> list[float]:
    """The subsets of each size are the coefficients of a polynomial, which is packed into one integer."""
    samples, most = votes.samples, ks[-1]
    bits = comb(samples, min(most, samples // 2)).bit_length()
    wins = [0.0] * len(ks)
    for (size, right), copies in Counter(answer for answer in votes.answers if answer[1]).items():
        rivals = [other for other, _ in votes.answers]
        rivals.remove(size)
        for taken in range(1, min(size, most) + 1):
            weight = copies * right / size * comb(size, taken)
            for ties, ways in enumerate(_no_more(rivals, votes.silent, taken, most, bits)):
                for place, k in enumerate(ks):
                    if k >= taken:
                        wins[place] += weight / (ties + 1) * (ways >> bits * (k - taken) & (1 << bits) - 1)
    return [min(won / comb(samples, k), 1.0) for won, k in zip(wins, ks, strict=True)]


def _no_more(rivals: Sequence[int], silent: int, taken: int, most: int, bits: int) -> list[int]:
    """The subsets of the other samples in which no rival has more than `taken` votes, by how many have as many."""
    wanted = (1 << bits * (most - taken + 1)) - 1
    ways = [_subsets(silent + sum(size for size in rivals if size < taken), most + 1, bits) & wanted]
    for size in rivals:
        if size >= taken:
            fewer, level = _subsets(size, taken, bits), comb(size, taken)
            pairs = zip([*ways, 0], [0, *ways], strict=True)
            ways = [(same * fewer + (less * level << bits * taken)) & wanted for same, less in pairs]
            if not ways[-1]:
                ways.pop()
    return ways


@lru_cache(maxsize=4096)
def _subsets(size: int, below: int, bits: int) -> int:
    return sum(comb(size, count) << bits * count for count in range(min(size + 1, below)))


def _drawn(votes: Votes, ks: Sequence[int], orders: int) -> list[float]:
    if not ks:
        return []
    ballots = [answer for answer, (size, _) in enumerate(votes.answers) for _ in range(size)] + [-1] * votes.silent
    credit = [right / size for size, right in votes.answers]
    shuffle = random.Random(repr(votes)).shuffle
    wins = [0.0] * len(ks)
    for _ in range(orders):
        shuffle(ballots)
        counts: Counter[int] = Counter()
        for place, (start, k) in enumerate(zip([0, *ks], ks, strict=False)):
            counts.update(ballots[start:k])
            del counts[-1]
            top = max(counts.values(), default=0)
            leaders = [credit[answer] for answer, count in counts.items() if count == top]
            wins[place] += sum(leaders) / max(len(leaders), 1)
    return [won / orders for won in wins]
