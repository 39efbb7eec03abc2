"""From a response to what it commits to. Nothing here knows the reference."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from answermatch.extract import states
from answermatch.extract.apart import set_apart
from answermatch.extract.choice import has_rival, may_be_disowned, read_choice
from answermatch.extract.claims import Claim, claims_in, group_of, ranked, rivals_of, with_bound, with_its_formula
from answermatch.extract.hedges import alternatives
from answermatch.extract.markers import FIRM, usual_ending
from answermatch.extract.question import asked, is_another_thing, without_boilerplate
from answermatch.extract.sentences import CONCLUSION_CHARS, Span, closing_sentences, sentence_end, sentences
from answermatch.extract.statements import Statement, located, statements, without_confidence
from answermatch.extract.trimmings import without_trimmings
from answermatch.extract.visible import DEFAULT_REASONING_TAGS, tag_pattern, unknown_token, visible, without_echo
from answermatch.records import Answer, Kind, State
from answermatch.values.language import Language, language_of
from answermatch.values.lazy import lazy
from answermatch.values.numbers import DIGIT_RUN
from answermatch.values.value import Value, has_prose, parse

VALUE_KINDS = ("number", "math", "date")

_NOTES: dict[State, str] = {
    "cut_off": "the response ends before it gives an answer",
    "looping": "the response repeats itself and gives no answer",
    "refused": "the response declines to answer",
    "empty": "the response is empty",
    "no_final_answer": "the response states no answer",
}
_BARE_LETTER = re.compile(r"\(?[A-J]\)?")
_ONLY_A_LEAD = r"[ *_($\\]*+(?:(?:<roughly>|<function>|[~≈])[ *_($\\]*+){0,2}"
_EXPLAINS = re.compile(
    r"\W*(?:explanation|reasoning|solution|because|here|note|check|step|this (?:is|follows)|to (?:see|check|verify))",
    re.IGNORECASE,
)


class Commitment(Struct, frozen=True):
    """A reading as one kind of answer sees it."""

    answer: Answer
    value: Value | None = None
    claims: Sequence[Claim] = ()
    """Where the value was chosen among several in prose: all that it might be, the chosen one first."""
    rivals: Sequence[Claim] = ()
    doubts: tuple[str, ...] = ()
    asides: Sequence[Claim] = ()
    """Values that it mentions in passing. They cannot be its answer, but keep a difference from being proved."""


def read(
    response: str,
    *,
    kind: Kind = "auto",
    choices: Sequence[str] = (),
    question: str = "",
    finish_reason: str | None = None,
    reasoning_tags: Sequence[str] = DEFAULT_REASONING_TAGS,
) -> Answer:
    """Find the answer that a response commits to. Nothing here knows the reference."""
    reading = Reading(response, question, finish_reason, tag_pattern(tuple(reasoning_tags)))
    return reading.commitment("choice" if kind == "auto" and choices else kind, choices).answer


class Reading:
    """One response, read once. Its statements and claims are found when first wanted, and a kind only filters them."""

    def __init__(self, response: str, question: str, finish_reason: str | None, tags: re.Pattern[str]) -> None:
        self.response, self.prompt, self.finish_reason = response, question, finish_reason
        shown = visible(response, tags, question)
        self.is_reasoning = shown is None
        self.shown = shown = shown or ""
        self._written = body = (without_echo(shown, question) if question else shown).rstrip()
        self.loop_start = -1
        if (period := states.loop_period(body)) and re.search(
            r"[^\W\d].*[\s.]|[\s.].*[^\W\d]|\+", body[-period:], re.S
        ):
            self.loop_start = start = states.loop_start(body, period)
            ends = [sentence.end + 1 for sentence in sentences(body, start, start + 2 * period)][:-1]
            self._written = body[: ends[-1] if ends else start + 2 * period].rstrip()
        self._commitments: dict[Kind, Commitment] = {}

    @lazy
    def body(self) -> str:
        return without_trimmings(self._written, self.prompt)

    @property
    def _goes_on(self) -> bool:
        """With an invented question or a closing remark, so that what stands before is whole."""
        return len(self.shown) < len(self.response) or len(self.body) < len(self._written)

    @property
    def truncated(self) -> bool:
        return self.finish_reason in states.TRUNCATED and not self._goes_on

    @lazy
    def breaks_off(self) -> bool:
        """Whether it seems to stop in mid-sentence, where no finish reason tells."""
        return not (self.finish_reason or self._goes_on) and states.looks_cut_off(self.body.lstrip())

    @property
    def _is_working(self) -> bool:
        """Rather than one bare value, or a refusal."""
        ends = self.body[:600], self.body[-600:]
        return has_prose(ends[0]) and not any(states.is_refusal(end, self.language) for end in ends)

    @lazy
    def question(self) -> str:
        return without_boilerplate(self.prompt)

    @lazy
    def language(self) -> Language:
        return language_of(self.body.lstrip(), self.question)

    @lazy
    def doubts(self) -> tuple[str, ...]:
        return ("control_token",) if self.shown is not self.response and unknown_token(self.response) else ()

    @lazy
    def claims(self) -> list[Claim]:
        """Those of the response's end, where no marked statement has the answer."""
        start = max(0, len(self.body) - CONCLUSION_CHARS)
        return claims_in(self.body, Span(start, self._end), self.question, self.language)

    def claims_after(self, answer: Answer) -> list[Claim]:
        """The values that a response goes on to assert, unless it ends with its answer or works its way back to it."""
        end = answer.span[1] if answer.span else len(self.body)
        rest = self.body[max(end, len(self.body) - CONCLUSION_CHARS) : self._end]
        if not DIGIT_RUN.search(rest.rpartition(f"= {answer.text}")[2]):
            return []
        return [claim for claim in self.claims if claim.start >= end and claim.role in ("asserted", "hedged")]

    @lazy
    def _end(self) -> int:
        start = max(0, len(self.body) - 200)
        return without_confidence(self.body, start, len(self.body))

    @lazy
    def _statements(self) -> tuple[list[Statement], Iterator[Statement]]:
        return [], statements(self.body, self.question, self.language)

    def statements(self) -> Iterator[Statement]:
        found, rest = self._statements
        yield from found
        for statement in rest:
            found.append(statement)
            yield statement

    def usual_answer(self) -> Answer | None:
        """A short cut for the ways in which most solutions end. It reads what the full reader would."""
        return None if self.finish_reason in states.TRUNCATED or self.loop_start >= 0 else usual_ending(self._written)

    def commitment(self, kind: Kind, choices: Sequence[str] = ()) -> Commitment:
        if kind not in self._commitments:
            self._commitments[kind] = self._commitment(kind, choices)
        return self._commitments[kind]

    def _nothing(self, state: State) -> Commitment:
        return Commitment(Answer("", state, body=self.body, note=_NOTES[state]))

    def _commitment(self, kind: Kind, choices: Sequence[str]) -> Commitment:
        if self.is_reasoning:
            state: State = "looping" if states.is_looping(self.response) else "cut_off"
            return Commitment(Answer("", state, note="a reasoning block is never closed"))
        if not (self.body or (kind == "exact" and self.shown.strip())):
            if self.finish_reason in states.FILTERED:
                return self._nothing("refused")
            return self._nothing(
                "cut_off" if self.truncated else "no_final_answer" if self.response.strip() else "empty"
            )
        is_loop = self.loop_start >= 0 and kind != "exact"
        found = self._marked_value(kind) if kind in VALUE_KINDS else self.reached(kind, choices)
        if found is None:
            # Without an end only a marked value could stand, so prose is not scanned.
            has_no_end = is_loop or self.truncated or (kind != "date" and self.breaks_off and self._is_working)
            found = self._nothing("no_final_answer") if has_no_end else self._unmarked_value(kind)
        return self._despite_loop(found) if is_loop else self._checked_for_an_end(found, kind)

    def reached(self, kind: Kind, choices: Sequence[str] = ()) -> Commitment:
        """What a response that has a body would commit to, had it come to a proper end there."""
        if kind == "exact":
            return self._verbatim()
        if kind == "choice":
            answer = read_choice(self.body, choices, self.language, lambda: self.claims)
            doubts = ("changed",) * may_be_disowned(answer, self.question)
            return Commitment(answer, doubts=doubts or ("inferred_option",) * has_rival(answer, choices))
        if kind in VALUE_KINDS:
            return self._marked_value(kind) or self._unmarked_value(kind)
        return self._marked_text() or self._unmarked_text()

    def _verbatim(self) -> Commitment:
        body = self.shown.rstrip()
        statement = next(self.statements(), None)
        if statement is None:
            return Commitment(
                Answer(body.lstrip(), "answered", "bare", (len(body) - len(body.lstrip()), len(body)), body=body)
            )
        if statement.state != "answered":
            return self._stated(statement)
        start, end = statement.written
        text = body[start:end].strip() if end > start else statement.text
        span = (
            (body.find(text, start), body.find(text, start) + len(text))
            if end > start
            else (statement.start, statement.end)
        )
        return Commitment(Answer(text, "answered", statement.rule, span, True, (), body))

    def _stated(self, statement: Statement, *, marked: bool = True, in_words: bool = False) -> Commitment:
        if not statement.text:
            return self._nothing(statement.state if statement.state != "answered" else "no_final_answer")
        text, state, note, parts = statement.text, statement.state, statement.note, statement.parts
        if (
            state == "answered"
            and not text.isdigit()
            and (marked or not in_words or len(text.split()) < 10 > len(text) / 12)
        ):
            offered = alternatives(text, self.language, in_words=in_words)
            if len(offered) > 1:
                state, note, parts = "hedged", "several answers are offered", tuple(offered)
            else:
                text = offered[0]
        span = statement.start, statement.end
        return Commitment(Answer(text, state, statement.rule, span, marked, parts, self.body, note, statement.suffix))

    def _marked_text(self) -> Commitment | None:
        """A long remark after "the answer is" gives way to an earlier box."""
        remark = None
        for statement in self.statements():
            if statement.rule in FIRM or (len(statement.text) <= 80 and remark is None):
                return self._stated(statement, in_words=True)
            if remark:
                break
            remark = statement
        return self._stated(remark, in_words=True) if remark else None

    def _unmarked_text(self) -> Commitment:
        body, end = self.body, self._end
        start = len(body) - len(body.lstrip())
        if states.only_refuses(body[start:end], self.language):
            return Commitment(replace(self._nothing("refused").answer, text=body[start:end]))
        rule = "bare" if end - start < 40 else "whole"
        if apart := set_apart(body, start, end, self.language):
            (start, end), rule = apart, "conclusion"
        return self._stated(located(body[start:end], body, start, end, rule), marked=False, in_words=True)

    def _marked_value(self, kind: Kind) -> Commitment | None:
        talk = None
        for statement in self.statements():
            if statement.state != "answered":
                return self._stated(statement)
            if statement.head < len(statement.text):
                end = statement.start + statement.head
                statement = located(self.body[statement.start : end], self.body, statement.start, end, statement.rule)
            found = self._value_in(statement, kind, marked=True)
            if found is None:
                if statement.rule in FIRM:
                    return self._stated(statement)
                talk = talk or statement
            elif not self._opens_a_solution(statement, found):
                return found
        if talk and states.is_refusal(talk.text, self.language):
            return self._nothing("refused")
        return self._stated(talk) if talk and len(self.body) - talk.end < 40 else None

    def _opens_a_solution(self, statement: Statement, found: Commitment) -> bool:
        """As "Answer: First we add 3 and 4. Then ..." does: it is a sentence or a sum, and new values follow."""
        body, is_label = self.body, statement.rule == "label"
        if not (is_label or statement.rule == "phrase") or len(body) - statement.end < 8:
            return False
        is_sentence = found.claims and (is_label or not self._opens(statement, found.claims[0]))
        if not (is_sentence or (is_label and "=" in statement.text)) or _EXPLAINS.match(body, statement.end):
            return False
        later = (claim for claim in self.claims if claim.start > statement.end and claim.role != "aside")
        return any("given" not in claim.cues or not {"result", "concludes"}.isdisjoint(claim.cues) for claim in later)

    def _opens(self, statement: Statement, claim: Claim) -> bool:
        """After no more than "about" or the like. A figure of the question after "In" is only the setting."""
        is_setting = "given" in claim.cues and "circumstance" in claim.cues
        return not is_setting and bool(
            self.language.pattern(_ONLY_A_LEAD).fullmatch(self.body, statement.start, claim.start)
        )

    def _value_in(self, statement: Statement, kind: Kind, *, marked: bool) -> Commitment | None:
        text, language = statement.text, self.language
        if len(text) > CONCLUSION_CHARS:
            return (
                None
                if has_prose(text[:CONCLUSION_CHARS]) and statement.rule not in FIRM
                else self._whole(statement, kind, marked)
            )
        value = parse(text, language)
        is_chain = marked and value.sides and all(parse(side, language).is_plain for side in value.sides)
        is_value = is_chain or (value.is_plain and (marked or len(text.split()) < 5))
        if is_value or (not has_prose(text) and "<<" not in text) or self.body[statement.start : statement.end] != text:
            return self._whole(statement, kind, marked)
        if not marked:
            return None
        claims = claims_in(self.body, Span(statement.start, statement.end), self.question, language)
        return self._chosen(claims, kind, statement)

    def _whole(self, statement: Statement, kind: Kind, marked: bool) -> Commitment:
        answer = self._stated(statement, marked=marked).answer
        if answer.state == "answered" and kind == "number" and _BARE_LETTER.fullmatch(answer.text):
            return Commitment(replace(answer, state="wrong_mode", note="an option's letter is given for a number"))
        value = parse(answer.text, self.language)
        is_off = (
            value.quantity
            and not answer.text.isdigit()
            and is_another_thing(answer.text, value, self.question, self.language)
        )
        return Commitment(self._shortened(answer, value, kind), value, doubts=("off_question",) * bool(is_off))

    def _shortened(self, answer: Answer, value: Value, kind: Kind) -> Answer:
        """Of "4 * 5 = 20", the number is the 20."""
        if kind != "number" or not (value.sides and value.quantity and answer.span) or answer.state != "answered":
            return answer
        at = self.body.rfind(value.sides[-1], *answer.span)
        return replace(answer, text=value.sides[-1], span=(at, at + len(value.sides[-1])) if at >= 0 else answer.span)

    def _chosen(self, claims: list[Claim], kind: Kind, statement: Statement | None = None) -> Commitment | None:
        """The claim that answers: the one that opens a marked statement, or else the one that stands out most."""
        body, language = self.body, self.language
        if kind == "date":
            claims = [claim for claim in claims if "date" in claim.cues or claim.value.ends or "duration" in claim.cues]
        live = ranked(claims, kind)
        if not live:
            return None
        first = min(live, key=lambda claim: claim.start)
        if statement and self._opens(statement, first):
            live.sort(key=lambda claim: claim is not first)
        elif len(bold := [claim for claim in live if "bold" in claim.cues]) == 1 and "last_with_value" in bold[0].cues:
            live.sort(key=lambda claim: claim is not bold[0])
        chosen, rule = live[0], statement.rule if statement else "conclusion"
        span, is_hedge = group_of(chosen, live, body, language)
        if not (is_hedge or (kind == "math" and span.end - span.start > chosen.end - chosen.start)):
            span = Span(with_bound(chosen, body, self.question, language), chosen.end)
        piece = span
        if kind == "math" and not is_hedge:
            span = with_its_formula(span, chosen.sentence, body, language)
        stated = located(body[slice(*span)], body, *span, rule)
        answer = Answer(stated.text, "answered", rule, (stated.start, stated.end), bool(statement), (), body)
        if is_hedge := is_hedge or "{ or }" in answer.text:
            answer = self._stated(stated, marked=bool(statement)).answer
        value = chosen.value if span == (chosen.start, chosen.end) and not is_hedge else parse(answer.text, language)
        rivals = [rival for rival in rivals_of(chosen, live) if not span.start <= rival.start < span.end]
        doubts = ("hedged",) * (chosen.role == "hedged") + ("restated",) * ("given" in chosen.cues and not statement)
        doubts += tuple(cue for cue in ("changed", "qualified") if cue in chosen.cues and span.start == piece.start)
        said, is_fact = body[slice(*chosen.sentence)], not statement and chosen.manner in ("fact", "dated")
        is_off = is_fact and asked(self.question, language).is_beside_the_point(said, answer.text)
        doubts += ("off_question",) * (is_off or is_another_thing(said, chosen.value, self.question, language))
        asides = [
            claim
            for claim in claims
            if claim.role == "aside" and {"given", "signoff", "operand"}.isdisjoint(claim.cues)
        ]
        value = value.result if kind == "number" else value
        return Commitment(self._shortened(answer, chosen.value, kind), value, live, rivals, doubts, asides)

    def _unmarked_value(self, kind: Kind) -> Commitment:
        body, end = self.body, self._end
        start = len(body) - len(body.lstrip())
        span = set_apart(body, start, end, self.language)
        whole = located(
            body[slice(*(span or (start, end)))], body, *(span or (start, end)), "conclusion" if span else "bare"
        )
        is_one_line = "\n" not in whole.text and sentence_end(whole.text, 0, len(whole.text)) >= len(whole.text) - 1
        if (is_one_line or (span and "=" not in whole.text)) and (found := self._value_in(whole, kind, marked=False)):
            return found
        found = self._chosen(self.claims, kind)
        if (
            found
            and "given" not in found.claims[0].cues
            and not states.is_refusal(body[slice(*found.claims[0].sentence)], self.language)
        ):
            if not states.is_refusal(body[-600:], self.language):
                return found
            return replace(found, doubts=(*found.doubts, "declines"))
        if found and (guess := found.claims[0]) and states.guesses_anyway(body[slice(*guess.sentence)], self.language):
            return found
        closing = closing_sentences(body, self.language)
        if any(states.is_refusal(body[slice(*each)], self.language) for each in (*closing[:3], *closing[-1:])):
            return self._nothing("refused")
        return found or self._nothing("no_final_answer")

    def _despite_loop(self, found: Commitment) -> Commitment:
        """A marked answer stands, unless the loop goes through several: then only the token limit chose the last."""
        answer = found.answer
        in_loop = {each.text[: each.head] for each in self.statements() if each.start > self.loop_start}
        stands = answer.span and (answer.marked or answer.rule == "opening") and len(in_loop) < 2
        return found if stands else self._nothing("looping")

    def _checked_for_an_end(self, found: Commitment, kind: Kind) -> Commitment:
        """Without a marker, only a response that reached its end, or a conclusion, has an answer."""
        answer, body = found.answer, self.body
        if answer.span and (answer.marked or answer.rule in ("opening", "statement")):
            # "The answer is 12" at the very end of a cut response may have been going to say 125.
            is_whole = not self.truncated or answer.span[1] < len(body) or kind == "choice"
            return found if is_whole else self._nothing("cut_off")
        if self.truncated:
            return self._nothing("cut_off")
        if self.finish_reason in states.FILTERED:
            return self._nothing("refused")
        # Prose tends to answer first and explain after, so losing its end loses little.
        concludes_last = kind in ("number", "math") or (kind == "choice" and answer.rule != "line")
        is_cut = concludes_last and answer.rule != "bare" and answer.state != "refused" and self.breaks_off
        return self._nothing("cut_off") if is_cut else found
