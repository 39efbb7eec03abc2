"""What lint found, for the terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from answermatch.analysis.lint.finding import Finding
from answermatch.files import jsontext
from answermatch.report.terminal import plain

_MAX_SHOWN = 50


def print_findings(console: Console, findings: Sequence[Finding], subject: str) -> None:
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
