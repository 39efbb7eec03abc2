"""Results whose rows are verdicts."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from answermatch.api.result import WithRows
from answermatch.extract.confidence import stated_confidence
from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.files.rows import Binder
from answermatch.files.verdicts import VERDICT_COLUMNS, GradedRow, read_verdicts, source_file
from answermatch.records import Verdict

_SHOWN = ("status", "score", "correct", "answer", "state", "kind", "read_by", "decided_by", "reason")


class WithVerdicts(WithRows):
    _are_verdicts = True

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """One for each row, or for each sample of a row that holds several, in order."""
        return [graded.verdict for graded in self._graded()]

    def _graded(self) -> Iterator[GradedRow]:
        records = self.to_rows()
        binder = Binder.for_sample("", VERDICT_COLUMNS, records, cells=False)
        return read_verdicts(binder.bind(number, record) for number, record in enumerate(records))

    def _verdict_table(self) -> Iterator[dict[str, Any]]:
        """The usual columns under their usual names. One that a verdict's would hide is kept as input_NAME."""
        for graded in self._graded():
            row = graded.row
            added = {name: getattr(graded.verdict, name) for name in _SHOWN} | {"file": source_file(row)}
            if (confidence := stated_confidence(row.fields, DEFAULT_REASONING_TAGS)) is not None:
                added["confidence"] = confidence
            gone = {"verdict", *(set(row.renamed.values()) - set(row.renamed))}
            given = {name: value for name, value in row.fields.items() if name not in gone}
            yield {f"input_{name}" if name in added else name: value for name, value in given.items()} | added
