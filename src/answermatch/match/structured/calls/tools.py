"""The definitions of the tools that a model was offered."""

from collections.abc import Iterable
from typing import Any

from answermatch.extract.inputs import UnusableError
from answermatch.files import jsontext
from answermatch.files.columns import MISSING
from answermatch.match.structured.values import as_json

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema")
_DECLARATIONS = ("functionDeclarations", "function_declarations")


def spellings(name: str) -> set[str]:
    """Some APIs forbid dots in names, so math.factorial is offered as math_factorial; some put tools in a namespace."""
    return {prefix + spelling for prefix in ("", "functions.") for spelling in (name, name.replace(".", "_"))}


class Tools:
    """Each tool's parameter schema, from OpenAI's, Anthropic's, Gemini's, MCP's or BFCL's definitions."""

    def __init__(self, given: Any = None) -> None:
        """Raises UnusableError."""
        self._schemas: dict[str, dict[str, Any]] = {}
        for definition in _definitions(given):
            inner = definition["function"] if isinstance(definition.get("function"), dict) else definition
            name = inner.get("name", inner.get("type"))
            if not isinstance(name, str) or ("name" not in inner and name in ("function", "object")):
                raise UnusableError("one of the tools has no name")
            schema: Any = next(filter(None, map(inner.get, _SCHEMA_KEYS)), {})
            if not isinstance(schema, dict) or not isinstance(schema.get("properties", {}), dict):
                raise UnusableError(f"the parameters of the tool {name} are not a schema with properties")
            if "properties" not in schema and all(isinstance(value, dict) for value in schema.values()):
                schema = {"properties": schema}
            self._schemas[name] = schema
        self.are_defined = bool(self._schemas)
        self.expect(list(self._schemas))

    def expect(self, names: Iterable[str]) -> None:
        """Know these names for tools, defined or not."""
        for name in names:
            self._schemas.setdefault(name.replace(".", "_"), self._schemas.setdefault(name, {}))

    def full_name(self, name: str) -> str:
        """A reference may leave out the namespace of the one tool that it can mean."""
        longer = [known for known in self._schemas if known.endswith(f".{name}")]
        return longer[0] if len(longer) == 1 and name not in self._schemas else name

    def __contains__(self, name: str) -> bool:
        return name in self._schemas

    def schema(self, name: str) -> dict[str, Any]:
        return self._schemas.get(name, {})

    def parameters(self, name: str) -> dict[str, Any]:
        return dict(self.schema(name).get("properties", {}))

    def required(self, name: str) -> list[str]:
        names = self.schema(name).get("required")
        return names if isinstance(names, list) else []

    def type_of(self, name: str, parameter: str) -> Any:
        declared = self._keyword(name, parameter, "type")
        return declared.lower() if isinstance(declared, str) else declared  # Gemini writes STRING

    def default(self, name: str, parameter: str) -> Any:
        """The value of an argument that is left out, or MISSING."""
        return MISSING if parameter in self.required(name) else self._keyword(name, parameter, "default")

    def with_defaults(self, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        defaults = ((key, self.default(name, key)) for key in self.schema(name).get("properties", ()))
        return {key: value for key, value in defaults if value is not MISSING} | arguments

    def _keyword(self, name: str, parameter: str, keyword: str) -> Any:
        schema = self.schema(name).get("properties", {}).get(parameter)
        return schema.get(keyword, MISSING) if isinstance(schema, dict) else MISSING


def _definitions(given: Any) -> list[dict[str, Any]]:
    if isinstance(given, str):
        try:
            given = jsontext.decode(given) if given.strip() else None
        except ValueError as problem:
            raise UnusableError(f"the tools are {problem}") from None
    given = as_json(given, "list of tools")
    if given is None or given != given:
        return []
    if isinstance(given, dict):
        given = given.get("tools", [given])
    if not isinstance(given, list) or not all(isinstance(tool, dict | str) for tool in given):
        raise UnusableError("the tools must be a list of definitions, each with a name and its parameters")
    return [definition for tool in given for definition in _unwrapped(tool)]


def _unwrapped(tool: dict[str, Any] | str) -> list[dict[str, Any]]:
    """One of Gemini's tools holds several functions, or is built in, as {"googleSearch": {}} is."""
    if isinstance(tool, str):
        return [{"name": tool}]
    if declared := next((tool[key] for key in _DECLARATIONS if isinstance(tool.get(key), list)), None):
        return _definitions(declared)
    return [{"name": next(iter(tool))}] if list(tool.values()) == [{}] and "function" not in tool else [tool]
