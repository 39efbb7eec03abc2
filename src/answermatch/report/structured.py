"""The summary's sections for structured answers, and one verdict's details, for the terminal."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.match.structured.values import describe
from answermatch.report.terminal import number_table, percent, percent_range, plain, rows_of

_MAX_LINES = 30
_MAX_DETAIL_LINES = 12
_PROBLEMS = {
    "value": "a wrong value",
    "type": "a wrong type",
    "missing": "something missing",
    "extra": "an extra item",
    "forbidden": "a forbidden field",
    "order": "a wrong order",
    "invalid": "invalid JSON",
    "unsure": "an undecided field",
}


def stacked(parts: Iterable[RenderableType]) -> Group:
    """The parts with an empty line between them."""
    return Group(*[line for part in parts for line in ("", part)][1:])


def _fields(figures: Mapping[str, Any]) -> Group:
    parts: list[RenderableType] = []
    if list(figures["per_field"]) != ["$"]:
        parts.append(_rates("Field", figures["per_field"]))
    if figures["per_task"]:
        parts.append(_rates("Task", figures["per_task"]))
    if figures["sets"]:
        table = number_table("Set", "precision", "recall", "F1")
        for path, sizes in list(figures["sets"].items())[:_MAX_LINES]:
            table.add_row(plain(f"  {path}"), *(percent(sizes[name]) for name in ("precision", "recall", "f1")))
        parts.append(table)
    notes = [f"Exact match in {figures['matched']:,} of {rows_of(figures['rows'])}."]
    if figures["problems"]:
        counts = ", ".join(f"{_PROBLEMS.get(name, name)} in {rows:,}" for name, rows in figures["problems"].items())
        notes.append(f"There is {counts}.")
    if figures["repaired"]:
        notes.append(f"The JSON was repaired in {rows_of(figures['repaired'])}.")
    return stacked([*parts, Text(" ".join(notes))])


def _rates(label: str, rates: Mapping[str, Mapping[str, Any]]) -> Table:
    table = number_table(label, "rows", "exact match", "95% interval")
    names = list(rates)
    if len(names) > _MAX_LINES:
        names = sorted(names, key=lambda name: rates[name]["matched"] - rates[name]["rows"])[:_MAX_LINES]
        table.caption = f"Those with most misses; --json has all {len(rates):,}."
    for name in names:
        rate = rates[name]
        table.add_row(plain(f"  {name}"), f"{rate['rows']:,}", percent(rate["share"]), percent_range(rate["interval"]))
    return table


def _tool_calls(figures: Mapping[str, Any]) -> Group:
    table = number_table("Tool calls", "rows", "share", "lost")
    if figures["rows"]:
        table.add_row("  a call is wanted", f"{figures['rows']:,}", "", "")
    for stage in figures["funnel"]:
        table.add_row(
            f"  {_words(stage['stage'])}", f"{stage['passed']:,}", percent(stage["share"]), f"{stage['lost']:,}"
        )
    if silent := figures["no_call"]:
        table.add_row("  no call is wanted", f"{silent['rows']:,}", "", "")
        lost = silent["rows"] - silent["matched"]
        table.add_row("  made none", f"{silent['matched']:,}", percent(silent["share"]), f"{lost:,}")
    if len(figures["models"]) < 2 or not figures["funnel"]:
        return Group(table)
    models = number_table("Model", *(stage["stage"].replace("_", "\n") for stage in figures["funnel"]))
    for name, own in list(figures["models"].items())[:_MAX_LINES]:
        models.add_row(plain(name, limit=80), *(percent(stage["share"]) for stage in own["funnel"]))
    return stacked([table, models])


def _aspects(figures: Mapping[str, Any]) -> Group:
    table = number_table("Aspect", "severity", "judged", "passed", "share")
    for name, aspect in figures["aspects"].items():
        counts = f"{aspect['rows']:,}", f"{aspect['matched']:,}"
        table.add_row(plain(f"  {name}"), _severity(aspect), *counts, percent(aspect["share"]))
    idle = [name for name, aspect in figures["aspects"].items() if aspect["breaking"] and not aspect["rows"]]
    warning = plain(f"No row could be judged on {', '.join(idle)}, so that cost no point.", "yellow", 1000)
    return stacked([table, *[warning] * bool(idle)])


def _code(figures: Mapping[str, Any]) -> Group:
    table = number_table("Mean", "response", "reference", "rows")
    for measure, means in figures["means"].items():
        sides = (f"{means[side]:,.1f}" for side in ("response", "reference"))
        table.add_row(f"  {_words(_label(measure))}", *sides, f"{means['rows']:,}")
    counts = ", ".join(f"{name} {rows:,}" for name, rows in figures["divergences"].items())
    note = f"Rows by divergence: {counts}. A test result decided {figures['tested']:,} of {rows_of(figures['rows'])}."
    parts: list[RenderableType] = [_tests(figures["tests"])] if figures["tests"] else []
    parts += [table, Text(note)] if table.row_count else [Text(note)]
    if figures["tests_not_run"]:
        parts.append(
            Text(f"The tests of {rows_of(figures['tests_not_run'])} were not run: give --run-tests.", "yellow")
        )
    return stacked(parts)


def _tests(figures: Mapping[str, Any]) -> Group:
    table = number_table("Tests", "rows", "share")
    for outcome, rows in figures["outcomes"].items():
        table.add_row(f"  {_words(outcome)}", f"{rows:,}", percent(rows / figures["rows"]))
    return Group(table, Text(f"A row passes {percent(figures['mean_share_passed'])} of its tests on average."))


def _probability(figures: Mapping[str, Any]) -> Group:
    note = f"The logprobs of {rows_of(figures['unusable'])} are in no known form, or are not logarithms."
    parts: list[RenderableType] = [_chances(figures)] if figures["rows"] else []
    return stacked(parts + [Text(note, "yellow")] * bool(figures["unusable"]))


def _chances(figures: Mapping[str, Any]) -> Table:
    table = number_table("Right class", "rows", "mean\nprobability", "95%\ninterval", "accuracy", "log\nloss")
    models = figures["models"] if len(figures["models"]) > 1 else {}
    for name, own in [("all", figures), *list(models.items())[:_MAX_LINES]]:
        shares = percent(own["mean"]), percent_range(own["interval"]), percent(own["accuracy"])
        table.add_row(plain(f"  {name}", limit=80), f"{own['rows']:,}", *shares, f"{own['log_loss']:.3f}")
    return table


VIEWS = {"fields": _fields, "tool_calls": _tool_calls, "aspects": _aspects, "code": _code, "probability": _probability}


def detail_lines(details: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """A verdict's details as labelled lines. The label is empty where a line continues the one before."""
    for key, value in details.items():
        lines = list(_lines(key, value))
        if len(lines) > _MAX_DETAIL_LINES:
            lines[_MAX_DETAIL_LINES:] = [f"and {len(lines) - _MAX_DETAIL_LINES:,} more"]
        for index, line in enumerate(lines):
            yield "" if index else _words(key).capitalize(), line


