"""The work of the four commands on a file: a row out for each row in, in order, whether or not it could be used."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from answermatch.candidates import rows
from answermatch.candidates.calibration import Calibration
from answermatch.candidates.construction import Construction, Constructor
from answermatch.candidates.decomposition import Case
from answermatch.candidates.evaluation import Evaluation, Result
from answermatch.candidates.feed import Feed, Part
from answermatch.candidates.manifest import Manifest
from answermatch.candidates.pool import Pick, PoolError, Task
from answermatch.candidates.reading import read_task
from answermatch.candidates.rows import ModeLock
from answermatch.candidates.rulebook import ROUTES, Rulebook
from answermatch.candidates.sampling import Sampler, Samples
from answermatch.candidates.summary import PoolSummary, Scored, summarise
from answermatch.extract.states import TRUNCATED
from answermatch.files import jsontext
from answermatch.files.rows import Row
from answermatch.grader import Grader
from answermatch.models.usage import Usage
from answermatch.runner.engines import Engine
from answermatch.runner.fingerprint import key_of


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
    samples_used: float | None = None
    """As a share of those that were allowed."""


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


def select_rows(feed: Feed, evaluation: Evaluation, engine: Engine | None, settings: str) -> PoolSummary:
    """`settings` names all that can change a pick or its score, so that an interrupted run can resume."""
    frozen = evaluation.constructor.rulebook.kind if evaluation.constructor else None
    feed.lock_modes(ModeLock(evaluation.grader, frozen))
    total: Counter[Scored] = Counter()
    key = key_of(evaluation.grader, settings, evaluation.selectors)
    used = given = 0
    for results in feed.run(partial(_select, evaluation), engine, key):
        total.update(results[0])
        used, given = used + results[1], given + results[2]
    return summarise(total, kind=feed.kind, samples_used=used / given if given else None)


def _select(evaluation: Evaluation, batch: Sequence[Row], part: Part) -> tuple[Counter[Scored], int, int]:
    """With the samples that were used, and those that were given."""
    results = _restored(part)
    if results is None:
        cases = rows.cases_of(batch, evaluation.grader, part.locked)
        made = map(_brief, evaluation.run([case for case in cases if isinstance(case, Case)]))
        results = [next(made) if isinstance(case, Case) else Result(Pick.failed(case), error=case) for case in cases]
        part.saved = jsontext.encode((part.locked, results)) if part.wants_lines else None
    for row, result in zip(batch, results, strict=True):
        if result.kind:
            part.kinds[result.kind] += 1
        if result.error:
            part.fail(row, result.error)
        if part.wants_lines:
            part.write(rows.picked_row(row, result))
            part.scored.append(result.scored)
    used, given = (sum(result.samples[at] for result in results) for at in (0, 1))
    return Counter(result.scored for result in results if result.scored), used, given


def _brief(result: Result) -> Result:
    """Without the texts that the row already has."""
    pick = result.pick
    return replace(result, pick=replace(pick, text=pick.text if pick.index is None else "", added=()))


def _restored(part: Part) -> list[Result] | None:
    with suppress(ValueError, msgspec.ValidationError):
        locked, results = msgspec.json.decode(part.saved or b"", type=tuple[dict[str, str | None], list[Result]])
        # The mode is told from later rows too, and those may have been edited.
        return results if locked == part.locked else None
    return None


def construct_rows(feed: Feed, constructor: Constructor, grader: Grader, engine: Engine | None) -> ConstructionSummary:
    totals: dict[str, Counter[str]] = {"routes": Counter()}
    totals |= {name: Counter(candidates=0, well_formed=0) for name in ("given", "constructed")}
    feed.lock_modes(ModeLock(grader, constructor.rulebook.kind))
    for counts in feed.run(partial(_construct, constructor, grader), engine):
        for (group, name), count in counts.items():
            totals[group][name] += count
    return ConstructionSummary(
        kind=feed.kind,
        routes={route: totals["routes"][route] for route in ROUTES if route in totals["routes"]},
        given=dict(totals["given"]),
        constructed=dict(totals["constructed"]),
        note=constructor.rulebook.note,
    )


def _construct(constructor: Constructor, grader: Grader, batch: Sequence[Row], part: Part) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    cases = rows.cases_of(batch, grader, part.locked)
    made = iter(constructor.construct_many([case.pool for case in cases if isinstance(case, Case)]))
    for row, case in zip(batch, cases, strict=True):
        built = next(made) if isinstance(case, Case) else case
        if isinstance(built, str) or built.error:
            reason = built if isinstance(built, str) else str(built.error)
            part.fail(row, reason)
            part.write({**row.given, "construction": {"error": reason}})
        else:
            part.kinds[built.pool.task.kind] += 1
            counts.update(_counted(built))
            part.write(rows.constructed_row(row, built))
    return counts


def _counted(built: Construction) -> Iterator[tuple[str, str]]:
    yield "routes", built.route
    for group, candidates in (("given", built.given), ("constructed", built.pool.candidates)):
        for candidate in candidates:
            found = candidate.diagnosis
            yield group, "candidates"
            yield group, found.form if found.defect == "fragment" else found.defect or "well_formed"
            marks = {"with_residue": found.residue, "mended": found.mended, "new": candidate.origin is None}
            yield from ((group, name) for name, is_so in marks.items() if is_so)


def calibrate_rows(feed: Feed, calibration: Calibration) -> None:
    feed.lock_modes(ModeLock(calibration.grader))

    def work(batch: Sequence[Row], part: Part) -> None:
        cases = rows.cases_of(batch, calibration.grader, part.locked)
        errors = iter(calibration.run([c for c in cases if isinstance(c, Case) and c.reference is not None]))
        for row, case in zip(batch, cases, strict=True):
            if isinstance(case, str):
                part.fail(row, case)
            elif reason := ("the row has no reference" if case.reference is None else next(errors)):
                part.fail(row, reason)

    list(feed.run(work))


def sample_rows(feed: Feed, sampler: Sampler, grader: Grader, seeds: Sequence[int]) -> SampleSummary:
    """With several seeds, each question gets a row for each."""
    counts: Counter[str] = sum(feed.run(partial(_sample, sampler, grader, seeds)), Counter())
    calls, allowed = counts["calls"], counts["pools"] * sampler.decoding.samples
    per_question = calls / counts["pools"] if counts["pools"] else None
    return SampleSummary(
        method=sampler.method,
        pools=counts["pools"],
        candidates=counts["candidates"],
        cut_off=counts["cut_off"],
        calls_per_question=per_question,
        samples_used=counts["candidates"] / allowed if allowed and sampler.method == "independent" else None,
    )


def _sample(sampler: Sampler, grader: Grader, seeds: Sequence[int], batch: Sequence[Row], part: Part) -> Counter[str]:
    counts: Counter[str] = Counter()
    tasks = [_task(row, grader) for row in batch]
    usable = [task for task in tasks if isinstance(task, Task)]
    by_seed = [iter(dataclasses.replace(sampler, seed=seed).sample(usable)) for seed in seeds]
    for row, task in zip(batch, tasks, strict=True):
        runs = [next(own) if isinstance(task, Task) else Samples(Task(), error=task) for own in by_seed]
        if reason := next((run.error for run in runs if run.error), None):
            part.fail(row, reason)
        for seed, run in zip(seeds, runs, strict=True):
            if run.error:
                part.write({**row.given, "candidates": None, "seed": seed, "error": run.error})
                continue
            part.write(rows.sampled_row(row, run, seed, rows.stated_kind(row, grader)))
            cut_off = sum(each.finish_reason in TRUNCATED for each in run.completions)
            counts.update(pools=1, calls=run.calls, candidates=len(run.completions), cut_off=cut_off)
    return counts


def _task(row: Row, grader: Grader) -> Task | str:
    try:
        kind = rows.stated_kind(row, grader) or "auto"
        return row.problem or read_task(row.fields.get("question"), row.fields.get("choices"), kind)
    except PoolError as problem:
        return str(problem)
