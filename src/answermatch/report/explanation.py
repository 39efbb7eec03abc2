"""One verdict explained, for the terminal."""

from rich.console import Console
from rich.text import Text

from answermatch.records import Verdict
from answermatch.report.structured import detail_lines
from answermatch.report.terminal import labelled_lines, plain

_COLOURS = {"correct": "green", "incorrect": "red", "no_answer": "yellow", "undecided": "yellow", "error": "red"}
_CONTEXT = 30


def print_explanation(console: Console, response: str, verdict: Verdict, signature: str) -> None:
    status = Text(verdict.status, f"bold {_COLOURS[verdict.status]}")
    if verdict.status == "undecided":
        status = Text.assemble(status, f" (best guess: {'a' if verdict.correct else 'no'} match)")
    lines = {
        "Status": status,
        "Score": None if verdict.score is None else f"{verdict.score:.3g}",
        "Reason": verdict.reason,
        "Answer": verdict.answer,
        "Span": verdict.span and _span(response, *verdict.span),
        "Read by": verdict.read_by,
        "State": verdict.state,
        "Kind": verdict.kind,
        "Decided by": verdict.decided_by,
    }
    grid = labelled_lines()
    for label, value in lines.items():
        if value:
            grid.add_row(label, value if isinstance(value, Text) else plain(value))
    for label, line in detail_lines(verdict.details or {}):
        grid.add_row(label, plain(line))
    console.print(grid)
    console.print(Text.assemble(("Signature   ", "bold"), plain(signature, limit=2000)), soft_wrap=True)


def _span(response: str, start: int, end: int) -> Text:
    before = "..." * (start > _CONTEXT) + response[max(0, start - _CONTEXT) : start]
    after = response[end : end + _CONTEXT] + "..." * (end + _CONTEXT < len(response))
    return Text.assemble(
        f"{start} to {end}: ", plain(before, "dim"), "«", plain(response[start:end], "bold"), "»", plain(after, "dim")
    )
