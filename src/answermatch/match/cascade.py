"""From a plain row to its verdict: one reading, one comparison, and an estimate where that proves nothing."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from answermatch.extract import options
from answermatch.extract.commitment import Commitment
from answermatch.extract.hedges import two_ways
from answermatch.extract.inputs import choice_texts, finish_reason_of, question_text, response_text
from answermatch.extract.markers import FIRM, formula_around
from answermatch.extract.reader import VALUE_KINDS, Reading
from answermatch.extract.rivals import rivals
from answermatch.extract.statements import located
from answermatch.extract.states import finds_no_answer
from answermatch.extract.visible import tag_pattern
from answermatch.match.base import MAX_SHOWN_CHARS, Compared, Matcher
from answermatch.match.by_kind import by_kind, doubted, in_words
from answermatch.match.by_parts import has_several_parts
from answermatch.match.estimate import Weights
from answermatch.match.estimate.copying import of_copy
from answermatch.match.estimate.signals import setting
from answermatch.match.estimate.values import of_finding
from answermatch.match.estimate.weights import LEAST, TOGETHER, shipped_weights
from answermatch.match.meant import as_meant
from answermatch.match.references import Target, as_option, targets
from answermatch.match.reread import reread, with_its_sentence
from answermatch.match.uncommitted import in_unfinished, may_answer, may_be_in_words
from answermatch.match.usual import usual_verdict
from answermatch.notation.readings import labelled_letter
from answermatch.records import Answer, Item, Kind, Reference, Verdict
from answermatch.values.compare import ALIKE, same_value
from answermatch.values.finding import DIFFERENT, GRANTED, SAME, UNKNOWN, Terms
from answermatch.values.formulas import compact
from answermatch.values.language import ENGLISH
from answermatch.values.limits import LimitError
from answermatch.values.markup import unwrap
from answermatch.values.parts import split
from answermatch.values.text import words_of

_RANK = {"correct": 3, "error": 2.5, "undecided": 2, "incorrect": 1, "no_answer": 0}
_USUAL_KINDS = ("auto", "number", "math")
_UNREAD = frozenset({"unread", "words", "misread"})
"""The doubts on which the words may know more than the values."""
Outcome = tuple[Compared, Target]


class Cascade:
    def __init__(
        self,
        tolerance: Fraction | None,
        strict: bool,
        reasoning_tags: Sequence[str],
        rules: Sequence[Matcher],
        weights: Weights | None = None,
        exact_integers: bool = False,
    ) -> None:
        self.tolerance, self.strict, self.rules, self.exact_integers = tolerance, strict, rules, exact_integers
        self.tags, self.weights = tag_pattern(tuple(reasoning_tags)), weights

    def grade(self, item: Item, kind: Kind) -> Verdict:
        """Raises UnusableError."""
        response = item.response if type(item.response) is str else response_text(item.response)
        question = item.question if type(item.question) is str else question_text(item.question)
        finish_reason = finish_reason_of(item.finish_reason, item.response)
        reading = Reading(response, question, finish_reason, self.tags)
        is_plain = type(item.reference) is str and item.choices is None and not self.rules and kind in _USUAL_KINDS
        if is_plain and (usual := usual_verdict(reading, item.reference, kind, self.tolerance is None, self.strict)):
            return usual
        choices = () if item.choices is None else choice_texts(item.choices)
        accepted = targets(_unlabelled(item, choices) if choices else item.reference, kind, question, choices)
        may_be_listed = kind == "auto" and accepted[0].reference.kind != "choice" and type(item.reference) is str
        if may_be_listed and (option := as_option(item.reference, question)):
            accepted = _as_answered(reading, option)
        verdict = self._by_rules(reading, accepted) if self.rules else None
        if verdict is None or verdict.status == "undecided":
            try:
                own = self._built_in(reading, accepted)
            except LimitError as limit:
                own = Verdict("undecided", LEAST, "limit", f"past a limit: {limit}", kind=accepted[0].reference.kind)
            if own.status != "correct" and type(item.reference) is str and not choices:
                own = self._as_written(reading, item.reference, accepted[0]) or own
            verdict = verdict if verdict and own.status == "undecided" else own
        return replace(verdict, score=0.0) if self.strict and verdict.status == "undecided" else verdict

    def _as_written(self, reading: Reading, written: str, target: Target) -> Verdict | None:
        """A marked answer that is the whole reference, letter for letter, needs no reading."""
        statement = next(reading.statements(), None) if len(written) > 8 and reading.loop_start < 0 else None
        if not statement or statement.state != "answered" or statement.parts:
            return None
        body, start = reading.body, statement.start
        if statement.rule not in FIRM and len(body) - start < 2 * len(written):  # it may have several sentences
            statement = located(body[start:], body, start, len(body), statement.rule)
        if statement.rule == "boxed" and formula_around(body, start):
            return None
        if target.reference.kind == "exact" or not 0.5 < len(statement.text) / len(written) < 2:
            return None
        if compact(statement.text).rstrip(".") != compact(unwrap(written.replace("$", ""))).rstrip("."):
            return None
        if not any(map(str.isalnum, written)):  # in Morse code, the spaces count
            return None
        answer = Answer(statement.text, "answered", statement.rule, (statement.start, statement.end), True, (), body)
        return self._verdict(reading, doubted(Compared(ALIKE, "text", answer), reading), target, Terms())

    def _by_rules(self, reading: Reading, accepted: Sequence[Target]) -> Verdict | None:
        """The best of what the user's own matchers say, and of the built-in ones where those pass."""
        own = [self._by_rule(reading, target) for target in accepted]
        passed = [target for target, verdict in zip(accepted, own, strict=True) if verdict is None]
        best = max(filter(None, own), key=_rank, default=None)
        if best and best.status != "correct" and passed:
            return max(best, self._built_in(reading, passed), key=_rank)
        return best

    def _by_rule(self, reading: Reading, target: Target) -> Verdict | None:
        """The first sure verdict, or else the first guess."""
        answer, reference = self._committed(reading, target).answer, target.reference
        said = (rule.match(answer, reference) for rule in self.rules if answer.state == "answered")
        own = min(filter(None, said), key=lambda verdict: verdict.status == "undecided", default=None)
        if own and self.strict and own.status == "correct" and self._is_contradicted(answer, reference):
            own = _CONTRADICTED
        return own and _filled(own, answer, reference)

    def _committed(self, reading: Reading, target: Target) -> Commitment:
        reference = target.reference
        found = reading.commitment(reference.kind, reference.choices)
        answer = found.answer
        if reference.kind != "choice" and len(answer.text) <= 3 and len(name := answer.text.strip("()")) == 1:
            # A letter stands for its option's text where the question lists options and the reference is a value.
            listed = options.options_in(reference.question)
            if 0 <= (index := ord(name) - ord("A")) < len(listed):
                found = Commitment(replace(answer, text=listed[index], state="answered", note=None))
        elif answer.state == "hedged" and reference.kind != "choice":
            # "2 or 3" is no hedge where the reference has several parts, or accepts both.
            if has_several_parts(target) or (reference.kind == "text" and "or" in words_of(reference.text).words):
                found = replace(found, answer=replace(answer, state="answered", parts=(), note=None))
            elif len(reference.aliases) > 1 and all(
                any(same_value(p, a) for a in reference.aliases) for p in answer.parts
            ):
                found = Commitment(replace(answer, state="answered", parts=(), note=None, text=answer.parts[0]))
            elif len(answer.parts) == 2 and not self.strict and (ways := two_ways(answer.text, reading.language)):
                first = replace(answer, state="answered", parts=(), note=None, text=ways[0][0].text)
                found = Commitment(first, doubts=("two_ways",))
        elif (
            answer.state == "refused"
            and answer.text
            and reference.kind == "text"
            and finds_no_answer(reference.text[:300])
        ):
            found = Commitment(replace(answer, state="answered", note=None))
        if self.strict and found.answer.state == "answered" and not found.answer.marked:
            return Commitment(replace(answer, state="no_final_answer", note="strict grading needs an answer marker"))
        if found.is_paragraph and not self.strict:
            return replace(found, answer=replace(found.answer, marked=False))
        return found

    def _built_in(self, reading: Reading, accepted: Sequence[Target]) -> Verdict:
        first = accepted[0].reference
        is_lone_letter = first.kind == "choice" and not first.choices and len(accepted) == 1
        if is_lone_letter and self._committed(reading, accepted[0]).answer.state in ("wrong_mode", "no_final_answer"):
            # With no options anywhere, the letter may be the answer itself, as in "vitamin A".
            accepted = targets(first.text, "text", first.question, ())
        is_choice = first.kind == "choice" and accepted[0].reference is first
        terms = Terms(reading.question, self.tolerance, self.exact_integers, *([] if is_choice else [reading.language]))
        closest = self._closest(reading, accepted, terms)
        if len(accepted) == 1 and not _agrees(closest):
            if not isinstance(closest, Verdict):
                closest = reread(reading, *closest, terms), closest[1]
            if not _agrees(closest) and first.kind != "exact":
                closest = self._as_meant(reading, first, terms) or closest
        return closest if isinstance(closest, Verdict) else self._verdict(reading, *closest, terms)

    def _as_meant(self, reading: Reading, stored: Reference, terms: Terms) -> Outcome | None:
        """Against what the reference may stand for, if the answer has that. It is never a proof."""
        meant = as_meant(stored, reading, terms)
        closest = self._closest(reading, meant, terms) if meant else None
        if closest is None or isinstance(closest, Verdict):
            return None
        compared, target = closest
        if compared.finding.level < SAME:
            telling = ("recall_most", "both_decline") if stored.kind == "choice" else ("recall_full",)
            return closest if any(map(compared.signals.get, telling)) else None
        names = " or ".join(each.reference.text for each in meant)
        finding = compared.finding.at_most(GRANTED, "misprint", f"equal if the reference stands for {names[:80]}")
        return replace(compared, finding=finding, signals=of_finding(finding, (), compared.answer)), target

    def _closest(self, reading: Reading, accepted: Sequence[Target], terms: Terms) -> Outcome | Verdict:
        """A verdict only where the response commits to nothing."""
        outcomes: list[Outcome] = []
        worded, unanswered = [], None
        for target in accepted:
            if target.reference.kind == "text" and not target.is_symbols:
                worded.append(target)
                continue
            found = self._committed(reading, target)
            if found.answer.state != "answered":
                unanswered = unanswered or _no_answer(found.answer, target.reference)
                if not self.strict and may_be_in_words(reading, found, target, terms):
                    worded.append(target)
                is_unfinished = found.answer.state == "cut_off" and not self.strict
                if is_unfinished and (unfinished := in_unfinished(reading, found.answer, target, terms)):
                    outcomes.append((unfinished, target))
                continue
            compared = by_kind(reading, found, target, terms, strict=self.strict)
            compared = with_its_sentence(reading, compared, target, terms)
            if compared.finding.level == SAME:
                return compared, target
            outcomes.append((compared, target))
            if compared.finding.level == UNKNOWN and not _UNREAD.isdisjoint(compared.finding.doubts):
                worded.append(target)
        closest = max(
            outcomes, key=lambda each: (each[0].finding.level, each[0].signals.get("claim_share", 0)), default=None
        )
        if worded:
            found = self._committed(reading, replace(worded[0], reference=replace(worded[0].reference, kind="text")))
            if found.answer.state == "answered" or (not self.strict and may_answer(found.answer, worded, terms)):
                closest = in_words(reading, found.answer, worded, closest and closest[0], terms), worded[0]
            else:
                unanswered = unanswered or _no_answer(found.answer, worded[0].reference)
        result = closest or unanswered
        assert result is not None
        return result

    def _verdict(self, reading: Reading, compared: Compared, target: Target, terms: Terms) -> Verdict:
        finding, answer, reference = compared.finding, compared.answer, target.reference
        if finding.level == SAME:
            is_contradicted = self.strict and self._is_contradicted(answer, reference)
            verdict = _CONTRADICTED if is_contradicted else Verdict("correct", 1.0, compared.decided_by, finding.reason)
        elif finding.level == DIFFERENT:
            is_hedge = reference.kind == "choice" and "," in answer.text and "," not in reference.text
            verdict = _SEVERAL_OPTIONS if is_hedge else Verdict("incorrect", 0.0, compared.decided_by, finding.reason)
        elif compared.decided_by == "limit":
            verdict = Verdict("undecided", LEAST, "limit", finding.reason)
        else:
            known = setting(reading.question, terms.language) | compared.signals
            known |= {"asks_for_several": len(target.parts) > 1 and terms.wants_several}
            known |= of_copy(answer.text, reference.text, terms) if len(reference.aliases) < 2 else {}
            signals = {"bias": 1.0} | {name: float(value) for name, value in known.items() if value}
            weights = self.weights if self.weights and self.weights.scores(signals) else shipped_weights()
            score = weights.estimate(signals | {"together": TOGETHER.of_signals(signals)})
            verdict = Verdict("undecided", score, "estimate", finding.reason)
        return _filled(verdict, answer, reference, compared.details)

    def _is_contradicted(self, answer: Answer, reference: Reference) -> bool:
        """Whether the response also marks an answer that is not right."""
        others = rivals(answer, reference.kind, reference.choices)
        if not others:
            return others is None
        lenient = Cascade(self.tolerance, False, (), self.rules, self.weights, self.exact_integers)
        parts = [part.value.text for part in split(reference.text, ENGLISH)] if reference.kind == "math" else []
        allowed = (
            reference.text
            if reference.kind == "choice"
            else [reference.text, *reference.parts, *reference.aliases, *parts]
        )
        items = (
            Item(f"<answer>{other}</answer>", allowed, reference.question, reference.choices or None)
            for other in others
        )
        return any(
            lenient.grade(item, "auto" if reference.kind in VALUE_KINDS else reference.kind).status != "correct"
            for item in items
        )


