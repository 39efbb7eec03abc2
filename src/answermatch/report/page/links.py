"""From a figure to its rows. A figure becomes a link only if the rows behind the link are as many as it says."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from urllib.parse import urlencode

from markupsafe import Markup

from answermatch.report.page.questions import Questions
from answermatch.report.page.records import Entry, Tag

# The scripts work these out from each verdict, since a label changes them.
_OF_THE_VERDICT = frozenset({"status", "state", "credit", "graded", "rule"})
# These have a menu, or are shown with each row.
_ALWAYS_INDEXED = frozenset({"model", "run", "system", "slice", "differs", "lost", "category", "dropped_for"})
_SURROGATE = re.compile("[\ud800-\udfff]")
_OF_QUESTIONS = frozenset({"pair", "samples"})


class Links:
    def __init__(self, entries: Sequence[Entry], is_sampled: bool, questions: Questions | None = None) -> None:
        self.is_sampled = is_sampled
        self.pairs: dict[str, tuple[str, str]] = {}
        """The winner and the loser of each pair that is linked to."""
        self._size, self._questions = len(entries), questions
        self._used: set[Tag] = set()
        self._sets: dict[Tag, frozenset[int]] = {}
        self._places: defaultdict[Tag, list[int]] = defaultdict(list)
        for place, entry in enumerate(entries):
            for tag in {*entry.tags, *_of_verdict(entry)}:
                self._places[tag].append(place)
        for name, value in [tag for tag in self._places if _printable(tag[1]) != tag[1]]:
            self._places[name, _printable(value)] = self._places.pop((name, value))
        for name, places in questions.by_samples().items() if questions and not is_sampled else ():
            self._places["samples", name] = places

    def __bool__(self) -> bool:
        return self._size > 0

    def count(self, filters: Mapping[str, object]) -> int:
        sets = sorted((self._set(tag) for tag in self._tags(filters)), key=len)
        return len(sets[0].intersection(*sets[1:])) if sets else self._size

    def to(self, filters: Mapping[str, object], count: int | None, text: object = None) -> Markup:
        """`text`, or else `count`, as a link. With no count, any number of rows will do, as it must in a sample."""
        text = f"{count:,}" if text is None else text
        found = self.count(filters) if count != 0 else 0
        if not found or not (count in (found, None) or (self.is_sampled and found < (count or 0))):
            return Markup("{}").format(text)
        tags = self._tags(filters)
        self._used.update(tags)
        view = [*tags, *[("show", "question")] * (not _OF_QUESTIONS.isdisjoint(filters))] or [("at", "browser")]
        return Markup('<a href="#{}" data-rows="{}">{}</a>').format(urlencode(view), found, text)

    def system(self, name: str, run: str | None = None) -> dict[str, str]:
        """The filters for a line of a leaderboard, which in that of a `run` has only its model's name."""
        name = _printable(self._system(name, run))
        is_model = self._places.get(("model", name)) == self._places.get(("system", name))
        return {"model" if is_model else "system": name}

    def wins(self, first: str, second: str, runs: Sequence[str | None] = (None, None)) -> dict[str, str]:
        """The filters for the questions on which `first` did better than `second`, each by a row of `first`."""
        winner, loser = self._system(first, runs[0]), self._system(second, runs[1])
        name = _printable(f"{winner} over {loser}")
        if self._questions and name not in self.pairs:
            self.pairs[name] = _printable(winner), _printable(loser)
            self._places["pair", name] = self._questions.wins(winner, loser)
        return {"pair": name}

    def index(self) -> dict[str, list[tuple[str, list[int]]]]:
        """For each facet, its values, each with the gaps between the places of its rows."""
        index = defaultdict(list)
        for (name, value), places in sorted(self._places.items()):
            if name not in _OF_THE_VERDICT and (name in _ALWAYS_INDEXED or (name, value) in self._used):
                index[name].append((value, [after - before for before, after in pairwise([0, *places])]))
        return index

    def _system(self, name: str, run: str | None) -> str:
        return self._questions.system(name, run) if self._questions and run is not None else name

    def _tags(self, filters: Mapping[str, object]) -> list[Tag]:
        has_errors = ("status", "error") in self._places
        return [
            (name, _printable(str(value)))
            for name, value in filters.items()
            if value and (name != "graded" or has_errors)
        ]

    def _set(self, tag: Tag) -> frozenset[int]:
        if tag not in self._sets:
            self._sets[tag] = frozenset(self._places.get(tag, ()))
        return self._sets[tag]


def _of_verdict(entry: Entry) -> Iterator[Tag]:
    verdict = entry.verdict
    yield "status", entry.outcome or verdict.status
    if verdict.status == "no_answer":
        yield "state", verdict.state or "no_final_answer"
    elif verdict.status != "error":
        yield "credit", "right" if verdict.correct else "wrong"
    if verdict.status != "error":
        yield "graded", "yes"


def _printable(text: str) -> str:
    """An address cannot hold half a surrogate pair."""
    return _SURROGATE.sub("\ufffd", text)
