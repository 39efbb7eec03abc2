"""Selectors by name."""

from answermatch.candidates.rulebook import Rulebook
from answermatch.candidates.selectors.base import Selector
from answermatch.candidates.selectors.judge import Judge
from answermatch.candidates.selectors.learned import Learned, is_voter
from answermatch.candidates.selectors.logprob import OptionLogprob, Verifier
from answermatch.candidates.selectors.plain import DEFAULT_MARGIN, BestScore, First, Majority, Rescue, Weighted
from answermatch.candidates.selectors.resolve import Resolve
from answermatch.errors import InputError
from answermatch.models.base import Model

__all__ = ["DEFAULT_MARGIN", "NAMES", "WITHOUT_MODEL", "Selector", "selector"]

BY_SCORE = ("best-score", "weighted", "rescue")
WITHOUT_MODEL = ("first", "majority", *BY_SCORE)
NAMES = (*WITHOUT_MODEL, "learned", "verifier", "option-logprob", "judge", "resolve")


def selector(
    name: str,
    model: Model | None = None,
    *,
    seed: int = 0,
    margin: float = DEFAULT_MARGIN,
    group_size: int = 4,
    rounds: int = 3,
    max_tokens: int = 512,
    rulebook: Rulebook | None = None,
) -> Selector:
    """The selector of this name. Given a model, those that need scores take the verifier's where a pool has none.

    `margin` is for rescue, `group_size` for judge, `rounds` for resolve, and `max_tokens` for the last two.
    A `rulebook` holds the weights of learned, and gives a confidence to the picks of the other selectors that vote.
    """
    name = name.replace("_", "-")
    if name not in NAMES:
        raise InputError(f"unknown selector {name!r}; use one of {', '.join(NAMES)}")
    vote = rulebook.vote if rulebook else None
    if name == "learned":
        return Learned(vote)
    if vote and is_voter(picker := selector(name, model)):
        return Learned(vote, picker)
    if name in ("first", "majority"):
        return First() if name == "first" else Majority()
    if name in BY_SCORE:
        by_score = Rescue(margin) if name == "rescue" else Weighted() if name == "weighted" else BestScore()
        return Verifier(model, by_score, keep_scores=True) if model else by_score
    if model is None:
        raise InputError(f"the selector {name} needs a model; on the command line, give --model")
    if name == "judge":
        return Judge(model, group_size, max_tokens=max_tokens, seed=seed)
    if name == "resolve":
        return Resolve(model, rounds, max_tokens, seed)
    return Verifier(model) if name == "verifier" else OptionLogprob(model)
