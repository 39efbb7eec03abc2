"""Questions, read from the layouts that benchmarks use, and checked."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from msgspec import Struct, structs

from answermatch.errors import InputError
from answermatch.extract.inputs import UnusableError, as_text
from answermatch.extract.options import letter
from answermatch.files.cells import from_cell
from answermatch.files.columns import Columns, simplify
from answermatch.files.read_as import READ_AS
from answermatch.files.rows import Row
from answermatch.files.sources import FileOptions, StrPath
from answermatch.multiple_choice import gold, layouts, sources
from answermatch.notation.readings import Chosen, stated

_log = logging.getLogger(__name__)
QUESTION_COLUMNS = Columns(
    required=("question",), optional=("reference", "choices", "id", "item", "category", "aliases", "kind")
)
_CATEGORY_NAMES = ("category", "subject", "highleveldomain", "domain", "subdomain", "topic", "type")
_OWN_NAMES = ("id", "question", "choices", "reference", "aliases", "category", READ_AS)
_MAX_MESSAGES = 10


class Question(Struct, frozen=True, kw_only=True):
    id: Any
    text: str
    choices: tuple[str, ...] = ()
    gold: tuple[int, ...] = ()
    """The places of the right options."""
    references: tuple[str, ...]
    """The answers that count without options. Any one of them will do."""
    category: str | None = None
    converted: bool = False
    """Whether `convert` has already kept this question."""
    extra: dict[str, Any] = {}
    """The row's other columns."""

    @property
    def letters(self) -> str:
        return ", ".join(map(letter, self.gold))

    @property
    def reference(self) -> str | list[str]:
        return self.references[0] if len(self.references) == 1 else list(self.references)

    @property
    def chance(self) -> float:
        return len(self.gold) / len(self.choices)

    def row(self, **columns: Any) -> dict[str, Any]:
        """An output row: what names the question, then `columns`, then whatever else the input had."""
        own = {"id": self.id, **({"category": self.category} if self.category else {}), "question": self.text} | columns
        return own | {name: value for name, value in self.extra.items() if name not in own}


@dataclass(slots=True)
class QuestionSet:
    questions: list[Question] = field(default_factory=list)
    unusable: list[tuple[Row, str]] = field(default_factory=list)
    """The rows that hold no usable question, each with the cause."""


def read_questions(
    paths: StrPath | Iterable[StrPath],
    *,
    mapping: Mapping[str, str] | None = None,
    need_options: bool = False,
    **options: Unpack[FileOptions],
) -> QuestionSet:
    """Read files, folders and hf:// data sets. Unusable rows are logged; with no other, raises InputError."""
    names = [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]
    columns = replace(QUESTION_COLUMNS, mapping=dict(mapping or {}))
    return questions_in(
        sources.rows_of(names, columns, options), need_options=need_options, reference_as=options.get("reference_as")
    )


def questions_in(
    files: Iterable[Iterable[Row]], *, need_options: bool = False, reference_as: str | None = None
) -> QuestionSet:
    """From each file's rows, read with QUESTION_COLUMNS."""
    found = QuestionSet()
    repeats: list[str] = []
    for rows in files:
        _add_file(found, list(rows), need_options, repeats, stated(reference_as))
    problems = [f"{row.source}, line {row.line}: {problem}" for row, problem in found.unusable]
    if not found.questions:
        raise InputError(f"no usable question; {problems[0]}" if problems else "no questions were given")
    _warn(problems, "rows are left out")
    _warn(repeats, "questions repeat an option")
    found.questions = _with_distinct_ids(found.questions)
    return found


