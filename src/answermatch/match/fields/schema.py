"""What a JSON Schema says about how to compare each part of a value."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from answermatch.extract.inputs import UnusableError
from answermatch.files import jsontext
from answermatch.match.fields.patterns import respell
from answermatch.match.structured.values import Unordered, as_json, type_of

VALUE_KINDS = ("auto", "number", "math", "choice", "text", "date", "exact")
MATCH_KINDS = (*VALUE_KINDS, "set", "list", "ignore")
_ONE_SCHEMA = ("items", "additionalItems", "additionalProperties", "unevaluatedProperties", "then", "else")
_MANY_SCHEMAS = ("properties", "patternProperties", "$defs", "definitions", "prefixItems", "allOf", "anyOf", "oneOf")

Node = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Rule:
    """An x-match keyword."""

    kind: str | None = None
    tolerance: Fraction | None = None
    exact_integers: bool = False
    """Only the grader's tolerance spares whole numbers. A field's own is meant for that field."""


class Schema:
    def __init__(self, root: Any) -> None:
        """Raises UnusableError. A $ref is looked up in the schema itself, never fetched."""
        from jsonschema import Draft202012Validator, SchemaError, validators
        from referencing import Registry
        from referencing.jsonschema import DRAFT202012, specification_with

        if not isinstance(root, dict | bool):
            raise UnusableError(f"the schema is invalid: it must be an object, not {type_of(root)}")
        try:
            dialect = Draft202012Validator
            if isinstance(root, dict) and isinstance(root.get("$schema"), str):
                dialect = validators.validator_for(root, dialect)
            for node in _nodes(root):
                respell(node)
                _state_dependencies(node)
            dialect.check_schema(root)
        except SchemaError as problem:
            place = "/".join(map(str, problem.absolute_path))
            raise UnusableError(f"the schema is invalid at /{place}: {problem.message[:200]}") from None
        except RecursionError:
            raise UnusableError("the schema is nested too deeply to be checked") from None
        if isinstance(root, dict) and root and not any(_is_keyword(key, dialect) for key in root):
            raise UnusableError(
                'the schema is invalid: it has no keyword of JSON Schema; put its fields under {"properties": ...}'
            )
        self.root = root
        self.validator = dialect(root, registry=Registry())
        draft = specification_with(dialect.ID_OF(dialect.META_SCHEMA), DRAFT202012)
        self._resolver = Registry().resolver_with_root(draft.create_resource(root))
        self._targets: dict[str, Any] = {}
        for node in _nodes(root):
            rule_of(node)
            if "$ref" in node:
                self.target(node["$ref"])

    def target(self, reference: str) -> Any:
        from referencing.exceptions import Unresolvable

        if reference not in self._targets:
            try:
                self._targets[reference] = self._resolver.lookup(reference).contents
            except (Unresolvable, ValueError):
                raise UnusableError(f"the schema is invalid: $ref {reference!r} is not in the schema itself") from None
        return self._targets[reference]

    def applying(self, nodes: list[Any], value: Any) -> tuple[Node, ...]:
        """The nodes with all that they refer to, and of each set of alternatives the one that the value fits."""
        found: dict[int, Node] = {}
        waiting = nodes[::-1]
        while waiting:
            node = waiting.pop()
            if not isinstance(node, dict) or id(node) in found:
                continue
            found[id(node)] = node
            waiting += node.get("allOf", ())
            if "$ref" in node:
                waiting.append(self.target(node["$ref"]))
            for keyword in ("anyOf", "oneOf"):
                if keyword in node:
                    waiting.append(self._branch(node[keyword], value))
            if "if" in node:
                waiting.append(node.get("then" if self._accepts(node["if"], value) else "else"))
        return tuple(found.values())

    def _branch(self, branches: list[Any], value: Any) -> Any:
        possible = [branch for branch in branches if _has_type(branch, value)]
        if len(possible) > 1:
            possible = [branch for branch in possible if self._accepts(branch, value)] or possible
        return possible[0] if possible else None

    def _accepts(self, node: Any, value: Any) -> bool:
        try:
            return bool(self.validator.evolve(schema=node).is_valid(value))
        except RecursionError:
            return False


@dataclass(frozen=True, slots=True)
class Shape:
    """The parts of a schema that apply to one value of the reference."""

    schema: Schema | None = None
    nodes: tuple[Node, ...] = ()
    rule: Rule = Rule()
    unordered: bool | None = None
    """What the kinds set and list say of the whole answer, whatever the schema does."""

    @classmethod
    def of(
        cls, schema: Schema | None, value: Any, tolerance: Fraction | None = None, exact_integers: bool = False
    ) -> "Shape":
        rule = Rule(None, tolerance, exact_integers)
        return cls(schema, (), rule)._narrowed([schema.root] if schema else [], value, rule)

    def is_set(self, value: Any) -> bool:
        if self.unordered is not None:
            return self.unordered
        if self.rule.kind in ("set", "list"):
            return self.rule.kind == "set"
        return isinstance(value, Unordered) or any(node.get("uniqueItems") is True for node in self.nodes)

    @property
    def is_strict(self) -> bool:
        return self.rule.kind is None and not self.rule.tolerance

    def field(self, key: str, value: Any) -> "Shape":
        nodes = [inner for node in self.nodes for inner in _declared(node, key) or [node.get("additionalProperties")]]
        return self._narrowed(nodes, value, self._inherited())

    def item(self, index: int, value: Any) -> "Shape":
        nodes = []
        for node in self.nodes:
            fixed, rest = node.get("prefixItems", ()), node.get("items")
            if isinstance(rest, list):
                fixed, rest = rest, node.get("additionalItems")
            nodes.append(fixed[index] if index < len(fixed) else rest)
        return self._narrowed(nodes, value, self._inherited())

    def forbids(self, key: str) -> bool:
        declared = [_declared(node, key) for node in self.nodes]
        return any(
            any(inner is False for inner in own)
            or (not own and node.get("additionalProperties") is False)
            or (not any(declared) and node.get("unevaluatedProperties") is False)
            for node, own in zip(self.nodes, declared, strict=True)
        )

    def _inherited(self) -> Rule:
        return (
            Rule(None, self.rule.tolerance, self.rule.exact_integers)
            if self.rule.kind in ("set", "list")
            else self.rule
        )

    def _narrowed(self, nodes: list[Any], value: Any, rule: Rule) -> "Shape":
        if self.schema is None or not nodes:
            return Shape(None, (), rule)
        applying = self.schema.applying(nodes, value)
        if own := next(filter(None, map(rule_of, applying)), None):
            numbers = rule if own.tolerance is None else own
            rule = Rule(own.kind or rule.kind, numbers.tolerance, numbers.exact_integers)
        return Shape(self.schema, applying, rule)


def schema_json(given: Any) -> Any:
    """A schema's JSON, from itself, its text, a Pydantic model or a response_format. Raises UnusableError."""
    if hasattr(given, "model_json_schema"):
        return _model_json(given if isinstance(given, type) else type(given))
    if isinstance(given, str):
        try:
            given = jsontext.decode(given)
        except ValueError as problem:
            raise UnusableError(f"the schema is {problem}") from None
    elif not isinstance(given, Mapping | bool):
        raise UnusableError(f"the schema must be a JSON Schema or a Pydantic model, not a {type(given).__name__}")
    for wrapper in ("json_schema", "schema"):
        if isinstance(given, Mapping) and isinstance(given.get(wrapper), Mapping) and "properties" not in given:
            given = given[wrapper]
    return given


