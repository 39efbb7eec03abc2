"""The samples files of lm-evaluation-harness, which hold each question once for every filter."""

import json
import logging
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from answermatch.files.cells import from_cell
from answermatch.files.logs import base
from answermatch.files.logs.base import Log, Records
from answermatch.files.rows import Record
from answermatch.files.sources import NothingToGradeError, Source

_log = logging.getLogger(__name__)

TOOL = "lm-eval"
_FILE_NAME = re.compile(r"samples_(?P<task>.+)_(?P<date>\d{4}-\d\d-\d\dT[\d.-]*\d)\.json")
_NOT_METRICS = frozenset({"doc_id", "doc", "target", "arguments", "resps", "filtered_resps", "filter", "metrics"})
_NOT_MATCHING = re.compile(r"pass@|pass_at_|_level_(?:strict|loose)_acc")
_LETTER = re.compile(r"\s*\(?[A-Z]\)?\s*")
_QUESTION_KEYS = ("question", "Question", "problem", "Problem", "query", "input", "sentence", "goal")


def question_of(doc: Mapping[str, Any]) -> str | None:
    return next((doc[key] for key in _QUESTION_KEYS if isinstance(doc.get(key), str)), None)


def choices_of(doc: Mapping[str, Any]) -> list[Any] | None:
    options = doc.get("choices") or doc.get("options")
    options = options.get("text") if isinstance(options, Mapping) else options
    return options if isinstance(options, list) and all(isinstance(text, str) for text in options) else None


def _requests(sample: dict[str, Any]) -> list[Sequence[Any]]:
    arguments = sample.get("arguments") or []
    return [list(request.values()) for request in arguments.values()] if isinstance(arguments, dict) else arguments


def _metrics(sample: dict[str, Any]) -> dict[str, Any]:
    names = sample.get("metrics") or [name for name in sample if name not in _NOT_METRICS]
    return {name: sample.get(name) for name in names if not name.endswith("_hash")}


def _generated(sample: dict[str, Any], doc: dict[str, Any]) -> dict[str, Any]:
    responses = sample["resps"][0]
    responses = [responses] if isinstance(responses, str) else responses
    reference = from_cell("reference", sample["target"])
    # DROP's target is only the names of its keys. Each accepted answer is a list of spans, which are all needed.
    if isinstance(reference, str) and {"number", "spans"} <= set(reference.split(",")):
        reference = [", ".join(spans) for spans in doc["answers"] if any(spans)]
    choices = choices_of(doc) if isinstance(reference, str) and _LETTER.fullmatch(reference) else None
    row = base.present(choices=choices) | {"reference": reference, "response": responses[0]}
    return row | base.present(candidates=responses if len(responses) > 1 else None)


def _right_options(sample: dict[str, Any], choices: list[str], pick: int, metric: str) -> list[int]:
    target = base.parsed(sample["target"])
    if isinstance(target, list) and target and all(type(index) is int for index in target):
        return target
    text = str(target).strip()
    readings = [int(text)] if text.isdecimal() and int(text) < len(choices) else []
    readings += [index for index, choice in enumerate(choices) if choice == text]
    if not readings:
        raise ValueError(f"the target {text[:40]!r} is none of the options")
    # Among options that are numbers, "2" may be an index or an option. The harness's own score tells which it meant.
    return [next((index for index in readings if (index == pick) == sample.get(metric)), readings[0])]


