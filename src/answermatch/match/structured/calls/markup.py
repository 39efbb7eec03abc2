"""The markup that each family of models puts around a call, as a table."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from answermatch.match.structured import literals
from answermatch.match.structured.calls.call import Call
from answermatch.match.structured.calls.formats import call_with
from answermatch.match.structured.calls.tools import Tools

_NAME = r"(?P<name>[\w.:/-]{1,200}+)"
_PREFIX = r"(?:[\w-]{1,20}:|[|｜]DSML[|｜])?"
_GEMMA_QUOTE = r'(?:<\|"\|>|<escape>)'
_GEMMA_STRING = re.compile(rf"{_GEMMA_QUOTE}(.*?)(?:{_GEMMA_QUOTE}|\Z)", re.DOTALL)

Arguments = Callable[[str, str, Tools], Call]
"""Takes the tool's name and the text of its arguments."""


class Format(NamedTuple):
    opening: re.Pattern[str]
    """Up to the arguments."""
    closing: re.Pattern[str] | None
    """None where the arguments are one JSON object, and end with it."""
    arguments: Arguments


def _json(name: str, text: str, tools: Tools) -> Call:
    return call_with(name, text.strip().removeprefix("```json").removesuffix("```").strip(), native=False)


def _gemma(name: str, text: str, tools: Tools) -> Call:
    """JSON, but for its bare keys and a token in the place of each quotation mark."""
    call = _json(name, _GEMMA_STRING.sub(lambda string: json.dumps(string[1]), text), tools)
    return Call(name, call.arguments) if call.repairs == ("unquoted keys",) else call


def _elements(opening: str, closing: str) -> Arguments:
    """One element for each argument, whose value is bare text. Some models write JSON in their place."""
    element = re.compile(rf"\s*+{opening}\n?(?P<value>.*?)\n?{closing}", re.DOTALL)

    def arguments(name: str, text: str, tools: Tools) -> Call:
        if text.lstrip().startswith("{"):
            return _json(name, text, tools)
        found: dict[str, Any] = {}
        repairs: tuple[str, ...] = ()
        at = 0
        while each := element.match(text, at):
            key, at, said = each["key"].strip(), each.end(), each.groupdict().get("string")
            repairs = ("repeated key",) if key in found else repairs
            is_text = said == "true" if said else tools.type_of(name, key) == "string"
            found[key] = each["value"] if is_text else _typed(each["value"])
        if text[at:].strip():
            return Call.unreadable(name, f"the arguments of {name} cannot be read from {text[at:].strip()[:40]!r}")
        return Call(name, found, repairs)

    return arguments


def _typed(text: str) -> Any:
    try:
        return literals.parse(text)[0]
    except ValueError:
        return text


def _format(opening: str, closing: str | None, arguments: Arguments) -> Format:
    return Format(re.compile(opening, re.MULTILINE), None if closing is None else re.compile(closing), arguments)


