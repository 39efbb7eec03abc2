import logging
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from answermatch.cli import exits
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.structured import SchemaOptions, names_a_model, read_json
from answermatch.errors import InputError
from answermatch.extract.inputs import UnusableError
from answermatch.files.columns import Columns
from answermatch.files.rows import Row
from answermatch.report.lint import print_findings
from answermatch.runner.grading import MAX_ERRORS_SHOWN

if TYPE_CHECKING:
    from answermatch.analysis.lint.finding import Finding

_log = logging.getLogger(__name__)
_COLUMNS = Columns(required=("reference",), optional=("schema", "kind"))
_SCHEMA_KEYWORDS = {"$schema", "$defs", "$ref", "properties", "json_schema", "anyOf", "oneOf", "allOf"}
_MAX_SCHEMA_BYTES = 5_000_000


def lint(
    *files: InputFile,
    reading: InputOptions = InputOptions(),
    schema: SchemaOptions = SchemaOptions(),
    output: SummaryOptions = SummaryOptions(),
) -> int:
    """Find fields that cannot be matched exactly, and suggest a typed design for each.

    Parameters
    ----------
    files
        A JSON Schema, a Pydantic model as MODULE:NAME, or files of rows with references.
    """
    from answermatch.analysis.lint.of_schema import lint_schema
    from answermatch.match.fields.schema import load_schema

    if len(files) == 1 and schema.schema is None and _is_schema(files[0]):
        schema = SchemaOptions(schema=files[0])
        files = ()
    try:
        loaded = None if schema.schema is None else load_schema(schema.loaded_schema())
    except UnusableError as problem:
        raise InputError(f"{(schema.schema or '')[:60]}: {problem}") from None
    if loaded and not files:
        findings, rows, errors = list({(f.path, f.problem): f for f in lint_schema(loaded)}.values()), 0, 0
    else:
        findings, rows, errors = _lint_rows(reading.reader(files, _COLUMNS), loaded)
    subject = f"{rows:,} reference{'s' * (rows != 1)}" if rows else "the schema"
    summary = {"references": rows, "errors": errors, "findings": findings}
    output.show(summary, lambda console: print_findings(console, findings, subject))
    return exits.SOME_ERRORS if errors else exits.DONE


def _is_schema(source: str) -> bool:
    if names_a_model(source):
        return True
    if not os.path.isfile(source) or os.path.getsize(source) > _MAX_SCHEMA_BYTES:
        return False
    try:
        value = read_json(source, "")
    except InputError:
        return "schema" in os.path.basename(source).lower() and source.lower().endswith(".json")
    is_keyed = isinstance(value, dict) and "reference" not in value
    return is_keyed and (bool(_SCHEMA_KEYWORDS & set(value)) or isinstance(value.get("type"), str))


def _lint_rows(rows: Iterable[Row], schema: Any) -> tuple["list[Finding]", int, int]:
    """The findings, and the numbers of usable and unusable references."""
    from answermatch.analysis.lint.of_references import ReferenceLint

    found, count, errors = ReferenceLint(), 0, 0
    for row in rows:
        try:
            if row.problem:
                raise UnusableError(row.problem)
            found.add_row(row.fields, schema)
            count += 1
        except UnusableError as problem:
            errors += 1
            if errors <= MAX_ERRORS_SHOWN:
                _log.warning("%s, line %s: %s", row.source, row.line, problem)
    if not count:
        raise InputError("no reference can be read")
    return list(found.findings()), count, errors
