"""A row as the page's scripts get it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from answermatch.extract.inputs import UnusableError, as_text, choice_texts, question_text, response_text
from answermatch.files import jsontext
from answermatch.files.rows import Row
from answermatch.records import STRUCTURED_KINDS, Verdict

Tag = tuple[str, str]
"""A facet and a value, by which a filter finds a row."""
_EXPORT_COLUMNS = frozenset({"label", "draw"})


class Entry(msgspec.Struct, frozen=True, gc=False):
    """A graded row, or any other whose outcome can be told as a verdict."""

    row: Row
    verdict: Verdict
    tags: Sequence[Tag] = ()
    more: dict[str, Any] = {}
    """Further members of its record."""
    outcome: str | None = None
    """Stands for the status, where the row is neither correct nor incorrect but, say, dropped."""


def embed(value: object) -> bytes:
    """JSON that can neither end the script element that holds it nor start a comment in it."""
    return jsontext.encode(value).replace(b"<", b"\\u003c")


def record_of(entry: Entry) -> dict[str, Any]:
    row, verdict = entry.row, entry.verdict
    said = {key: value for key, value in msgspec.structs.asdict(verdict).items() if value is not None}
    record: dict[str, Any] = {"fields": _fields(row), "verdict": said | {"status": entry.outcome or verdict.status}}
    shown = _readable(row.fields, verdict)
    response = shown.get("response", row.fields.get("response"))
    if verdict.span and isinstance(response, str):
        # JavaScript counts in UTF-16.
        record["span"] = [len(response[:place].encode("utf-16-le", "surrogatepass")) // 2 for place in verdict.span]
    if shown:
        record["shown"] = shown
    with suppress(UnusableError):
        if choices := choice_texts(row.fields.get("choices")):
            record["choices"] = choices
    reference = row.fields.get("reference")
    if reference and isinstance(reference, list) and verdict.kind not in STRUCTURED_KINDS:
        with suppress(UnusableError):
            record["references"] = [as_text(one, "reference") for one in reference]
    return record | entry.more


def _fields(row: Row) -> dict[str, str | list[str]]:
    """Text as it is. Any other value as its JSON in a list, which the browser exports without rounding a number."""
    originals = set(row.renamed.values()) - set(row.renamed)
    return {
        f"input_{name}" if name in _EXPORT_COLUMNS else name: value if type(value) is str else [_json(value)]
        for name, value in row.fields.items()
        if name != "verdict" and name not in originals and (value is not None or name in ("reference", "response"))
    }


def _readable(fields: Mapping[str, Any], verdict: Verdict) -> dict[str, str]:
    """The text of a question or a response that is something else in the row, such as a conversation."""
    shown = {}
    if not isinstance(question := fields.get("question"), str) and (text := question_text(question)):
        shown["question"] = text
    if not isinstance(response := fields.get("response"), str):
        # A tool call is in the message and not in its text.
        if verdict.kind not in STRUCTURED_KINDS or verdict.span:
            with suppress(UnusableError):
                shown["response"] = response_text(response)
        if "response" not in shown and response is not None:
            shown["response"] = _indented(response)
    if isinstance(reference := fields.get("reference"), dict):
        shown["reference"] = _indented(reference)
    return shown


def _json(value: object) -> str:
    return jsontext.encode(value).decode()


def _indented(value: object) -> str:
    try:
        return msgspec.json.format(_json(value))
    except msgspec.DecodeError:  # a lone surrogate
        return _json(value)
