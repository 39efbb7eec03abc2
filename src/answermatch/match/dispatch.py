"""From a row to the matcher of its kind, and then to the user's aspects."""

from msgspec.structs import replace

from answermatch.extract.inputs import UnusableError, as_text, response_text
from answermatch.match.detection import detect, wants_no_call
from answermatch.match.fields.schema import load_schema, schema_json
from answermatch.match.fields.verdict import grade_fields
from answermatch.match.structured import paths
from answermatch.match.structured.aspects import judged_by_aspects
from answermatch.match.structured.calls.tools import Tools
from answermatch.match.structured.reply import Graded, Reply
from answermatch.match.structured.settings import Settings
from answermatch.match.structured.values import as_json, is_given
from answermatch.match.tool_calls.funnel import grade_calls
from answermatch.records import STRUCTURED_KINDS, Item, Kind, Verdict


def check_settings(settings: Settings) -> None:
    """Raises UnusableError or InputError, so that a bad setting stops the run before the first row."""
    if settings.schema is not None:
        settings.schema = as_json(schema_json(settings.schema), "schema")
        settings.loaded_schema = load_schema(settings.schema)
    Tools(settings.tools)
    if settings.sandbox is not None:
        from answermatch.match.sandbox import bubblewrap

        bubblewrap.check(settings.sandbox)
    for aspect in settings.aspects:
        if aspect.regex is None and aspect.function is None:
            paths.parse(aspect.path or aspect.name)


def grade(settings: Settings, item: Item, kind: Kind) -> Verdict:
    """Raises UnusableError."""
    graded = _tested(settings, item) if kind in ("auto", "code") else None
    if graded is not None:
        kind = "code"
    elif kind == "auto":
        has_schema = is_given(item.schema) or settings.schema is not None
        try:
            tools = _tools(settings, item)
        except UnusableError:
            tools = Tools()  # the column may mean something else; the kind tool_calls reports it
        kind = detect(item.reference, has_schema, tools) or ("tool_calls" if wants_no_call(item, settings) else kind)
    if kind not in STRUCTURED_KINDS and not settings.aspects:
        return settings.plain(item, kind)
    graded = graded or _graded(settings, item, kind)
    has_aspects = settings.aspects and graded.verdict.status != "error"
    verdict = judged_by_aspects(graded, settings) if has_aspects else graded.verdict
    if settings.strict and verdict.status == "undecided":
        verdict = replace(verdict, score=0.0)
    return replace(verdict, kind=kind) if kind in STRUCTURED_KINDS else verdict


def _tested(settings: Settings, item: Item) -> Graded | None:
    """None unless tests are to be run, and the row has some."""
    if settings.sandbox is None:
        return None
    from answermatch.match.code.code import grade_by_tests
    from answermatch.match.code.layouts import read_tests

    found = read_tests(item, settings.tolerance)
    return found and grade_by_tests(settings, item, *found, settings.sandbox)


def _graded(settings: Settings, item: Item, kind: Kind) -> Graded:
    if kind == "tool_calls":
        return grade_calls(settings, item, _tools(settings, item))
    if kind == "code":
        from answermatch.match.code.code import grade_code

        return grade_code(settings, item)
    if kind == "patch":
        from answermatch.match.code.patch import grade_patch

        return grade_patch(settings, item)
    if kind in STRUCTURED_KINDS:
        schema = load_schema(item.schema) if is_given(item.schema) else settings.loaded_schema
        if schema is None and hasattr(item.reference, "model_json_schema"):
            schema = load_schema(item.reference)  # or its sets would be compared in the order of their hashes
        return grade_fields(settings, item, kind, schema)
    verdict = settings.plain(item, kind)
    body = Reply.of(response_text(item.response), item, settings.tags).without_run_on().strip()
    first = item.reference[0] if isinstance(item.reference, list | tuple) else item.reference
    return Graded(verdict, body, as_text(first, "reference"), body)


def _tools(settings: Settings, item: Item) -> Tools:
    return Tools(item.tools if is_given(item.tools) else settings.tools)
