"""Matching dates and times."""

from dataclasses import dataclass

from answermatch.match.base import verdict
from answermatch.records import Answer, Reference, Verdict
from answermatch.values.dates import Moment, compare_moments, parse_moment
from answermatch.values.finding import Terms


def _moment(text: str) -> Moment | None:
    return Moment(int(text)) if len(text) in (3, 4) and text.isdecimal() else parse_moment(text)


@dataclass(frozen=True, slots=True)
class DateMatcher:
    def match(self, answer: Answer, reference: Reference) -> Verdict | None:
        wanted = _moment(reference.text)
        given = wanted and _moment(answer.text)
        if given is None or wanted is None or (reference.kind != "date" and not given.month):
            return None
        return verdict(compare_moments(given, wanted, Terms(reference.question)), "date")
