"""What a command hands to its report."""

from collections.abc import Iterable

from answermatch.files.verdicts import GradedRow
from answermatch.files.writer import Writer


class Page:
    """Takes rows and summaries. This one drops them, for a run that wants no report."""

    def add(self, command: str, summary: object) -> None:
        """Show what `answermatch COMMAND --json` prints."""

    def watch(self, rows: Iterable[GradedRow]) -> Iterable[GradedRow]:
        """The same rows, which go into the page as they are consumed."""
        return rows

    def tee(self, writer: Writer | None) -> Writer | None:
        """A writer of verdict lines that also puts them into the page."""
        return writer
