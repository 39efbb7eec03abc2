"""Inspect's logs: .eval archives and .json documents."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from answermatch.errors import InputError
from answermatch.files.columns import Columns
from answermatch.files.encodings import preview
from answermatch.files.formats.base import Chunk, Format, chunked
from answermatch.files.formats.json_stream import CUT_SHORT, CutShortError, walk
from answermatch.files.logs import base
from answermatch.files.logs.base import Records
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import NothingToGradeError, Source

_log = logging.getLogger(__name__)

TOOL = "Inspect"
CUT_OFF = ("max_tokens", "model_length")
_JSON_START = re.compile(r'\s*\{\s*(?:"\w+"\s*:\s*[^\s{\[,]+\s*,\s*)*"eval"\s*:\s*\{')
_SAMPLE_ENTRY = re.compile(r"samples/(?P<id>.+)_epoch_(?P<epoch>\d+)(?:/sample)?\.json")
_ATTACHMENT = re.compile(r"(?:attachment|tc)://(\w+)")
_HEADER_ENTRIES = ("header.json", "_journal/start.json")


def _text(content: Any, sample: Mapping[str, Any]) -> str:
    """The text parts of a message's content, which leaves out reasoning and images."""
    if isinstance(content, list):
        return "\n".join(_text(part["text"], sample) for part in content if part.get("type") == "text")
    if link := _ATTACHMENT.fullmatch(content or ""):
        attachments = sample.get("attachments") or (sample.get("transcript") or {}).get("content") or {}
        return str(attachments[link[1]])
    return content or ""


def _question(sample: Mapping[str, Any]) -> str:
    asked = sample.get("input")
    if isinstance(asked, list):
        asked = next((message["content"] for message in reversed(asked) if message["role"] == "user"), "")
    return _text(asked, sample)


def _scores(sample: Mapping[str, Any]) -> dict[str, Any]:
    scores: dict[str, Any] = {}
    for name, score in (sample.get("scores") or {}).items():
        value = score.get("value")
        scores |= {f"{name}.{key}": part for key, part in value.items()} if isinstance(value, dict) else {name: value}
    return scores


def _row(sample: dict[str, Any], run: Mapping[str, Any]) -> dict[str, Any]:
    output = sample.get("output") or {}
    choice = (output.get("choices") or [{}])[0]
    response = _text(output.get("completion") or choice.get("message", {}).get("content"), sample)
    error = (sample.get("error") or {}).get("message") or output.get("error")
    if not error and not choice and not response and not sample.get("limit"):
        error = "the model was never called"
    first_score: dict[str, Any] = next(iter((sample.get("scores") or {}).values()), {})
    stop_reason = choice.get("stop_reason")
    return {
        **base.identity(run.get("task"), sample["id"]),
        **base.present(epoch=sample.get("epoch"), model=run.get("model"), question=_question(sample) or None),
        **base.present(choices=sample.get("choices") or None),
        "reference": sample["target"],
        "response": None if error else response,
        **base.present(finish_reason="length" if stop_reason in CUT_OFF else stop_reason),
        **base.present(metadata=sample.get("metadata") or None),
        "logged": base.logged(
            TOOL, _scores(sample), first_score.get("answer"), error and f"the sample failed: {error}"
        ),
    }


def _rows(header: Mapping[str, Any], samples: Records, source: Source) -> Iterator[tuple[int, Record]]:
    run, status = header["eval"], header.get("status", "started")
    epoch = 0
    for line, sample in samples:
        row = base.converted(sample, TOOL, lambda sample: _row(sample, run))
        epoch = max(epoch, row["epoch"] if isinstance(row, dict) and type(row.get("epoch")) is int else 1)
        yield line, row
    if not epoch:
        raise NothingToGradeError(f"{source.name}: this Inspect log holds no samples; its status is {status!r}")
    if status != "success":
        _log.warning("%s: the run's status is %r, so it may lack some samples", source.name, status)
    if epoch > 1:
        _log.info("%s: %s epochs, so each question has that many rows, with one item", source.name, epoch)


def _json_log(source: Source) -> tuple[dict[str, Any], Records]:
    def samples() -> Iterator[tuple[int, Record]]:
        yield line, holders[-1].pop()
        try:
            for last, path, inner in steps:
                if len(path) < 3:
                    return
                yield last, inner[-1].pop()
        except CutShortError:
            yield line + 1, Broken("", CUT_SHORT)

    for line, path, holders in (steps := walk(source, 2)):  # noqa: B007
        if path[1:-1] == ["samples"]:
            return holders[1], samples()
    return {"status": "unknown"} | holders[0][0], ()


def _archived_log(source: Source) -> tuple[dict[str, Any], Records]:
    from answermatch.files.logs.archive import Archive

    archive = Archive(source)
    name = next((name for name in _HEADER_ENTRIES if name in archive.names), None)
    header = archive.record(name) if name else None
    if not isinstance(header, dict):
        raise InputError(f"{source.name}: not an Inspect log, since it has no readable header.json")
    entries = sorted(filter(None, map(_SAMPLE_ENTRY.fullmatch, archive.names)), key=_run_order)

    def sample(entry: str) -> Record:
        record = archive.record(entry)
        if isinstance(record, dict) and entry.endswith("/sample.json"):
            record["attachments"] = archive.sequence(entry.removesuffix("sample.json") + "attachments/")
        return record

    return header, ((number, sample(entry[0])) for number, entry in enumerate(entries, 1))


def _run_order(entry: re.Match[str]) -> tuple[int, str]:
    return int(entry["epoch"]), entry["id"].zfill(20) if entry["id"].isdecimal() else entry["id"]


def _format(
    suffixes: tuple[str, ...],
    claims: Callable[[Source], bool],
    read: Callable[[Source], tuple[dict[str, Any], Records]],
) -> Format:
    def chunks(source: Source, columns: Columns) -> Iterator[Chunk]:
        header, samples = read(source)
        if not isinstance(header.get("eval"), dict):
            raise InputError(f"{source.name}: not an Inspect log, since it does not describe its eval")
        # A retry keeps the task's id, and copies the samples that had finished.
        task_id = header["eval"].get("task_id")

        def key(row: dict[str, Any]) -> object:
            return (task_id, row.get("model"), row["id"], row.get("epoch"), row["response"]) if task_id else None

        yield from chunked(base.once(_rows(header, samples, source), source, key))

    return Format(suffixes, claims, chunks)


def _claims_archive(source: Source) -> bool:
    first_entry = source.head[30:50]
    is_log = source.suffix == ".eval" or first_entry.startswith((b"_journal/", b"header.json", b"samples/"))
    return source.head.startswith(b"PK\x03\x04") and is_log


def _claims_json(source: Source) -> bool:
    start = "" if source.suffix == ".jsonl" else preview(source)
    return bool(_JSON_START.match(start)) and '"task"' in start and '"model"' in start


ARCHIVE_FORMAT = _format((".eval",), _claims_archive, _archived_log)
JSON_FORMAT = _format((), _claims_json, _json_log)
