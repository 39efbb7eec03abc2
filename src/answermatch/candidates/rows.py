"""Pool files: from a row to a case, and from a constructed pool or a pick back to a row."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from answermatch.candidates.construction import Construction
from answermatch.candidates.decomposition import Case
from answermatch.candidates.evaluation import Result
from answermatch.candidates.mode import locked_mode, mode_of
from answermatch.candidates.pool import Candidate, Mode, Pool, PoolError
from answermatch.candidates.pooling import EACH
from answermatch.candidates.reading import candidate_texts, per_candidate, read_pool
from answermatch.candidates.sampling import Samples
from answermatch.errors import InputError
from answermatch.extract.inputs import question_text
from answermatch.files.cells import from_cell
from answermatch.files.columns import Columns
from answermatch.files.rows import Row
from answermatch.grader import Grader

_log = logging.getLogger(__name__)

FORMAT = 1
_SHARED = ("reference", "id", "item", "choices", "kind")
POOL_COLUMNS = Columns(("candidates",), (*_SHARED, "question", *EACH, *EACH.values(), "parsed", "votes", "seed"))
QUESTION_COLUMNS = Columns(("question",), _SHARED)
_BESIDE_CANDIDATES = ("scores", "finish_reasons", "votes", "construction")
_IF_THEY_FIT = ("models", "logprobs", "parsed")
"""Lists that may also be about something else than the candidates."""


class Saved(Struct, frozen=True):
    """What a constructed row holds beside its texts, so that selecting from the file equals `select --construct`."""

    format: int = FORMAT
    kind: Mode | None = None
    route: str = ""
    rules: Sequence[str] = ()
    origins: Sequence[int | None] = ()
    marked: Sequence[bool] = ()
    merged_scores: Sequence[Sequence[float]] = ()


def listed(row: Row, name: str) -> Any:
    """A list or an object, which a table holds as text."""
    return from_cell("scores", row.fields.get(name))


def _for_each(row: Row, name: str) -> list[Any] | None:
    if (values := row.fields.get(name)) is None:
        return None
    values, candidates = listed(row, name), listed(row, "candidates")
    return (
        values if isinstance(values, list) and isinstance(candidates, list) and len(values) == len(candidates) else None
    )


def stated_kind(row: Row, grader: Grader) -> str | None:
    own = row.fields.get("kind")
    return next((kind for kind in (own, grader.kind) if isinstance(kind, str) and kind not in ("", "auto")), None)


@dataclass(slots=True)
class ModeLock:
    """Tells a benchmark's answer mode from the first of its rows that do not state their own."""

    grader: Grader
    frozen: Mode | None = None
    """A rulebook's mode, which stands whatever the rows show."""
    _has_noted: bool = False

    def __call__(self, first: Sequence[Row]) -> Mode | None:
        if self.frozen:
            return self.frozen
        modes = []
        for row in first:
            if not (row.problem or stated_kind(row, self.grader) or row.fields.get("choices")):
                with suppress(PoolError):
                    texts = candidate_texts(listed(row, "candidates"))
                    modes.append(mode_of(texts, question_text(row.fields.get("question"))))
        locked = locked_mode(modes)
        if locked is None and len(set(modes) - {None}) > 1 and not self._has_noted:
            _log.info("the pools answer in several modes, so each keeps its own; --kind locks one")
            self._has_noted = True
        return locked


def cases_of(batch: Sequence[Row], grader: Grader, locked: Mapping[str, Mode | None]) -> list[Case | str]:
    """Each row's case, or the reason that it has none. `locked` has the answer mode of each file."""
    cases: list[Case | str] = []
    for row in batch:
        try:
            cases.append(row.problem or _case_of(row, grader, locked.get(row.source)))
        except PoolError as problem:
            cases.append(str(problem))
    return cases


def _case_of(row: Row, grader: Grader, locked: Mode | None) -> Case:
    """The pool is read from named fields, and the reference is not among them. Raises PoolError."""
    fields, saved = row.fields, _saved(row)
    has_choices = isinstance(fields.get("choices"), list | dict) and fields["choices"]
    pool = read_pool(
        listed(row, "candidates"),
        question=fields.get("question"),
        choices=fields.get("choices"),
        kind=stated_kind(row, grader) or (saved and saved.kind) or (None if has_choices else locked) or "auto",
        scores=(scores := listed(row, "scores")),
        finish_reasons=listed(row, "finish_reasons"),
        models=_for_each(row, "models"),
        logprobs=_for_each(row, "logprobs"),
        strict=grader.strict,
        reasoning_tags=grader.reasoning_tags,
    )
    # Only a candidate that construction added may be without a score.
    if scores is not None and None in scores and saved is None:
        raise PoolError(f"score {scores.index(None)} is null; give a number for each candidate")
    votes = listed(row, "votes")
    if isinstance(votes, list):
        pool = _with_votes(pool, votes, saved)
    reference, seed = fields.get("reference"), fields.get("seed")
    question = fields.get("item", None if seed is None else fields.get("id", pool.task.question or None))
    if (
        (parsed := _for_each(row, "parsed")) is None
        and isinstance(listed(row, "parsed"), list)
        and "parsed" in row.renamed
    ):
        raise PoolError(f"{row.renamed['parsed']!r} must have one parsed answer for each candidate")
    return Case(pool, None if reference == "" else reference, stated_kind(row, grader), question, seed, parsed)


