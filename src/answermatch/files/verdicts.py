"""Verdict files: each input row as it was given, plus "verdict"."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.files.rows import Row, saved_columns
from answermatch.records import Verdict, error

FORMAT_VERSION = 1
VERDICT_COLUMNS = Columns(required=("verdict",), optional=ITEM_COLUMNS.wanted)


class GradedRow(msgspec.Struct, frozen=True):
    row: Row
    verdict: Verdict
    signature: str | None


def verdict_fields(verdict: Verdict, signature: str) -> dict[str, Any]:
    fields = msgspec.structs.asdict(verdict)
    fields["format"] = FORMAT_VERSION
    fields["signature"] = signature
    return fields


def source_file(row: Row) -> str:
    """The file that a row came from when it was first graded."""
    verdict = row.given.get("verdict")
    return str(verdict["file"]) if type(verdict) is dict and "format" in verdict and verdict.get("file") else row.source


def encode_verdict(row: Row, verdict: Verdict, signature: str) -> bytes:
    """One line of a verdict file."""
    fields = verdict_fields(verdict, signature)
    fields["file"] = source_file(row)
    if row.renamed:
        fields["columns"] = row.renamed
    given = row.given
    if "verdict" in given and saved_columns(given) is None:
        # The user's own column of this name, often a person's label, must survive.
        given = {"input_verdict" if name == "verdict" else name: value for name, value in given.items()}
    return jsontext.encode({**given, "verdict": fields}) + b"\n"


def read_verdicts(rows: Iterable[Row]) -> Iterator[GradedRow]:
    """The verdicts in rows read with VERDICT_COLUMNS. A damaged one becomes an error verdict."""
    for row in rows:
        fields = row.fields.get("verdict")
        if not isinstance(fields, dict):
            yield GradedRow(row, error(f"line {row.line}: {row.problem or 'the row holds no verdict'}"), None)
            continue
        version = fields.get("format", FORMAT_VERSION)
        if isinstance(version, int | float) and version > FORMAT_VERSION:
            raise InputError(
                f"{row.source}, line {row.line}: verdict format {version} is newer than this version of "
                f"answermatch reads ({FORMAT_VERSION}); upgrade answermatch"
            )
        score = fields.get("score")
        plain = {"decided_by": "", "reason": ""} | {key: value for key, value in fields.items() if value is not None}
        try:
            verdict = msgspec.convert(plain | {"score": float(score) if isinstance(score, float) else score}, Verdict)
        except (msgspec.ValidationError, UnicodeError) as problem:
            verdict = error(f"line {row.line}: the verdict is damaged: {problem}")
        yield GradedRow(row, verdict, fields.get("signature"))
