"""Which structured kind a reference plainly is, if any."""

import re
from typing import Any

from answermatch.extract.inputs import UnusableError
from answermatch.match.structured import literals, python_syntax
from answermatch.match.structured.calls import formats
from answermatch.match.structured.calls.text import calls_in_text
from answermatch.match.structured.calls.tools import Tools
from answermatch.match.structured.reply import blocks
from answermatch.match.structured.settings import Settings
from answermatch.match.structured.values import TOO_DEEP, as_json
from answermatch.match.tool_calls.wanted import is_keyed_by_name
from answermatch.records import Item, Kind

_DIFF = re.compile(r"^diff --git |^--- .*\n\+\+\+ .*\n@@", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:async def|def|class) \w", re.MULTILINE)
_CALL_KEYS = frozenset({"name", "arguments", "kwargs", "id", "call_id", "type"})


def detect(reference: Any, has_schema: bool, tools: Tools) -> Kind | None:
    """None leaves the row to the plain kinds: a list of strings means "any of these", and {1, 2} is maths."""
    if isinstance(reference, str):
        text = next((block.text for block in blocks(reference)), "") if reference.lstrip()[:3] == "```" else reference
        if _DIFF.search(text) and text.lstrip()[:1] not in "[{":
            return "patch"
        if text.lstrip().startswith("<tool_call>"):
            return "tool_calls"
        if not has_schema and _is_code(reference, text):
            return "code"
        reference = _parsed(text)
    elif not isinstance(reference, set | frozenset):
        try:
            reference = as_json(reference, "reference")
        except UnusableError as problem:
            if TOO_DEEP in str(problem):
                raise
            return None
    else:
        return "set"
    if _is_calls(reference, tools, has_schema):
        return "tool_calls"
    entries = reference if isinstance(reference, list) else [reference]
    return "fields" if has_schema or (entries and all(isinstance(entry, dict) for entry in entries)) else None


def wants_no_call(item: Item, settings: Settings) -> bool:
    """Among an agent's logs, an empty list is the reference of a task that needs no call."""
    if not isinstance(item.reference, list | tuple | str) or item.reference not in ([], (), "[]"):
        return False
    is_a_log = isinstance(item.response, list) and sum(isinstance(m, dict) and "role" in m for m in item.response) > 2
    return settings.is_about_calls or (is_a_log and item.reference != "[]")


def _is_code(reference: str, text: str) -> bool:
    """Python that defines a function or a class, or one fenced block that names a programming language."""
    if text is not reference:
        from answermatch.match.code.tokens import is_programming_language

        is_alone = reference.count("```") == 2 and reference.rstrip().endswith("```")
        if not is_alone or any(is_programming_language(block.language) for block in blocks(reference)):
            return is_alone
    return _DEFINITION.search(text) is not None and python_syntax.tree_or_none(text) is not None


def _parsed(text: str) -> Any:
    if text.lstrip()[:1] not in ("[", "{"):
        return text
    try:
        return literals.parse(text)[0]
    except ValueError as problem:
        if re.match(r'[\s\[]*\{\s*"[^"\n]*"\s*:', text):
            raise UnusableError(f"the reference is {problem}") from None
        return text


def _is_calls(reference: Any, tools: Tools, has_schema: bool) -> bool:
    """With tools on offer, a reference may still be the final answer that they led to."""
    entries = reference if isinstance(reference, list) else [reference]
    if all(isinstance(entry, str) for entry in entries):
        named = ([entry] if entry in tools else [c.name for c in calls_in_text(entry, tools)[0]] for entry in entries)
        return tools.are_defined and all(any(name in tools for name in names) for names in named)
    if not all(isinstance(entry, dict) for entry in entries):
        return False
    if tools.are_defined and (any(formats.calls_in_value(reference, tools)) or any("role" in e for e in entries)):
        return True
    is_bfcl = isinstance(reference, list) and all(map(_has_allowed_values, entries))
    return not has_schema and (is_bfcl or all(map(_is_plainly_a_call, entries)))


def _has_allowed_values(entry: dict[str, Any]) -> bool:
    return is_keyed_by_name(entry) and all(isinstance(v, list) for inner in entry.values() for v in inner.values())


def _is_plainly_a_call(entry: dict[str, Any]) -> bool:
    is_typed = entry.get("type") in ("function", "function_call", "tool_use") and bool(
        {"name", "function"} & set(entry)
    )
    is_message = entry.get("role") == "assistant" and any(formats.calls_in_value(entry, Tools()))
    is_bare = "name" in entry and ("arguments" in entry or "kwargs" in entry) and entry.keys() <= _CALL_KEYS
    return is_typed or is_message or is_bare or "tool_calls" in entry
