"""Making a pool small without losing its votes: the merging and capping half of SCH."""

from collections.abc import Sequence

from msgspec.structs import replace

from answermatch.candidates.pool import Candidate, Mode
from answermatch.candidates.voting import Group, groups, support

_LONG_CHARS = 200
_FORM_ORDER = {"complete": 0, "partial": 1, "fragment": 2}


def merge_duplicates(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Copies of a text, residue aside, become the first of them, which takes their votes and their best score."""
    copies: dict[tuple[str, str | None], Group] = {}
    for candidate in candidates:
        copies.setdefault((candidate.diagnosis.working, candidate.answer), []).append(candidate)
    return [same[0] if len(same) == 1 else _absorbing(same[0], same[1:], best_score=True) for same in copies.values()]


def _absorbing(kept: Candidate, others: Sequence[Candidate], *, best_score: bool = False) -> Candidate:
    score, scores, votes = kept.score, list(kept.merged_scores), kept.votes
    for other in others:
        votes += other.votes
        scores += other.merged_scores
        if other.score is not None:
            is_better = best_score and score is not None and other.score > score
            scores.append(score if is_better and score is not None else other.score)
            score = other.score if is_better else score
    return replace(kept, score=score, votes=votes, merged_scores=tuple(scores))


def prune(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Where some candidates mark their answer, drop those that read as answered but were likely cut short."""
    marks = [candidate.diagnosis.marked for candidate in candidates]
    if all(marks) or not any(marks):
        return list(candidates)
    return [candidates[0], *(candidate for candidate in candidates[1:] if not _trails_off(candidate))]


def _trails_off(candidate: Candidate) -> bool:
    found = candidate.diagnosis
    if found.marked or found.defect or found.mended or candidate.finish_reason:
        return found.guessed and not found.defect
    return len(found.working) > _LONG_CHARS and not found.working.endswith((".", "!", "。"))


def capped(candidates: Sequence[Candidate], cap: int, kind: Mode) -> list[Candidate]:
    """At most `cap` candidates, in their order. One that goes leaves its votes to a kept one with the same answer."""
    if len(candidates) <= cap:
        return list(candidates)
    by_answer = groups(candidates, kind)
    kept: dict[int, Candidate] = {}
    for candidate in _by_priority(candidates, by_answer):
        kept[id(candidate)] = candidate
        if len(kept) == cap:
            break
    for group in by_answer:
        heir = next((candidate for candidate in group if id(candidate) in kept), None)
        if heir and (gone := [candidate for candidate in group if id(candidate) not in kept]):
            kept[id(heir)] = _absorbing(heir, gone)
    # A group takes the place of its earliest member, so that a tie in votes falls as it did before.
    place = {id(candidate): index for index, candidate in enumerate(candidates)}
    for group in by_answer:
        heir = next((candidate for candidate in group if id(candidate) in kept), group[0])
        place[id(heir)] = place[id(group[0])]
    return [kept[key] for key in sorted(kept, key=place.__getitem__)]


def _by_priority(candidates: Sequence[Candidate], by_answer: list[Group]) -> list[Candidate]:
    """The first; one for each answer, the most voted and the best scored ahead; their fellows; fragments last."""
    ranked = sorted(by_answer, key=support, reverse=True)
    leaders = [max(group, key=score_of) for group in ranked]
    best = [max(leaders, key=score_of)] if leaders else []
    fellows = sorted((candidate for group in ranked for candidate in group), key=score_of, reverse=True)
    broken = [candidate for candidate in candidates if candidate.diagnosis.defect]
    broken.sort(key=lambda candidate: _FORM_ORDER[candidate.diagnosis.form])
    return [candidates[0], *leaders[:1], *best, *leaders, *fellows, *broken]


def score_of(candidate: Candidate) -> float:
    """A candidate with no score ranks below every one that has one."""
    return float("-inf") if candidate.score is None else candidate.score
