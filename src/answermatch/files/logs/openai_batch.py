"""The output and error files of the OpenAI Batch API. They hold no references, which are joined to them by id."""

import logging
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from msgspec import Struct

from answermatch.errors import InputError
from answermatch.files.columns import Columns
from answermatch.files.formats import json_lines
from answermatch.files.logs import base
from answermatch.files.logs.base import Log, Records
from answermatch.files.replies import stop_reason, text_in
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import Source, StrPath, expand, open_source

_log = logging.getLogger(__name__)

TOOL = "OpenAI Batch"


class BatchResult(Struct, frozen=True):
    id: str
    """The request's custom_id."""
    error: str | None = None
    """Why the request failed or expired."""
    text: str = ""
    finish_reason: str | None = None
    model: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    tool_calls: list[Any] | None = None
    body: dict[str, Any] | None = None
    """The server's whole reply."""


def _failure(record: Mapping[str, Any]) -> str | None:
    response = record.get("response") or {}
    body, status = response.get("body") or {}, response.get("status_code", 200)
    error = record.get("error") or body.get("error")
    if isinstance(error, Mapping):
        return ": ".join(str(error[key]) for key in ("code", "message") if error.get(key)) or "no reason given"
    if error or status != 200:
        return str(error or f"HTTP status {status}")
    if any(choice.get("finish_reason") in ("abort", "error") for choice in body.get("choices") or ()):
        return "the generation was aborted"
    return None if body.get("choices") or "output" in body else "the reply holds no completion"


def parse_result(record: Mapping[str, Any]) -> BatchResult:
    """One line, for a request to chat completions, completions or responses."""
    name = str(record["custom_id"])
    if error := _failure(record):
        return BatchResult(name, error)
    body = record["response"]["body"]
    if choices := body.get("choices"):
        finish_reason, calls = stop_reason(body), (choices[0].get("message") or {}).get("tool_calls")
    else:
        finish_reason = (stop_reason(body) or "stop").replace("max_output_tokens", "length")
        calls = [item for item in body["output"] or [] if item.get("type") == "function_call"]
    usage = body.get("usage") or {}
    read = usage.get("prompt_tokens", usage.get("input_tokens"))
    written = usage.get("completion_tokens", usage.get("output_tokens"))
    return BatchResult(name, None, text_in(body), finish_reason, body.get("model"), read, written, calls or None, body)


def read_results(paths: Iterable[StrPath]) -> dict[str, BatchResult]:
    """The results by custom_id. A request that failed once and then succeeded counts as a success."""
    results: dict[str, BatchResult] = {}
    for path in expand(paths, frozenset(json_lines.FORMAT.suffixes)):
        with open_source(path) as source:
            for line, record in chain.from_iterable(json_lines.FORMAT.chunks(source, Columns())):
                if isinstance(record, dict) and not _claims(record):
                    raise InputError(f"{path}, line {line}: not OpenAI Batch output, which has custom_id and response")
                found = base.converted(record, TOOL, lambda record: {"result": parse_result(record)})
                if isinstance(found, Broken):
                    _log.warning("%s, line %s: %s", source.name, line, found.problem)
                elif (result := found["result"]).id not in results or results[result.id].error:
                    results[result.id] = result
    return results


def _row(record: dict[str, Any]) -> dict[str, Any]:
    result = parse_result(record)
    if result.error:
        failure = base.logged(TOOL, {}, error=f"the request failed: {result.error}")
        return {"id": result.id, "response": None, "logged": failure}
    message = {"role": "assistant", "content": result.text, "tool_calls": result.tool_calls}
    texts = [text_in(choice) for choice in (result.body or {}).get("choices") or ()]
    return base.present(
        id=result.id,
        model=result.model,
        response=[message] if result.tool_calls else result.text,
        finish_reason=result.finish_reason,
        candidates=texts if len(texts) > 1 else None,
        logged=base.logged(TOOL, {}) | base.present(request=record.get("id")),
    )


def _rows(records: Records, source: Source) -> Records:
    # Output files that were joined hold a retried request twice.
    rows: dict[object, tuple[int, Record]] = {}
    for line, record in records:
        row = base.converted(record, TOOL, _row)
        key = row["id"] if isinstance(row, dict) else line
        kept = rows.setdefault(key, (line, row))[1]
        if isinstance(kept, dict) and isinstance(row, dict) and kept is not row:
            if kept["response"] is None:
                rows[key] = line, row
            elif row.get("model") not in (None, kept.get("model")):
                rows.setdefault((key, row["model"]), (line, row))
    return base.once(rows.values(), source, _request)


def _request(row: dict[str, Any]) -> object:
    return (row["id"], row["logged"]["request"], row["response"]) if "request" in row["logged"] else None


def _claims(record: Mapping[str, Any]) -> bool:
    response = record.get("response")
    is_reply = isinstance(response, dict) and ("body" in response or "status_code" in response)
    return "custom_id" in record and (is_reply or (response is None and bool(record.get("error"))))


LOG = Log(_claims, _rows)
