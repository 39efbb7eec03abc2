"""Rows, and the step that gives a record's columns their canonical names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from answermatch.errors import InputError
from answermatch.files.cells import STRUCTURED_COLUMNS, from_cell
from answermatch.files.columns import MISSING, Columns, follow, listed
from answermatch.files.read_as import READ_AS, restored
from answermatch.notation.column import Notation
from answermatch.notation.readings import SURVEYED, TEXT

_MAX_PLANS = 1000


class Broken(Struct, frozen=True):
    """A part of a file that is not a record."""

    raw: str
    problem: str


Record = dict[str, Any] | Broken


class Row(Struct):
    """One row of an input file."""

    given: dict[str, Any]
    """The row as the file has it, to be written back. For a broken row: its file, line and raw text."""
    fields: dict[str, Any]
    """The same row with the wanted columns under their canonical names, and lists in cells parsed."""
    source: str
    line: int
    renamed: Mapping[str, str]
    """Where each canonical column came from, if not from its own name."""
    problem: str | None = None
    """Why the row cannot be used."""


def saved_columns(record: Mapping[str, Any]) -> dict[str, str] | None:
    """The renaming under which a row was graded, or None if it holds no verdict of ours."""
    verdict = record.get("verdict")
    if type(verdict) is not dict or "format" not in verdict or "status" not in verdict:
        return None
    saved = verdict.get("columns")
    return {column: str(path) for column, path in saved.items()} if isinstance(saved, dict) else {}


def is_our_output(record: Mapping[str, Any]) -> bool:
    pick = record.get("pick")
    return saved_columns(record) is not None or (type(pick) is dict and {"index", "answer"} <= pick.keys())


def _logged_error(logged: Any) -> str | None:
    """Why the tool that wrote a log got no response. Such a row is not a wrong answer."""
    return str(logged["error"]) if type(logged) is dict and "tool" in logged and logged.get("error") else None


class _Plan(Struct, frozen=True):
    paths: dict[str, str]
    renamed: dict[str, str]
    problem: str | None
    is_direct: bool = False


@dataclass(slots=True)
class Binder:
    """Applies one file's choice of columns to each of its records, whose keys may differ."""

    source: str
    columns: Columns
    paths: dict[str, str]
    passed_over: frozenset[str]
    """Names that lost to another column. A row that lacks the winner must not fall back on them."""
    cells: bool
    """Whether lists and objects arrive as text."""
    notation: Notation | None = None
    _plans: dict[object, _Plan] = field(default_factory=dict, init=False)

    @classmethod
    def for_sample(cls, source: str, columns: Columns, sample: Sequence[dict[str, Any]], cells: bool) -> "Binder":
        """Choose the columns from a file's first records. Raises InputError if one is missing or ambiguous."""
        names = list(dict.fromkeys(name for record in sample for name in record))
        saved = {column: path for record in sample for column, path in (saved_columns(record) or {}).items()}
        try:
            paths = columns.resolve(names, saved)
        except InputError as ambiguity:
            raise InputError(f"{source}: {ambiguity}") from None
        present = listed(names)
        for column, path in columns.mapping.items():
            if path and all(follow(record, paths.get(column, path)) is MISSING for record in sample):
                raise InputError(f"{source}: no column {path!r} for --map {column}={path}; its columns are: {present}")
        if missing := [column for column in columns.required if column not in paths]:
            fix = " ".join(f"--map {column}=COLUMN" for column in missing)
            hint = "make a verdict file with `answermatch grade FILE --out VERDICTS`, or " * ("verdict" in missing)
            hint += "name the key of the rows with --rows-at, or " * (len(sample) == 1 and source.endswith(".json"))
            raise InputError(f"{source}: no {' or '.join(missing)} column among: {present}; {hint}name it with {fix}")
        return cls(source, columns, paths, frozenset(names) - {*paths.values(), *columns.wanted}, cells)

    def bind(self, line: int, record: Record) -> Row:
        if isinstance(record, Broken):
            given = {"file": self.source, "line": line, "raw": record.raw}
            return Row(given, {}, self.source, line, {}, record.problem)
        record, notes = restored(record) if READ_AS in record else (record, {})
        saved = saved_columns(record) if "verdict" in record else None
        key = tuple(record) if saved is None else (tuple(record), tuple(saved.items()))
        plan = self._plans.get(key)
        if plan is None:
            if len(self._plans) >= _MAX_PLANS:
                self._plans.clear()
            plan = self._plans[key] = self._plan(list(record), saved)
        problem = plan.problem or (_logged_error(record["logged"]) if "logged" in record else None)
        if plan.is_direct and not notes:
            return Row(record, record, self.source, line, plan.renamed, problem)
        fields = dict(record)
        for column, path in plan.paths.items():
            if (value := follow(record, path) if path else MISSING) is MISSING:
                fields.pop(column, None)
                if column in self.columns.required:
                    problem = problem or f"the row has no {path or column}"
                continue
            is_cell = (self.cells or column in STRUCTURED_COLUMNS) and not (notes and notes.get(path) == TEXT)
            fields[column] = parsed = from_cell(column, value) if is_cell else value
            if parsed is not value and parsed and column not in STRUCTURED_COLUMNS:
                notes[path] = f"json,{notes.get(path, '')}".strip(",")
        if not problem and (notes or self.notation):
            problem = (self.notation or Notation()).apply(fields, plan.paths, notes)
        return Row(record | {READ_AS: notes} if notes else record, fields, self.source, line, plan.renamed, problem)

    def unread(self, record: Record) -> dict[str, Any]:
        """What a survey of the notation needs of a record: nothing, where the record states its own."""
        record, notes = restored(record) if type(record) is dict and READ_AS in record else (record, {})
        if isinstance(record, Broken) or self.paths["reference"] in notes:
            return {}
        found = ((column, follow(record, self.paths[column])) for column in SURVEYED if column in self.paths)
        fields = {column: value for column, value in found if value is not MISSING}
        return fields | {"choices": from_cell("choices", fields["choices"])} if "choices" in fields else fields

    def _plan(self, names: list[str], saved: dict[str, str] | None) -> _Plan:
        known = self.paths if saved is None else saved
        roots = {
            part for path in (*known.values(), *self.columns.mapping.values()) for part in (path, path.split(".")[0])
        }
        usable = [name for name in names if name not in self.passed_over or name in roots]
        ignored = {column for column, path in known.items() if not path and column not in self.columns.mapping}
        try:
            paths = self.columns.resolve(usable, known)
        except InputError as ambiguity:
            return _Plan({}, {}, str(ambiguity))
        missing = [self.paths[column] for column in self.columns.required if column not in paths]
        # A column with a canonical name that plays another part, or none, must not be read by its name.
        paths |= {
            column: ""
            for column in self.columns.wanted
            if column in names and (column not in paths or column in ignored)
        }
        renamed = {column: path for column, path in paths.items() if path != column}
        is_direct = not (renamed or self.cells or self.notation or paths.keys() & STRUCTURED_COLUMNS)
        return _Plan(paths, renamed, f"the row has no {' and no '.join(missing)}" if missing else None, is_direct)
