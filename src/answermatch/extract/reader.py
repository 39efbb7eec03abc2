"""From a response to what it commits to. Nothing here knows the reference."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from answermatch.extract import states
from answermatch.extract.apart import set_apart
from answermatch.extract.beside import is_supposed
from answermatch.extract.choice import has_rival, may_be_disowned, read_choice
from answermatch.extract.choosing import chosen, opens
from answermatch.extract.claims import Claim, claims_in, ranked
from answermatch.extract.commitment import Commitment, nothing, shortened, stated
from answermatch.extract.markers import FIRM, usual_ending
from answermatch.extract.marks import has_second_thought
from answermatch.extract.prompts import question_in
from answermatch.extract.question import is_another_thing
from answermatch.extract.sentences import CONCLUSION_CHARS, Span, closing_sentences, sentence_end, sentences
from answermatch.extract.statements import Statement, located, statements, without_confidence
from answermatch.extract.trimmings import without_trimmings
from answermatch.extract.visible import DEFAULT_REASONING_TAGS, tag_pattern, unknown_token, visible, without_echo
from answermatch.records import Answer, Kind, State
from answermatch.values.language import Language, language_of
from answermatch.values.lazy import lazy
from answermatch.values.markup import as_sentence
from answermatch.values.numbers import DIGIT_RUN
from answermatch.values.value import has_prose, parse

VALUE_KINDS = ("number", "math", "date")

_PARAGRAPH_CHARS = 200
_BARE_LETTER = re.compile(r"\(?[A-J]\)?")
_CALLED_FINAL = re.compile(r"\b(?:final|correct)\b", re.IGNORECASE)
_EXPLAINS = re.compile(
    r"\W*(?:explanation|reasoning|solution|because|here|note|check|step|this (?:is|follows)|to (?:see|check|verify))",
    re.IGNORECASE,
)


def _is_called_final(body: str, start: int) -> bool:
    return _CALLED_FINAL.search(body, max(0, start - 24), start) is not None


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
        if self.finish_reason or self._goes_on or not states.looks_cut_off(self.body.lstrip()):
            return False
        return self._apart is None or states.dangles(self.body[slice(*self._apart)])

    @lazy
    def _apart(self) -> tuple[int, int] | None:
        return set_apart(self.body, len(self.body) - len(self.body.lstrip()), self._end, self.language)

    @property
    def _is_working(self) -> bool:
        """Rather than one bare value, or a refusal."""
        ends = self.body[:600], self.body[-600:]
        return has_prose(ends[0]) and not any(states.is_refusal(end, self.language) for end in ends)

    @lazy
    def question(self) -> str:
        return question_in(self.prompt)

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

    def still_standing(self, answer: Answer) -> list[Statement]:
        """Earlier ones that the answer need not replace: it is only supposed, or they are marked more firmly."""
        body, start = self.body, answer.span[0] if answer.span else 0
        if is_supposed(body, answer.span):
            return list(islice(self.statements(), 1, 3))
        if answer.rule in FIRM or _is_called_final(body, start):
            return []
        firm = (s for s in islice(self.statements(), 1, 3) if s.rule in FIRM or _is_called_final(body, s.start))
        return [each for each in firm if each.end < start and not has_second_thought(body, each.end, start)]

    def usual_answer(self) -> Answer | None:
        """A short cut for the ways in which most solutions end. It reads what the full reader would."""
        return None if self.finish_reason in states.TRUNCATED or self.loop_start >= 0 else usual_ending(self._written)

    def commitment(self, kind: Kind, choices: Sequence[str] = ()) -> Commitment:
        if kind not in self._commitments:
            self._commitments[kind] = self._commitment(kind, choices)
        return self._commitments[kind]

    def _nothing(self, state: State) -> Commitment:
        return nothing(state, self.body)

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
        if found.answer.marked and kind != "choice" and self._marks_a_paragraph(found.answer):
            found = replace(found, is_paragraph=True)
        return self._despite_loop(found) if is_loop else self._checked_for_an_end(found, kind)

    def _marks_a_paragraph(self, answer: Answer) -> bool:
        statement = next(self.statements(), None)
        if not (statement and answer.span and len(statement.text) > _PARAGRAPH_CHARS):
            return False
        is_own = statement.start <= answer.span[0] < statement.end
        is_all_read = statement.rule in FIRM or answer.text == statement.text
        text = statement.text[:CONCLUSION_CHARS]
        return is_own and is_all_read and text.startswith(".", sentence_end(text, 0, len(text))) and has_prose(text)

    def reached(self, kind: Kind, choices: Sequence[str] = ()) -> Commitment:
        """What a response that has a body would commit to, had it come to a proper end there."""
        if kind == "exact":
            return self._verbatim()
        if kind == "choice":
            answer = read_choice(self.body, choices, self.language, self._concluding_claims)
            doubts = ("changed",) * may_be_disowned(answer, self.question)
            return Commitment(answer, doubts=doubts or ("inferred_option",) * has_rival(answer, choices))
        if kind in VALUE_KINDS:
            return self._marked_value(kind) or self._unmarked_value(kind)
        return self._marked_text() or self._unmarked_text()

    def _concluding_claims(self) -> list[Claim]:
        """A response without an end concludes nothing, so its prose is not scanned."""
        return [] if self.truncated or self.breaks_off else self.claims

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
        return stated(statement, self.body, self.language, marked=marked, in_words=in_words)

    def _marked_text(self) -> Commitment | None:
        """A long remark after "the answer is" gives way to an earlier box."""
        statements = iter(self.statements())
        if not (statement := next(statements, None)):
            return None
        is_remark = statement.rule not in FIRM and len(statement.text) > 80
        if is_remark and (earlier := next(statements, None)) and earlier.rule in FIRM:
            statement = earlier
        return self._refusal(statement.text) or self._stated(statement, in_words=True)

    def _unmarked_text(self) -> Commitment:
        body, end = self.body, self._end
        start = len(body) - len(body.lstrip())
        if refusal := self._refusal(body[start:end]):
            return refusal
        rule = "bare" if end - start < 40 else "whole"
        if apart := self._apart:
            (start, end), rule = apart, "conclusion"
        return self._stated(located(body[start:end], body, start, end, rule), marked=False, in_words=True)

    def _refusal(self, text: str) -> Commitment | None:
        """It keeps its words, since a reference may want them."""
        is_one = states.only_refuses(text, self.language)
        return Commitment(replace(self._nothing("refused").answer, text=text)) if is_one else None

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
                    return self._refusal(statement.text) or self._stated(statement)
                talk = talk or statement
            elif not (self._opens_a_solution(statement, found) or self._is_a_remark(statement, found, kind)):
                is_given_up = talk and talk.rule == "label" and states.finds_no_answer(talk.text)
                return self._nothing("refused") if is_given_up else found
        if talk and states.is_refusal(talk.text, self.language):
            return self._nothing("refused")
        return self._stated(talk) if talk and len(self.body) - talk.end < 40 else None

    def _is_a_remark(self, statement: Statement, found: Commitment, kind: Kind) -> bool:
        """As "The answer is good to 1 day" is after a conclusion: words come first, and another value stands out."""
        if statement.rule != "phrase" or not found.claims or opens(statement, found.claims[0], self.language):
            return False
        likeliest = ranked(self.claims, kind)[:1]
        return any("concludes" in claim.cues and claim.end < statement.start for claim in likeliest)

    def _opens_a_solution(self, statement: Statement, found: Commitment) -> bool:
        """As "Answer: First we add 3 and 4. Then ..." does: it is a sentence or a sum, and new values follow."""
        body, is_label = self.body, statement.rule == "label"
        if not (is_label or statement.rule == "phrase") or len(body) - statement.end < 8:
            return False
        is_sentence = found.claims and (is_label or not opens(statement, found.claims[0], self.language))
        if not (is_sentence or (is_label and "=" in statement.text)) or _EXPLAINS.match(body, statement.end):
            return False
        later = (claim for claim in self.claims if claim.start > statement.end and claim.role != "aside")
        return any("given" not in claim.cues or not {"result", "concludes"}.isdisjoint(claim.cues) for claim in later)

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
        is_written = self.body[statement.start : statement.end] == text
        prose = as_sentence(text) if marked and is_written else text
        if is_value or not (has_prose(prose) or "<<" in text) or not (is_written or statement.rule == "json"):
            return self._whole(statement, kind, marked)
        if not marked:
            return None
        is_respelled = prose != text or not is_written
        body = self.body[: statement.start] + prose if is_respelled else self.body
        claims = claims_in(body, Span(statement.start, statement.start + len(prose)), self.question, language)
        found = chosen(claims, kind, self.question, language, statement)
        if found and is_respelled:  # its places are not the response's
            return replace(found, answer=replace(found.answer, span=(statement.start, statement.end), body=self.body))
        return found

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
        return Commitment(shortened(answer, value, kind), value, doubts=("another_thing",) * bool(is_off))

    def _unmarked_value(self, kind: Kind) -> Commitment:
        body, end = self.body, self._end
        start = len(body) - len(body.lstrip())
        span = self._apart
        whole = located(
            body[slice(*(span or (start, end)))], body, *(span or (start, end)), "conclusion" if span else "bare"
        )
        is_one_line = "\n" not in whole.text and sentence_end(whole.text, 0, len(whole.text)) >= len(whole.text) - 1
        if (is_one_line or (span and "=" not in whole.text)) and (found := self._value_in(whole, kind, marked=False)):
            return found
        found = chosen(self.claims, kind, self.question, self.language)
        if found and "given" not in found.claims[0].cues and not states.is_refusal(found.claims[0].said, self.language):
            if not states.is_refusal(body[-600:], self.language):
                return found
            return replace(found, doubts=(*found.doubts, "declines"))
        if found and states.is_only_unsure(found.claims[0].said, self.language):
            return replace(found, doubts=tuple(dict.fromkeys((*found.doubts, "hedged"))))
        if found and states.guesses_anyway(found.claims[0].said, self.language):
            return replace(found, doubts=(*found.doubts, "declines"))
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
