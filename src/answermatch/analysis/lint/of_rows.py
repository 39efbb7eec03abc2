"""Linting the references of rows, or a schema alone."""

import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import Any

from msgspec import Struct

from answermatch.analysis.lint.finding import Finding
from answermatch.analysis.lint.of_references import ReferenceLint
from answermatch.analysis.lint.of_rewards import Flaws, RewardLint
from answermatch.analysis.lint.of_schema import lint_schema
from answermatch.analysis.lint.probes import GAMEABLE, UNUSABLE, Probed, Prober
from answermatch.errors import InputError
from answermatch.extract.inputs import UnusableError
from answermatch.files.columns import Columns
from answermatch.files.reader import Batch
from answermatch.files.rows import Row
from answermatch.match.detection import detect
from answermatch.match.fields.schema import Schema, load_schema
from answermatch.match.structured.calls.tools import Tools
from answermatch.records import STRUCTURED_KINDS, Item
from answermatch.runner.engines import Engine
from answermatch.runner.grading import MAX_ERRORS_SHOWN

_log = logging.getLogger(__name__)
_VERL = "reward_model"


class _TrainingColumns(Columns):
    """verl's data holds the reference inside another column."""

    def count_required(self, names: Iterable[str]) -> int:
        return 1 if _VERL in (names := list(names)) else super().count_required(names)

    def resolve(self, names: Iterable[str], known: Mapping[str, str]) -> dict[str, str]:
        return super().resolve(names, {"reference": f"{_VERL}.ground_truth", **known})


LINT_COLUMNS = _TrainingColumns(("reference",), ("id", "item", "question", "choices", "schema", "kind"))


class Findings(Struct, frozen=True):
    references: int
    errors: int
    findings: list[Finding]
    """Of the fields of structured references. The counts below are of plain ones."""
    plain: int = 0
    unusable: int = 0
    gameable: int = 0
    conflicting: int = 0
    kept: int = 0
    """The rows that --out gets, of either sort."""
    flaws: dict[str, Flaws] = {}
    commonest: dict[str, int] = {}
    signature: str | None = None


def loaded_schema(schema: Any) -> Schema | None:
    try:
        return None if schema is None else load_schema(schema)
    except UnusableError as problem:
        raise InputError(str(problem)) from None


def of_schema(schema: Schema) -> Findings:
    return Findings(0, 0, list({(each.path, each.problem): each for each in lint_schema(schema)}.values()))


def lint_rows(
    batches: Iterable[Batch],
    schema: Schema | None,
    rewards: RewardLint,
    engine: Engine,
    on_progress: Callable[[int, float | None], None],
) -> Findings:
    """Afterwards `rewards` holds each row that could be read."""
    fields, count, plain, errors = ReferenceLint(), 0, 0, 0
    with closing(engine.map(partial(_probed, rewards.prober, schema is not None), batches)) as results:
        for rows, progress in results:
            for row, probed in rows:
                try:
                    if row.problem:
                        raise UnusableError(row.problem)
                    if probed is None:
                        fields.add_row(row.fields, schema)
                except UnusableError as problem:
                    if (errors := errors + 1) <= MAX_ERRORS_SHOWN:
                        _log.warning("%s, line %s: %s", row.source, row.line, problem)
                    continue
                rewards.add(row, probed or Probed())
                count, plain = count + 1, plain + (probed is not None)
            on_progress(count + errors, progress)
    if not count:
        raise InputError("no reference can be read")
    rewards.mark_conflicts()
    flaws = rewards.flaws()
    unusable, gameable, conflicting = (
        sum(each.rows for flaw, each in flaws.items() if flaw in group) for group in (UNUSABLE, GAMEABLE, ("conflict",))
    )
    kept = count - sum(each.rows for each in flaws.values() if not each.kept)
    counts = plain, unusable, gameable, conflicting, kept
    signature = rewards.prober.grader.signature if plain else None
    return Findings(count, errors, list(fields.findings()), *counts, flaws, rewards.commonest(), signature)


def _probed(prober: Prober, has_schema: bool, batch: Batch) -> tuple[list[tuple[Row, Probed | None]], float | None]:
    """None stands beside a row that is broken or structured."""
    rows = batch.rows()
    items = (Item.from_row(row.fields) for row in rows)
    return [
        (row, None if row.problem or has_schema or _is_structured(item, prober.grader.kind) else prober.probe(item))
        for row, item in zip(rows, items, strict=True)
    ], batch.progress


def _is_structured(item: Item, default: str) -> bool:
    if (kind := item.kind or default) != "auto":
        return kind in STRUCTURED_KINDS
    try:
        return bool(item.schema) or detect(item.reference, False, Tools()) is not None
    except UnusableError:
        return True
