"""The one-line calls."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from answermatch.candidates import selectors
from answermatch.candidates.asking import Decoding
from answermatch.candidates.calibration import Calibration
from answermatch.candidates.construction import Constructor
from answermatch.candidates.decomposition import Case
from answermatch.candidates.evaluation import Evaluation
from answermatch.candidates.pool import Pick, Pool, PoolError
from answermatch.candidates.reading import read_pool, read_task
from answermatch.candidates.rulebook import Rulebook
from answermatch.candidates.sampling import Method, Sampler
from answermatch.candidates.selectors import Selector
from answermatch.candidates.summary import PoolSummary, summarise
from answermatch.errors import InputError
from answermatch.grader import Grader
from answermatch.models.base import Model, ModelError

_BY_RULE = Constructor()


def sample(
    model: Model,
    question: str,
    *,
    choices: Sequence[str] | None = None,
    kind: str = "auto",
    samples: int = 16,
    max_tokens: int = 128,
    temperature: float = 0.7,
    method: Method = "independent",
    constrain: bool = False,
    seed: int = 0,
) -> Pool:
    """A pool of a model's answers to one question. Raises ModelError if a request fails."""
    decoding = Decoding(samples, max_tokens, temperature)
    sampler = Sampler(model=model, decoding=decoding, method=method, constrain=constrain, seed=seed)
    [run] = sampler.sample([read_task(question, choices, kind)])
    if run.error:
        raise ModelError(run.error)
    texts, reasons = [each.text for each in run.completions], [each.finish_reason for each in run.completions]
    return read_pool(texts, question=question, choices=choices, kind=kind, finish_reasons=reasons)


def construct(pool: Pool, *, rulebook: Rulebook | None = None, model: Model | None = None, seed: int = 0) -> Pool:
    """The pool after CACC. `Constructor` has the further settings, and takes many pools at once."""
    if rulebook is None and model is None:
        return _BY_RULE.construct(_checked(pool))
    return Constructor(rulebook=rulebook or Rulebook(), model=model, seed=seed).construct(_checked(pool))


def select(pool: Pool, selector: str | Selector = "majority", *, model: Model | None = None) -> Pick:
    """One pick. Raises PoolError if the selector cannot make one, as when it needs scores and there are none."""
    [pick] = _selector(selector, model).select([_checked(pool)])
    if pick.error:
        raise PoolError(pick.error)
    return pick


def decompose(
    pools: Sequence[Pool],
    references: Sequence[Any],
    selector: str | Selector = "majority",
    *,
    constructor: Constructor | None = None,
    grader: Grader | None = None,
    sweep: bool = False,
) -> PoolSummary:
    """Coverage, conversion and the class of each lost question. With a constructor, also base against constructed."""
    evaluation = Evaluation(
        selectors={constructor.seed if constructor else 0: _selector(selector, None)},
        constructor=constructor,
        grader=grader or Grader(),
        sweep=sweep,
    )
    results = evaluation.run(_cases(pools, references))
    return summarise(
        Counter(result.scored for result in results if result.scored),
        rows=len(pools),
        errors=sum(result.error is not None for result in results),
        selector=_name(selector),
        kind=", ".join(dict.fromkeys(pool.task.kind for pool in pools)),
    )


def calibrate(
    pools: Sequence[Pool],
    references: Sequence[Any],
    selector: str | Selector = "majority",
    *,
    constructor: Constructor | None = None,
    grader: Grader | None = None,
    holdout: float = 0.5,
    seed: int = 0,
) -> Rulebook:
    """A rulebook that is fitted on some of the questions, and checked on the `holdout` share of them."""
    calibration = Calibration(
        selector=_selector(selector, None),
        constructor=constructor or Constructor(),
        grader=grader or Grader(),
        holdout=holdout,
        seed=seed,
    )
    calibration.run([case for case in _cases(pools, references) if case.reference is not None])
    return calibration.rulebook(_name(selector))


def _checked(pool: Pool) -> Pool:
    if not isinstance(pool, Pool):
        raise InputError(f"expected a Pool, not a {type(pool).__name__}; make one with read_pool(candidates)")
    return pool


def _cases(pools: Sequence[Pool], references: Sequence[Any]) -> list[Case]:
    if len(pools) != len(references):
        raise InputError(f"there are {len(pools)} pools but {len(references)} references; give one for each")
    return [Case(_checked(pool), reference) for pool, reference in zip(pools, references, strict=True)]


def _selector(selector: str | Selector, model: Model | None) -> Selector:
    return selectors.selector(selector, model) if isinstance(selector, str) else selector


def _name(selector: str | Selector) -> str:
    return selector if isinstance(selector, str) else type(selector).__name__
