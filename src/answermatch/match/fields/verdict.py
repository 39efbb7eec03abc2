"""The verdict on a typed answer: all or nothing, with the partial credit in its details."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, cast

from answermatch.extract.inputs import UnusableError, response_text
from answermatch.files.columns import MISSING
from answermatch.files.replies import text_in
from answermatch.match.base import MAX_SHOWN_CHARS
from answermatch.match.cascade import Cascade
from answermatch.match.fields import reading
from answermatch.match.fields.compare import Comparison
from answermatch.match.fields.parsed import respelt
from answermatch.match.fields.reading import Found
from answermatch.match.fields.schema import Rule, Schema, Shape
from answermatch.match.structured import literals
from answermatch.match.structured.calls.formats import calls_in_value
from answermatch.match.structured.calls.tools import Tools
from answermatch.match.structured.paths import ROOT
from answermatch.match.structured.reply import Graded, Reply, blocks, no_answer
from answermatch.match.structured.settings import Settings
from answermatch.match.structured.values import MAX_DIFFERENCES, as_json, describe, difference, shown, text_of
from answermatch.records import Item, Kind, Status, Verdict

_ROLES = ("assistant", "model", "user", "system", "tool", "developer")
_PART_TYPES = ("text", "output_text", "thinking", "reasoning", "tool_use")


def grade_fields(settings: Settings, item: Item, kind: Kind, schema: Schema | None) -> Graded:
    """Raises UnusableError."""
    expected = reference_value(item.reference, kind, schema)
    reply, found = read_value(settings, item, expected)
    shape = Shape.of(schema, expected, settings.tolerance, settings.exact_integers)
    if kind != "fields":
        shape = replace(shape, unordered=kind == "set")
    if settings.strict:
        found = _under_strict(found)
    comparison = Comparison(loosely)
    expected, given = respelt(expected, found.value, item.reference, item.schema, settings.schema)
    comparison.compare(expected, given, shape)
    verdict = _verdict(found, comparison, kind)
    return Graded(
        verdict, found.value, expected, reply.body, partial(comparison.differences_at, expected, given, shape)
    )


def reference_value(reference: Any, kind: Kind, schema: Schema | None = None) -> Any:
    """Raises UnusableError."""
    value = as_json(reference, "reference")
    if value is None or value != value or (isinstance(value, str) and not value.strip()):
        raise UnusableError("the reference is empty")
    if isinstance(value, str):
        value = _from_text(value, kind, schema)
    if kind != "fields" and not isinstance(value, list):
        if isinstance(value, dict):
            raise UnusableError(f"the reference is an object, not a {kind}; use the kind fields")
        return [value]
    if value == {} and schema is None:
        raise UnusableError("the reference has no fields")
    return value


def _from_text(text: str, kind: Kind, schema: Schema | None) -> Any:
    text = next((block.text for block in blocks(text)), text) if text.lstrip().startswith("```") else text
    types = {str(node.get("type")) for node in Shape.of(schema, text).nodes}
    try:
        value = literals.parse(text)[0]
        return text if "string" in types and not isinstance(value, str) else value
    except ValueError as problem:
        if kind != "fields" and next(literals.literals(text), None) is None:
            return reading.split_items(text, as_text=False)
        if kind == "fields" and schema and not types & {"object", "array"} and text.lstrip()[0] not in "[{":
            return text
        raise UnusableError(f"the reference is {problem}") from None


def read_value(settings: Settings, item: Item, expected: Any) -> tuple[Reply, Found]:
    response = item.response
    if not isinstance(response, str | None):
        try:
            response = as_json(response, "response")
        except UnusableError as problem:
            return Reply(""), Found(problem=str(problem).removeprefix("the response ").removeprefix("is "))
        if _is_envelope(response) and not _is_envelope(expected):
            response = text_in(response) or _only_arguments(response)
        if not isinstance(response, str | None) and response == response:
            return Reply(text_of(response)), Found(response, "value")
    reply = Reply.of(response_text(response), item, settings.tags)
    if not isinstance(expected, dict | list):
        return reply, reading.find_plain_value(reply, isinstance(expected, str))
    found = reading.find_quoted_json(reply) or reading.find_json(reply, "{" if isinstance(expected, dict) else "[")
    if found is None and isinstance(expected, list) and not any(isinstance(inner, dict | list) for inner in expected):
        texts = [inner for inner in expected if isinstance(inner, str)]
        found = reading.find_items(reply, len(texts) == len(expected), not any(" and " in text for text in texts))
    return reply, found or Found(state=reply.state())


def _is_envelope(value: Any) -> bool:
    """Whether a value is what an API puts around an answer: a whole response, messages, or their parts."""
    if isinstance(value, dict) and (inner := value.get("choices") or value.get("output")):
        return isinstance(inner, list) and any(_is_envelope(part) for part in inner)
    parts = value if isinstance(value, list) else [value]
    return bool(parts) and all(isinstance(part, dict) and _is_message(part) for part in parts)


def _is_message(part: dict[str, Any]) -> bool:
    message = part["message"] if isinstance(part.get("message"), dict) else part
    has_role = message.get("role") in _ROLES and not {"content", "tool_calls"}.isdisjoint(message)
    return has_role or (part.get("type") in _PART_TYPES and not {"text", "thinking", "input"}.isdisjoint(part))


def _only_arguments(envelope: Any) -> Any:
    """Some APIs give typed output only as the arguments of a forced call."""
    calls = list(calls_in_value(envelope, Tools()))
    return calls[0].arguments if len(calls) == 1 and not calls[0].problem else ""


def _under_strict(found: Found) -> Found:
    if found.value is not MISSING and found.repairs:
        problem = f"not valid as written ({', '.join(found.repairs)}), and strict grading makes no repair"
        return Found(MISSING, found.rule, found.span, problem=problem)
    if found.value is not MISSING and not found.marked:
        return Found(state="no_final_answer", problem="strict grading needs the answer alone, fenced or marked")
    return found


def _verdict(found: Found, comparison: Comparison, kind: Kind) -> Verdict:
    details = _details(found, comparison)
    if found.state != "answered":
        reason = "the response offers several answers" if found.state == "hedged" else found.problem or ""
        return no_answer(found.state, "JSON" if kind == "fields" else f"a {kind}", details, reason)
    status: Status = "correct"
    score, reason = 1.0, "every field matches" if kind == "fields" else f"the {kind}s are equal"
    if found.problem:
        status, score, reason = "incorrect", 0.0, f"the answer is {found.problem}"
        details["differences"] = [difference(ROOT, "invalid")]
    elif comparison.differences:
        status, score = ("incorrect", 0.0) if comparison.is_wrong else ("undecided", comparison.chance)
        reason = describe(details["differences"], len(comparison.differences))
    answer = None if found.value is MISSING else shown(text_of(found.value), MAX_SHOWN_CHARS)
    return Verdict(status, score, kind, reason, answer, "answered", found.rule, found.span, kind, details)


def _details(found: Found, comparison: Comparison) -> dict[str, Any]:
    sure_first = sorted(comparison.differences, key=lambda entry: entry[1] == "unsure")
    is_match = found.value is not MISSING and not comparison.differences
    details: dict[str, Any] = {
        "fields": comparison.fields,
        "partial": comparison.matched / comparison.values if comparison.values else float(is_match),
        "differences": [difference(*entry) for entry in sure_first[:MAX_DIFFERENCES]],
        "repairs": found.repairs,
    }
    if comparison.sets:
        details["sets"] = {
            name: {
                **sizes,
                "precision": sizes["shared"] / sizes["given"] if sizes["given"] else None,
                "recall": sizes["shared"] / sizes["expected"] if sizes["expected"] else None,
            }
            for name, sizes in comparison.sets.items()
        }
    return details


def loosely(expected: Any, given: Any, rule: Rule) -> Verdict:
    item = Item(text_of(given), text_of(expected), finish_reason="stop")
    try:
        return _rules(rule.tolerance, rule.exact_integers).grade(item, cast(Kind, rule.kind))
    except UnusableError as problem:
        raise UnusableError(f"in a field with x-match {rule.kind}, {problem}") from None


@lru_cache(maxsize=32)
def _rules(tolerance: Fraction | None, exact_integers: bool) -> Cascade:
    return Cascade(tolerance, False, (), (), exact_integers=exact_integers)
