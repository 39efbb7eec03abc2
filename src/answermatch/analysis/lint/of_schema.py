"""Fields whose schema leaves open how a right value is written."""

from collections.abc import Iterator
from typing import Any

from answermatch.analysis.lint.finding import Finding, spelling_key
from answermatch.match.fields.schema import Node, Schema, rule_of
from answermatch.match.structured.paths import ROOT, child
from answermatch.match.structured.values import shown, text_of

_FIXES_A_STRING = ("enum", "const", "pattern", "format")
_MAX_NODES = 20_000


def lint_schema(schema: Schema) -> Iterator[Finding]:
    waiting: list[tuple[str, Any, frozenset[int]]] = [(ROOT, schema.root, frozenset())]
    for _ in range(_MAX_NODES):
        if not waiting:
            return
        path, given, above = waiting.pop()
        node, seen = _merged(schema, given, above)
        rule = rule_of(node)
        if node.get("x-repeats") or (rule and rule.kind not in (None, "set", "list")):
            continue
        inner = [(child(path, key), value) for key, value in node.get("properties", {}).items()]
        positions = node.get("prefixItems") or (node["items"] if isinstance(node.get("items"), list) else [])
        inner += [(child(path, index), value) for index, value in enumerate(positions)]
        inner += [(child(path, None), node["items"])] if isinstance(node.get("items"), dict) else []
        inner += [(child(path, "*"), extra)] if isinstance(extra := node.get("additionalProperties"), dict) else []
        # What stands beside anyOf, such as x-match, holds for each branch.
        shared = {key: value for key, value in node.items() if key in ("x-match", "uniqueItems", *_FIXES_A_STRING)}
        branches = [b | shared for b in (*node.get("anyOf", ()), *node.get("oneOf", ())) if isinstance(b, dict)]
        if not branches:
            yield from _findings(path, node)
        waiting += [(place, value, seen) for place, value in [*inner, *((path, b) for b in branches)][::-1]]


def _merged(schema: Schema, given: Any, above: frozenset[int]) -> tuple[Node, frozenset[int]]:
    """One node with all that it refers to. A definition that contains itself is marked, and not entered again."""
    merged: Node = {}
    waiting, seen = [given], set(above)
    while waiting:
        node = waiting.pop()
        if not isinstance(node, dict):
            continue
        if id(node) in above:
            return {"x-repeats": True}, above
        if id(node) not in seen:
            seen.add(id(node))
            waiting += [*node.get("allOf", ()), schema.target(node["$ref"]) if "$ref" in node else None]
            merged = node | merged | {"properties": node.get("properties", {}) | merged.get("properties", {})}
    return merged, frozenset(seen)


def _findings(path: str, node: Node) -> Iterator[Finding]:
    types = node["type"] if isinstance(node.get("type"), list) else [node.get("type")]
    if "string" in types and not any(keyword in node for keyword in _FIXES_A_STRING):
        advice = "List its values in an enum, or fix its form with a pattern; for prose, set x-match to text or ignore."
        suggestion = {"enum": node.get("examples") or ["..."]}
        yield Finding(path, "free_text", "a string with no enum, pattern or format", advice, suggestion)
    if "array" in types and not {"uniqueItems", "prefixItems", "x-match"} & set(node) and node.get("maxItems") != 1:
        advice = "It is compared in order. If it is a set, add uniqueItems; if order matters, set x-match to list."
        yield Finding(
            path, "unclear_order", "an array that does not say whether order matters", advice, {"uniqueItems": True}
        )
    spellings: dict[str, list[Any]] = {}
    for value in node.get("enum", ()):
        spellings.setdefault(spelling_key(text_of(value)), []).append(value)
    if clashes := [group for group in spellings.values() if len(group) > 1]:
        evidence = f"the enum has {' and '.join(shown(repr(value), 40) for value in clashes[0])}"
        kept = {"enum": [group[0] for group in spellings.values()]}
        yield Finding(path, "spellings", evidence, "Keep one spelling of each value.", kept)
