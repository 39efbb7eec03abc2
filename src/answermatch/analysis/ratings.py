"""Label columns and verdicts from one or more files, lined up as one table with a column for each rater."""

import logging
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from msgspec import Struct

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.columns import MISSING
from answermatch.files.lookup import cell, listed, no_column, short_names
from answermatch.files.ratings import BY_LABEL, LABEL, VERDICT, OwnValues, read_rating
from answermatch.files.rows import Row
from answermatch.files.verdicts import read_verdicts
from answermatch.runner.grading import MAX_ERRORS_SHOWN
from answermatch.stats.identity import question_of
from answermatch.stats.names import as_name

_log = logging.getLogger(__name__)
_IDENTIFYING = ("id", "item", "model", "question", "response")
_MAX_TEXT = 160
_Scores = dict[int, float | None]


class Entry(Struct, frozen=True, gc=False):
    """A row, kept small."""

    source: str
    line: int
    encoded: bytes
    identity: tuple[int | None, ...]
    """A digest of each identifying column."""
    id: str | None
    model: str | None
    question: Hashable
    reference: str | None
    answer: str | None


class Ratings(Struct, frozen=True):
    entries: list[Entry]
    raters: dict[str, list[float | None]]
    """The trusted one is first."""
    people: list[str]
    errors: int
    notes: list[str]


@dataclass(slots=True)
class _File:
    entries: list[Entry] = field(default_factory=list)
    columns: dict[str, _Scores] = field(default_factory=dict)
    """Each rating column's scores, by index into `entries`."""
    unreadable: dict[str, list[str]] = field(default_factory=dict)
    """Why cells of each column are not labels. Where most are not, it is the wrong column."""
    names: dict[str, object] = field(default_factory=dict)
    draws: set[str] = field(default_factory=set)
    """How its rows were drawn, if it was exported from the labelling page."""
    overruled: bool = False
    """Whether labels decided some of its verdicts, which then say nothing of the grader."""
    places: list[int] = field(default_factory=list)
    """Each entry's row in the joined table."""

    def joined(self, column: str) -> _Scores:
        return {self.places[index]: score for index, score in self.columns[column].items()}

    def only_carries(self, column: str) -> bool:
        """Whether the column merely came along: a verdict in a label file, or a label in a verdict file."""
        return column != LABEL if self.draws else column != VERDICT and VERDICT in self.columns


def gather_ratings(
    rows: Iterable[Row], columns: Sequence[str] = (), people: Sequence[str] = (), own: OwnValues | None = None
) -> Ratings:
    """`columns` starts with the trusted one. Where it has fewer than two, "label" and "verdict" fill in."""
    defaults = [LABEL, VERDICT][len(columns) :]
    files, errors = _read(rows, list(dict.fromkeys([*columns, *defaults, *people])), own)
    names = {name: None for file in files.values() for name in file.names}
    present = {column for file in files.values() for column in file.columns}
    for flag, given in (("--columns", columns), ("--people", people)):
        if absent := [column for column in given if column not in present]:
            raise no_column(flag, absent[0], names)
    chosen = [*columns, *(column for column in defaults if column in present and column not in columns)]
    if people and not columns and LABEL not in present:
        chosen.insert(0, people[0])
    entries, notes = _join(files)
    raters: dict[str, list[float | None]] = {}
    persons = []
    for column in [*chosen, *(column for column in people if column not in chosen)]:
        found = _raters(column, files)
        for name, scores in found.items():
            while name in raters:
                name += "'"
            raters[name] = [scores.get(place) for place in range(len(entries))]
            if column in people or (column == LABEL and len(found) > 1 and all(file.draws for file in files.values())):
                persons.append(name)
    if len(raters) < 2 and raters and notes:
        raise InputError(notes[0])
    if len(raters) < 2:
        raise InputError(
            "agreement needs two sets of labels; name them with --columns TRUSTED OTHER, or give a second file. "
            f"The columns are: {listed(names)}"
        )
    if any("undecided" in file.draws for file in files.values()):
        notes.append("Rows were labelled for being undecided. These are the hardest, so agreement on all is higher.")
    if any(file.overruled for file in files.values()):
        notes.append("Verdicts that --labels decided are left out. Grade without it to measure the grader on them.")
    return Ratings(entries, raters, persons, errors, notes)


def _read(rows: Iterable[Row], columns: Sequence[str], own: OwnValues | None) -> tuple[dict[str, _File], int]:
    files: dict[str, _File] = {}
    problems: list[str] = []
    for graded in read_verdicts(rows):
        row, place = graded.row, f"{graded.row.source}, line {graded.row.line}"
        if row.problem:
            problems.append(f"{place}: {row.problem}")
            continue
        file = files.setdefault(row.source, _File())
        if failure := _add_ratings(file, row, columns, own):
            problems.append(f"{place}: {failure}")
        if isinstance(draw := row.given.get("draw"), dict) and "format" in draw:
            file.draws.add(str(draw.get("method")))
        file.names.update(row.given)
        file.entries.append(_entry(row, graded.verdict.answer))
    for source, file in files.items():
        for column, failures in file.unreadable.items():
            if len(failures) > sum(score is not None for score in file.columns[column].values()):
                raise InputError(f"{source}, {failures[0]}")
    for problem in problems[:MAX_ERRORS_SHOWN]:
        _log.warning("%s", problem)
    return files, len(problems)


