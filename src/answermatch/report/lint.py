"""What lint found, for the terminal."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from answermatch.analysis.lint.finding import Finding
from answermatch.analysis.lint.of_rewards import Flagged
from answermatch.analysis.lint.of_rows import Findings
from answermatch.extract.inputs import question_text
from answermatch.files import jsontext
from answermatch.report.figures import print_parts
from answermatch.report.terminal import labelled_lines, number_table, percent, plain, rows_of
from answermatch.stats.names import counted

_MAX_SHOWN = 50
_MEANINGS = {
    "unreadable": "The grader cannot use the reference.",
    "unearnable": "The reference fails against itself.",
    "prose": "The reference is too long to be matched without a model.",
    "copy": "A copy from the question earns the point.",
    "constant": "An answer that says nothing earns the point.",
    "guess": "Always giving one letter, or yes or no, earns many of these.",
    "conflict": "One question has references that no answer meets together.",
}


def print_lint(console: Console, found: Findings) -> None:
    if structured := found.references - found.plain:
        _print_findings(console, found.findings, counted(structured, f"{'structured ' * bool(found.plain)}reference"))
    elif not found.references:
        _print_findings(console, found.findings, "the schema")
    if found.plain:
        print_parts(console, _rewards(found), ())
        console.print()
        console.print(Text.assemble(("Signature  ", "bold"), plain(found.signature, limit=2000)), soft_wrap=True)


def _rewards(found: Findings) -> Iterator[RenderableType]:
    for flaw, each in found.flaws.items():
        yield Text.assemble((flaw, "bold yellow"), f"  {rows_of(each.rows)}{', kept' * each.kept}. {_MEANINGS[flaw]}")
        yield from (Padding(_example(example), (0, 0, 0, 2), expand=False) for example in each.examples)
    table = number_table("Plain references", "rows", "share")
    counts = {"unusable": found.unusable, "gameable": found.gameable, "conflicting": found.conflicting}
    for name, count in (counts | {"sound": found.plain - sum(counts.values())}).items():
        table.add_row(f"  {name}", f"{count:,}", percent(count / found.plain))
    yield table
    verdict = Text.assemble((f"Kept {found.kept:,} of {rows_of(found.references)}.", "bold"))
    for answer, rows in islice(found.commonest.items(), 1):
        verdict += Text.assemble(" Always answering ", plain(answer, limit=60), f" earns {percent(rows / found.kept)}.")
    if found.kept < found.references:
        verdict += Text("\n--dropped FILE writes the others, and --keep FLAW keeps those with one flaw.")
    yield verdict


def _example(flagged: Flagged) -> Table:
    lines = labelled_lines()
    name = "" if flagged.id is None else f" (id {flagged.id})"
    lines.add_row("row", plain(f"{flagged.file}, line {flagged.line}{name}"))
    if question := " ".join(question_text(flagged.question).split()):
        lines.add_row("question", plain(question, limit=120))
    lines.add_row(
        "reference",
        plain(repr(flagged.reference) if not str(flagged.reference).strip() else flagged.reference, limit=130),
    )
    lines.add_row("why", plain(flagged.evidence, limit=200))
    return lines


def _print_findings(console: Console, findings: Sequence[Finding], subject: str) -> None:
    for finding in findings[:_MAX_SHOWN]:
        console.print(Text.assemble(plain(finding.path, "bold"), "  ", (finding.problem.replace("_", " "), "yellow")))
        lines = [f"Found: {finding.evidence}", finding.advice]
        if finding.suggestion:
            lines.append(f"Try: {jsontext.encode(finding.suggestion).decode()}")
        console.print(Padding(Text("\n").join(plain(line, limit=1000) for line in lines), (0, 0, 1, 2), expand=False))
    fields = len({finding.path for finding in findings})
    more = f" --json lists all {len(findings):,} findings." if len(findings) > _MAX_SHOWN else ""
    count = f"{fields:,} field{'s' * (fields != 1)} of {subject} may not match exactly.{more}"
    console.print(Text(count if findings else f"Nothing in {subject} stands in the way of exact matching.", "bold"))
