"""From counts of rows and of questions to the figures of a run, a model or a slice."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from answermatch.records import STATUSES, State, Status
from answermatch.stats.confidence import stated
from answermatch.stats.intervals import Z_95, Share, over_questions, with_interval
from answermatch.stats.majority import Votes
from answermatch.stats.names import natural_order
from answermatch.stats.samples import sample_figures
from answermatch.stats.summary import Attempts, Averages, Figures, Lost

GUESSED_SHARE = 0.1
NO_VOTE = -1


class Part(NamedTuple):
    """The smallest set of rows that can be reported apart."""

    model: str | None
    file: str
    protocol: str | None
    slice: tuple[str, ...] | None

    @property
    def series(self) -> Hashable:
        """Only the rows of one series can be samples of one another."""
        return self.model, self.file, self.protocol


class Counted(NamedTuple):
    part: Part
    status: Status
    credited: bool
    state: State | None
    decided_by: str
    confidence: float | None


class Sampled(NamedTuple):
    """Equal graded rows of one question."""

    part: Part
    vote: int
    """The same for rows of a series that give the same answer, or NO_VOTE."""
    credited: bool
    rows: int


Naming = Callable[[Part], str | None]


@dataclass(slots=True)
class Counts:
    rows: Counter[Counted] = field(default_factory=Counter)
    questions: Counter[tuple[Sampled, ...]] = field(default_factory=Counter)

    def split(self, name_of: Naming) -> "dict[str, Counts]":
        """By the name of each part. A part with none is left out."""
        names = {part: name_of(part) for part in {row.part for row in self.rows}}
        found: defaultdict[str | None, Counts] = defaultdict(Counts)
        for row, count in self.rows.items():
            found[names[row.part]].rows[row] = count
        for question, count in self.questions.items():
            pieces: defaultdict[str | None, list[Sampled]] = defaultdict(list)
            for each in question:
                pieces[names[each.part]].append(each)
            for name, piece in pieces.items():
                found[name].questions[tuple(piece)] += count
        return {name: found[name] for name in sorted(filter(None, found), key=natural_order)}


def figures_of(counts: Counts, slice_of: Naming | None = None, orders: int = 1000) -> Figures:
    statuses = dict.fromkeys(STATUSES, 0)
    states: Counter[str] = Counter()
    rules: Counter[str] = Counter()
    confidences: Counter[tuple[float, bool]] = Counter()
    guessed_right = 0
    for row, count in counts.rows.items():
        statuses[row.status] += count
        if row.status == "no_answer":
            states[row.state or "no_final_answer"] += count
        elif row.status == "undecided":
            guessed_right += count * row.credited
        elif row.status != "error":
            rules[row.decided_by] += count
        if row.confidence is not None and row.status not in ("no_answer", "error"):
            confidences[row.confidence, row.credited] += count
    rows, correct, undecided = counts.rows.total(), statuses["correct"], statuses["undecided"]
    graded, points = rows - statuses["error"], correct + guessed_right
    cut_off = states.pop("cut_off", 0)
    whole, when_attempted = _accuracy(counts), _accuracy(counts, lambda each: each.vote != NO_VOTE)
    attempted = graded - statuses["no_answer"]
    slices = {name: figures_of(each, None, orders) for name, each in counts.split(slice_of).items()} if slice_of else {}
    return Figures(
        rows=rows,
        graded=graded,
        credited=points,
        errors=statuses["error"],
        questions=counts.questions.total(),
        accuracy=points / graded if graded else None,
        interval=whole.interval if whole else None,
        accuracy_range=(correct / graded, (correct + undecided) / graded) if graded else None,
        largely_guessed=is_largely_guessed(undecided, points, graded),
        statuses=statuses,
        lost=Lost(statuses["incorrect"], cut_off, states.total(), undecided - guessed_right),
        no_answer_states=_largest_first(states),
        decided_by=_largest_first(rules),
        attempts=Attempts(
            correct=points,
            incorrect=attempted - points,
            not_attempted=graded - attempted,
            accuracy_when_attempted=points / attempted if attempted else None,
            interval=when_attempted.interval if when_attempted else None,
            f_score=2 * points / (graded + attempted) if graded else None,
        ),
        samples=sample_figures(_by_votes(counts), orders) if counts.questions.total() < graded else None,
        confidence=stated(confidences) if confidences else None,
        slices=slices,
        averages=Averages(whole, _macro(counts, slice_of, slices) or whole) if whole and slice_of else None,
    )


def is_largely_guessed(undecided: int, points: int, graded: int) -> bool:
    """Where over a tenth of the rows are undecided, or enough to move the accuracy by half of itself."""
    return undecided > GUESSED_SHARE * graded or 2 * undecided > points


def _accuracy(counts: Counts, counts_in: Callable[[Sampled], bool] = lambda _: True) -> Share | None:
    questions: Counter[tuple[float, int]] = Counter()
    for question, count in counts.questions.items():
        if kept := list(filter(counts_in, question)):
            questions[sum(each.rows for each in kept if each.credited), sum(each.rows for each in kept)] += count
    return over_questions(questions) if questions else None


def _by_votes(counts: Counts) -> Counter[Sequence[Votes]]:
    questions: Counter[Sequence[Votes]] = Counter()
    for question, count in counts.questions.items():
        series: defaultdict[Hashable, list[Sampled]] = defaultdict(list)
        for each in question:
            series[each.part.series].append(each)
        questions[tuple(sorted(map(_votes, series.values())))] += count
    return questions


def _votes(samples: Iterable[Sampled]) -> Votes:
    sizes: Counter[int] = Counter()
    right: Counter[int] = Counter()
    for each in samples:
        sizes[each.vote] += each.rows
        right[each.vote] += each.rows * each.credited
    silent = sizes.pop(NO_VOTE, 0)
    return Votes(tuple(sorted((size, right[vote]) for vote, size in sizes.items())), silent)


def _macro(counts: Counts, slice_of: Naming, slices: dict[str, Figures]) -> Share | None:
    """A question's pull on the mean is summed over its slices, since slices such as models share their questions."""
    means = {name: each.accuracy for name, each in slices.items() if each.accuracy is not None}
    if len(means) < 2:
        return None
    names = {part: slice_of(part) for part in {row.part for row in counts.rows}}
    value = math.fsum(means.values()) / len(means)

    def pull(each: Sampled) -> float:
        if (name := names[each.part]) is None:
            return 0.0
        # A slice of one question shows no spread of its own, and borrows that of the slices.
        graded, questions = slices[name].graded, slices[name].questions
        centre, unbiased = (means[name], questions / (questions - 1)) if questions > 1 else (value, 1.0)
        return each.rows * (each.credited - centre) * math.sqrt(unbiased) / graded / len(means)

    variance = math.fsum(count * sum(map(pull, question)) ** 2 for question, count in counts.questions.items())
    # Small slices weigh most, so the questions count for fewer than they are.
    sizes = [slices[name].questions for name in means]
    weight = math.fsum(1 / size for size in sizes)
    # Their spread is also the least known: this widens z to Student's t, with Satterthwaite's degrees of freedom.
    freedom = weight**2 / math.fsum(1 / size**2 / max(size - 1, 1) for size in sizes)
    variance *= (1 + (Z_95**2 + 1) / 4 / freedom) ** 2
    return with_interval(value, variance, min(len(means) ** 2 / weight, counts.questions.total()))


def _largest_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
