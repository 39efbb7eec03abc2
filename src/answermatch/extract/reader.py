"""From a response to the answer that it commits to."""

import re
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from answermatch.extract import markers, prose, states
from answermatch.extract.choice import read_choice
from answermatch.extract.hedges import alternatives
from answermatch.extract.markers import Mark
from answermatch.extract.marks import corrections, is_withdrawn, marks
from answermatch.extract.prose import Span
from answermatch.extract.visible import DEFAULT_REASONING_TAGS, tag_pattern, visible
from answermatch.records import Answer, Kind, State
from answermatch.values.dates import parse_moment
from answermatch.values.markup import unwrap
from answermatch.values.numbers import parse_number

_VALUE_KINDS = ("number", "math", "date")
_FIRM = ("boxed", "tag", "json")
_NUMBER_ON_LAST_LINE = re.compile(
    r"(?:(####)|A:|(?:Final )?[Aa]nswer:|The (?:final )?answer (is):?) ?(-?\d++(?:\.\d++)?)\.?"
)
_AFTER_BOX = re.compile(
    r"(?:[ $]|\\[) ,;])*+(\\?%|\^\{?\\circ\}?|°[CF]?|\\(?:text|mathrm)\{[^{}]{1,30}\}(?:\^\{?\d\}?)?"
    r"|(?:square |cubic )?[A-Za-zµ]{1,15}+(?:/[a-z]{1,6})?(?:\^\d|[²³])?)"
)
_OR_AFTER = re.compile(
    r"(?:[ $,(]|\\[) ,]|\\quad|\\text\{)*+or\b(?: maybe| perhaps| possibly)?(?:[ $}]|\\[( ,]|\\quad)*+(-?\d[\d./]*+)(?![\w ]*=)"
)
_OR_BEFORE = re.compile(r"(?<![\w./^])(-?\d[\d./]*+)(?:[ $,]|\\[) ,]|\\text\{)*+or(?:[ $}]|\\[( ,])*+$")
_BETWEEN_BOXES = re.compile(
    r"(?:[\s$,;.&]|\\[()\[\] ,;\\]|\\q?quad|\\text\{|\}|\b(?:(?P<or>or)|and|maybe|perhaps|possibly)\b|[a-zA-Z](?:_\w)? ?=)*+"
)
_EXPLAINS = re.compile(r"\W*(?:explanation|reasoning|solution|because|here|note|check|step|this|to )", re.IGNORECASE)
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\(?[a-z\d]\)|\d\.) +", re.MULTILINE)
_BARE_LETTER = re.compile(r"\(?[A-E]\)?")
_NOTES: dict[State, str] = {
    "cut_off": "the response ends before it gives an answer",
    "looping": "the response repeats itself and gives no answer",
    "refused": "the response declines to answer",
    "empty": "the response is empty",
    "no_final_answer": "the response states no answer",
}
_MAX_TRIES = 8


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
    if kind == "auto" and choices:
        kind = "choice"
    return read_with(response, kind, choices, question, finish_reason, tag_pattern(tuple(reasoning_tags)))


def read_with(
    response: str, kind: Kind, choices: Sequence[str], question: str, finish_reason: str | None, tags: re.Pattern[str]
) -> Answer:
    body = visible(response, tags, question)
    if body is None:
        state: State = "looping" if states.is_looping(response) else "cut_off"
        return Answer("", state, note="a reasoning block is never closed")
    whole_length, body = len(body), body.rstrip()
    # What was cut from a run-on question is no loss.
    truncated = finish_reason in states.TRUNCATED and whole_length == len(response)
    if not body:
        if finish_reason in states.FILTERED:
            return _nothing("refused", body)
        return _nothing("cut_off" if truncated else "no_final_answer" if response.strip() else "empty", body)
    if kind == "choice":
        answer = read_choice(body, choices)
    else:
        quick = None if truncated or kind == "exact" else _NUMBER_ON_LAST_LINE.fullmatch(body, body.rfind("\n") + 1)
        if quick:
            rule = "hashes" if quick[1] else "phrase" if quick[2] else "label"
            return Answer(quick[3], "answered", rule, quick.span(3), True, (), body)
        answer = _marked(body, kind, question) or _unmarked(body, kind, question)
    if answer.marked and not truncated:
        return answer
    return _checked_for_an_end(
        answer, body, kind, finish_reason, truncated=truncated, ran_on=whole_length < len(response)
    )


def _nothing(state: State, body: str) -> Answer:
    return Answer("", state, body=body, note=_NOTES[state])