def _saved(row: Row) -> Saved | None:
    fields = listed(row, "construction")
    if not isinstance(fields, dict) or "origins" not in fields:
        return None
    if isinstance(version := fields.get("format"), int) and version > FORMAT:
        raise InputError(
            f"{row.source}, line {row.line}: construction format {version} is newer than this version of "
            f"answermatch reads ({FORMAT}); upgrade answermatch"
        )
    try:
        return msgspec.json.decode(msgspec.json.encode(fields, enc_hook=float), type=Saved)
    except (ValueError, msgspec.ValidationError) as problem:
        raise PoolError(f"the row's construction is damaged: {problem}") from None


def _with_votes(pool: Pool, votes: list[Any], saved: Saved | None) -> Pool:
    given = pool.candidates
    if not all(type(count) is int and 1 <= count <= 1_000_000 for count in per_candidate(votes, "vote", given)):
        raise PoolError("each of the votes must be a whole number, from 1 to a million")
    candidates = [replace(candidate, votes=count) for candidate, count in zip(given, votes, strict=True)]
    if saved and len(saved.marked) == len(given):
        merged = saved.merged_scores if len(saved.merged_scores) == len(given) else [()] * len(given)
        candidates = [
            replace(candidate, diagnosis=replace(candidate.diagnosis, marked=marked), merged_scores=tuple(scores))
            for candidate, marked, scores in zip(candidates, saved.marked, merged, strict=True)
        ]
    if saved and len(saved.origins) == len(given):
        candidates = [replace(each, place=place) for each, place in zip(candidates, saved.origins, strict=True)]
    return Pool(pool.task, tuple(candidates))


def _with_candidates(row: Row, texts: Sequence[str], beside: Mapping[str, Any]) -> dict[str, Any]:
    """New candidates take the place of the old ones, and nothing that described the old ones stays."""
    names = ["candidates", *_BESIDE_CANDIDATES, *(name for name in _IF_THEY_FIT if _for_each(row, name))]
    stale = {*names[1:], *map(row.renamed.get, names)}
    return {**{name: value for name, value in row.given.items() if name not in stale}, "candidates": texts, **beside}


def constructed_row(row: Row, built: Construction) -> dict[str, Any]:
    kept = built.pool.candidates
    beside: dict[str, Any] = {"votes": [each.votes for each in kept]}
    for name, attribute in EACH.items():
        values = [getattr(each, attribute) for each in kept]
        if any(value is not None for value in values):
            beside[name] = values
    saved = Saved(
        kind=built.pool.task.kind,
        route=built.route,
        rules=built.rules,
        origins=[each.origin for each in kept],
        marked=[each.diagnosis.marked for each in kept],
        merged_scores=[each.merged_scores for each in kept] if "scores" in beside else (),
    )
    beside["construction"] = msgspec.to_builtins(saved) | {"diagnostics": list(map(_diagnostics, built.given))}
    return _with_candidates(row, [each.text for each in kept], beside)


def _diagnostics(candidate: Candidate) -> dict[str, Any]:
    found = candidate.diagnosis
    return {"answer": found.answer, "form": found.form, "defect": found.defect, "residue": found.residue}


def sampled_row(row: Row, samples: Samples, seed: int, kind: str | None) -> dict[str, Any]:
    beside = {"finish_reasons": [each.finish_reason for each in samples.completions], "seed": seed}
    beside |= {"calls": samples.calls, **({"kind": kind} if kind else {})}
    return _with_candidates(row, [each.text for each in samples.completions], beside)


def picked_row(row: Row, result: Result) -> dict[str, Any]:
    """`pick` never depends on the reference. All that does is in `outcome`."""
    pick = result.pick
    extras: dict[str, Any] = {
        "votes": pick.votes,
        "score": pick.score,
        "confidence": pick.confidence,
        "samples": pick.samples,
    }
    extras |= {"error": pick.error}
    if pick.index is None and not pick.error:
        extras["text"] = pick.text
    fields = {"index": pick.index, "answer": pick.answer} | {k: v for k, v in extras.items() if v is not None}
    written = {**row.given, "pick": fields}
    if result.scored:
        run = result.scored.runs[0]
        before = {"base_correct": run.base.correct} if run.base else {}
        written["outcome"] = msgspec.structs.asdict(run.outcome) | before
    elif result.error and not pick.error:
        written["outcome"] = {"error": result.error}
    elif isinstance(written.get("outcome"), dict) and "pick" in row.given:
        del written["outcome"]
    return written