def load_schema(given: Any) -> Schema:
    """Raises UnusableError. Rows often repeat one schema, so checked ones are kept."""
    loaded = _checked(json.dumps(as_json(schema_json(given), "schema")))
    if isinstance(loaded, str):
        raise UnusableError(loaded)
    return loaded


@lru_cache(maxsize=64)
def _model_json(model: Any) -> Any:
    try:
        return model.model_json_schema()
    except Exception as problem:
        raise UnusableError(f"the model {model.__name__} has no JSON Schema: {str(problem).splitlines()[0]}") from None


@lru_cache(maxsize=256)
def _checked(text: str) -> Schema | str:
    try:
        return Schema(json.loads(text))
    except UnusableError as problem:
        return str(problem)


def _state_dependencies(node: Node) -> None:
    """The older drafts let lists of names stand among the schemas here, which breaks the search for a $ref."""
    if isinstance(needs := node.get("dependencies"), dict):
        needs |= {key: {"required": names} if names else {} for key, names in needs.items() if isinstance(names, list)}


def _is_keyword(key: str, dialect: Any) -> bool:
    return key in dialect.VALIDATORS or key.startswith(("$", "x-")) or key in ("title", "description", "definitions")


def rule_of(node: Node) -> Rule | None:
    if "x-match" not in node:
        return None
    given = node["x-match"]
    settings = dict(given) if isinstance(given, dict) else {"kind": given}
    kind, tolerance = settings.pop("kind", None), settings.pop("tolerance", None)
    if settings.pop("ignore", False) is True:
        kind = "ignore"
    is_share = type(tolerance) in (int, float) and math.isfinite(tolerance) and 0 <= tolerance < 2
    if settings or kind not in (None, *MATCH_KINDS) or not (tolerance is None or is_share):
        raise UnusableError(
            f"the schema is invalid: x-match is {json.dumps(given)[:80]}; use one of {', '.join(MATCH_KINDS)}, "
            'or an object such as {"kind": "number", "tolerance": 0.01}'
        )
    return Rule(kind, None if tolerance is None else Fraction(str(tolerance)))


def _nodes(root: Any) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict):
            yield node
            waiting += [
                node.get(keyword)
                for keyword in (*_ONE_SCHEMA, "if", "not", "contains", "propertyNames", "unevaluatedItems")
            ]
            for keyword in (*_MANY_SCHEMAS, "dependencies", "dependentSchemas"):
                inner = node.get(keyword)
                waiting.append(list(inner.values()) if isinstance(inner, dict) else inner)


def _declared(node: Node, key: str) -> list[Any]:
    named = [node["properties"][key]] if key in node.get("properties", ()) else []
    return named + [inner for pattern, inner in node.get("patternProperties", {}).items() if re.search(pattern, key)]


def _has_type(node: Any, value: Any) -> bool:
    if not isinstance(node, dict) or "type" not in node:
        return node is not False
    types = node["type"] if isinstance(node["type"], list) else [node["type"]]
    return type_of(value) in ["number" if name == "integer" else name for name in types]
