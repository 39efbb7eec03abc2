"""Telling a tool's log from an ordinary file, by its first record."""

import os
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any

from answermatch.errors import InputError
from answermatch.files.columns import Columns
from answermatch.files.formats.base import Chunk, chunked
from answermatch.files.logs import lighteval, lm_eval, openai_batch
from answermatch.files.sources import NothingToGradeError, Source

LOGS = (lm_eval.LOG, lighteval.LOG, openai_batch.LOG)

# Files that lie beside logs, known by their keys.
_COMPANIONS = (
    (
        {"results", "n-shot"},
        "lm-eval's summary, with no responses in it; they are in the samples_*.jsonl files that --log_samples writes",
    ),
    (
        {"results", "config_general"},
        "lighteval's summary, with no responses in it; they are in the details_*.parquet files from --save-details",
    ),
    ({"custom_id", "method", "url", "body"}, "the requests of an OpenAI Batch; the responses are in its output file"),
)
_INSPECT_INDEXES = ("logs.json", "listing.json", "eval-set.json")


def as_rows(chunks: Iterator[Chunk], source: Source, columns: Columns) -> Iterator[Chunk]:
    """The chunks themselves, or the rows of the log that they are. Raises NothingToGradeError."""
    if _is_inspect_index(source.name):
        raise NothingToGradeError(f"{source.name}: this is Inspect's index of the logs beside it")
    start = list(islice(chunks, 1))
    chunks = chain(start, chunks)
    first = next((record for chunk in start for _, record in chunk if isinstance(record, dict)), {})
    if _is_mapped_by_hand(first, columns):
        return chunks
    if (what := companion(first)) and not columns.has_required(first):
        raise NothingToGradeError(f"{source.name}: {what}")
    log = next((log for log in LOGS if log.claims(first)), None)
    if log is openai_batch.LOG and "reference" in columns.required and "reference" not in columns.mapping:
        raise InputError(
            f"{source.name}: OpenAI Batch output holds no references; give them with --references FILE, "
            "whose rows have each request's custom_id as their id"
        )
    return chunked(log.rows(chain.from_iterable(chunks), source)) if log else chunks


def companion(record: Mapping[str, Any]) -> str | None:
    return next((f"this is {what}" for keys, what in _COMPANIONS if keys <= record.keys()), None)


def _is_mapped_by_hand(record: Mapping[str, Any], columns: Columns) -> bool:
    path = columns.mapping.get("response") or columns.mapping.get("candidates") or "response"
    return "verdict" in record or (path != "response" and path.partition(".")[0] in record)


def _is_inspect_index(path: str) -> bool:
    folder, name = os.path.split(path)
    return name in _INSPECT_INDEXES and any(other.endswith(".eval") for other in os.listdir(folder or "."))
