"""`lint` as a function."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

from answermatch.analysis.lint.of_rows import LINT_COLUMNS, Findings, lint_rows
from answermatch.api.files import Input, Reading, Source, is_path, read_json
from answermatch.api.result import Result, Tables
from answermatch.errors import InputError
from answermatch.report.lint import print_findings
from answermatch.stats.names import counted

if TYPE_CHECKING:
    from rich.console import Console

_SCHEMA_KEYWORDS = {"$schema", "$defs", "$ref", "properties", "json_schema", "anyOf", "oneOf", "allOf"}
_MAX_SCHEMA_BYTES = 5_000_000


class Lint(Result, Findings, frozen=True, dict=True):
    """What `lint` found."""

    _command = "lint"

    def _draw(self, console: "Console") -> None:
        print_findings(
            console, self.findings, counted(self.references, "reference") if self.references else "the schema"
        )

    def _tables(self) -> Tables:
        return {"findings": lambda: self.to_dict()["findings"]}


def lint(*sources: Source, schema: Any = None, **reading: Unpack[Reading]) -> Lint:
    """Find fields that cannot be matched exactly, in rows with references, a JSON Schema or a Pydantic model."""
    if len(sources) == 1 and schema is None and _is_schema(sources[0]):
        schema, sources = sources[0], ()
    rows = Input(sources, LINT_COLUMNS, reading) if sources or schema is None else None
    found = lint_rows(rows, read_json(os.fspath(schema), "the schema") if is_path(schema) else schema)
    return Lint._of(found, _inputs=rows.paths if rows else ())


def _is_schema(source: Source) -> bool:
    if is_path(source):
        if not os.path.isfile(source) or os.path.getsize(source) > _MAX_SCHEMA_BYTES:
            return False
        name = os.path.basename(source).lower()
        try:
            source = read_json(os.fspath(source), "")
        except InputError:
            return "schema" in name and name.endswith(".json")
    if isinstance(source, Mapping) and "reference" not in source:
        return bool(_SCHEMA_KEYWORDS & set(source)) or isinstance(source.get("type"), str)
    return hasattr(source, "model_json_schema")
