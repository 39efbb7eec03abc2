"""Systems in order of accuracy, the tests between them, and the letters that sum those up."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from string import ascii_letters

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace

from answermatch.stats.bootstrap import Interval
from answermatch.stats.intervals import SIGNIFICANCE, over_questions
from answermatch.stats.outcomes import Scores
from answermatch.stats.paired import holm, of_differences


class Standing(Struct, frozen=True):
    """One line of a leaderboard. Each question counts once, however many samples it has."""

    model: str
    rank: int
    accuracy: float | None
    interval: Interval | None
    letters: list[str]
    """Models that share a letter were tested, and cannot be told apart. One that was in no test has none."""
    questions: int
    rows: int
    """The graded rows: all but the errors."""
    errors: int
    answered: float | None
    accuracy_when_answered: float | None


class Pair(Struct, frozen=True, kw_only=True):
    """The first system against the second, on the questions that both have. With none, the figures are None."""

    first: str
    second: str
    questions: int = 0
    difference: float | None = None
    interval: Interval | None = None
    wins: int = 0
    losses: int = 0
    p_value: float | None = None
    p_holm: float | None = None
    test: str | None = None
    from_answering: float | None = None
    """The part of the difference that comes from giving an answer more often."""
    from_accuracy: float | None = None
    """The rest, which comes from being right more often when answering."""
    only_first: int
    """The graded rows of the first system whose question the second lacks."""
    only_second: int
    other_references: int = 0
    """The paired questions whose reference is not the same on both sides."""

    @property
    def differs(self) -> bool:
        return self.p_holm is not None and self.p_holm < SIGNIFICANCE


def compare_pair(first: str, second: str, scores: Mapping[str, Scores], *, quick: bool = False) -> Pair:
    ours, theirs = scores[first], scores[second]
    unpaired = 0, 0
    if not np.array_equal(ours.questions, theirs.questions):
        _, here, there = np.intersect1d(ours.questions, theirs.questions, assume_unique=True, return_indices=True)
        unpaired = int(np.delete(ours.samples, here).sum()), int(np.delete(theirs.samples, there).sum())
        ours, theirs = ours.at(here), theirs.at(there)
    pair = Pair(first=first, second=second, only_first=unpaired[0], only_second=unpaired[1])
    if not (questions := len(ours.questions)):
        return pair
    result = of_differences(ours.correct - theirs.correct, quick=quick)
    answering = _from_answering(
        (float(ours.answered.sum()) / questions, float(theirs.answered.sum()) / questions),
        (float(ours.correct.sum()) / questions, float(theirs.correct.sum()) / questions),
    )
    differ = ours.references != theirs.references
    return replace(
        pair,
        **asdict(result),
        from_answering=round(answering, 12) + 0.0,
        from_accuracy=round(result.difference - answering, 12) + 0.0,
        other_references=int(np.count_nonzero(np.minimum(ours.references[differ], theirs.references[differ]))),
    )


def _from_answering(answered: tuple[float, float], correct: tuple[float, float]) -> float:
    """The gap in answers, valued at the mean of the two accuracies when answering, so that order does not matter."""
    when_answered = [right / share for right, share in zip(correct, answered, strict=True) if share]
    return (answered[0] - answered[1]) * sum(when_answered) / max(len(when_answered), 1)


def corrected_together(families: Sequence[Sequence[Pair]]) -> list[list[Pair]]:
    """The same pairs, with Holm's correction over all of them."""
    corrected = iter(holm([pair.p_value for pairs in families for pair in pairs if pair.p_value is not None]))
    return [
        [pair if pair.p_value is None else replace(pair, p_holm=next(corrected)) for pair in pairs]
        for pairs in families
    ]


def accuracy_of(scores: Scores) -> float | None:
    return round(float(scores.correct.mean()), 12) if len(scores.correct) else None


def competition_ranks(accuracies: Mapping[str, float | None]) -> dict[str, int]:
    """Best first. Equal accuracies share the better rank, and a system with none comes last."""
    values = {name: -1.0 if value is None else value for name, value in accuracies.items()}
    ordered = sorted(values, key=lambda name: -values[name])
    return {name: 1 + sum(value > values[name] for value in values.values()) for name in ordered}


def standings(scores: Mapping[str, Scores], pairs: Sequence[Pair]) -> list[Standing]:
    ranks = competition_ranks({name: accuracy_of(system) for name, system in scores.items()})
    tested = {name for pair in pairs if pair.questions for name in (pair.first, pair.second)}
    apart = {frozenset((pair.first, pair.second)) for pair in pairs if pair.differs or not pair.questions}
    groups = letters([name for name in ranks if name in tested], apart)
    return [_standing(name, rank, groups.get(name, []), scores[name]) for name, rank in ranks.items()]


def _standing(name: str, rank: int, group: list[str], scores: Scores) -> Standing:
    answers = float(scores.answered.sum())
    return Standing(
        model=name,
        rank=rank,
        accuracy=accuracy_of(scores),
        interval=_interval(scores),
        letters=group,
        questions=len(scores.questions),
        rows=int(scores.samples.sum()),
        errors=scores.errors,
        answered=answers / len(scores.questions) if len(scores.questions) else None,
        accuracy_when_answered=float(scores.correct.sum()) / answers if answers else None,
    )


def _interval(scores: Scores) -> Interval | None:
    questions = Counter((share, 1) for share in scores.correct.tolist())
    return over_questions(questions, int(scores.samples.sum())).interval if questions else None


def letters(names: Sequence[str], different: Collection[frozenset[str]]) -> dict[str, list[str]]:
    """Two names share a letter exactly when they are not among the `different` pairs. "a" goes to the first name."""
    places = range(len(names))
    alike = [{other for other in places if frozenset((names[one], names[other])) not in different} for one in places]
    groups: list[set[int]] = []
    covered: set[tuple[int, int]] = set()
    for seed in [*combinations(places, 2), *zip(places, places, strict=True)]:
        if seed[1] in alike[seed[0]] and seed not in covered:
            group = set(seed)
            for other in places:
                if group <= alike[other]:
                    group.add(other)
            groups.append(group)
            covered.update((one, other) for one in group for other in group)
    groups.sort(key=sorted)
    return {
        name: [_letter(number) for number, group in enumerate(groups) if place in group]
        for place, name in enumerate(names)
    }


def _letter(number: int) -> str:
    lap, place = divmod(number, len(ascii_letters))
    return f"{ascii_letters[place]}{lap or ''}"
