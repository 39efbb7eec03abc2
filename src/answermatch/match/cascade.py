"""Running the rule matchers on one response, cheapest first."""

import re
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from answermatch.extract import options
from answermatch.extract.inputs import choice_texts, question_text, response_text
from answermatch.extract.reader import read_with
from answermatch.extract.rivals import rivals
from answermatch.extract.visible import tag_pattern
from answermatch.match.base import MAX_SHOWN_CHARS, Matcher
from answermatch.match.choice import ChoiceMatcher
from answermatch.match.date import DateMatcher
from answermatch.match.estimate import FreeText, Weights, is_open
from answermatch.match.exact import ExactMatcher
from answermatch.match.math import MathMatcher
from answermatch.match.number import NumberMatcher
from answermatch.match.references import references
from answermatch.match.text import TextMatcher
from answermatch.records import Answer, Item, Kind, Reference, Verdict
from answermatch.values.equivalence import same_answer

_RANK = {"correct": 3, "undecided": 2, "incorrect": 1, "no_answer": 0, "error": 2.5}
_SEVERAL_PARTS = re.compile(r"[,;±∪<>≤≥≠或]|\b(?:or|and)\b|\\(?:pm|mp|cup|[lgn]eq?|in)\b|\\[lg]eqslant", re.IGNORECASE)
_ASKS_IN_PARTS = re.compile(r"\((?:2|b|ii|II|Ⅱ)\)|^(?:2|b)[.)] ", re.MULTILINE)
_CONTRADICTED = Verdict("no_answer", 0.0, "reader", "several different answers are marked", state="hedged")


