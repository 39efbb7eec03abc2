"""Which plain references are fit to train on: each one alone, and then those of one question together."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, get_args

from msgspec import Struct

from answermatch.analysis.lint.probes import Flaw, Probed, Prober
from answermatch.errors import InputError
from answermatch.files.rows import Row
from answermatch.records import Item
from answermatch.stats.identity import identity_of

FLAWS: tuple[Flaw, ...] = get_args(Flaw)
_EXAMPLES = 3
_COMMONEST = 3


class Flagged(Struct, frozen=True):
    """A row with a flaw."""

    flaw: Flaw
    evidence: str
    file: str
    line: int
    id: Any
    question: Any
    reference: Any


class Flaws(Struct, frozen=True):
    rows: int
    examples: list[Flagged]
    kept: bool
    """Whether the user asked to keep such rows."""


class _Entry(NamedTuple):
    row: Row
    probed: Probed


def flaws_named(names: Collection[str]) -> set[str]:
    given = {name.strip() for each in ([names] if isinstance(names, str) else names) for name in each.split(",")}
    if unknown := given - set(FLAWS):
        raise InputError(f"--keep {min(unknown)}: no such flaw; use one of {', '.join(FLAWS)}")
    return given


@dataclass
class RewardLint:
    """It holds every row, since the last may conflict with the first."""

    prober: Prober
    keep: Collection[str] = ()
    trust_item: bool = False
    _entries: list[_Entry] = field(default_factory=list, init=False)
    _questions: dict[object, list[int]] = field(default_factory=dict, init=False)

    def add(self, row: Row, probed: Probed) -> None:
        if probed.answers and (key := self._question_of(row.fields)):
            self._questions.setdefault(key, []).append(len(self._entries))
        self._entries.append(_Entry(row, probed))

    def _question_of(self, fields: Mapping[str, Any]) -> object:
        """Ids are not trusted, since each part of a mixed set starts its own again."""
        question = fields.get("question")
        fields = {**fields, "question": "".join(question.split())} if isinstance(question, str) else fields
        identity = identity_of(fields, trust_item=self.trust_item)
        return identity.item if self.trust_item else identity.question and (identity.question, identity.options)

    def mark_conflicts(self) -> None:
        """Nothing says which reference is the wrong one, so every row of such a question is flagged."""
        for places in self._questions.values():
            first, *others = (self._entries[place] for place in places)
            if rival := next((other for other in others if not self._agree(first, other)), None):
                for place in places:
                    row, probed = entry = self._entries[place]
                    if probed.flaw is None or probed.flaw in self.keep:
                        other = rival if entry is first or self._agree(first, entry) else first
                        evidence = f"{_place(other.row, row)} has the reference {other.probed.answers[0]}"
                        self._entries[place] = _Entry(row, Probed(probed.answers, "conflict", evidence))

    def _agree(self, one: _Entry, other: _Entry) -> bool:
        """Whether some answer earns the point of both."""
        return not set(one.probed.answers).isdisjoint(other.probed.answers) or any(
            self.prober.pays(Item.from_row(asked.row.fields), answer)
            for asked, answering in ((one, other), (other, one))
            for answer in answering.probed.answers
        )

    def sorted_rows(self) -> Iterator[tuple[Row, Flagged | None]]:
        """Each row in order, with its flaw if it is to be left out."""
        for entry in self._entries:
            yield entry.row, None if entry.probed.flaw in self.keep else _flagged(entry)

    def flaws(self) -> dict[str, Flaws]:
        found: dict[Flaw, list[_Entry]] = {flaw: [] for flaw in FLAWS}
        for entry in self._entries:
            if entry.probed.flaw:
                found[entry.probed.flaw].append(entry)
        return {
            flaw: Flaws(len(entries), [*filter(None, map(_flagged, entries[:_EXAMPLES]))], flaw in self.keep)
            for flaw, entries in found.items()
            if entries
        }

    def commonest(self) -> dict[str, int]:
        """The answers that most of the kept rows share."""
        kept = (each.probed for each in self._entries if each.probed.flaw in (None, *self.keep))
        counts = Counter(answer for probed in kept for answer in dict.fromkeys(probed.answers))
        return {answer: rows for answer, rows in counts.most_common(_COMMONEST) if rows > 1}


def _flagged(entry: _Entry) -> Flagged | None:
    row, (_, flaw, evidence) = entry
    return flaw and Flagged(flaw, evidence, row.source, row.line, *map(row.fields.get, ("id", "question", "reference")))


def _place(row: Row, beside: Row) -> str:
    return f"line {row.line}" if row.source == beside.source else f"{row.source}, line {row.line},"
