"""The calls that a response makes, in one turn or over a whole conversation."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from answermatch.extract.inputs import UnusableError
from answermatch.extract.visible import DEFAULT_REASONING_TAGS, tag_pattern
from answermatch.files import jsontext
from answermatch.files.cells import structure
from answermatch.files.replies import text_in
from answermatch.match.structured.calls import formats, markup
from answermatch.match.structured.calls.call import Call
from answermatch.match.structured.calls.text import calls_in_text
from answermatch.match.structured.calls.tools import Tools
from answermatch.match.structured.reply import Reply
from answermatch.match.structured.values import shown, text_of
from answermatch.records import Item

_HOLDERS = ("messages", "traj", "contents")
_ROLE_OF_TYPE = {"human": "user", "system": "system", "tool": "tool", "function_call_output": "tool"}
_RESULT_KEYS = ("toolResult", "functionResponse", "function_response")
_RESULT_IDS = ("tool_call_id", "tool_use_id", "call_id", "toolUseId", "id")
_RESULT_TAG = re.compile(r"<tool_response>(.*?)(?:</tool_response>|\Z)", re.DOTALL)
_SAYS_ERROR = re.compile(
    r"\s*+(?:[\w.]{0,60}(?:error|exception)(?: ?[:!(]|\s*+\Z)|error (?:executing|calling|invoking|during|while)\b"
    r"|Traceback \(most recent|<tool_use_error>)",
    re.IGNORECASE,
)
_LISTS_MESSAGES = re.compile(r"""\s*+\[\s*+\{.*?["']role["']""", re.DOTALL)
_MASK = "x"


@dataclass(slots=True)
class Step:
    call: Call
    number: int
    """Among all the response's calls, from 1."""
    message: int | None = None
    """Its message's place in the conversation, from 1."""
    failed: bool = False
    """Whether the tool answered it with an error."""


@dataclass(slots=True)
class Reading:
    reply: Reply
    """Of the assistant's last turn."""
    steps: list[Step] = field(default_factory=list)
    form: str = ""
    is_conversation: bool = False
    """Whether the assistant has several turns."""


def read(response: Any, item: Item, tags: re.Pattern[str], tools: Tools) -> Reading:
    """Takes a JSON value. Raises UnusableError."""
    messages = _messages(response)
    if messages is None:
        reply, calls, form = _turn(response, item, tags, tools)
        return Reading(reply, [Step(call, number) for number, call in enumerate(calls, 1)], form)
    own = [at for at, message in enumerate(messages) if _role(message) in ("assistant", "model")]
    finished = replace(item, finish_reason="stop")
    turns = {at: _turn(messages[at], item if at == own[-1] else finished, tags, tools) for at in own}
    # An agent that calls through its API, or in markup, only talks of its calls in plain text.
    rank = max((_rank(form) for _, calls, form in turns.values() if calls), default=0)
    reading = Reading(turns[own[-1]][0] if own else Reply(""), is_conversation=len(own) > 1)
    waiting: list[Step] = []
    for at, message in enumerate(messages):
        if at not in turns:
            for result in _results(message):
                _answer(waiting, result)
            continue
        waiting = waiting if at - 1 in turns else []
        _, calls, form = turns[at]
        for call in calls if _rank(form) == rank else ():
            reading.steps.append(Step(call, len(reading.steps) + 1, at + 1))
            waiting.append(reading.steps[-1])
            reading.form = form
    return reading


def calls_made(conversation: Any, tools: Tools) -> list[Call] | None:
    """The calls that took effect, or None if this is no conversation. Raises UnusableError."""
    if _messages(conversation) is None:
        return None
    steps = read(conversation, Item(None, None), tag_pattern(DEFAULT_REASONING_TAGS), tools).steps
    return [step.call for step in steps if not step.failed]


def _rank(form: str) -> int:
    return 2 if form == "api" else 0 if form == "python_call" else 1


def _messages(response: Any) -> list[Any] | None:
    if isinstance(response, dict):
        response = next((response[key] for key in _HOLDERS if key in response), None)
    if isinstance(response, str) and _LISTS_MESSAGES.match(response):
        response = structure(response.strip(), response)
    is_conversation = isinstance(response, list) and any(
        isinstance(entry, dict) and ("role" in entry or _role(entry) != "assistant") for entry in response
    )
    return response if is_conversation else None


def _role(message: Any) -> str:
    if not isinstance(message, dict):
        return ""
    return str(message.get("role") or _ROLE_OF_TYPE.get(str(message.get("type")), "assistant"))


def _turn(value: Any, item: Item, tags: re.Pattern[str], tools: Tools) -> tuple[Reply, list[Call], str]:
    text = text_in(value)
    if value == [] or (not text and isinstance(value, dict) and value.get("tool_calls") == []):
        text = "[]"  # a decision to call nothing, which is not an empty response
    # The reader would blank a call's markers with the other special tokens, so it is shown letters in their place.
    masked = markup.MARKER.sub(lambda marker: _MASK * len(marker[0]), text)
    reply = Reply.of(masked, item, tags)
    seen = _unmasked(reply.without_run_on(), text)
    reply = Reply(_unmasked(reply.body, text), reply.finish_reason, reply.unfinished)
    if calls := list(formats.calls_in_value(value, tools)):
        return reply, calls, "api"
    if not text and not formats.is_known_form(value):
        raise UnusableError(f"the response is in no known form of a message or a call: {shown(text_of(value), 60)}")
    is_harmony = "to=" in text and markup.HARMONY.opening.search(text)
    return reply, *calls_in_text(text if is_harmony else seen, tools)


def _unmasked(body: str, text: str) -> str:
    return re.sub(f"{_MASK}+", lambda run: text[run.start() : run.end()], body)


def _results(message: Any) -> Iterator[dict[str, Any]]:
    if _role(message) in ("tool", "function", "ipython") and "parts" not in message:
        yield message
    elif _role(message):
        content = message.get("content") or message.get("parts")
        if isinstance(content, str):
            yield from ({"content": text} for text in _RESULT_TAG.findall(content))
        for part in content if isinstance(content, list) else ():
            if isinstance(part, dict):
                yield from (part[key] for key in _RESULT_KEYS if isinstance(part.get(key), dict))
                yield from [part] * (part.get("type") == "tool_result")


def _answer(waiting: list[Step], result: dict[str, Any]) -> None:
    """A result belongs to the call with its id, else to the first with its name, else to the first."""
    if waiting:
        named = next(filter(None, map(result.get, _RESULT_IDS)), None)
        step = next((step for step in waiting if named and step.call.id == named), None)
        step = step or next((step for step in waiting if step.call.name == result.get("name")), waiting[0])
        step.failed = _is_error(result)
        waiting.remove(step)


def _is_error(result: Any, depth: int = 0) -> bool:
    """By its flag or its first words. An "error" deeper in what a tool returns is data."""
    if isinstance(result, str) and result.lstrip().startswith("{"):
        with suppress(ValueError):
            result = jsontext.decode(result)
    if isinstance(result, list):
        return bool(result) and isinstance(result[0], dict) and _is_error(result[0].get("text"), depth)
    if not isinstance(result, dict):
        return isinstance(result, str) and _SAYS_ERROR.match(result) is not None
    error = result.get("error")
    if result.get("is_error") is True or result.get("isError") is True or result.get("status") == "error":
        return True
    if error is True or (error and isinstance(error, str | dict)):
        return True
    said = (result.get(key) for key in ("content", "output", "response"))
    return depth == 0 and result.get("is_error") is not False and any(_is_error(each, 1) for each in said)
