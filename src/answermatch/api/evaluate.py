"""`grade` as a function."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from msgspec import structs

from answermatch.analysis.accounting import Accounting
from answermatch.analysis.slices import columns_of, value_of
from answermatch.api.files import Input, LabelValues, Source, load_labels, outputs, split_settings
from answermatch.api.result import Tables, flat
from answermatch.api.verdicts import WithVerdicts
from answermatch.files.columns import Columns
from answermatch.files.lookup import no_column
from answermatch.files.reader import Batch
from answermatch.files.sources import StrPath
from answermatch.grader import Grader
from answermatch.match.judges import ModelMatcher
from answermatch.match.judges.budget import budgeted
from answermatch.match.judges.tasks import ReferenceFree
from answermatch.report.budget import budget_view
from answermatch.report.logged import logged_view
from answermatch.report.progress import progress_bar
from answermatch.report.structured import VIEWS
from answermatch.report.summary import SectionView, labels_view, print_summary
from answermatch.report.usage import matcher_view
from answermatch.runner.choosing import engine_for
from answermatch.runner.grading import grade_batches
from answermatch.runner.samples import one_row_a_sample
from answermatch.stats import gates
from answermatch.stats.logged import warn_if_far
from answermatch.stats.names import warn_of_twins
from answermatch.stats.summary import Figures, Summary

if TYPE_CHECKING:
    from rich.console import Console

_VIEWS: dict[str, SectionView] = {
    **VIEWS,
    "logged": logged_view,
    "matcher": matcher_view,
    "labels": labels_view,
    "budget": budget_view,
}
_COUNTS = ("rows", "graded", "credited", "errors", "questions", "accuracy", "interval", "accuracy_range")


class Evaluation(WithVerdicts, Summary, frozen=True, dict=True):
    """What `evaluate` found: the keys of `grade --json` as attributes, and the graded rows."""

    _command = "grade"

    def _draw(self, console: "Console") -> None:
        print_summary(console, self, _VIEWS)

    def _tables(self) -> Tables:
        return {
            "verdicts": self._verdict_table,
            "slices": lambda: (
                _line(each, **at, slice=name) for at, one in self._apart() for name, each in one.slices.items()
            ),
            "models": lambda: (_line(each, model=name) for name, each in self.models.items()),
            "samples": lambda: (line for at, one in self._apart() for line in _by_k(one, at)),
            "confidence": lambda: (
                flat(bin_, **at) for at, one in self._apart() if one.confidence for bin_ in one.confidence.bins
            ),
            "summary": lambda: [_line(self)],
        }

    def _apart(self) -> list[tuple[dict[str, str], Figures]]:
        return [({"model": name} if name else {}, each) for name, each in self.apart.items()]


def _line(figures: Figures, **first: str) -> dict[str, Any]:
    attempts = {
        name: getattr(figures.attempts, name) for name in ("not_attempted", "accuracy_when_attempted", "f_score")
    }
    counts = {name: getattr(figures, name) for name in _COUNTS} | {"undecided": figures.statuses["undecided"]}
    line = flat(counts | attempts, **first)
    if samples := figures.samples:
        shares = {"avg": samples.avg_at_k, "pass": samples.pass_at_k, "maj": samples.maj_at_k, "all": samples.all_at_k}
        line |= {f"{name}@{k}": share.value for name, each in shares.items() for k, share in each.items()}
    return line


def _by_k(figures: Figures, first: dict[str, str]) -> Iterator[dict[str, Any]]:
    by_k = (
        {name: each for name, each in structs.asdict(figures.samples).items() if isinstance(each, dict)}
        if figures.samples
        else {}
    )
    for k in by_k.get("questions", ()):
        line = flat({name: each[k] for name, each in by_k.items()}, **first, k=k)
        yield {name.removesuffix(".value").replace(".interval", ""): value for name, value in line.items()}


def evaluate(
    source: Source,
    by: str | Sequence[str] | None = None,
    *,
    references: Source = None,
    labels: Source = None,
    label_values: LabelValues = None,
    merge: bool = False,
    min_accuracy: float | None = None,
    budget: int | None = None,
    matcher_first: ModelMatcher | str | None = None,
    out: StrPath | None = None,
    report: StrPath | None = None,
    keep_rows: bool = True,
    workers: int | None = None,
    engine: str | None = None,
    address: str | None = None,
    grader: Grader | None = None,
    **settings: Any,
) -> Evaluation:
    """Grade every row of files, a list of dicts, a data frame or a data set, and sum up the verdicts.

    The arguments are the flags of `answermatch grade`. `references` is a file to join by id, or a list beside a list of
    responses. With `keep_rows=False`, memory does not grow with the rows. `settings` are those of `Grader`, such as
    `tolerance` and `matcher`, and those for reading, such as `columns` and `encoding`.
    """
    if min_accuracy is not None:
        gates.check_floor(min_accuracy)
    reading, grader = split_settings(settings, grader)
    known, label_files, reading = load_labels(labels, label_values, reading)
    rows, runs_on = Input([source], graded_columns(grader), reading, references), engine_for(workers, engine, address)
    accounts = Accounting(grader=grader, by=columns_of(by), merge=merge or rows.is_joined, trust_item=rows.trust_item)
    matcher, inputs = cast(ModelMatcher | None, grader.matcher), [*rows.paths, *label_files]
    if limited := budgeted(matcher, budget, matcher_first, grader.strict):
        grader = replace(grader, matcher=limited)
    before = matcher.usage if matcher else {}
    if before.get("dry_run"):  # these verdicts are unsettled, and must not replace real ones
        out = report = None
    with outputs(inputs, out, report, keep=keep_rows) as (page, writer, lines), progress_bar("Grading") as advance:
        writer = page.tee(writer)
        summary = grade_batches(
            _with_columns(rows.batches(), accounts),
            grader,
            rows.resumable(writer),
            engine=runs_on,
            accounts=accounts,
            labels=known,
            on_progress=advance,
        )
        sections, signature, gate = dict(summary.sections), summary.signature, None
        if matcher:
            sections["matcher"] = _used_since(before, matcher.usage, summary.rows)
        if limited:
            sections["budget"] = limited.account | {"dry_run": before["dry_run"]}
        if known:
            sections["labels"] = known.account()
            signature += f"|labels:{sections['labels']['rows']}"
        if min_accuracy is not None:
            gate = gates.at_least(min_accuracy, summary.credited, summary.graded, summary.accuracy_range)
        summary = structs.replace(summary, sections=sections, signature=signature, gate=gate)
        page.add("grade", summary)
    warn_of_twins(summary.models)
    if "logged" in sections:
        warn_if_far(sections["logged"])
    return Evaluation._of(summary, _inputs=inputs, _lines=lines)


def graded_columns(grader: Grader) -> Columns:
    columns = grader.columns
    is_free = isinstance(getattr(grader.matcher, "task", None), ReferenceFree)
    required = tuple(name for name in columns.required if not (is_free and name == "reference"))
    return Columns(required, tuple(name for name in (*columns.wanted, "confidence") if name not in required))


def _with_columns(batches: Iterable[Batch], accounts: Accounting) -> Iterator[Batch]:
    """The same batches. Raises InputError after the last, if no row had one of the columns to slice by."""
    unseen, present = list(accounts.by), dict[str, object]()
    for batch in batches:
        for row in one_row_a_sample(batch.rows(), accounts.grader.kind) if unseen else ():
            present.update(row.given)
            if not (unseen := [column for column in unseen if value_of(row, column) is None]):
                break
        yield batch
    if unseen:
        raise no_column("--by", unseen[0], present)


def _used_since(before: dict[str, Any], now: dict[str, Any], rows: int) -> dict[str, Any]:
    """A matcher counts its calls for as long as it lives, which in a notebook is longer than one run."""
    usage = {name: value - before[name] if type(value) in (int, float) else value for name, value in now.items()}
    return usage | {"spared": rows - usage["rows"]}
