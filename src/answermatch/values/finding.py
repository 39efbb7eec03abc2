"""The outcome of comparing two values: a proof either way, or the doubts that stand in the way of one."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from answermatch.values.language import ENGLISH, Language

DIFFERENT, UNKNOWN, PARTLY, GRANTED, SAME = range(5)
"""How far two values agree. The ends are proofs. Between them: they could not be compared; they agree only in part;
they agree if something that is not stated is granted. What each is worth is for the estimate to say."""

QUESTION_CHARS = 3_000
"""So much of a question's end is read for its words."""
REQUEST_CHARS = 500
"""So much of a question's end holds what it asks for."""
TOLD = r"(?:^|[.?:;,)\n]\s*|\b(?:and|then|please|completely|fully) )"
"""A template for what stands before a verb that is a request, as "expand" in "the gas expands" is not."""
_ASKS_FOR_AN_ORDER = (
    rf"<order>|\bin order\b(?! (?:to|for|that)\b)|{TOLD}(?:arrange|rank|reverse)\b|<arranging>(?!(?s:.*)<find>)"
)
_ASKS_FOR_SEVERAL = (
    r"\((?:2|b|ii|ⅱ)\)|(?:^|\s)(?:2|b)[.)] |\?[^?]++\?"
    r"|(?:<find>(?:(?!between|<subordinate>| that | with )[^.?=\d]){0,80}?<and>|<and> (?:its|their|<find>))"
    r"(?:[^.?]|\.\d){0,200}+\W*$"
)


class Finding(Struct, frozen=True):
    level: int
    reason: str
    doubts: tuple[str, ...] = ()
    """The names of the signals that the estimate weighs."""

    @property
    def sure(self) -> bool:
        return self.level == SAME or self.level == DIFFERENT

    def at_most(self, level: int, doubt: str, reason: str) -> "Finding":
        if self.level == DIFFERENT:
            return self
        return Finding(min(level, self.level), reason if level < self.level else self.reason, (*self.doubts, doubt))


class Terms(Struct, frozen=True):
    """What a comparison may take into account besides the two values."""

    question: str = ""
    tolerance: Fraction | None = None
    exact_integers: bool = False
    language: Language = ENGLISH

    def asks(self, template: str) -> bool:
        """Whether the question has a template of `Language.finds`. Of a long one, only the end is looked at."""
        return _asks(self.question[-2_000:], template, self.language)

    @property
    def wants_order(self) -> bool:
        """The "respectively" or "sequence" of a premise, which a request follows, asks for none."""
        return self.asks(_ASKS_FOR_AN_ORDER)

    @property
    def wants_several(self) -> bool:
        """In lettered parts, in two questions, or in a last request with an "and"."""
        return _asks(self.question[-REQUEST_CHARS:], _ASKS_FOR_SEVERAL, self.language)

    @property
    def may_want_order(self) -> bool:
        """As where there are several blanks, or it speaks of an order. "All possible values" have none."""
        is_hinted = self.wants_order or self.asks(r"(?<!\bin )(?<!-)<ordering>(?! of magn| \$?\w\b)|__\b[^_]+__")
        return is_hinted and not self.wants_all

    @property
    def wants_all(self) -> bool:
        return self.asks("(?:find|determine) all|all possible")


@lru_cache(maxsize=1_024)  # a question comes back with each of its samples and each reference
def _asks(question: str, template: str, language: Language) -> bool:
    return bool(question) and language.finds(template, question)


def same(reason: str) -> Finding:
    return Finding(SAME, reason)


def different(reason: str) -> Finding:
    return Finding(DIFFERENT, reason)


def misshapen(reason: str) -> Finding:
    """A difference in the number or the sort of the parts. It is a proof only between lists of numbers."""
    return Finding(DIFFERENT, reason, ("other_layout",))


def unsure(level: int, doubt: str, reason: str) -> Finding:
    return Finding(level, reason, (doubt,))


def best(*findings: Finding) -> Finding:
    return max(findings, key=lambda finding: finding.level)


def worst(*findings: Finding) -> Finding:
    """The lowest of them, with the doubts of all."""
    lowest = min(findings, key=lambda finding: finding.level)
    if lowest.sure:
        return lowest
    return Finding(lowest.level, lowest.reason, tuple(dict.fromkeys(d for each in findings for d in each.doubts)))
