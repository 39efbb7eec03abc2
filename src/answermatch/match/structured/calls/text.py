"""Tool calls that a model has written as text."""

import re
from collections.abc import Iterator

from answermatch.match.structured import literals
from answermatch.match.structured.calls import markup
from answermatch.match.structured.calls.call import Call
from answermatch.match.structured.calls.formats import calls_in_value, named_call
from answermatch.match.structured.calls.python_calls import python_calls
from answermatch.match.structured.calls.tools import Tools
from answermatch.match.structured.reply import blocks

_MEANT_AS_A_CALL = re.compile(r"""["'](?:arguments|parameters|tool_calls)["']\s*:""")
_INLINE_CODE = re.compile(r"(?<!`)`[^`\n]{1,200}+`(?!`)")
_CLOSES = re.compile(r"^</|end\b|end[_▁]|^<\w+\|>", re.IGNORECASE)
_NAME_THEN_ARGUMENTS = re.compile(
    r"""<(?P<tag>[\w.-]++)[ />]"""
    r"""|(?<![\w.-])(?P<name>[\w.-]++)(?:[\s:>|\]=]|<[^<>\s]{1,40}+>|```\w*+){0,20}+\{\s*+["'\w]"""
)
_CONTEXT = 60


def calls_in_text(text: str, tools: Tools) -> tuple[list[Call], str]:
    """The calls, and the name of the form in which they were written."""
    for form, format_ in {"harmony": markup.HARMONY, **markup.FORMATS}.items():
        if found := markup.marked_calls(text, format_, tools):
            ends, starts = [0, *(end for _, end, _ in found)], [*(start for start, _, _ in found), len(text)]
            calls: list[Call] = []
            for at, (end, start) in enumerate(zip(ends, starts, strict=True)):
                calls += [*_left_over(text[end:start]), *(call for _, _, call in found[at : at + 1])]
            return calls, form
    tags = [tag for tag in markup.JSON_TAG.finditer(text) if tag[0].endswith(">") or re.match(r"\s*[{\[<]", tag[2])]
    if tags:
        calls = [call for tag in tags for call in _tagged(tag[2], tools)]
        return calls + _left_over(markup.JSON_TAG.sub(" ", text)), "tool_call_tag"
    for regions in ([block.text for block in blocks(text)], [text]):
        read = [_untagged(region, tools) for region in regions]
        if calls := [call for inner, _ in read for call in inner]:
            return calls, next(form for inner, form in read if inner)
    return _left_over(text) or _with_a_tools_name(text, tools), ""


def _left_over(text: str) -> list[Call]:
    """A marker that opens something, where no call could be read. One that only encloses other calls opens nothing."""
    text = _INLINE_CODE.sub(" ", text)
    last_word = len(markup.MARKER.sub(lambda marker: " " * len(marker[0]), text).rstrip())
    for marker in markup.MARKER.finditer(text):
        if "=" in marker[0] or (marker.start() < last_word and not _CLOSES.search(marker[0])):
            return [_unknown(text, marker.start())]
    return []


def _with_a_tools_name(text: str, tools: Tools) -> list[Call]:
    named = (found for found in _NAME_THEN_ARGUMENTS.finditer(text) if (found["tag"] or found["name"]) in tools)
    return [_unknown(text, found.start())] if (found := next(named, None)) else []


def _unknown(text: str, start: int) -> Call:
    words = " ".join(text[start : start + _CONTEXT].split())
    return Call.unreadable("", f"{words!r} looks like a call, and is in no known form")


def _tagged(text: str, tools: Tools) -> list[Call]:
    if re.fullmatch(r"\s*\[\s*\]\s*", text):
        return []
    return _untagged(text, tools, tagged=True)[0] or [Call.unreadable("", "a <tool_call> holds no call with a name")]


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
                yield Call.unreadable("", f"a call is {problem}", bool(literal.unclosed))
            continue
        calls = list(calls_in_value(value, tools, native=False))
        if tagged and not calls and (call := named_call(value, native=False)):
            calls = [call]
        yield from (call.repaired(*repairs) for call in calls)
