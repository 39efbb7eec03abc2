"""People's labels in the place of verdicts."""

import logging
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Any, NamedTuple

from msgspec.structs import replace

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.columns import MISSING
from answermatch.files.labels import label_of, read_draw
from answermatch.files.lookup import cell
from answermatch.files.ratings import BY_LABEL, OwnValues
from answermatch.files.rows import Row
from answermatch.files.verdicts import GradedRow
from answermatch.records import Status, Verdict
from answermatch.stats.names import as_name, counted

_log = logging.getLogger(__name__)
_NAMING = ("id", "item", "question", "response")
_COLUMNS = (*_NAMING, "model", "protocol", "sample", "reference")
_WORDS = {"correct": "a match", "incorrect": "no match", "no_answer": "not attempted"}
_Marks = dict[str, bytes]


class _Label(NamedTuple):
    place: str
    marks: _Marks
    status: Status


class Labels:
    """A label is for the rows that agree with it in every column that both have. Of several, the last one counts."""

    def __init__(self, rows: Iterable[Row], own: OwnValues, columns: Mapping[str, str]) -> None:
        """`columns` are the user's names for the graded rows' columns, which a label file may use too."""
        self._labels: list[_Label] = []
        self._shapes: dict[tuple[str, ...], list[int]] = {}
        for row in rows:
            read_draw(row)
            if (status := label_of(row, own)) is None:
                continue
            mapped = {name: value for name, path in columns.items() if (value := cell(row, path)) is not MISSING}
            marks, place = marks_of(row.fields | mapped), f"{row.source}, line {row.line}"
            if marks.keys().isdisjoint(_NAMING):
                raise InputError(f"{place}: a label needs the id, item, question or response of its row")
            self._shapes.setdefault(tuple(marks), []).append(len(self._labels))
            self._labels.append(_Label(place, marks, status))
        if not self._labels:
            raise InputError("--labels: every label is blank")
        self._indexes: dict[Hashable, dict[Hashable, list[int]]] = {}
        self._used: dict[int, Hashable] = {}
        self._counts: Counter[str] = Counter()

    def covers(self, row: Row) -> bool:
        return not row.problem and bool(self._find(marks_of(row.fields)))

    def decide(self, row: Row, verdict: Verdict) -> Verdict:
        """Raises InputError if one label would decide two different responses."""
        marks = {} if row.problem else marks_of(row.fields)
        if not (found := self._find(marks)):
            return verdict
        what = tuple(map(marks.get, ("question", "reference", "response"))) if "response" in marks else object()
        for number in found:
            if self._used.setdefault(number, what) != what:
                label = self._labels[number]
                raise InputError(
                    f"{label.place}: going by {_listed(label.marks)}, this label fits several different rows, such as "
                    f"{row.source}, line {row.line}; add the model, the sample or the response to the labels"
                )
        status = self._labels[found[-1]].status
        decided = _labelled(verdict, status)
        disputed = len({self._labels[number].status for number in found}) > 1
        self._counts.update(rows=1, changed=int(decided.correct != verdict.correct), disputed=int(disputed))
        return decided

    def applied(self, rows: Iterable[GradedRow]) -> Iterator[GradedRow]:
        for graded in rows:
            yield replace(graded, verdict=self.decide(graded.row, graded.verdict))

    def account(self) -> dict[str, int]:
        """What the labels did, once every row has been seen. Raises InputError if none was used."""
        unused = [label for number, label in enumerate(self._labels) if number not in self._used]
        if unused:
            example = f"{unused[0].place}, going by {_listed(unused[0].marks)}"
            if not self._used:
                raise InputError(f"--labels: no label fits a row, such as {example}; were they given to other rows?")
            _log.warning("no row fits %s, such as %s", counted(len(unused), "label"), example)
        if disputed := self._counts["disputed"]:
            _log.warning("the labels disagree on %s, and the last one counts", counted(disputed, "row"))
        return {"rows": self._counts["rows"], "changed": self._counts["changed"], "unused": len(unused)}

    def _find(self, marks: _Marks) -> list[int]:
        found: list[int] = []
        for shape, numbers in self._shapes.items():
            shared = tuple(column for column in shape if column in marks)
            if set(shared).isdisjoint(_NAMING):
                continue
            if (index := self._indexes.get((shape, shared))) is None:
                index = self._indexes[shape, shared] = {}
                for number in numbers:
                    index.setdefault(tuple(map(self._labels[number].marks.get, shared)), []).append(number)
            found += index.get(tuple(map(marks.get, shared)), ())
        return sorted(found)


def marks_of(fields: Mapping[str, Any]) -> _Marks:
    """A digest of each identifying cell that survives a trip through a spreadsheet. An empty response is one too."""
    marks = {}
    for column in _COLUMNS:
        value = fields.get(column)
        text = jsontext.encode(value).decode() if isinstance(value, dict | list) else as_name(value)
        if text or (column == "response" and column in fields):
            marks[column] = blake2b("".join((text or "").split()).encode(errors="replace"), digest_size=8).digest()
    return marks


def _listed(marks: _Marks) -> str:
    return f"its {', '.join(marks)}"


def _labelled(verdict: Verdict, status: Status) -> Verdict:
    reason = f"labelled as {_WORDS[status]}"
    if verdict.decided_by != BY_LABEL:
        reason += f"; the grader had {verdict.status.replace('_', ' ')}: {verdict.reason}"
    # "No match" does not say that an answer was given.
    status = "no_answer" if status == "incorrect" and verdict.status == "no_answer" else status
    state = verdict.state if status == verdict.status else "refused" if status == "no_answer" else "answered"
    score = float(status == "correct")
    return replace(verdict, status=status, score=score, decided_by=BY_LABEL, reason=reason, state=state)
