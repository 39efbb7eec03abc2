"""Counts of verdicts that can be merged, and the summary that follows from them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, Protocol, Self

from msgspec.structs import asdict

from answermatch.records import Verdict
from answermatch.stats.figures import NO_VOTE, Counted, Counts, Naming, Part, Sampled, figures_of
from answermatch.stats.identity import identity_of, reuse_note
from answermatch.stats.ledger import Entry, Ledger
from answermatch.stats.names import as_name
from answermatch.stats.summary import Summary

UNNAMED_MODEL = "(none)"
_SHUFFLED_ROWS = 1_000_000

Leaders = Callable[[str | None, Mapping[str, int]], Mapping[str, str]]
"""Given a kind and the count of each answer, names for each answer the one that it votes with."""


class Section(Protocol):
    """A further part of the summary. It is filled in worker processes, so it must be picklable."""

    @property
    def name(self) -> str: ...

    def add(self, fields: Mapping[str, Any], verdict: Verdict) -> None: ...

    def merge(self, other: Self) -> None: ...

    def summary(self) -> Mapping[str, Any] | None:
        """Plain JSON values, or None where no row concerned this section."""


class Tally:
    """It can be pickled until it takes in another, or gives a summary."""

    def __init__(self, sections: Iterable[Callable[[], Section]] = (), *, trust_item: bool = False) -> None:
        self._rows: Counter[tuple[Any, ...]] = Counter()
        self._sections = [make() for make in sections]
        self._trust_item = trust_item
        self._pending: dict[tuple[Any, ...], list[tuple[Any, ...]]] = {}
        self._ledger: Ledger | None = None
        self._parts: dict[Part, int] = {}
        self._series: dict[Hashable, int] = {}

    def add(
        self,
        fields: Mapping[str, Any],
        verdict: Verdict,
        file: str = "",
        slice: tuple[str, ...] | None = None,
        confidence: float | None = None,
    ) -> None:
        part = as_name(fields.get("model")), file, as_name(fields.get("protocol")), slice
        status, credited = verdict.status, verdict.correct
        self._rows[part, status, credited, verdict.state, verdict.decided_by, confidence] += 1
        for section in self._sections:
            section.add(fields, verdict)
        identity = identity_of(fields, trust_item=self._trust_item)
        if status != "error" and (identity.item or identity.id or identity.question):
            answer = None if status == "no_answer" else (verdict.answer or "").encode(errors="surrogatepass")
            self._pending.setdefault(part, []).append((*identity, credited, verdict.kind, answer))

    def merge(self, other: "Tally") -> None:
        self._rows.update(other._rows)
        for mine, theirs in zip(self._sections, other._sections, strict=True):
            mine.merge(theirs)
        self._store(other._pending)

    @property
    def parts(self) -> set[Part]:
        return {Part(*row[0]) for row in self._rows}

    def summary(self, signature: str, slice_of: Naming | None = None, leaders: Leaders | None = None) -> Summary:
        """Without `leaders`, only answers with the same text vote together."""
        counts, ledger = Counts(), self._store(self._pending)
        self._pending = {}
        for (part, *rest), count in self._rows.items():
            counts.rows[Counted(Part(*part), *rest)] = count
        self._count_questions(counts, ledger, leaders)
        orders = max(8, min(1000, _SHUFFLED_ROWS // max(counts.rows.total(), 1)))
        # A broken row has no model, and should not pose as one.
        named = Counts(Counter({r: n for r, n in counts.rows.items() if r.part.model or r.status != "error"}))
        named.questions = counts.questions
        models = named.split(lambda part: part.model or UNNAMED_MODEL) if any(r.part.model for r in named.rows) else {}
        return Summary(
            **asdict(figures_of(counts, slice_of, orders)),
            models={name: figures_of(models[name], slice_of, orders) for name in sorted(models)},
            sections={each.name: figures for each in self._sections if (figures := each.summary()) is not None},
            notes=[reuse_note(reused)] if (reused := ledger.reused_names()) else [],
            signature=signature,
        )

    def _store(self, pending: Mapping[tuple[Any, ...], list[tuple[Any, ...]]]) -> Ledger:
        self._ledger = self._ledger or Ledger()
        for given, rows in pending.items():
            part = Part(*given)
            series = self._series.setdefault(part.series, len(self._series))
            self._ledger.extend(map((series, self._parts.setdefault(part, len(self._parts))).__add__, rows))
        return self._ledger

    def _count_questions(self, counts: Counts, ledger: Ledger, leaders: Leaders | None) -> None:
        """A graded row that is not among the ledger's repeats is a question of its own."""
        alone: Counter[Sampled] = Counter()
        for row, count in counts.rows.items():
            if row.status != "error":
                alone[Sampled(row.part, NO_VOTE if row.status == "no_answer" else 0, row.credited, 1)] += count
        parts = list(self._parts)
        for entries in ledger.repeats():
            question: Counter[tuple[int, int, int]] = Counter()
            for _, series in groupby(entries, lambda entry: entry.series):
                for entry, vote in _voted(list(series), leaders):
                    question[entry.part, vote, entry.credited] += entry.rows
            ordered = sorted(question.items())
            counts.questions[tuple(Sampled(parts[p], vote, bool(won), n) for (p, vote, won), n in ordered)] += 1
        for samples, count in counts.questions.items():
            for each in samples:
                alone[each._replace(vote=min(each.vote, 0), rows=1)] -= count * each.rows
        counts.questions.update({(each,): count for each, count in alone.items() if count})


def _voted(entries: Sequence[Entry], leaders: Leaders | None) -> Iterator[tuple[Entry, int]]:
    """Each entry with the number of its answer, the commonest first."""
    voters = [entry for entry in entries if entry.answer is not None]
    yield from ((entry, NO_VOTE) for entry in entries if entry.answer is None)
    if len({entry.credited for entry in voters}) < 2:  # whichever answer wins, the outcome is the same
        yield from ((entry, 0) for entry in voters)
        return
    texts = [(entry.answer or b"").decode(errors="surrogatepass") for entry in voters]
    answers: Counter[str] = Counter()
    for entry, text in zip(voters, texts, strict=True):
        answers[text] += entry.rows
    leader = leaders(voters[0].kind, answers) if leaders else {}
    numbers: dict[str, int] = {}
    for text, _ in answers.most_common():
        numbers.setdefault(leader.get(text, text), len(numbers))
    yield from ((entry, numbers[leader.get(text, text)]) for entry, text in zip(voters, texts, strict=True))
