"""Which of a page's rows answer one question, and who did better on it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from answermatch.stats.comparison import systems_of
from answermatch.stats.identity import without_instructions
from answermatch.stats.outcomes import Outcome
from answermatch.stats.tally import UNNAMED_MODEL


@dataclass(slots=True)
class _Score:
    right: int = 0
    rows: int = 0
    place: int | None = None
    """That of its first row in the page."""

    def add(self, outcome: Outcome, place: int | None) -> None:
        self.right += outcome.correct
        self.rows += 1
        self.place = place if self.place is None else self.place


class Questions:
    def __init__(self, outcomes: Sequence[Outcome], series: Sequence[Hashable], places: Mapping[int, int]) -> None:
        """Of every row, its outcome and its series, within which rows can be samples of one another.

        `places` leads from a row's index to its place in the page, if it is there.
        """
        systems = systems_of(outcomes)
        self._names = systems.names
        self.systems = [found and found[0] for found in systems.places]
        self.clusters = _clusters(outcomes, series)
        """For each row, a code that it shares with those that `grade` counts as the same question."""
        self.asked: list[int] = []
        """The same, and shared too with the rows that `compare` pairs it with."""
        self._paired: defaultdict[str, defaultdict[int, _Score]] = defaultdict(lambda: defaultdict(_Score))
        self._sampled: defaultdict[Hashable, _Score] = defaultdict(_Score)
        first: dict[int, int] = {}
        for index, (outcome, found, cluster) in enumerate(zip(outcomes, systems.places, self.clusters, strict=True)):
            self.asked.append(first.setdefault(found[1], cluster) if found else cluster)
            if found and outcome.status != "error":
                self._paired[found[0]][found[1]].add(outcome, places.get(index))
                self._sampled[series[index], cluster].add(outcome, places.get(index))

    def system(self, model: str, run: str) -> str:
        return self._names.get((run, None if model == UNNAMED_MODEL else model), model)

    def wins(self, winner: str, loser: str) -> list[int]:
        theirs = self._paired[loser]
        return sorted(
            ours.place
            for question, ours in self._paired[winner].items()
            if ours.place is not None and (other := theirs.get(question))
            if ours.right * other.rows > other.right * ours.rows
        )

    def by_samples(self) -> dict[str, list[int]]:
        """One row for each question of each series, by how many of its samples are right."""
        found = defaultdict(list)
        for score in self._sampled.values():
            if score.place is not None:
                name = "all right" if score.right == score.rows else "some right" if score.right else "none right"
                found[name].append(score.place)
        return {name: sorted(places) for name, places in found.items()}


def _clusters(outcomes: Sequence[Outcome], series: Sequence[Hashable]) -> list[int]:
    members = defaultdict(list)
    for index, name in enumerate(series):
        members[name].append(index)
    codes: dict[Hashable, int] = {}
    clusters = [0] * len(outcomes)
    for indexes in members.values():
        for index, row in zip(indexes, without_instructions([outcomes[at].identity for at in indexes]), strict=True):
            clusters[index] = codes.setdefault(row.key or index, len(codes))
    return clusters
