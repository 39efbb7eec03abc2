"""The one-line calls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from answermatch.candidates import selectors
from answermatch.candidates.asking import Decoding
from answermatch.candidates.calibration import Calibration
from answermatch.candidates.construction import Constructor
from answermatch.candidates.decomposition import Case
from answermatch.candidates.evaluation import Evaluation
from answermatch.candidates.own_parser import Parser
from answermatch.candidates.pool import Pick, Pool, PoolError, Task
from answermatch.candidates.reading import read_pool, read_task
from answermatch.candidates.rulebook import Rulebook
from answermatch.candidates.sampling import Method, Sampler
from answermatch.candidates.selectors import Selector
from answermatch.candidates.stopping import Stopping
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
    stop_at: float | None = None,
) -> Pool:
    """A pool of a model's answers to one question. Raises ModelError if a request fails."""
    decoding = Decoding(samples, max_tokens, temperature)
    sampler = Sampler(model=model, decoding=decoding, method=method, constrain=constrain, seed=seed, stop_at=stop_at)
    [run] = sampler.sample([read_task(question, choices, kind)])
    if run.error:
        raise ModelError(run.error)
    texts, reasons = [each.text for each in run.completions], [each.finish_reason for each in run.completions]
    return read_pool(texts, question=question, choices=choices, kind=kind, finish_reasons=reasons)


def gather(
    candidates: Iterable[Any],
    selector: str | Selector = "majority",
    *,
    stop_at: float = 0.95,
    samples: int = 64,
    rulebook: Rulebook | None = None,
    **reading: Any,
) -> Pool:
    """A pool from a generator, which is asked for candidates only until the leading answer is likely to stay ahead.

    `samples` is the most to take, and `reading` goes to `read_pool`.
    """
    if isinstance(candidates, str):
        raise InputError("expected a generator or a list of candidates, not one text")
    stopping, source = Stopping(stop_at, _selector(selector, None, rulebook)), iter(candidates)
    taken: list[Any] = []
    pool = Pool(Task(), ())
    while more := list(islice(source, stopping.wanted(pool, samples))):
        pool = read_pool(taken := taken + more, **reading)
    return pool if taken else read_pool(taken)


def construct(pool: Pool, *, rulebook: Rulebook | None = None, model: Model | None = None, seed: int = 0) -> Pool:
    """The pool after CACC. `Constructor` has the further settings, and takes many pools at once."""
    if rulebook is None and model is None:
        return _BY_RULE.construct(_checked(pool))
    return Constructor(rulebook=rulebook or Rulebook(), model=model, seed=seed).construct(_checked(pool))


def select(
    pool: Pool,
    selector: str | Selector = "majority",
    *,
    model: Model | None = None,
    rulebook: Rulebook | None = None,
    stop_at: float | None = None,
) -> Pick:
    """One pick. Raises PoolError if the selector cannot make one, as when it needs scores and there are none.

    A `rulebook` constructs the pool first, and gives a vote's pick its confidence.
    """
    chooser, pool = _selector(selector, model, rulebook), _checked(pool)
    taken = pool if stop_at is None else Stopping(stop_at, chooser).replay(pool)
    [pick] = chooser.select([construct(taken, rulebook=rulebook, model=model) if rulebook else taken])
    if stop_at is not None:
        pick = replace(pick, samples=sum(each.votes for each in taken.candidates))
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
    rulebook: Rulebook | None = None,
    stop_at: float | None = None,
    parser: str | None = None,
) -> PoolSummary:
    """Coverage, conversion and the class of each lost question. With a constructor, also base against constructed."""
    constructor = constructor or (Constructor(rulebook=rulebook) if rulebook else None)
    rulebook = rulebook or (constructor.rulebook if constructor else None)
    evaluation = Evaluation(
        selectors={constructor.seed if constructor else 0: _selector(selector, None, rulebook)},
        stop_at=stop_at,
        parser=Parser(parser),
        constructor=constructor,
        grader=grader or Grader(),
        sweep=sweep,
    )
    results = evaluation.run(_cases(pools, references))
    used, given = (sum(result.samples[at] for result in results) for at in (0, 1))
    return summarise(
        Counter(result.scored for result in results if result.scored),
        rows=len(pools),
        samples_used=used / given if given else None,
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
    stop_at: float | None = None,
) -> Rulebook:
    """A rulebook that is fitted on some of the questions, and checked on the `holdout` share of them."""
    calibration = Calibration(
        selector=_selector(selector, None),
        constructor=constructor or Constructor(),
        grader=grader or Grader(),
        holdout=holdout,
        seed=seed,
        stop_at=stop_at,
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


def _selector(selector: str | Selector, model: Model | None, rulebook: Rulebook | None = None) -> Selector:
    return selectors.selector(selector, model, rulebook=rulebook) if isinstance(selector, str) else selector


def _name(selector: str | Selector) -> str:
    return selector if isinstance(selector, str) else type(selector).__name__