class Cascade:
    def __init__(
        self,
        tolerance: Fraction | None,
        strict: bool,
        reasoning_tags: Sequence[str],
        rules: Sequence[Matcher],
        weights: Weights | None = None,
    ) -> None:
        self.strict, self.tags = strict, tag_pattern(reasoning_tags)
        self.free_text = FreeText(tolerance, strict, weights)
        number, math, date, text = NumberMatcher(tolerance), MathMatcher(tolerance), DateMatcher(), TextMatcher()
        built_in: dict[Kind, tuple[Matcher, ...]] = {
            "number": (number, date, math),
            "math": (number, math),
            "date": (date, math),
            "choice": (ChoiceMatcher(),),
            "text": (text,),
            "exact": (ExactMatcher(),),
        }
        self.matchers = {kind: (*rules, *matchers) for kind, matchers in built_in.items()}

    def grade(self, item: Item, kind: Kind) -> Verdict:
        """Raises UnusableError."""
        response = item.response if type(item.response) is str else response_text(item.response)
        question = item.question if type(item.question) is str else question_text(item.question)
        choices = () if item.choices is None else choice_texts(item.choices)
        finish_reason = item.finish_reason.lower() if isinstance(item.finish_reason, str) else None
        answers: dict[Kind, Answer] = {}
        best = None
        accepted = references(item.reference, kind, question, choices)
        for reference in accepted:
            answer = answers.get(reference.kind)
            if answer is None:
                answer = read_with(response, reference.kind, reference.choices, question, finish_reason, self.tags)
                answers[reference.kind] = answer
            if (
                answer.state in ("wrong_mode", "no_final_answer")
                and reference.kind == "choice"
                and not reference.choices
            ):
                # With no options anywhere, the letter may be the answer itself, as in "vitamin A".
                reference = replace(reference, kind="text")
                answer = read_with(response, "text", (), question, finish_reason, self.tags)
            verdict = self.judge(answer, reference)
            if verdict.status == "correct":
                return verdict
            if best is None or (_RANK[verdict.status], verdict.score) > (_RANK[best.status], best.score):
                best = verdict
        assert best is not None
        if not is_open(best, kind, accepted):
            return best
        as_text = answers.get("text") or read_with(response, "text", (), question, finish_reason, self.tags)
        reviewed = self.free_text.review(best, as_text, accepted)
        if self.strict and reviewed.status == "correct" and rivals(as_text, "text", ()) != []:
            return replace(reviewed, status="no_answer", score=0.0, reason=_CONTRADICTED.reason, state="hedged")
        return reviewed

    def judge(self, answer: Answer, reference: Reference) -> Verdict:
        if reference.kind != "choice" and len(answer.text) <= 3 and answer.text.strip("()").isupper():
            answer = _option_as_value(answer, reference)
        if answer.state != "answered":
            answer = self.reconsidered(answer, reference)
        if answer.state != "answered":
            found = Verdict("no_answer", 0.0, "reader", answer.note or answer.state)
        elif self.strict and not answer.marked:
            found = Verdict(
                "no_answer", 0.0, "reader", "strict grading needs an answer marker", state="no_final_answer"
            )
        elif answer.parts or reference.parts:
            found = self.match_parts(answer, reference)
        else:
            found = self.match(answer, reference)
        if self.strict and found.status == "correct" and not found.answer and self.is_contradicted(answer, reference):
            found = _CONTRADICTED
        return Verdict(
            found.status,
            0.0 if self.strict and found.status == "undecided" else found.score,
            found.decided_by,
            found.reason,
            (found.answer or answer.text)[:MAX_SHOWN_CHARS] or None,
            found.state or answer.state,
            answer.rule,
            found.span or answer.span,
            reference.kind,
            found.details,
        )

    def reconsidered(self, answer: Answer, reference: Reference) -> Answer:
        """A reference with several parts makes "2 or 3" no hedge, and "I don't know" may be the reference."""
        if answer.state == "hedged" and reference.kind != "choice":
            is_single = reference.kind in ("number", "date") or not _SEVERAL_PARTS.search(reference.text)
            aliases = reference.aliases
            if not is_single or (
                len(aliases) > 1 and all(any(same_answer(p, a) for a in aliases) for p in answer.parts)
            ):
                return replace(answer, state="answered", parts=(), text=answer.parts[0] if is_single else answer.text)
        if answer.state == "refused" and answer.text and same_answer(answer.text, reference.text):
            return replace(answer, state="answered")
        return answer

    def match(self, answer: Answer, reference: Reference) -> Verdict:
        guess = None
        for matcher in self.matchers[reference.kind]:
            verdict = matcher.match(answer, reference)
            if verdict is not None:
                if verdict.status != "undecided":
                    return verdict
                if guess is not None or isinstance(matcher, NumberMatcher | DateMatcher):
                    return guess or verdict
                guess = verdict
        return guess or Verdict("undecided", 0.1, "estimate", "no rule is sure")

    def match_parts(self, answer: Answer, reference: Reference) -> Verdict:
        """Either side has several boxes, which may be drafts or the parts of one answer."""
        last = self.match(answer, reference)
        if reference.parts or _SEVERAL_PARTS.search(reference.text):
            whole = replace(reference, text=", ".join(reference.parts) or reference.text, kind="math")
            together = self.match(replace(answer, text=", ".join(answer.parts) or answer.text), whole)
            if together.status == "correct" or (together.correct and not last.correct):
                return replace(together, answer=", ".join(answer.parts)) if answer.parts else together
        if reference.parts and last.status == "correct" and _ASKS_IN_PARTS.search(reference.question):
            return Verdict(
                "undecided", 0.45, last.decided_by, "the last part matches, but not all of the reference's parts"
            )
        return last

    def is_contradicted(self, answer: Answer, reference: Reference) -> bool:
        """Whether the response also marks an answer that is not right."""
        others = rivals(answer, reference.kind, reference.choices)
        allowed = [replace(reference, text=text) for text in (reference.text, *reference.parts, *reference.aliases)]
        return others is None or not all(
            any(self.match(Answer(other, marked=True), right).status == "correct" for right in allowed)
            for other in others
        )


def _option_as_value(answer: Answer, reference: Reference) -> Answer:
    """A letter stands for its option's text where the question lists options and the reference is a value."""
    listed = options.options_in(reference.question)
    index = ord(answer.text.strip("()")[0]) - ord("A")
    if len(answer.text.strip("()")) == 1 and 0 <= index < len(listed):
        return replace(answer, text=listed[index], state="answered", note=None)
    return answer
