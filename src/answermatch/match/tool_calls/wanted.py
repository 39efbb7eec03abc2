"""The calls that a reference wants, and how a call's arguments differ from them."""

import re
from dataclasses import dataclass
from typing import Any

from answermatch.extract.inputs import UnusableError
from answermatch.files.columns import MISSING
from answermatch.files.replies import text_in
from answermatch.match.structured import literals
from answermatch.match.structured.calls import formats
from answermatch.match.structured.calls.text import calls_in_text
from answermatch.match.structured.calls.tools import Tools
from answermatch.match.structured.paths import child
from answermatch.match.structured.values import as_json, difference, identity, type_of
from answermatch.match.tool_calls.conversation import calls_made

_OMITTED = ""
_NO_CALL = re.compile(r"\s*(?:none|null|no[ _](?:tool[ _])?calls?)\s*", re.IGNORECASE)
_IGNORED_BY_BFCL = re.compile(r"[ ,./\-_*^]")
_NAME = re.compile(r"[^\W\d][\w.-]*")


@dataclass(frozen=True, slots=True)
class Wanted:
    name: str
    arguments: dict[str, Any]
    has_alternatives: bool = False
    """Whether each argument is a list of allowed values, under BFCL's rules."""
    takes_anything: bool = False
    """Whether the reference is only a tool's name, and so says nothing of the arguments."""


def wanted_calls(reference: Any, tools: Tools) -> list[Wanted]:
    """Empty where no call is wanted. Raises UnusableError."""
    value = as_json(reference, "reference")
    if isinstance(value, str):
        return _from_text(value, tools)
    if isinstance(value, dict) and "ground_truth" in value:
        value = value["ground_truth"]
    if (made := calls_made(value, tools)) is not None:
        return _checked(made)
    entries = [] if value is None else value if isinstance(value, list) else [value]
    if entries and all(isinstance(entry, str) for entry in entries):
        return [call for entry in entries for call in _from_text(entry, tools)]
    if all(map(is_keyed_by_name, entries)):
        return [
            Wanted(name, arguments, all(isinstance(allowed, list) for allowed in arguments.values()))
            for entry in entries
            for name, arguments in entry.items()
        ]
    if all(isinstance(entry, dict) and list(entry) == ["name"] for entry in entries):
        return [Wanted(str(entry["name"]), {}) for entry in entries]
    calls = list(formats.calls_in_value(value, tools, native=False))
    calls = calls or calls_in_text(text_in(value), tools)[0]
    if not calls and not all(isinstance(entry, dict) and {"role", "tool_calls"} & set(entry) for entry in entries):
        raise UnusableError(
            'the reference holds no tool call; give [{"name": ..., "arguments": {...}}], or [] for none'
        )
    return _checked(calls)


def is_keyed_by_name(entry: Any) -> bool:
    if not isinstance(entry, dict) or len(entry) != 1:
        return False
    [(name, arguments)] = entry.items()
    return isinstance(arguments, dict) and name not in (*formats.WRAPPERS, "message")


def _from_text(text: str, tools: Tools) -> list[Wanted]:
    if not text.strip():
        raise UnusableError("the reference is empty; give [] where no call is wanted")
    if _NO_CALL.fullmatch(text):
        return []
    if _NAME.fullmatch(text.strip()):
        return [Wanted(text.strip(), {}, takes_anything=True)]
    try:
        value = literals.parse(text)[0]
    except ValueError as problem:
        if re.match(r"[\s\[]*+\{", text) and not calls_in_text(text, tools)[0]:
            raise UnusableError(f"the reference is {problem}") from None
        value = None
    if isinstance(value, dict | list):
        return wanted_calls(value, tools)
    if not tools.are_defined:
        tools.expect(re.findall(r"([^\W\d][\w.-]*+)\(", text))
    if calls := calls_in_text(text, tools)[0]:
        return _checked(calls)
    raise UnusableError(f"the reference {text[:40]!r} holds no tool call; give [] where none is wanted")


def _checked(calls: list[Any]) -> list[Wanted]:
    for call in calls:
        if call.problem:
            raise UnusableError(f"in the reference, {call.problem}")
    return [Wanted(call.name, call.arguments) for call in calls]


def allowed_differences(wanted: Wanted, arguments: dict[str, Any], tools: Tools) -> list[dict[str, Any]]:
    """How the arguments differ from lists of allowed values."""
    differences = []
    for key, allowed in wanted.arguments.items():
        path, default = child(wanted.name, key), tools.default(wanted.name, key)
        may_be_omitted = (_OMITTED in allowed or not allowed) and key not in tools.required(wanted.name)
        given = arguments.get(key, default)
        if may_be_omitted and (key not in arguments or _is_default(given, default)):
            continue
        is_fractional = isinstance(given, float) and tools.type_of(wanted.name, key) == "integer"
        if given is MISSING or not any(_allows(option, given, is_fractional) for option in allowed):
            problem = "not_allowed" if key in arguments else "missing"
            differences.append(difference(path, problem, allowed, arguments.get(key, MISSING)))
    for key, given in arguments.items():
        if key not in wanted.arguments and not _is_default(given, tools.default(wanted.name, key)):
            differences.append(difference(child(wanted.name, key), "extra", MISSING, given))
    return differences


def _is_default(value: Any, default: Any) -> bool:
    return default is not MISSING and identity(value) == identity(default)


def _allows(option: Any, given: Any, is_fractional: bool = False) -> bool:
    if option == _OMITTED and given == []:
        return True
    kind = type_of(option)
    if kind != type_of(given) or (is_fractional and isinstance(option, int)):
        return False
    if kind == "string":
        return _spelling(option) == _spelling(given)
    if kind == "array":
        return len(option) == len(given) and all(map(_allows, option, given))
    if kind == "object":
        return given.keys() <= option.keys() and all(_allows_field(inner, given, key) for key, inner in option.items())
    return identity(option) == identity(given)


def _allows_field(allowed: Any, given: dict[str, Any], key: str) -> bool:
    options = allowed if isinstance(allowed, list) else [allowed]
    return any(_allows(option, given[key]) for option in options) if key in given else _OMITTED in options


def _spelling(text: str) -> str:
    return _IGNORED_BY_BFCL.sub("", text).lower().replace("'", '"')
