"""The work of the four commands on a file: a row out for each row in, in order, whether or not it could be used."""

import dataclasses
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from answermatch.candidates import rows
from answermatch.candidates.calibration import Calibration
from answermatch.candidates.construction import Construction, Constructor
from answermatch.candidates.decomposition import Case
from answermatch.candidates.evaluation import Evaluation, Result
from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import Manifest
from answermatch.candidates.pool import Pick, PoolError, Task
from answermatch.candidates.reading import read_task
from answermatch.candidates.rulebook import Rulebook
from answermatch.candidates.sampling import Sampler, Samples
from answermatch.extract.states import TRUNCATED
from answermatch.files.rows import Row
from answermatch.files.writer import Writer
from answermatch.grader import Grader
from answermatch.models.usage import Usage


class RunSummary(Struct, kw_only=True):
    rows: int = 0
    errors: int = 0
    usage: dict[str, Usage] = {}
    manifest: Manifest | None = None


class SampleSummary(RunSummary, kw_only=True):
    method: str
    pools: int = 0
    candidates: int = 0
    cut_off: int = 0
    calls_per_question: float | None = None


class ConstructionSummary(RunSummary, kw_only=True):
    kind: str = ""
    routes: dict[str, int] = {}
    given: dict[str, int] = {}
    """The candidates as given: how many there are, and how many have each form and each defect."""
    constructed: dict[str, int] = {}
    note: str = ""


class CalibrationSummary(RunSummary, kw_only=True):
    rulebook: Rulebook | None = None
    helps: bool | None = None


def select_rows(feed: Feed, evaluation: Evaluation, writer: Writer | None) -> None:
    locked = evaluation.constructor.rulebook.kind if evaluation.constructor else None
    for batch in feed.cases(evaluation.grader, locked):
        results = iter(evaluation.run([case for _, case in batch if isinstance(case, Case)]))
        for row, case in batch:
            result = next(results) if isinstance(case, Case) else Result(Pick.failed(case), error=case)
            if result.error:
                feed.fail(row, result.error)
            if writer:
                writer.write(rows.picked_row(row, result))


def construct_rows(feed: Feed, constructor: Constructor, grader: Grader, writer: Writer | None) -> ConstructionSummary:
    routes: Counter[str] = Counter()
    given: Counter[str] = Counter(candidates=0, well_formed=0)
    constructed: Counter[str] = Counter(candidates=0, well_formed=0)
    for batch in feed.cases(grader, constructor.rulebook.kind):
        made = iter(constructor.construct_many([case.pool for _, case in batch if isinstance(case, Case)]))
        for row, case in batch:
            built = next(made) if isinstance(case, Case) else case
            if isinstance(built, str) or built.error:
                reason = built if isinstance(built, str) else str(built.error)
                feed.fail(row, reason)
                written = {**row.given, "construction": {"error": reason}}
            else:
                routes[built.route] += 1
                _count(built, given, constructed)
                written = rows.constructed_row(row, built)
            if writer:
                writer.write(written)
    return ConstructionSummary(
        kind=feed.kind, routes=dict(routes), given=given, constructed=constructed, note=constructor.rulebook.note
    )


def _count(built: Construction, given: Counter[str], constructed: Counter[str]) -> None:
    for counts, candidates in ((given, built.given), (constructed, built.pool.candidates)):
        for candidate in candidates:
            found = candidate.diagnosis
            cause = found.form if found.defect == "fragment" else found.defect or "well_formed"
            counts.update(["candidates", cause, *["with_residue"] * found.residue, *["mended"] * found.mended])
            if candidate.origin is None:
                counts["new"] += 1


def calibrate_rows(feed: Feed, calibration: Calibration) -> None:
    for batch in feed.cases(calibration.grader):
        usable = [case for _, case in batch if isinstance(case, Case) and case.reference is not None]
        errors = iter(calibration.run(usable))
        for row, case in batch:
            if isinstance(case, str):
                feed.fail(row, case)
            elif reason := ("the row has no reference" if case.reference is None else next(errors)):
                feed.fail(row, reason)


def sample_rows(feed: Feed, sampler: Sampler, kind: str, seeds: Sequence[int], writer: Writer | None) -> SampleSummary:
    """With several seeds, each question gets a row for each."""
    summary, calls = SampleSummary(method=sampler.method), 0
    grader = Grader(kind=kind)  # type: ignore[arg-type]
    for batch in feed.batches():
        tasks = [_task(row, grader) for row in batch]
        usable = [task for task in tasks if isinstance(task, Task)]
        by_seed = [iter(dataclasses.replace(sampler, seed=seed).sample(usable)) for seed in seeds]
        for row, task in zip(batch, tasks, strict=True):
            runs = [next(own) if isinstance(task, Task) else Samples(Task(), error=task) for own in by_seed]
            if reason := next((run.error for run in runs if run.error), None):
                feed.fail(row, reason)
            for seed, run in zip(seeds, runs, strict=True):
                if run.error:
                    written = {**row.given, "candidates": None, "seed": seed, "error": run.error}
                else:
                    written = rows.sampled_row(row, run, seed, rows.stated_kind(row, grader))
                    calls += run.calls
                    summary.pools += 1
                    summary.candidates += len(run.completions)
                    summary.cut_off += sum(each.finish_reason in TRUNCATED for each in run.completions)
                if writer:
                    writer.write(written)
    summary.calls_per_question = calls / summary.pools if summary.pools else None
    return summary


def _task(row: Row, grader: Grader) -> Task | str:
    try:
        kind = rows.stated_kind(row, grader) or "auto"
        return row.problem or read_task(row.fields.get("question"), row.fields.get("choices"), kind)
    except PoolError as problem:
        return str(problem)