def _add_ratings(file: _File, row: Row, columns: Sequence[str], own: OwnValues | None) -> str | None:
    """Returns why a cell could not be used, if one could not."""
    problem = None
    for column in columns:
        value = row.fields[column] if column in row.renamed and column in row.fields else cell(row, column)
        if value is MISSING:
            continue
        scores = file.columns.setdefault(column, {})
        if isinstance(value, dict) and value.get("decided_by") == BY_LABEL:
            value, file.overruled = None, True
        try:
            scores[len(file.entries)] = read_rating(value, own)
        except ValueError as failure:
            problem = f"{column}: {failure}"
            if not isinstance(value, dict) or "status" not in value:
                file.unreadable.setdefault(column, []).append(f"line {row.line}: {problem}")
    return problem


def _entry(row: Row, answer: str | None) -> Entry:
    get = row.fields.get
    response = as_name(get("response")) or ""
    ending = "..." * (len(response) > _MAX_TEXT) + response[-_MAX_TEXT:]
    return Entry(
        source=row.source,
        line=row.line,
        encoded=jsontext.encode(row.given),
        identity=tuple(_digest(get(column)) for column in _IDENTIFYING),
        id=as_name(get("id")) or as_name(get("item")),
        model=as_name(get("model")),
        question=question_of(row.fields),
        reference=reference[:_MAX_TEXT] if (reference := as_name(get("reference"))) else None,
        answer=(answer or "")[:_MAX_TEXT] or ending or None,
    )


def _digest(value: Any) -> int | None:
    # Spreadsheets change line ends.
    return None if (name := as_name(value)) is None else hash("".join(name.split()))


def _join(files: dict[str, _File]) -> tuple[list[Entry], list[str]]:
    """Rows are the same if they agree in every identifying column that all the files have."""
    shared = [
        index
        for index in range(len(_IDENTIFYING))
        if all(any(entry.identity[index] is not None for entry in file.entries) for file in files.values())
    ]
    in_order = len(files) > 1 and all(_IDENTIFYING[index] == "model" for index in shared)
    if in_order and len({len(file.entries) for file in files.values()}) > 1:
        raise InputError(
            "the files differ in length and share no id, item, question or response to join their rows on; "
            "name the column with --map id=COLUMN"
        )
    places: dict[Hashable, int] = {}
    entries: list[Entry] = []
    repeats = []
    for file in files.values():
        seen: Counter[Hashable] = Counter()
        for entry in file.entries:
            key = tuple(entry.identity[index] for index in shared)
            seen[key] += 1
            file.places.append(place := places.setdefault((key, seen[key]), len(places)))
            if place == len(entries):
                entries.append(entry)
        repeats.append(seen)
    return entries, _join_notes([_IDENTIFYING[index] for index in shared], repeats, in_order)


def _join_notes(columns: Sequence[str], repeats: Sequence[Counter[Hashable]], in_order: bool) -> list[str]:
    if in_order:
        return ["The files share no id, so their rows were joined in order."]
    on = " and ".join(columns)
    overlaps = [(one, other, one.keys() & other.keys()) for one, other in combinations(repeats, 2)]
    if overlaps and not any(keys for _, _, keys in overlaps):
        return [f"The files have no row in common, going by {on}. To join without a column, give --map NAME=."]
    if "response" not in columns and any(one[key] != other[key] for one, other, keys in overlaps for key in keys):
        raise InputError(
            f"several rows have the same {on}, so the files cannot be joined safely; "
            "give each file an id that is unique, or the model and the response"
        )
    return []


def _raters(column: str, files: dict[str, _File]) -> dict[str, _Scores]:
    """One rater for the column, or one for each file where the files each give their own view of the same rows."""
    holders = {source: file for source, file in files.items() if column in file.columns}
    authors = {source: file for source, file in holders.items() if not file.only_carries(column)}
    scores = {source: file.joined(column) for source, file in (authors or holders).items()}
    rivals = any(
        one[place] is not None and other[place] is not None and (authors or one[place] != other[place])
        for one, other in combinations(scores.values(), 2)
        for place in one.keys() & other.keys()
    )
    if not rivals:
        return {
            column: {place: score for each in scores.values() for place, score in each.items() if score is not None}
        }
    names = short_names(list(scores))
    return {names[source] + f": {column}" * (column not in (LABEL, VERDICT)): scores[source] for source in scores}
