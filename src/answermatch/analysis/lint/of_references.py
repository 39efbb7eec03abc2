"""Fields whose references show that one right value is written in several ways."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from answermatch.analysis.lint.finding import Finding, spelling_key
from answermatch.match.fields.schema import Schema, Shape, load_schema
from answermatch.match.fields.verdict import reference_value
from answermatch.match.structured.paths import ROOT, child
from answermatch.match.structured.values import exact_number, identity, shown, text_of, type_of
from answermatch.values.dates import parse_moment

_MAX_DISTINCT = 2_000
_MAX_FIELDS = 5_000
_MAX_ENUM = 20
_SENTENCE_WORDS = 6
_INEXACT_DIGITS = 10


@dataclass(slots=True)
class _Seen:
    """What one field has held. Of very many distinct values, the first are kept."""

    types: Counter[str] = field(default_factory=Counter)
    strings: Counter[str] = field(default_factory=Counter)
    orders: dict[frozenset[Any], list[Any]] = field(default_factory=dict)
    two_orders: tuple[list[Any], list[Any]] | None = None
    has_repeats: bool = False
    long_number: Any = None


class ReferenceLint:
    def __init__(self) -> None:
        self.fields: dict[str, _Seen] = {}
        self._violations: dict[str, str] = {}

    def add_row(self, row: Mapping[str, Any], schema: Schema | None) -> None:
        """Raises UnusableError."""
        reference, kind = row.get("reference"), row.get("kind")
        schema = load_schema(row["schema"]) if row.get("schema") else schema
        if kind in ("set", "list"):
            self.add(reference_value(reference, kind, schema), schema, is_set=kind == "set")
        elif isinstance(reference, str) and reference.strip() and not re.match(r"\s*(?:[\[{]|```)", reference):
            self.add(reference, schema)
        else:
            self.add(reference_value(reference, "fields", schema), schema)

    def add(self, value: Any, schema: Schema | None, is_set: bool | None = None) -> None:
        root = Shape.of(schema, value)
        waiting = [(ROOT, value, Shape(root.schema, root.nodes, root.rule, is_set))]
        while waiting:
            path, inner, shape = waiting.pop()
            if shape.rule.kind not in (None, "set", "list") or (
                path not in self.fields and len(self.fields) >= _MAX_FIELDS
            ):
                continue
            if isinstance(inner, dict):
                waiting += [(child(path, key), each, shape.field(key, each)) for key, each in inner.items()][::-1]
            elif isinstance(inner, list):
                waiting += [(child(path, None), each, shape.item(at, each)) for at, each in enumerate(inner)][::-1]
            _note(self.fields.setdefault(path, _Seen()), inner, shape)
        for violation in schema.validator.iter_errors(value) if schema else ():
            path = ROOT
            for step in violation.absolute_path:
                path = child(path, step if isinstance(step, str) else None)
            if len(self._violations) < _MAX_FIELDS:
                self._violations.setdefault(path, shown(violation.message))

    def findings(self) -> Iterator[Finding]:
        for path, seen in self.fields.items():
            if path in self._violations:
                advice = "A response that follows the schema cannot match this reference. Correct one of the two."
                yield Finding(path, "breaks_schema", self._violations[path], advice)
            for rule in (_mixed_types, _spellings, _free_text, _unclear_order, _inexact_number):
                yield from rule(path, seen)


def _note(seen: _Seen, value: Any, shape: Shape) -> None:
    seen.types[type_of(value)] += 1
    keywords = {keyword for node in shape.nodes for keyword in node}
    if type_of(value) == "string":
        if not {"enum", "const"} & keywords and (value in seen.strings or len(seen.strings) < _MAX_DISTINCT):
            seen.strings[value] += 1
    elif isinstance(value, float):
        if not shape.rule.tolerance and len(exact_number(value).as_tuple().digits) >= _INEXACT_DIGITS:
            seen.long_number = value
    elif isinstance(value, list) and len(value) > 1:
        is_declared = shape.unordered is not None or shape.rule.kind or {"uniqueItems", "prefixItems"} & keywords
        if not is_declared and len(seen.orders) < _MAX_DISTINCT:
            items = frozenset(map(identity, value))
            seen.has_repeats |= len(items) < len(value)
            if identity(earlier := seen.orders.setdefault(items, value)) != identity(value):
                seen.two_orders = seen.two_orders or (earlier, value)


def _mixed_types(path: str, seen: _Seen) -> Iterator[Finding]:
    types = [(name, count) for name, count in seen.types.most_common() if name != "null"]
    if len(types) > 1:
        evidence = ", ".join(f"{name} in {count:,}" for name, count in types)
        advice = 'Give it one type: "1" does not match 1, nor "true" true.'
        yield Finding(path, "mixed_types", evidence, advice, {"type": types[0][0]})


def _spellings(path: str, seen: _Seen) -> Iterator[Finding]:
    groups: dict[str, list[str]] = {}
    for text, _ in seen.strings.most_common():
        groups.setdefault(spelling_key(text), []).append(text)
    forms = {re.sub(r"[^\W\d]+", "a", re.sub(r"\d{1,2}", "9", text)): text for text in seen.strings}
    if len(forms) > 1 and all(len(text) < 40 and parse_moment(text) for text in seen.strings):
        advice = "Write every date in one form, or compare the field as a date."
        yield Finding(
            path, "spellings", f"dates in several forms: {_quoted(forms.values())}", advice, {"x-match": "date"}
        )
    elif clashes := [group for group in groups.values() if len(group) > 1]:
        evidence = "; ".join(_quoted(group) for group in clashes[:3])
        if len(groups) <= _MAX_ENUM:
            advice = "Make it an enum, and correct the references to these spellings."
            yield Finding(path, "spellings", evidence, advice, {"enum": [group[0] for group in groups.values()]})
        else:
            advice = "Correct the references to one spelling, or compare the field as text."
            yield Finding(path, "spellings", evidence, advice, {"x-match": "text"})


def _free_text(path: str, seen: _Seen) -> Iterator[Finding]:
    sentences = [text for text in seen.strings if _is_sentence(text)]
    rows, distinct = seen.strings.total(), len(seen.strings)
    if not sentences or 5 * sum(seen.strings[text] for text in sentences) < rows:
        return
    evidence = f"{distinct:,} different values in {rows:,}, such as {_quoted(sentences[:1])}"
    if distinct <= _MAX_ENUM and 2 * distinct <= rows:
        advice = "Few values occur, so make it an enum, and show the model the values."
        yield Finding(path, "free_text", evidence, advice, {"enum": [text for text, _ in seen.strings.most_common()]})
    else:
        advice = (
            "Other wording will not match. Move what matters into typed fields, then set x-match to ignore, or to text."
        )
        yield Finding(path, "free_text", evidence, advice, {"x-match": "ignore"})


def _is_sentence(text: str) -> bool:
    words = text.split()
    is_unspaced_script = len(re.findall(r"[\u3040-\u9fff]", text[:200])) >= 2 * _SENTENCE_WORDS
    is_phrase = len(words) >= 4 and sum(word.islower() for word in words) >= 3
    return len(words) >= _SENTENCE_WORDS or is_phrase or is_unspaced_script


def _unclear_order(path: str, seen: _Seen) -> Iterator[Finding]:
    """A list that repeats an item is a sequence."""
    if seen.orders and not seen.has_repeats:
        example = f"nothing says whether the order of {shown(text_of(next(iter(seen.orders.values()))), 60)} matters"
        both = seen.two_orders and "both {} and {} occur".format(*(shown(text_of(o), 60) for o in seen.two_orders))
        advice = "It is compared in order. If it is a set, add uniqueItems; if order matters, set x-match to list."
        yield Finding(path, "unclear_order", both or example, advice, {"type": "array", "uniqueItems": True})


def _inexact_number(path: str, seen: _Seen) -> Iterator[Finding]:
    if seen.long_number is not None:
        advice = "A response must repeat every digit. Round the references, or allow a tolerance."
        suggestion = {"type": "number", "x-match": {"tolerance": 0.001}}
        yield Finding(path, "inexact_number", f"values such as {seen.long_number!r}", advice, suggestion)


def _quoted(texts: Any) -> str:
    return ", ".join(f'"{shown(text, 60)}"' for text in list(texts)[:4])
