"""`lint` as a function."""

import os
from collections.abc import Collection, Mapping
from contextlib import nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from answermatch.analysis.lint.of_rewards import RewardLint, flaws_named
from answermatch.analysis.lint.of_rows import LINT_COLUMNS, Findings, lint_rows, loaded_schema, of_schema
from answermatch.analysis.lint.probes import Prober
from answermatch.api.files import Input, Source, is_path, outputs, read_json, split_settings
from answermatch.api.result import Tables, WithRows
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output
from answermatch.files.sources import StrPath
from answermatch.files.writer import open_writer
from answermatch.grader import Grader
from answermatch.report.lint import print_lint
from answermatch.report.progress import progress_bar
from answermatch.runner.choosing import engine_for

if TYPE_CHECKING:
    from rich.console import Console

_SCHEMA_KEYWORDS = {"$schema", "$defs", "$ref", "properties", "json_schema", "anyOf", "oneOf", "allOf"}
_MAX_SCHEMA_BYTES = 5_000_000


class Lint(WithRows, Findings, frozen=True, dict=True):
    """What `lint` found. Its rows are the kept ones."""

    _command = "lint"

    def _draw(self, console: "Console") -> None:
        print_lint(console, self)

    def _tables(self) -> Tables:
        plain: Tables = {"dropped": lambda: map(asdict, vars(self)["_dropped"]), "kept": self.to_rows}
        structured: Tables = {"findings": lambda: self.to_dict()["findings"]}
        return {**plain, **structured} if self.plain else {**structured, **plain}


def lint(
    *sources: Source,
    schema: Any = None,
    keep: Collection[str] = (),
    out: StrPath | None = None,
    dropped: StrPath | None = None,
    keep_rows: bool = True,
    workers: int | None = None,
    grader: Grader | None = None,
    **settings: Any,
) -> Lint:
    """Check rows with references, a JSON Schema or a Pydantic model.

    Plain references are tried with the strict form of `grader`, or of `settings`: a row is dropped if it is unusable,
    gameable or in conflict, unless `keep` names its flaw. Of structured ones, it checks the fields.
    """
    if len(sources) == 1 and schema is None and _is_schema(sources[0]):
        schema, sources = sources[0], ()
    loaded = loaded_schema(read_json(os.fspath(schema), "the schema") if is_path(schema) else schema)
    reading, grader = split_settings(settings, grader)
    if loaded and not sources:
        if out is not None or dropped is not None:
            raise InputError("--out and --dropped write rows, and a schema has none")
        return Lint._of(of_schema(loaded), _lines=[], _dropped=[])
    if dropped is not None and (
        is_standard_output(dropped) or (out and os.path.realpath(dropped) == os.path.realpath(out))
    ):
        raise InputError("--dropped needs a file of its own")
    rows = Input(sources, LINT_COLUMNS, reading)
    rewards = RewardLint(Prober(replace(grader, strict=True, matcher=None)), flaws_named(keep), rows.trust_item)
    with (
        outputs(rows.paths, out, None, keep=keep_rows) as (_, writer, lines),
        nullcontext() if dropped is None else open_writer(dropped, rows.paths) as drop,
        progress_bar("Checking") as advance,
    ):
        found = lint_rows(rows.batches(), loaded, rewards, engine_for(workers, None, None), advance)
        left_out = []
        for row, flagged in rewards.sorted_rows():
            if flagged:
                left_out.append(flagged)
                if drop:
                    drop.write(row.given | {"lint_flaw": flagged.flaw, "lint_evidence": flagged.evidence})
            elif writer:
                writer.write(row.given)
    return Lint._of(found, _inputs=rows.paths, _lines=lines, _dropped=left_out)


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
