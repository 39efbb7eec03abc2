"""One answer with its question and references, prepared once for all the rules."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from answermatch.match.estimate.focus import focus
from answermatch.match.estimate.passage import Passage, tidy, without_year_citations
from answermatch.match.estimate.scope import is_value
from answermatch.records import Answer, Reference
from answermatch.values.finding import Terms

_HEAD_CHARS, _TAIL_CHARS = 2_500, 1_500
_MAX_QUESTION_CHARS = 3_000
_MAX_REFERENCE_CHARS = 1_500
_MAX_ALIASES = 400
_MAX_ALIAS_CHARS = 12_000
"""Of all aliases together."""
_HAS_YEAR = re.compile(r"(?<![\d.,])(?:1\d{3}|20\d\d)(?![\d]|[.,]\d)")
_ASKS_FOR_ORDER = re.compile(r"\b(?:order|sequence|rank\w*|sort\w*|arrange\w*|respectively)\b", re.IGNORECASE)
_MAX_SHORT_WORDS = 8


def _ends(text: str, head: int, tail: int) -> str:
    return text if len(text) <= head + tail else f"{text[:head]}\n{text[-tail:]}"


@lru_cache(maxsize=4_096)
def passage(text: str) -> Passage:
    """For questions and references, which come back with every response to them."""
    return Passage(tidy(text))


class Case:
    """Only the two ends of a long text are looked at, so the work per row is bounded."""

    def __init__(self, answer: Answer, references: Sequence[Reference], tolerance: Fraction | None) -> None:
        question = _ends(references[0].question, _MAX_QUESTION_CHARS // 2, _MAX_QUESTION_CHARS // 2)
        self.terms = Terms(question, tolerance)
        self.question = passage(question)
        self.asked = frozenset(self.question.stems)
        self.asks_who = not {"who", "whom", "whose"}.isdisjoint(self.question.words[:3])
        self.asks_for_order = _ASKS_FOR_ORDER.search(question) is not None
        self.marked = answer.marked
        self.aliases: list[Passage] = []
        self.wants_value = all(map(is_value, references))
        text, self.is_worked = focus(answer, self.question, wants_value=self.wants_value)
        self.is_whole = len(text) <= _HEAD_CHARS + _TAIL_CHARS
        """Whether nothing was left out of the answer or of a reference. If not, no rule is sure."""
        room = _MAX_ALIAS_CHARS
        for reference in references[:_MAX_ALIASES]:
            self.is_whole &= len(reference.text) <= _MAX_REFERENCE_CHARS
            self.aliases.append(passage(reference.text[:_MAX_REFERENCE_CHARS]))
            if (room := room - len(reference.text)) < 0:
                break
        text = tidy(_ends(text, _HEAD_CHARS, _TAIL_CHARS), prose=not answer.marked)
        if not answer.marked and any(_HAS_YEAR.search(alias.text) for alias in self.aliases):
            text = without_year_citations(text)
        self.answer = Passage(text)
        self.news = [at for at in self.answer.content if self.answer.stems[at] not in self.asked]
        """The places of the answer's words that the question does not have."""
        self.is_short = len(self.answer.words) <= _MAX_SHORT_WORDS and len(self.answer.content) - len(self.news) < 2
        """Whether the answer is a phrase rather than a sentence about the question."""
        self.is_bare = self.marked or self.is_short
        """Whether all of it is answer, with no explanation around it."""

    def restated(self) -> Counter[int]:
        """For each clause of the answer, how many of the question's words it takes up."""
        answer = self.answer
        return Counter(answer.clauses[at] for at in answer.content if answer.stems[at] in self.asked)
