"""Grouping candidates whose answers are the same, in time that grows about linearly with the pool."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from answermatch.candidates.pool import Candidate, Mode
from answermatch.match.same import same_answer
from answermatch.values.dates import parse_moment
from answermatch.values.limits import LimitError
from answermatch.values.math.compare import read_formula
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import SCALAR_OPS, Node, ParseError, variables
from answermatch.values.math.points import points
from answermatch.values.math.scalars import real_value
from answermatch.values.numbers import parse_number
from answermatch.values.text import normalise

Group = list[Candidate]

_CLOSE = 0.006
"""A decimal of three digits is at most this share away from a value that rounds to it."""
_NEIGHBOURS = 3
_LEADERS = 4
_MAX_SIZED_CHARS = 300


def groups(candidates: Sequence[Candidate], kind: Mode) -> list[Group]:
    """The well-formed candidates by answer. Groups and their members keep the order of the pool."""
    votes: dict[str, int] = {}
    answered = []
    for candidate in candidates:
        diagnosis = candidate.diagnosis
        if diagnosis.defect is None and diagnosis.answer is not None:
            votes[diagnosis.answer] = votes.get(diagnosis.answer, 0) + candidate.votes
            answered.append((diagnosis.answer, candidate))
    is_plain = len(votes) < 2 or kind in ("choice", "exact") or all(map(_is_whole_number, votes))
    leaders = {} if is_plain else _leaders(sorted(votes, key=lambda answer: -votes[answer]), kind)
    found: dict[str, Group] = {}
    for answer, candidate in answered:
        found.setdefault(leaders.get(answer, answer), []).append(candidate)
    return list(found.values())


def votes_of(group: Group) -> int:
    return sum([candidate.votes for candidate in group])


def support(group: Group) -> tuple[int, int]:
    """Votes, and to break a tie, the votes of candidates that marked their answer themselves."""
    votes = marked = 0
    for candidate in group:
        votes += candidate.votes
        marked += candidate.votes * candidate.diagnosis.marked
    return votes, marked


def _is_whole_number(answer: str) -> bool:
    return answer.isdigit() and answer.isascii() and answer[0] != "0"


def _leaders(answers: list[str], kind: Mode) -> dict[str, str]:
    """Each answer's leader: a more popular one, all of whose followers it equals.

    Sameness is not transitive: 5 may stand for 5 cm and for 5 km, which differ.
    """
    index = _Index()
    return {answer: index.leader(answer, kind) for answer in answers}


class _Index:
    """Finds the few leaders that an answer could equal, so that `same_answer` need not try them all."""

    def __init__(self) -> None:
        self.by_spelling: dict[object, str] = {}
        self.by_moment: dict[object, str] = {}
        self.sizes: list[float] = []
        self.sized: list[str] = []
        self.convertible: dict[str, str] = {}
        self.members: dict[str, list[str]] = {}

    def leader(self, answer: str, kind: Mode) -> str:
        if not answer.isdigit() and kind in ("date", "text") and (moment := parse_moment(answer)):
            return self.by_moment.setdefault((moment.year, moment.month, moment.day, moment.seconds), answer)
        size, family = _size(answer, kind)
        spelling = normalise(answer) if size is None else None
        for other in self._suspects(size, spelling, family):
            if all(same_answer(answer, member) for member in self.members[other]):
                self.members[other].append(answer)
                return other
        self.members[answer] = [answer]
        if size is None:
            self.by_spelling.setdefault(spelling, answer)
        else:
            at = bisect_left(self.sizes, size)
            self.sizes.insert(at, size)
            self.sized.insert(at, answer)
        if family and len(self.convertible) < _LEADERS:
            self.convertible[answer] = family
        return answer

    def _suspects(self, size: float | None, spelling: str | None, family: str) -> Iterator[str]:
        if size is not None:
            at = bisect_left(self.sizes, size)
            near = range(max(0, at - _NEIGHBOURS), min(len(self.sizes), at + _NEIGHBOURS))
            for gap, place in sorted((abs(self.sizes[place] - size), place) for place in near):
                may_be_rounded = not (size.is_integer() and self.sizes[place].is_integer())
                if gap <= _CLOSE * abs(size) * may_be_rounded:
                    yield self.sized[place]
        elif spelling in self.by_spelling:
            yield self.by_spelling[spelling]
        if family:
            yield from (other for other, theirs in self.convertible.items() if theirs != family or family == "=")


def _size(answer: str, kind: Mode) -> tuple[float | None, str]:
    """A number that equal answers share, and what may excuse a difference in it: a unit, or "=" for a relation."""
    if len(answer) > _MAX_SIZED_CHARS:
        return None, ""
    try:
        if number := parse_number(answer):
            return float(number.value), number.unit
        if kind == "text" and answer.replace(" ", "").isalpha():
            return None, ""
        node = read_formula(answer)[0]
        if node.op == "relation" and node.name == "=" and node.args[0].op == "variable" and not variables(node.args[1]):
            node = node.args[1]
        size = _formula_size(node, Budget())
    except (ParseError, LimitError, OverflowError):
        return None, ""
    if size is None or not math.isfinite(size):
        return None, "="
    return size, "=" if node.op not in SCALAR_OPS and variables(node) else ""


def _formula_size(node: Node, budget: Budget) -> float | None:
    """A scalar's value at one fixed point. For a structure, the sum over its parts, whatever their order."""
    if node.op == "unit":
        return _formula_size(node.args[0], budget)
    if node.op in SCALAR_OPS:
        value = real_value(node, budget, next(points(variables(node), ((1, 4),))))
        return None if value is None else float(value)
    parts = [size for part in node.args if (size := _formula_size(part, budget)) is not None]
    return math.fsum(parts) if parts else None