def _checked_for_an_end(
    answer: Answer, body: str, kind: Kind, finish_reason: str | None, *, truncated: bool, ran_on: bool
) -> Answer:
    """Without a marker, only a response that reached its end has a conclusion."""
    if answer.span and (answer.marked or answer.rule in ("opening", "statement")):
        # "The answer is 12" at the very end of a cut response may have been going to say 125.
        is_whole = answer.span[1] < len(body) or kind == "choice" or not truncated
        return answer if is_whole else _nothing("cut_off", body)
    if answer.rule != "bare" and states.is_looping(body):
        return _nothing("looping", body)
    if truncated:
        return _nothing("cut_off", body)
    if finish_reason in states.FILTERED:
        return _nothing("refused", body)
    # Prose tends to answer first and explain after, so losing its end loses little.
    concludes_last = kind in ("number", "math") or (kind == "choice" and answer.rule != "line")
    if concludes_last and not finish_reason and not ran_on and answer.rule != "bare" and answer.state != "refused":
        if states.looks_cut_off(body.lstrip()):
            return _nothing("cut_off", body)
    return answer


def _marked(body: str, kind: Kind, question: str) -> Answer | None:
    fallback = None
    for mark in islice(marks(body), _MAX_TRIES):
        if mark.end < 0:
            # An unclosed box is an answer cut short. An earlier, whole one still stands if this began to repeat it.
            fallback = _nothing("cut_off", body)
            continue
        answer = _from_mark(body, mark, kind, question)
        if answer is None:
            continue
        if fallback and fallback.state == "cut_off":
            begun = body[body.rfind("box") :].partition("{")[2]
            return answer if answer.text.startswith(begun.strip()) else fallback
        if mark.rule not in _FIRM and _is_talk(answer.text, kind):
            fallback = fallback or answer
            continue
        if fallback and mark.rule not in _FIRM and kind not in _VALUE_KINDS:
            break
        after = mark.outer_end if mark.rule in _FIRM or not answer.span else answer.span[1]
        if len(body) - after > 12:
            for correction in corrections(body, after):
                corrected = _from_mark(body, correction, kind, question)
                if corrected and not _is_talk(corrected.text, kind):
                    return corrected
            if is_withdrawn(body, after):
                return replace(answer, state="no_final_answer", note="the answer is withdrawn")
        return answer
    if fallback and fallback.state == "answered" and kind in _VALUE_KINDS:
        if states.is_refusal(fallback.text):
            return _nothing("refused", body)
        return fallback if fallback.span and len(body) - fallback.span[1] < 40 else None
    return fallback


def _is_talk(text: str, kind: Kind) -> bool:
    """Whether what follows "the answer is" gives way to an earlier box: it holds no value, or it is a long remark."""
    if kind in _VALUE_KINDS:
        return not re.search(r"[\d\\π∞√½]", text) and prose.has_prose(text) and parse_number(text) is None
    return len(text) > 80


def _from_mark(body: str, mark: Mark, kind: Kind, question: str) -> Answer | None:
    start, end = mark.start, mark.end
    if mark.rule == "boxed":
        return _from_boxes(body, mark, kind)
    if mark.text is not None:
        return _committed(mark.text, Span(start, end), mark.rule, body, kind)
    if mark.rule != "tag" and body.find("\n", start, end - 1) >= 0 and _BULLET.match(body, start):
        parts = [unwrap(part) for part in _BULLET.split(body[start:end]) if part.strip()]
        return _committed(", ".join(parts), Span(start, end), mark.rule, body, kind)
    if mark.rule != "tag" and (kind in _VALUE_KINDS or mark.rule == "phrase") and body.find("\n", start, end) < 0:
        end = markers.sentence_end(body, start, end)
    if kind in _VALUE_KINDS and end - start <= prose.CONCLUSION_CHARS:
        span = _value(body, Span(start, end), kind, question, marked=True)
        # "Answer: First we add 3 and 4. Then ..." opens a solution rather than closing one.
        is_working = span is not None and (span.start > start + 3 or "=" in body[start:end])
        if (
            mark.rule == "label"
            and is_working
            and re.search(r"=|\d ?[+*×] ?\d", body[end:])
            and not _EXPLAINS.match(body, end)
        ):
            return None
        start, end = span or (start, end)
    elif mark.rule == "phrase" and kind != "exact":
        end = prose.before_reason(body, start, end)
    return _committed(body[start:end], Span(start, end), mark.rule, body, kind)


def _value(body: str, span: Span, kind: Kind, question: str, *, marked: bool) -> Span | None:
    text = body[span.start : span.end]
    if not prose.has_prose(text) and "<<" not in text:
        return prose.result_of(body, span) if kind == "number" else span
    if marked and (parse_moment(text) if kind == "date" else parse_number(text)):
        return span
    picked = prose.pick_value(body, *span, kind, question, marked=marked)
    return prose.result_of(body, picked) if picked and kind == "number" else picked