_CONTRADICTED = Verdict("no_answer", 0.0, "reader", "several different answers are marked", state="hedged")
_SEVERAL_OPTIONS = Verdict("no_answer", 0.0, "choice", "several options are chosen where one is right", state="hedged")


def _unlabelled(item: Item, choices: Sequence[str]) -> object:
    """Where options have numbers for labels, a reference that is no option's text is a label, and no index."""
    text = str(item.reference)
    is_label = isinstance(item.choices, Mapping) and text.isdecimal() and text not in choices
    return (is_label and labelled_letter(text, item.choices)) or item.reference


def _as_answered(reading: Reading, option: Target) -> Sequence[Target]:
    """A reference that is a listed option is its letter to a response that gives one, and else its text."""
    answer = reading.commitment("choice", option.reference.choices).answer
    said = answer.body[answer.span[0] : answer.span[1]] if answer.span and answer.rule != "conclusion" else ""
    if answer.state in ("answered", "hedged") and options.letters_at_start(said, len(option.reference.choices))[0]:
        return [option]
    return targets(option.value.text, "auto", option.reference.question, ())


def _agrees(closest: Outcome | Verdict) -> bool:
    return not isinstance(closest, Verdict) and closest[0].finding.level >= GRANTED


def _rank(verdict: Verdict) -> tuple[float, float]:
    return _RANK[verdict.status], verdict.score or 0


def _filled(verdict: Verdict, answer: Answer, reference: Reference, details: dict[str, Any] | None = None) -> Verdict:
    return Verdict(
        verdict.status,
        verdict.score,
        verdict.decided_by,
        verdict.reason,
        (verdict.answer or answer.text)[:MAX_SHOWN_CHARS] or None,
        verdict.state or answer.state,
        answer.rule,
        verdict.span or answer.span,
        reference.kind,
        verdict.details or details,
    )


def _no_answer(answer: Answer, reference: Reference) -> Verdict:
    return _filled(Verdict("no_answer", 0.0, "reader", answer.note or answer.state), answer, reference)