def _add_file(
    found: QuestionSet, rows: Sequence[Row], need_options: bool, repeats: list[str], notation: Chosen
) -> None:
    unpacked = gold.in_notation(rows, [_unpacked(row) for row in rows], notation)
    for row, layout in zip(rows, unpacked, strict=True):
        number = len(found.questions) + len(found.unusable) + 1
        try:
            if isinstance(layout, str):
                raise UnusableError(layout)
            if need_options and not layout.choices:
                raise UnusableError("the question has no options; if a column holds them, add --map choices=COLUMN")
            question = _question(row, layout, number)
        except UnusableError as problem:
            found.unusable.append((row, str(problem)))
            continue
        if len(question.choices) < len(layout.choices):
            repeated = Counter(map(str.strip, layout.choices)).most_common(1)[0][0]
            repeats.append(f"{row.source}, line {row.line}: duplicate options ({repeated[:40]!r}) are merged into one")
        found.questions.append(question)


def _unpacked(row: Row) -> layouts.Layout | str:
    try:
        return row.problem or layouts.unpack(row.fields)
    except UnusableError as problem:
        return str(problem)


def _question(row: Row, layout: layouts.Layout, number: int) -> Question:
    fields = row.fields
    if layout.gold is None:
        raise UnusableError("the row has no reference; if a column holds it, add --map reference=COLUMN")
    choices, places = _distinct_options(layout) if layout.choices else ((), ())
    converted = "original_choices" in layout.columns
    # A converted file's reference may have been edited since, or have been given more answers.
    edited = _texts(fields.get("reference")) if converted or not choices else []
    references = (edited or [choices[place].strip() for place in places]) + _texts(fields.get("aliases"))
    if not references:
        raise UnusableError("the reference is empty")
    names = {simplify(name): name for name in fields if fields[name] not in (None, "")}
    category = next((str(fields[names[name]]) for name in _CATEGORY_NAMES if name in names), None)
    origins = (row.renamed.get(name, name).partition(".")[0] for name in ("question", "choices", "reference"))
    used = {*_OWN_NAMES, *layout.columns, *origins}
    return Question(
        id=next((fields[names[name]] for name in ("id", "item", "recordid") if name in names), str(number)),
        text=layout.text,
        choices=choices,
        gold=places,
        references=tuple(dict.fromkeys(references)),
        category=category,
        converted=converted,
        extra={name: value for name, value in row.given.items() if name not in used},
    )


def _distinct_options(layout: layouts.Layout) -> tuple[tuple[str, ...], tuple[int, ...]]:
    if len(layout.choices) == 1:
        raise UnusableError("the question has a single option, and needs at least two")
    right = {layout.choices[place].strip() for place in gold.locate(layout)}
    distinct: dict[str, str] = {}
    for choice in layout.choices:
        distinct.setdefault(choice.strip(), choice)
    if "" in right:
        raise UnusableError("the right option is empty")
    if len(distinct) == 1:
        raise UnusableError("the options are all duplicates of a single option")
    if len(distinct) == len(right):
        raise UnusableError("every option is marked as right")
    return tuple(distinct.values()), tuple(place for place, text in enumerate(distinct) if text in right)


def _texts(value: Any) -> list[str]:
    value = from_cell("reference", value)
    values = value if isinstance(value, list | tuple) else [value]
    return [text for one in values if (text := as_text(one, "reference").strip())]


def _with_distinct_ids(questions: Sequence[Question]) -> list[Question]:
    """Results pair up on the id, and files for different subjects often count from the same start."""
    seen: Counter[str] = Counter()
    distinct = []
    for question in questions:
        seen[name := str(question.id)] += 1
        distinct.append(question if seen[name] == 1 else structs.replace(question, id=f"{name}#{seen[name]}"))
    if len(seen) < len(questions):
        _log.warning("some ids are repeated, such as %s; the repeats get #2, #3 and so on", seen.most_common(1)[0][0])
    return distinct


def _warn(messages: Sequence[str], what: str) -> None:
    for message in messages[:_MAX_MESSAGES]:
        _log.warning("%s", message)
    if len(messages) > _MAX_MESSAGES:
        _log.warning("%s more %s", f"{len(messages) - _MAX_MESSAGES:,}", what)
