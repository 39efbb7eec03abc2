"""Linting the references of rows, or a schema alone."""

import logging
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from answermatch.analysis.lint.finding import Finding
from answermatch.analysis.lint.of_references import ReferenceLint
from answermatch.analysis.lint.of_schema import lint_schema
from answermatch.errors import InputError
from answermatch.extract.inputs import UnusableError
from answermatch.files.columns import Columns
from answermatch.files.rows import Row
from answermatch.match.fields.schema import load_schema
from answermatch.runner.grading import MAX_ERRORS_SHOWN

_log = logging.getLogger(__name__)
LINT_COLUMNS = Columns(required=("reference",), optional=("schema", "kind"))


class Findings(Struct, frozen=True):
    references: int
    errors: int
    findings: list[Finding]


def lint_rows(rows: Iterable[Row] | None, schema: Any) -> Findings:
    """With no rows, the schema is linted."""
    try:
        loaded = None if schema is None else load_schema(schema)
    except UnusableError as problem:
        raise InputError(str(problem)) from None
    if rows is None and loaded:
        return Findings(0, 0, list({(each.path, each.problem): each for each in lint_schema(loaded)}.values()))
    found, count, errors = ReferenceLint(), 0, 0
    for row in rows or ():
        try:
            if row.problem:
                raise UnusableError(row.problem)
            found.add_row(row.fields, loaded)
            count += 1
        except UnusableError as problem:
            errors += 1
            if errors <= MAX_ERRORS_SHOWN:
                _log.warning("%s, line %s: %s", row.source, row.line, problem)
    if not count:
        raise InputError("no reference can be read")
    return Findings(count, errors, list(found.findings()))
