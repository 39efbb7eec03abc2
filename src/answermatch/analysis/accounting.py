"""How the rows of a run are counted: by model, slice and question."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from msgspec.structs import replace

from answermatch.analysis.slices import FILE, slice_names, slice_of
from answermatch.analysis.votes import leaders
from answermatch.extract.confidence import stated_confidence
from answermatch.files.lookup import short_names
from answermatch.files.rows import Row
from answermatch.files.verdicts import source_file
from answermatch.grader import Grader
from answermatch.records import Verdict
from answermatch.runner.grading import Accounts
from answermatch.stats.figures import Naming
from answermatch.stats.logged import LoggedScores
from answermatch.stats.names import counted
from answermatch.stats.structured import SECTIONS
from answermatch.stats.summary import Summary
from answermatch.stats.tally import Tally

_MAX_NOTES = 2


@dataclass(frozen=True, kw_only=True)
class Accounting(Accounts):
    grader: Grader = field(default_factory=Grader)
    by: tuple[str, ...] = ()
    merge: bool = False
    """Whether the files are parts of one run. If not, they are the slices by default, and never share samples."""
    trust_item: bool = False

    def tally(self) -> Tally:
        return Tally((*SECTIONS, LoggedScores), trust_item=self.trust_item)

    def count(self, tally: Tally, row: Row, verdict: Verdict) -> None:
        file, place = "" if self.merge else source_file(row), slice_of(row, self.by) if self.by else None
        tally.add(row.fields, verdict, file, place, stated_confidence(row.fields, self.grader.reasoning_tags))

    def summary(self, tally: Tally, signature: str) -> Summary:
        by, name_of = self._slicing(tally)
        reading_only = dataclasses.replace(self.grader, run_tests=False) if self.grader.run_tests else self.grader
        summary = tally.summary(signature, name_of, partial(leaders, reading_only))
        return replace(summary, sliced_by=by, notes=[*summary.notes, *islice(_on_samples(summary), _MAX_NOTES)])

    def _slicing(self, tally: Tally) -> tuple[list[str], Naming | None]:
        if self.by:
            slices = slice_names(part.slice for part in tally.parts)
            return list(self.by), lambda part: slices.get(part.slice)
        files = short_names(list({part.file for part in tally.parts}))
        return ([FILE], lambda part: files[part.file]) if len(files) > 1 else ([], None)


def _on_samples(summary: Summary) -> Iterator[str]:
    for model, figures in summary.apart.items():
        if (samples := figures.samples) is None:
            continue
        (fewest, most), k = samples.per_question, max(samples.questions)
        start = f"Questions{f' of {model}' * bool(model)} have from {fewest:,} to {most:,} graded samples"
        if k == 1:
            yield f"{start}. Too few have several for pass@k, but the interval allows for them."
        elif short := samples.questions[1] - samples.questions[k]:
            yield f"{start}. The figures for k = {k:,} leave out {counted(short, 'question')} with fewer."
        elif fewest < most:
            yield f"{start}, so k goes up to {k:,}."