FORMATS = {
    "deepseek": _format(
        rf"<[|｜]tool▁call▁begin[|｜]>\s*+(?:function<[|｜]tool▁sep[|｜]>(?=\w))?{_NAME}\s*+(?:<[|｜]tool▁sep[|｜]>)?",
        r"<[|｜]tool▁call▁end[|｜]>",
        _json,
    ),
    "kimi": _format(
        r"<\|tool_call_begin\|>\s*+(?:functions\.)?(?P<name>[\w.-]{1,200}+)(?::\d++)?\s*+<\|tool_call_argument_begin\|>",
        r"<\|tool_call_end\|>",
        _json,
    ),
    "glm": _format(
        rf"<tool_call>\s*+{_NAME}\s*+(?=<arg_key>|</tool_call>)",
        r"</tool_call>",
        _elements(r"<arg_key>(?P<key>[^<>]++)</arg_key>\s*+<arg_value>", r"</arg_value>"),
    ),
    "gemma": _format(
        rf"(?:<\|tool_call>|<start_function_call>)\s*+call:{_NAME}",
        r"<tool_call\|>|<end_function_call>",
        _gemma,
    ),
    # MiniMax, DeepSeek from V3.2 on, and Claude.
    "invoke": _format(
        rf"""<{_PREFIX}invoke name=["']?{_NAME}["']?\s*+>""",
        rf"</{_PREFIX}invoke>",
        _elements(
            rf"""<{_PREFIX}parameter name=["']?(?P<key>[^"'<>]++)["']?(?: string="(?P<string>true|false)")?\s*+>""",
            rf"</{_PREFIX}parameter>",
        ),
    ),
    # Qwen3-Coder, Seed-OSS and Llama.
    "tool_call_tag": _format(
        r"<function=(?P<name>[^<>\s]{1,200}+)>",
        r"</function>",
        _elements(r"<parameter=(?P<key>[^<>\s]++)>", r"</parameter>"),
    ),
    # Mistral, and ReAct prompts.
    "json": _format(
        rf"(?:\[TOOL_CALLS\]|^Action: *+){_NAME}(?:(?:\[CALL_ID\]\w++)?\[ARGS\]|\s*+Action Input:\s*+)?(?=\{{)",
        None,
        _json,
    ),
}

# A trainer that drops special tokens leaves "assistantcommentary to=functions.f json{...}".
HARMONY = _format(
    r"(?:commentary|analysis|assistant) to=(?:functions\.|(?=[\w.]++[ <]*+(?:json|code|\|)))"
    r"(?P<name>[\w.-]{1,200}?)(?:\s|<\|(?:channel|constrain)\|>|commentary|json|code)*+(?:<\|message\|>\s*+|(?=\{))",
    None,
    _json,
)
"""Its calls are messages of their own, and so are never part of the reasoning."""

JSON_TAG = re.compile(r"<(tool_calls?|function_calls?|TOOLCALL)>((?:(?!<\1>).)*?)(?:</\1>|(?=<\1>)|\Z)", re.DOTALL)
"""Hermes, Qwen, MiniMax-M1 and Nemotron: the name is in the JSON."""

MARKER = re.compile(
    r"<[/|｜]{0,2}+(?:DSML[|｜]|[\w-]{1,20}+:)?"
    r"(?:[a-z]{1,10}[_▁]){0,2}"
    r"(?:(?:tool|func(?:tion)?|fn)[_▁ -]?(?:call|use|code|sep|request)|invoke\b|python_tag|action[|_])"
    r"""[^<>\n]{0,200}+>?|<function[= ]|<(?:tool|call)[ >:=]|<\|"\|>|\[TOOL_(?:CALL|REQUEST)S?\]|\bto=functions\.""",
    re.IGNORECASE,
)
"""Any of the above, and what is made like them."""


def marked_calls(text: str, format_: Format, tools: Tools) -> list[tuple[int, int, Call]]:
    """Each call with where it starts and ends."""
    openings = list(format_.opening.finditer(text))
    found = []
    for opening, limit in zip(openings, [*(each.start() for each in openings[1:]), len(text)], strict=False):
        name, rest = opening["name"], text[opening.end() : limit]
        if format_.closing:
            closing = format_.closing.search(rest)
            inside, length, is_closed = (
                (closing.start(), closing.end(), True) if closing else (len(rest), len(rest), False)
            )
        else:
            length, still_open = literals.extent(rest, 0) if rest[:1] == "{" else (len(rest.partition("<|")[0]), "")
            inside, is_closed = length, not still_open and bool(rest)
        call = format_.arguments(name, rest[:inside], tools)
        if not is_closed:
            # A server's stop sequence may take the closing marker, so whole arguments still count.
            is_whole = call.arguments and not call.problem and rest.rstrip().endswith("}")
            cut = Call.unreadable(name, f"the call to {name} is never closed", unclosed=True)
            call = call.repaired("no closing marker") if is_whole else cut
        found.append((opening.start(), opening.end() + length, call))
    return found