def _ranked(sample: dict[str, Any], doc: dict[str, Any], name: str) -> dict[str, Any]:
    requests, metrics = _requests(sample), _metrics(sample)
    logprobs = [float(repeats[0][0]) for repeats in sample["resps"]] if len(requests) > 1 else []
    if "acc_mutual_info" in metrics:
        # The second half are the same options with no question before them.
        logprobs = logprobs[: len(logprobs) // 2]
    if len(logprobs) < 2 or any(0 < (base.share(metrics.get(key)) or 0) < 1 for key in ("acc", "acc_norm")):
        raise NothingToGradeError(f"{name}: this task scores the probability of a text, so there is no answer to grade")
    choices = [str(request[1]).strip() for request in requests[: len(logprobs)]]
    if len(set(choices)) == 1:
        raise NothingToGradeError(f"{name}: this task varies the context, and its log does not say which one is right")
    metric = "acc_norm" if "acc_norm" in metrics and "acc" not in metrics else "acc"
    lengths = [max(len(choice), 1) if metric == "acc_norm" else 1 for choice in choices]
    pick = base.likeliest([logprob / length for logprob, length in zip(logprobs, lengths, strict=True)])
    right = _right_options(sample, choices, pick, metric)
    listed = choices_of(doc)
    if listed and len(listed) == len(choices) and all(map(_LETTER.fullmatch, choices)):
        choices = listed
    return base.ranked_options(choices, pick, right)


def _row(sample: dict[str, Any], name: str, task: str | None, model: str | None) -> dict[str, Any]:
    doc, metrics = sample.get("doc") or {}, _metrics(sample)
    if any(map(_NOT_MATCHING.search, metrics)):
        raise NothingToGradeError(f"{name}: this task runs checks on each response, and has no reference to match")
    first = sample["resps"][0]
    is_generated = isinstance(first, str) or (isinstance(first[0], str) and not _is_rolling(metrics))
    graded = _generated(sample, doc) if is_generated else _ranked(sample, doc, name)
    filter_ = sample.get("filter", "none")
    # "acc" goes first because it is the metric that the likeliest option reproduces.
    names = sorted(metrics, key=lambda metric: metric != "acc")
    scores = {metric if filter_ == "none" else f"{metric},{filter_}": metrics[metric] for metric in names}
    answer = next(iter(sample["filtered_resps"]), None) if is_generated else None
    was_extracted = isinstance(answer, str) and answer != graded["response"]
    return {
        **base.identity(task, sample["doc_id"]),
        **base.present(model=model, question=question_of(doc)),
        **graded,
        "doc": doc,
        "logged": base.logged(TOOL, scores, answer if was_extracted else None),
    }


def _is_rolling(metrics: Mapping[str, Any]) -> bool:
    return "bits_per_byte" in metrics or any(name.endswith("_perplexity") for name in metrics)


def _model(folder: str, date: str) -> str | None:
    """A samples file does not name its model, but the results file of the same run does."""
    try:
        with open(os.path.join(folder, f"results_{date}.json"), "rb") as file:
            return str(json.load(file)["model_name"]) or None
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None


def _sample_key(sample: dict[str, Any]) -> int:
    """More than the number, which the questions of several tasks share where files were joined."""
    return hash(repr([sample.get(part) for part in ("doc_id", "doc", "target", "resps")]))


def _merged(records: Records, source: Source) -> Iterator[tuple[int, Record]]:
    folder, name = os.path.split(source.name)
    named = _FILE_NAME.match(name)
    task, model = (named["task"], _model(folder, named["date"])) if named else (None, None)
    rows: dict[object, tuple[int, Record]] = {}
    count = 0
    for line, sample in records:
        count += 1
        row = base.converted(sample, TOOL, lambda sample: _row(sample, source.name, task, model))
        key = _sample_key(sample) if isinstance(sample, dict) and isinstance(row, dict) else (count,)
        kept = rows.setdefault(key, (line, row))[1]
        if isinstance(kept, dict) and isinstance(row, dict):
            kept["logged"]["scores"] |= row["logged"]["scores"]
    if count > len(rows):
        _log.info("%s: %s lines hold %s questions, and each counts once", source.name, f"{count:,}", f"{len(rows):,}")
    yield from rows.values()


def _rows(records: Records, source: Source) -> Records:
    name = os.path.basename(source.name)
    is_dated = _FILE_NAME.match(name)
    return base.once(
        _merged(records, source), source, lambda row: is_dated and (name, row["id"], row.get("model"), row["response"])
    )


LOG = Log(lambda record: {"doc_id", "resps", "filtered_resps", "target"} <= record.keys(), _rows)