def _lines(key: str, value: Any) -> Iterator[str]:
    if key == "differences":
        yield from (describe([found]) for found in value)
    elif key == "aspects":
        for name, aspect in value.items():
            outcome = {True: "passed", False: f"failed ({_severity(aspect)})", None: "not judged"}[aspect["passed"]]
            yield f"{name}: {outcome}" + (f"; {aspect['note']}" if aspect.get("note") else "")
    elif key == "divergences":
        yield from (f"{divergence['class']}: {divergence['note']}" for divergence in value)
    elif key == "fields":
        yield f"{sum(value.values()):,} of {len(value):,} match"
    elif isinstance(value, Mapping) and any(isinstance(inner, Mapping | list) for inner in value.values()):
        yield from (f"{_words(name)}: {_brief(inner)}" for name, inner in value.items() if inner not in ([], {}, None))
    elif key != "calls" and value not in ([], {}, None):
        yield _brief(value)


def _brief(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = [(_label(name), inner) for name, inner in value.items() if inner not in (None, {})]
        return ", ".join(f"{n} ({_brief(v)})" if isinstance(v, Mapping) else f"{n} {_brief(v)}" for n, v in pairs)
    if isinstance(value, list | tuple):
        return ", ".join(map(_brief, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def _label(key: str) -> str:
    """Other keys may be the user's own names, and stay as they are."""
    return _words(key).replace("halstead", "Halstead") if key.startswith("halstead_") else key


def _words(name: str) -> str:
    return name.replace("_", " ")


def _severity(aspect: Mapping[str, Any]) -> str:
    return "breaking" if aspect["breaking"] else "benign"