def _committed(text: str, span: Span, rule: str, body: str, kind: Kind, *, marked: bool = True) -> Answer:
    bare = text.strip() if kind == "exact" else unwrap(text)
    if bare.count("**") % 2 and kind != "exact":
        bare = unwrap(bare.removeprefix("**").removesuffix("**"))
    at = body.find(bare, *span)
    where = (at, at + len(bare)) if at >= 0 else (span.start, span.end)
    if not bare:
        return _nothing("no_final_answer", body)
    if not bare.isdigit() and kind != "exact":
        offered = alternatives(bare, kind)
        if len(offered) > 1:
            return Answer(bare, "hedged", rule, where, marked, tuple(offered), body, "several answers are offered")
        if kind == "number" and _BARE_LETTER.fullmatch(bare):
            return Answer(bare, "wrong_mode", rule, where, marked, (), body, "an option's letter is given for a number")
        bare = offered[0]
    return Answer(bare, "answered", rule, where, marked, (), body)


def _from_boxes(body: str, last: Mark, kind: Kind) -> Answer:
    text = body[last.start : last.end]
    answer = _committed(text, Span(last.start, last.end), "boxed", body, kind)
    if answer.state != "answered":
        return answer
    if len(body) - last.outer_end > 1:
        if (other := _OR_AFTER.match(body, last.outer_end)) and len(alternatives(f"{text} or {other[1]}", kind)) > 1:
            return _committed(f"{text} or {other[1]}", Span(last.start, other.end()), "boxed", body, kind)
        if suffix := _AFTER_BOX.match(body, last.outer_end):
            answer = replace(answer, suffix=suffix[1])
    lead = body[max(0, last.outer_start - 40) : last.outer_start]
    if "or " in lead and (other := _OR_BEFORE.search(lead)) and len(alternatives(f"{other[1]} or {text}", kind)) > 1:
        return _committed(
            f"{other[1]} or {text}", Span(last.outer_start - len(other.group()), last.end), "boxed", body, kind
        )
    if body.rfind("box", 0, last.outer_start) < 0:
        return answer
    return _with_other_boxes(body, answer, kind)


def _with_other_boxes(body: str, answer: Answer, kind: Kind) -> Answer:
    """Boxes side by side are one answer in several parts. Boxes further back are kept as possible parts."""
    found = [box for box in markers.boxes(body) if box.end > box.start]
    texts = [unwrap(body[box.start : box.end]) for box in found]
    together, either = 1, False
    while together < len(found):
        gap = _BETWEEN_BOXES.fullmatch(body, found[together].outer_end, found[together - 1].outer_start)
        if gap is None or ("\n" in gap.group() and not re.search(r",|and|or", gap.group())):
            break
        together, either = together + 1, either or bool(re.search(r"or|maybe|perhaps|possibly", gap.group()))
    group = list(dict.fromkeys(reversed(texts[:together])))
    if len(group) > 1:
        span = Span(found[together - 1].start, found[0].end)
        answer = _committed((" or " if either else ", ").join(group), span, "boxed", body, kind)
    parts = tuple(dict.fromkeys(reversed(texts)))
    return replace(answer, parts=parts) if len(parts) > 1 and answer.state == "answered" else answer


def _unmarked(body: str, kind: Kind, question: str) -> Answer:
    whole = Span(len(body) - len(body.lstrip()), len(body))
    text = body[whole.start :]
    if kind == "exact":
        return Answer(text, "answered", "bare", whole, body=body)
    if kind not in _VALUE_KINDS:
        if states.only_refuses(text):
            return replace(_nothing("refused", body), text=text)
        return _committed(text, whole, "bare" if len(text) < 40 else "whole", body, kind, marked=False)
    if len(text) > prose.CONCLUSION_CHARS and not re.search(r"[^\W\d]{3}|\s", text):
        return Answer(text, "answered", "bare", whole, body=body)
    if "\n" not in text and len(text) <= prose.CONCLUSION_CHARS:
        is_value = parse_moment(text) if kind == "date" else not prose.has_prose(text) or parse_number(text)
        if is_value and markers.sentence_end(text, 0, len(text)) >= len(text) - 1:
            span = prose.result_of(body, whole) if kind == "number" else whole
            return _committed(body[span.start : span.end], span, "bare", body, kind, marked=False)
    return _conclusion(body, kind, question)


def _conclusion(body: str, kind: Kind, question: str) -> Answer:
    for sentence in islice(prose.closing_sentences(body), 12):
        text = body[sentence.start : sentence.end]
        if states.is_refusal(text) and not re.search(r"\bbut\b.*\d", text):
            return _nothing("refused", body)
        if body[sentence.end : sentence.end + 1] == "?" or not re.search(r"\w", text):
            continue
        span = _value(body, sentence, kind, question, marked=False)
        if span and (kind != "date" or parse_moment(body[span.start : span.end])):
            return _committed(body[span.start : span.end], span, "conclusion", body, kind, marked=False)
    return _nothing("no_final_answer", body)
