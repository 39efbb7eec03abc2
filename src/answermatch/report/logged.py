"""Another tool's scores beside ours, for the terminal."""

from collections.abc import Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.report.terminal import number_table, percent, plain, rows_of

MAX_METRICS_SHOWN = 40
MAX_CHANGES_SHOWN = 10


def logged_view(section: Mapping[str, Any]) -> RenderableType:
    changes = _changes(section) if section["changed"] else Text("No row changed against its task's first metric.")
    return Group(_metrics(section["metrics"]), Text(), changes)


def _metrics(metrics: list[Mapping[str, Any]]) -> Table:
    tools = ", ".join(dict.fromkeys(metric["tool"] for metric in metrics))
    several_models = len({metric["model"] for metric in metrics}) > 1
    table = number_table(f"Scores logged by {plain(tools, limit=40)}", "rows", "theirs", "ours", "gained", "lost")
    heading = None
    for metric in metrics[:MAX_METRICS_SHOWN]:
        model = metric["model"] if several_models else None
        before, heading = heading, ", ".join(filter(None, [metric["task"], model]))
        if heading and heading != before:
            table.add_row(plain(f"  {heading}", limit=120))
        counts = (f"{metric[key]:,}" for key in ("gained", "lost"))
        label = plain(f"{'    ' if heading else '  '}{metric['metric']}", limit=80)
        table.add_row(label, f"{metric['rows']:,}", percent(metric["theirs"]), percent(metric["ours"]), *counts)
    if len(metrics) > MAX_METRICS_SHOWN:
        table.caption = f"{len(metrics) - MAX_METRICS_SHOWN:,} more metrics are in the --json summary."
    return table


def _changes(section: Mapping[str, Any]) -> RenderableType:
    changes = section["changes"][:MAX_CHANGES_SHOWN]
    several_tasks = len({metric["task"] for metric in section["metrics"]}) > 1
    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in ("  id", "now", "reference", "they read", "we read", "why"):
        table.add_column(heading, overflow="fold")
    for change in changes:
        name = f"{change['task']}/{change['id']}" if several_tasks and change["task"] else change["id"]
        read = (_ending(change[key]) for key in ("reference", "their_answer", "answer"))
        now = Text("gained", "green") if change["ours"] else Text("lost", "red")
        table.add_row(plain(f"  {name}", limit=40), now, *read, plain(change["reason"], limit=80))
    more = f"; these are the first {len(changes)}, and --out has them all" if section["changed"] > len(changes) else ""
    return Group(Text(f"{rows_of(section['changed'])} changed against the first metric{more}", "bold"), table)


def _ending(text: str | None) -> Text:
    line = (text or "").strip().rpartition("\n")[2] or "-"
    return plain(line if len(line) <= 30 else "..." + line[-27:])


VIEWS = {"logged": logged_view}
