"""Tool calls in the forms that APIs return."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from answermatch.files import replies
from answermatch.match.structured import literals
from answermatch.match.structured.calls.call import Call
from answermatch.match.structured.calls.tools import Tools

_NAME_KEYS = ("name", "function", "tool", "tool_name", "function_name")
_ARGUMENT_KEYS = ("arguments", "input", "parameters", "args", "kwargs", "params", "tool_input")
_CALL_TYPES = ("function", "function_call", "tool_use", "tool_call")
WRAPPERS = ("tool_calls", "function_call", "functionCall", "toolUse", "function", "ground_truth")
_ID_KEYS = ("call_id", "toolUseId", "id")


def calls_in_value(value: Any, tools: Tools, *, native: bool = True) -> Iterator[Call]:
    """The calls in a response object, a message, a conversation's last turn, or a list of calls.

    In a `native` value, one that an API returned, arguments are not repaired: no client would repair them.
    """
    if isinstance(value, list):
        for inner in replies.last_turn(value):
            yield from calls_in_value(inner, tools, native=native)
    elif isinstance(value, dict) and replies.is_assistants(value):
        if wrapper := next((key for key in WRAPPERS if value.get(key) and isinstance(value[key], dict | list)), None):
            entries = value[wrapper] if isinstance(value[wrapper], list) else [value[wrapper]]
            for entry in entries:
                found = list(calls_in_value(entry, tools, native=native))
                for each in found or [named_call(entry, native) or Call("", problem="a call has no name")]:
                    yield replace(each, id=value.get("id")) if wrapper == "function" else each
        elif _is_call(value, tools) and (call := named_call(value, native)):
            yield call
        elif samples := replies.samples(value):
            yield from calls_in_value(samples[:1], tools, native=native)
        elif (name := _only_key(value, tools)) is not None:
            yield call_with(name, value[name], native)
        else:
            for key in replies.ENVELOPES:
                yield from calls_in_value(value.get(key), tools, native=native)


def is_known_form(value: Any) -> bool:
    """Whether a value with no call and no text is an empty reply, and not a form that cannot be read."""
    if isinstance(value, list):
        return all(map(is_known_form, value))
    known = {"role", "type", "choices", "candidates", *WRAPPERS, *replies.ENVELOPES}
    return not isinstance(value, dict) or not value or not known.isdisjoint(value)


def _is_call(value: dict[str, Any], tools: Tools) -> bool:
    name = next((value[key] for key in _NAME_KEYS if isinstance(value.get(key), str)), None)
    has_arguments = any(key in value for key in _ARGUMENT_KEYS)
    return (
        name is not None
        and "role" not in value
        and (has_arguments or value.get("type") in _CALL_TYPES or name in tools)
    )


def _only_key(value: dict[str, Any], tools: Tools) -> str | None:
    """The tool's name in BFCL's {name: arguments}."""
    if len(value) != 1:
        return None
    [(name, arguments)] = value.items()
    return name if name in tools and isinstance(arguments, dict | str) else None


def named_call(value: Any, native: bool) -> Call | None:
    name = next((value[key] for key in _NAME_KEYS if isinstance(value, dict) and isinstance(value.get(key), str)), "")
    if not name:
        return None
    call = call_with(name, next((value[key] for key in _ARGUMENT_KEYS if key in value), {}), native)
    return replace(call, id=next((value[key] for key in _ID_KEYS if key in value), None))


def call_with(name: str, arguments: Any, native: bool) -> Call:
    repairs: list[str] = []
    if isinstance(arguments, str) and arguments.strip():
        try:
            arguments, repairs = literals.parse(arguments, repair=not native)
        except ValueError as problem:
            cause = f"the arguments of {name} are {problem}"
            return Call(name, problem=cause) if native else Call.unreadable(name, cause)
    if arguments in (None, ""):
        return Call(name)
    if not isinstance(arguments, dict):
        return Call(name, problem=f"the arguments of {name} are not an object")
    return Call(name, arguments, tuple(repairs))
