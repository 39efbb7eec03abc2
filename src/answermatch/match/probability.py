"""The probability that a model gave to the right class, from a row's log-probabilities."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from answermatch.extract import options
from answermatch.extract.inputs import UnusableError, as_text, choice_texts, question_text
from answermatch.files import jsontext
from answermatch.match.fields.verdict import reference_value
from answermatch.match.references import references
from answermatch.match.structured.values import as_json, is_given, text_of
from answermatch.records import Item, Verdict

_DECORATION = re.compile(r"""^[\s▁Ġ("'*]+|[\s.,:)"'*]+$""")
_MAX_CLASSES_SHOWN = 10
_MAX_CLASS_CHARS = 60

Scored = list[tuple[str, float]]


def with_probability(verdict: Verdict, item: Item) -> Verdict:
    """The verdict with the probability in its details. Log-probabilities that cannot be used never change it."""
    logprobs = (item.row or {}).get("logprobs")
    if verdict.status == "error" or not is_given(logprobs):
        return verdict
    if (categorical := _categorical(verdict, item)) is None:
        return verdict
    try:
        logprobs = jsontext.decode(logprobs) if isinstance(logprobs, str) else as_json(logprobs, "logprobs")
        found = _probabilities(logprobs, *categorical)
    except (UnusableError, ValueError, TypeError, LookupError, AttributeError):
        found = {"probability_problem": "the logprobs are not in a known form, or are not logarithms"}
    return replace(verdict, details=(verdict.details or {}) | found) if found else verdict


def _categorical(verdict: Verdict, item: Item) -> tuple[Verdict, Item] | None:
    """The row as one of a class. An object with one plain field, such as {"label": "spam"}, stands for its value."""
    if verdict.kind != "fields":
        return (verdict, item) if verdict.kind in ("choice", "text", "exact", "number") else None
    try:
        [(key, right)] = reference_value(item.reference, "fields").items()
    except (UnusableError, AttributeError, ValueError):
        return None
    if isinstance(right, dict | list):
        return None
    try:
        said = text_of(jsontext.decode(verdict.answer or "")[key])
    except (ValueError, LookupError, TypeError):
        said = None
    return replace(verdict, answer=said), replace(item, reference=text_of(right))


def _probabilities(logprobs: Any, verdict: Verdict, item: Item) -> dict[str, Any]:
    right, names, is_closed = _classes(verdict, item)
    if isinstance(logprobs, Mapping) and not {"content", "top_logprobs"} & set(logprobs):
        scored, is_complete = [(str(name), float(value)) for name, value in logprobs.items()], True
    elif isinstance(logprobs, Sequence) and not any(isinstance(entry, Mapping) for entry in logprobs):
        # Any other length is one number for each token of the response, which says nothing of the classes.
        letters = list(dict.fromkeys(names.values()))
        is_per_option = is_closed and len(logprobs) == len(letters)
        scored, is_complete = list(zip(letters, map(float, logprobs), strict=True)) if is_per_option else [], True
    else:
        scored, is_complete = _at_the_answer(_positions(logprobs), verdict.answer or "", names), False
    if any(not value <= 1e-6 for _, value in scored):
        raise ValueError("not a logarithm")
    classed = [
        (_class_of(token, names, not is_complete) or (None if is_closed else _key(token)), v) for token, v in scored
    ]
    known = [(name, value) for name, value in classed if name and value > -math.inf]
    if not known or not right:
        return {}
    # Subtracting the largest keeps the likelihoods of whole options, such as -900, from vanishing.
    shift = max(value for _, value in known) if is_complete or is_closed else 0.0
    masses: dict[str, float] = {}
    for name, value in known:
        masses[name] = masses.get(name, 0.0) + math.exp(value - shift)
    total = sum(masses.values()) if is_complete or is_closed else 1.0
    likeliest = sorted(masses, key=lambda name: -masses[name])[:_MAX_CLASSES_SHOWN]
    return {
        "probability": min(sum(masses.get(name, 0.0) for name in right) / total, 1.0),
        "class_probabilities": {name: masses[name] / total for name in likeliest},
    }


def _classes(verdict: Verdict, item: Item) -> tuple[set[str], dict[str, str], bool]:
    """The right classes, the class of each spelling, and whether those are all the classes."""
    if verdict.kind != "choice":
        given = item.reference if isinstance(item.reference, list | tuple) else [item.reference]
        right = {key for text in given if len(key := _key(as_text(text, "reference"))) <= _MAX_CLASS_CHARS}
        return right, {name: name for name in (*right, _key(verdict.answer or "")) if name}, False
    [reference] = references(item.reference, "choice", question_text(item.question), choice_texts(item.choices))
    texts = reference.choices
    letters = [options.letter(index) for index in range(len(texts) or options.MAX_OPTIONS)]
    names = {_key(letter): letter for letter in letters}
    for text, letter in zip(texts, letters, strict=False):
        names.setdefault(_key(text), letter)
    return set() if "," in reference.text else {reference.text}, names, bool(texts)


def _positions(logprobs: Any) -> list[tuple[str, Scored]]:
    """Each token with its alternatives, from the chat form, the completions form, or one list of alternatives."""
    if isinstance(logprobs, Mapping) and "tokens" in logprobs:
        pairs = zip(logprobs["tokens"], logprobs["top_logprobs"] or (), strict=False)
        return [(token, list((top or {}).items())) for token, top in pairs]
    entries = (logprobs.get("content", [logprobs]) if isinstance(logprobs, Mapping) else logprobs) or []
    if entries and not any("top_logprobs" in entry for entry in entries):
        entries = [max(entries, key=lambda entry: entry["logprob"]) | {"top_logprobs": entries}]
    return [
        (entry["token"], [(top["token"], top["logprob"]) for top in entry["top_logprobs"]])
        for entry in entries
        if entry.get("top_logprobs")
    ]


def _at_the_answer(positions: list[tuple[str, Scored]], answer: str, names: dict[str, str]) -> Scored:
    """The alternatives where the response last names its answer. The article "a" is not the option A."""
    said = names.get(_key(answer))
    naming = [(token, top) for token, top in positions if said and _class_of(token, names, True) == said]
    exact = [(token, top) for token, top in naming if _DECORATION.sub("", token) == answer]
    chosen = exact or naming or (positions if len(positions) == 1 else [])
    return chosen[-1][1] if chosen else []


def _class_of(token: str, names: dict[str, str], may_be_a_start: bool) -> str | None:
    key = _key(token)
    if key in names or not may_be_a_start or len(key) < 2 or not key.isalpha():
        return names.get(key)
    # A class's first token stands for it, unless another class starts the same way.
    starting = {name for spelling, name in names.items() if spelling.startswith(key)}
    return starting.pop() if len(starting) == 1 else None


def _key(text: str) -> str:
    return _DECORATION.sub("", text[: 10 * _MAX_CLASS_CHARS]).casefold()
