"""The details files of lighteval, in its present layout and the flat one of version 0.9."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from answermatch.files.logs import base
from answermatch.files.logs.base import Log, Records, parsed
from answermatch.files.rows import Record
from answermatch.files.sources import NothingToGradeError, Source

TOOL = "lighteval"
_FILE_NAME = re.compile(r"details_(?P<task>[^/]+)_\d{4}-\d\d-\d\dT[\d.-]+\.\w+(?:\.gz)?$")
_MODEL_FOLDER = re.compile(r"(?:.*/)?details/(?P<model>.+)/\d{4}-\d\d-\d\dT[\d.-]+/[^/]+")


def _listed(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def _flattened(values: list[Any]) -> list[Any]:
    return [inner for value in values for inner in _listed(value)]


def _nested(record: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """The question, the model's output and the metrics."""
    if "predictions" not in record:
        doc, output, metrics = (
            parsed(record.get(name) or record.get(f"__{name}__")) for name in ("doc", "model_response", "metric")
        )
        return doc, output, metrics or {}
    doc = {name: parsed(record.get(name)) for name in ("choices", "gold_index", "gold")}
    doc["specific"] = record.get("specifics")
    predictions = _listed(parsed(record["predictions"]))
    texts = _flattened(predictions)
    is_text = all(isinstance(text, str) for text in texts)
    output = {"text": texts} if is_text else {"logprobs": [_listed(scored)[0] for scored in predictions]}
    return doc | {"query": record.get("example")}, output, parsed(record.get("metrics")) or {}


def _graded(doc: dict[str, Any], output: dict[str, Any], name: str) -> dict[str, Any]:
    choices, right = _listed(doc.get("choices")), _listed(parsed(doc.get("gold_index")))
    if isinstance(letters := doc.get("choices"), str) and letters.startswith("AB"):  # MMLU-Pro
        choices = list(letters)
    if texts := _listed(output.get("text")):
        golds = _flattened(_listed(doc.get("gold")) or [choices[int(index)] for index in right if choices])
        row = {"reference": golds[0] if len(golds) == 1 else golds, "response": texts[0]}
        return row | base.present(candidates=texts if len(texts) > 1 else None)
    # TruthfulQA lists the options of mc1 and then those of mc2, which scores no single answer.
    choices = choices[: (parsed(doc.get("specific")) or {}).get("len_mc1")]
    logprobs = [float(logprob) for logprob in _listed(output.get("logprobs"))[: len(choices)]]
    if not logprobs:
        return {"reference": None, "response": None}
    if len(logprobs) == 1:
        raise NothingToGradeError(f"{name}: this task scores the probability of a text, so there is no answer to grade")
    options = [str(choice).strip() for choice in choices]
    return base.ranked_options(options, base.likeliest(logprobs), [int(index) for index in right])


def _rows(records: Records, source: Source) -> Iterator[tuple[int, Record]]:
    path = source.name.replace("\\", "/")
    named, placed = _FILE_NAME.search(path), _MODEL_FOLDER.fullmatch(path)

    def row(record: dict[str, Any], index: int) -> dict[str, Any]:
        doc, output, metrics = _nested(record)
        graded = _graded(doc, output, source.name)
        key = index if doc.get("id") in (None, "") else doc["id"]
        failure = "the log holds no output for this question" if graded["response"] is None else None
        return {
            **base.identity(named["task"] if named else doc.get("task_name") or None, key),
            **base.present(model=placed["model"] if placed else None, question=doc.get("query")),
            **graded,
            "logged": base.logged(
                TOOL, dict(sorted(metrics.items(), key=lambda pair: "mc1" not in pair[0])), error=failure
            ),
        }

    for index, (line, record) in enumerate(records):
        yield line, base.converted(record, TOOL, lambda record: row(record, index))  # noqa: B023


def _claims(record: Mapping[str, Any]) -> bool:
    layouts = (
        {"doc", "model_response", "metric"},
        {"__doc__", "__model_response__"},
        {"full_prompt", "predictions", "gold_index"},
    )
    return any(names <= record.keys() for names in layouts)


LOG = Log(_claims, _rows)
