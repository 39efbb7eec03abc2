"""Tool calls in the forms that APIs return and that models write."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from answermatch.match.structured import literals
from answermatch.match.structured.calls.call import Call
from answermatch.match.structured.calls.python_calls import python_calls
from answermatch.match.structured.calls.tools import Tools
from answermatch.match.structured.reply import blocks

_NAME_KEYS = ("name", "function", "tool", "tool_name", "function_name")
_ARGUMENT_KEYS = ("arguments", "input", "parameters", "args", "params", "tool_input")
_CALL_TYPES = ("function", "function_call", "tool_use", "tool_call")
WRAPPERS = ("tool_calls", "function_call", "functionCall", "toolUse", "function", "ground_truth")
_ENVELOPES = ("message", "output", "content", "parts")
_TAG = re.compile(r"<(tool_call|function_call)>((?:(?!<\1>).)*?)(?:</\1>|(?=<\1>)|\Z)", re.DOTALL)
_XML_FUNCTION = re.compile(r"<function=([^<>\s]+)>((?:(?!<function=).)*?)(</function>|(?=<function=)|\Z)", re.DOTALL)
_XML_PARAMETER = re.compile(r"<parameter=([^<>\s]+)>\n?((?:(?!<parameter=).)*?)\n?</parameter>", re.DOTALL)
_NAME_THEN_JSON = re.compile(
    r"(?:\[TOOL_CALLS\]([\w.-]++)\[ARGS\]|^Action: *+([\w.-]++)\s*+Action Input:\s*+)(?=\{)", re.MULTILINE
)
_MAX_NAMED = 100
_MEANT_AS_A_CALL = re.compile(r"""["'](?:arguments|parameters|tool_calls)["']\s*:""")


def calls_in_value(value: Any, tools: Tools, *, native: bool = True) -> Iterator[Call]:
    """The calls in a response object, a message, a conversation's last turn, or a list of calls.

    In a `native` value, one that an API returned, arguments are not repaired: no client would repair them.
    """
    if isinstance(value, list):
        for inner in _last_turn(value):
            yield from calls_in_value(inner, tools, native=native)
    elif isinstance(value, dict) and value.get("role", "assistant") in ("assistant", "model"):
        if wrapper := next((key for key in WRAPPERS if value.get(key) and isinstance(value[key], dict | list)), None):
            entries = value[wrapper] if isinstance(value[wrapper], list) else [value[wrapper]]
            for entry in entries:
                found = list(calls_in_value(entry, tools, native=native))
                yield from found or [_named(entry, native) or Call("", problem="a call has no name")]
        elif _is_call(value, tools) and (call := _named(value, native)):
            yield call
        elif samples := _samples(value):
            yield from calls_in_value(samples[:1], tools, native=native)
        elif (name := _only_key(value, tools)) is not None:
            yield _call(name, value[name], native)
        else:
            for key in _ENVELOPES:
                yield from calls_in_value(value.get(key), tools, native=native)


def text_in_value(value: Any) -> str:
    """What the assistant said beside its calls. Reasoning and thinking blocks have other keys."""
    if isinstance(value, list):
        return "\n".join(filter(None, map(text_in_value, _last_turn(value))))
    if not isinstance(value, dict):
        return value if isinstance(value, str) else ""
    if value.get("role", "assistant") not in ("assistant", "model") or "reason" in str(value.get("type")):
        return ""
    if samples := _samples(value):
        return text_in_value(samples[:1])
    said = [] if value.get("thought") else [value.get(key) for key in (*_ENVELOPES, "text", "refusal")]
    return text_in_value(said)


def is_known_form(value: Any) -> bool:
    """Whether a value with no call and no text is an empty reply, and not a form that cannot be read."""
    if isinstance(value, list):
        return all(map(is_known_form, value))
    known = {"role", "type", "choices", "candidates", *WRAPPERS, *_ENVELOPES}
    return not isinstance(value, dict) or not value or not known.isdisjoint(value)


def _samples(response: dict[str, Any]) -> list[Any]:
    samples = response.get("choices", response.get("candidates"))
    return samples if isinstance(samples, list) else []


def _last_turn(values: list[Any]) -> list[Any]:
    asked = [at for at, value in enumerate(values) if isinstance(value, dict) and _is_a_request(value)]
    return values[asked[-1] + 1 :] if asked else values


def _is_a_request(message: dict[str, Any]) -> bool:
    parts = message["content"] if isinstance(message.get("content"), list) else []
    is_a_result = any(isinstance(part, dict) and part.get("type") == "tool_result" for part in parts)
    return message.get("role") == "user" and not is_a_result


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


def _named(value: Any, native: bool) -> Call | None:
    name = next((value[key] for key in _NAME_KEYS if isinstance(value, dict) and isinstance(value.get(key), str)), "")
    return _call(name, next((value[key] for key in _ARGUMENT_KEYS if key in value), {}), native) if name else None


def _call(name: str, arguments: Any, native: bool) -> Call:
    repairs: list[str] = []
    if isinstance(arguments, str) and arguments.strip():
        try:
            arguments, repairs = literals.parse(arguments, repair=not native)
        except ValueError as problem:
            return Call(name, problem=f"the arguments of {name} are {problem}")
    if arguments in (None, ""):
        return Call(name)
    if not isinstance(arguments, dict):
        return Call(name, problem=f"the arguments of {name} are not an object")
    return Call(name, arguments, tuple(repairs))


def calls_in_text(text: str, tools: Tools) -> tuple[list[Call], str]:
    """The calls, and the name of the form in which they were written."""
    if tags := [tag[2] for tag in _TAG.finditer(text) if tag[0].endswith(">") or re.match(r"\s*[{\[<]", tag[2])]:
        return [call for tag in tags for call in _tagged(tag, tools)], "tool_call_tag"
    if calls := list(_xml_calls(text, tools)):
        return calls, "tool_call_tag"
    if named := list(_NAME_THEN_JSON.finditer(text))[:_MAX_NAMED]:
        return [_followed(found, text) for found in named], "json"
    for regions in ([block.text for block in blocks(text)], [text]):
        found = [_untagged(region, tools) for region in regions]
        if calls := [call for inner, _ in found for call in inner]:
            return calls, next(form for inner, form in found if inner)
    return [], ""


def _followed(named: re.Match[str], text: str) -> Call:
    end, unclosed = literals.extent(text, named.end())
    return replace(_call(named[1] or named[2], text[named.end() : end], native=False), unclosed=bool(unclosed))


def _tagged(text: str, tools: Tools) -> list[Call]:
    calls = list(_xml_calls(text, tools)) if text.lstrip().startswith("<") else _untagged(text, tools, tagged=True)[0]
    return calls or [Call("", problem="a <tool_call> holds no call with a name")]


def _untagged(text: str, tools: Tools, tagged: bool = False) -> tuple[list[Call], str]:
    first_json = next(literals.literals(text), None)
    calls, start = python_calls(text, tools)
    if calls and (first_json is None or start <= first_json.start):
        return calls, "python_call"
    if in_json := list(_json_calls(text, tools, tagged)):
        return in_json, "json"
    return calls, "python_call"


def _json_calls(text: str, tools: Tools, tagged: bool) -> Iterator[Call]:
    for literal in literals.literals(text):
        try:
            value, repairs = literals.parse(literal.text)
        except ValueError as problem:
            if tagged or _MEANT_AS_A_CALL.search(literal.text):
                yield Call("", problem=f"a call is {problem}", unclosed=bool(literal.unclosed))
            continue
        calls = list(calls_in_value(value, tools, native=False))
        if tagged and not calls and (call := _named(value, native=False)):
            calls = [call]
        yield from (call.repaired(*repairs) for call in calls)


def _xml_calls(text: str, tools: Tools) -> Iterator[Call]:
    """<function=NAME> around JSON, or around <parameter=KEY> values, which only the tool's definition types."""
    for name, inside, closing in _XML_FUNCTION.findall(text):
        if not closing:
            yield Call(name, problem=f"the call to {name} is never closed", unclosed=True)
        elif not inside.lstrip().startswith("<"):
            yield _call(name, inside.strip(), native=False)
        else:
            yield Call(
                name, {key: _typed(value, tools.type_of(name, key)) for key, value in _XML_PARAMETER.findall(inside)}
            )


def _typed(text: str, declared: Any) -> Any:
    try:
        return text if declared == "string" else literals.parse(text)[0]
    except ValueError:
        return text
