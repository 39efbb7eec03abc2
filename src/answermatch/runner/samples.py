"""A row that holds a list of responses, as one row for each of them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from answermatch.files.cells import from_cell
from answermatch.files.columns import simplify
from answermatch.files.rows import Row

_OF_SAMPLES = ("candidates", "samples", "generations", "responses", "completions")
"""Under these names, any list is of samples. Under others, such as "outputs", it may be one answer."""
_LIST_KINDS = ("set", "list", "tool_calls")
_EACH_ITS_OWN = ("finish_reason", "label", "confidence", "tests_pass", "score")
_LISTS = {listed: name for name in _EACH_ITS_OWN for listed in (name, f"{name}s")}
"""The columns that may hold a list with a value for each sample."""


def one_row_a_sample(rows: Iterable[Row], kind: str = "auto") -> Iterator[Row]:
    """`kind` is that of the rows that state none."""
    for row in rows:
        column = row.renamed.get("response", "response")
        if row.problem or (column == "response" and type(row.fields.get(column)) is str and "logged" not in row.fields):
            yield row
        elif found := _samples(row, column, kind):
            yield from _split(row, *found)
        else:
            yield row


def _samples(row: Row, column: str, kind: str) -> tuple[str, list[Any]] | None:
    fields = row.fields
    value = fields.get("response")
    if "logged" in fields and isinstance(repeats := fields.get("candidates"), list) and repeats[:1] == [value]:
        return "candidates", repeats
    if is_plural := simplify(column.rpartition(".")[2]) in _OF_SAMPLES:
        value = from_cell("candidates", value)
    if not isinstance(value, list | tuple) or not value or _is_conversation(value):
        return None
    kind, reference = fields.get("kind") or kind, fields.get("reference")
    has_objects = isinstance(reference, list) and (kind == "fields" or any(isinstance(x, Mapping) for x in reference))
    may_be_one_answer = kind in _LIST_KINDS or has_objects or fields.get("tools")
    are_texts = len(value) > 1 and all(each is None or isinstance(each, str) for each in value)
    are_conversations = all(isinstance(each, list) and each and _is_conversation(each) for each in value)
    return (column, list(value)) if is_plural or are_conversations or (are_texts and not may_be_one_answer) else None


def _is_conversation(value: Iterable[Any]) -> bool:
    """Replies that all come from the assistant, with no turn between them, are samples."""
    roles = [each.get("role") if isinstance(each, Mapping) else None for each in value]
    return all(roles) and (len(roles) == 1 or len(set(map(str, roles))) > 1)


def _split(row: Row, column: str, samples: list[Any]) -> Iterator[Row]:
    renamed = {name: path for name, path in row.renamed.items() if name != "response"}
    lists = {name: from_cell("scores", row.fields.get(name)) for name in _LISTS if name in row.fields}
    beside = {name: each for name, each in lists.items() if isinstance(each, list) and len(each) == len(samples)}
    # Without it, nothing in a verdict file would say that the samples belong together.
    own_id = {} if any(row.fields.get(name) not in (None, "") for name in ("id", "item")) else {"id": row.line}
    kept = {f"input_{name}": row.given[name] for name in ("sample", "response") if name in row.given and name != column}
    for number, sample in enumerate(samples):
        # A log's score is for the first response.
        gone = {column, *beside, *["logged"] * (number > 0)}
        new = {**own_id, **({} if "logged" in row.given else kept), "sample": number, "response": sample}
        if isinstance(sample, Mapping) and "text" in sample and not isinstance(row.fields.get("reference"), Mapping):
            new |= {"response": sample["text"]} | {name: sample[name] for name in _EACH_ITS_OWN if name in sample}
        new |= {_LISTS[name]: values[number] for name, values in beside.items()}
        given, fields = ({k: v for k, v in whole.items() if k not in gone} | new for whole in (row.given, row.fields))
        yield Row(given, fields, row.source, row.line, renamed)
