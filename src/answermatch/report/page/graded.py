"""The graded rows of a page: their counts, and what the scripts need to filter and to label them."""

import logging
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import Any

from msgspec.structs import replace

from answermatch.analysis.accounting import Accounting
from answermatch.analysis.labelling import marks_of
from answermatch.analysis.slices import slice_names, slice_of
from answermatch.files import jsontext, labels, verdicts
from answermatch.files.lookup import short_names
from answermatch.files.verdicts import GradedRow, source_file
from answermatch.records import STATUSES, Verdict
from answermatch.report.page.facets import confidence_tags, opinions, tags_of
from answermatch.report.page.questions import Questions
from answermatch.report.page.records import Entry
from answermatch.report.page.rows import Kept, Sample
from answermatch.stats.comparison import Comparison, compare
from answermatch.stats.names import as_name
from answermatch.stats.outcomes import Outcome
from answermatch.stats.summary import Summary
from answermatch.stats.tally import UNNAMED_MODEL, Tally

_log = logging.getLogger(__name__)
# Every pair is tested, so the work grows with the square.
MAX_MODELS_COMPARED = 100


class Graded:
    """Add every row before you ask anything else."""

    def __init__(self, sample: Sample) -> None:
        self.compared: Sequence[Outcome] | None = None
        """The same rows as `compare` sorted them, where that is the command."""
        self._sample = sample
        self._accounts = Accounting()
        self._tally = self._accounts.tally()
        self._runs: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
        """Each run's verdicts, with only what the accuracy panel counts."""
        self._outcomes: list[Outcome] = []
        self._series: list[int] = []
        self._series_codes: dict[Hashable, int] = {}
        self._population = labels.Population()
        self._content = blake2b(f"{sample.seed}".encode(), digest_size=12)

    def __bool__(self) -> bool:
        return bool(self._outcomes)

    def add(self, graded: GradedRow) -> None:
        row, fields, verdict = graded.row, graded.row.fields, graded.verdict
        protocol = as_name(fields.get("protocol"))
        outcome = Outcome.of(fields, verdict, graded.signature, run=protocol or row.source)
        self._sample.add(graded)
        self._accounts.count(self._tally, row, verdict)
        self._runs[outcome.run][Verdict(verdict.status, float(verdict.correct), "", "", state=verdict.state)] += 1
        self._outcomes.append(outcome)
        series = outcome.model, source_file(row), protocol
        self._series.append(self._series_codes.setdefault(series, len(self._series_codes)))
        self._population.add(fields, verdict)
        self._content.update(jsontext.encode([fields.get(name) for name in ("question", "reference", "response")]))

    @cached_property
    def figures(self) -> Summary:
        return self._accounts.summary(self._tally, " and ".join(filter(None, self._signatures)))

    def own_figures(self) -> dict[str, Any]:
        names = short_names(list(self._runs))
        tallies: defaultdict[str, Tally] = defaultdict(Tally)
        statuses = dict.fromkeys(STATUSES, 0)
        for run, counts in self._runs.items():
            for verdict, count in counts.items():
                statuses[verdict.status] += count
            for verdict in counts.elements() if len(self._runs) > 1 else ():
                tallies[names[run]].add({}, verdict)
        runs = {name: tally.summary("") for name, tally in tallies.items()}
        return {"statuses": statuses, "runs": jsontext.decode(jsontext.encode(runs))}

    def comparison(self) -> Comparison | None:
        systems = {(outcome.run, outcome.model) for outcome in self._outcomes if outcome.status != "error"}
        if len(systems) > MAX_MODELS_COMPARED:
            _log.info("the page has no leaderboard for %d models; `compare --report` makes one", len(systems))
        return compare(self._named) if 1 < len(systems) <= MAX_MODELS_COMPARED else None

    def entries(self, sliced_by: Sequence[str], with_confidence: bool) -> tuple[list[Entry], Questions]:
        kept = self._sample.in_order()
        outcomes = self.compared or self._named
        questions = Questions(outcomes, self._series, {each.number - 1: place for place, each in enumerate(kept)})
        slices = [slice_of(each.graded.row, sliced_by) for each in kept]
        names, twins = slice_names(slices), self._twins(kept)
        has_models = any(outcome.model for outcome in self._outcomes)
        entries = []
        for each, own_slice in zip(kept, slices, strict=True):
            row, verdict, index = each.graded.row, each.graded.verdict, each.number - 1
            outcome, said = self._named[index], list(opinions(row))
            places = {
                "model": outcome.model or (has_models and verdict.status != "error" and UNNAMED_MODEL),
                "run": len(self._runs) > 1 and outcome.run,
                "system": questions.systems[index],
            }
            tags = [(name, value) for name, value in places.items() if isinstance(value, str)]
            tags += [("slice", name) for name in (outcomes[index].group, names.get(own_slice)) if name]
            tags += [*tags_of(row, verdict, said), *(confidence_tags(row, verdict) if with_confidence else ())]
            more: dict[str, Any] = {"asked": questions.asked[index], "cluster": questions.clusters[index]}
            more["signature"] = self._signatures[outcome.signature]
            more |= {name: value for name, value in (("opinions", said), ("twin", twins.get(each.number))) if value}
            entries.append(Entry(row, verdict, tags, more))
        return entries, questions

    def facts(self) -> dict[str, Any]:
        """What the page needs to store and export labels."""
        return {
            "label_format": labels.FORMAT_VERSION,
            "verdict_format": verdicts.FORMAT_VERSION,
            # Not of the verdicts, so that labels outlive grading the same responses again.
            "content": self._content.hexdigest(),
            "fingerprint": self._population.fingerprint,
            "graded": self._population.size,
            "undecided": sum(outcome.status == "undecided" for outcome in self._outcomes),
            "seed": self._sample.seed,
            "signatures": list(self._signatures),
            "draw": [each.number for each in self._sample.as_drawn() if each.graded.verdict.status != "error"],
        }

    @cached_property
    def _named(self) -> list[Outcome]:
        names = short_names(list(self._runs))
        return [replace(outcome, run=names[outcome.run]) for outcome in self._outcomes]

    @cached_property
    def _signatures(self) -> dict[str | None, int]:
        return {text: code for code, text in enumerate(dict.fromkeys(outcome.signature for outcome in self._outcomes))}

    def _twins(self, kept: Sequence[Kept]) -> dict[int, int]:
        """Each row that --labels cannot tell from some other, with the number of the first of them."""
        alike: defaultdict[Hashable, list[Kept]] = defaultdict(list)
        for each in kept:
            outcome = self._outcomes[each.number - 1]
            alike[outcome.model, outcome.identity].append(each)
        twins: defaultdict[Hashable, list[int]] = defaultdict(list)
        for each in (each for some in alike.values() if len(some) > 1 for each in some):
            twins[tuple(marks_of(each.graded.row.fields).items())].append(each.number)
        return {number: numbers[0] for numbers in twins.values() if len(numbers) > 1 for number in numbers}
