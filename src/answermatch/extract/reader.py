"""From a response to the answer that it commits to."""

import re
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from answermatch.extract import markers, prose, states
from answermatch.extract.answers import committed, nothing
from answermatch.extract.boxes import from_boxes
from answermatch.extract.choice import read_choice
from answermatch.extract.hedges import with_afterthought
from answermatch.extract.markers import FIRM, Mark
from answermatch.extract.marks import corrections, is_withdrawn, marks
from answermatch.extract.prose import Span
from answermatch.extract.visible import DEFAULT_REASONING_TAGS, tag_pattern, visible, without_echo
from answermatch.records import Answer, Kind, State
from answermatch.values.dates import parse_moment
from answermatch.values.markup import unwrap
from answermatch.values.numbers import parse_number

_VALUE_KINDS = ("number", "math", "date")
_NUMBER_ON_LAST_LINE = re.compile(
    r"(?:(####)|A:|(?:Final )?[Aa]nswer:|The (?:final )?answer (is):?) ?(-?\d++(?:\.\d++)?)\.?"
)
_NUMBER_IN_CLOSING_BOX = re.compile(
    r"\\boxed\{((?:[-+\d/^]|\.\d|\\(?:[dt]?frac|sqrt|pi|circ|%)|\{-?\d++\}|(?<=\d)[a-z](?![a-z]))++)\}"
    r"(?:(?:\$|\\\)) (?!or\b)((?:square |cubic )?[a-z]{1,15}+)(?: [a-z]{2,15}+)?)?(?:[\s$.]|\\[)\]])*+"
)
_EXPLAINS = re.compile(r"\W*(?:explanation|reasoning|solution|because|here|note|check|step|this|to )", re.IGNORECASE)
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\(?[a-z\d]\)|\d\.) +", re.MULTILINE)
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
    if question and kind not in ("text", "exact", "auto"):
        body = without_echo(body, question)
    whole_length, body = len(body), body.rstrip()
    # What was cut from a run-on question is no loss.
    truncated = finish_reason in states.TRUNCATED and whole_length == len(response)
    if not body:
        if finish_reason in states.FILTERED:
            return nothing("refused", body)
        return nothing("cut_off" if truncated else "no_final_answer" if response.strip() else "empty", body)
    if (period := states.loop_period(body)) and kind != "exact" and re.search(r"[\s.]", body[-period:]):
        return _despite_loop(body, period, kind, choices, question)
    if not truncated and kind != "exact" and kind != "choice" and (usual := _usual_ending(body)):
        return usual
    answer = _found(body, kind, choices, question)
    if answer.marked and not truncated:
        return answer if kind == "exact" else with_afterthought(answer, kind)
    return _checked_for_an_end(
        answer, body, kind, finish_reason, truncated=truncated, ran_on=whole_length < len(response)
    )


def _usual_ending(body: str) -> Answer | None:
    """A short cut for the two ways in which most solutions end. It reads what the full reader would."""
    if line := _NUMBER_ON_LAST_LINE.fullmatch(body, body.rfind("\n") + 1):
        rule = "hashes" if line[1] else "phrase" if line[2] else "label"
        return Answer(line[3], "answered", rule, line.span(3), True, (), body)
    at = body.find("box")
    if at > 0 and (box := _NUMBER_IN_CLOSING_BOX.fullmatch(body, at - 1)) and body.find(" or", max(0, at - 40), at) < 0:
        return Answer(box[1], "answered", "boxed", box.span(1), True, (), body, None, box[2] or "")
    return None


def _found(body: str, kind: Kind, choices: Sequence[str], question: str) -> Answer:
    if kind == "choice":
        return read_choice(body, choices)
    return _marked(body, kind, question) or _unmarked(body, kind, question)


def _despite_loop(body: str, period: int, kind: Kind, choices: Sequence[str], question: str) -> Answer:
    """A marked answer stands, unless the loop goes through several: then only the token limit chose the last."""
    start = states.loop_start(body, period)
    ends = [sentence.end + 1 for sentence in prose.sentences(body, start, start + 2 * period)][:-1]
    end = ends[-1] if ends else start + 2 * period
    answer = _found(body[:end].rstrip(), kind, choices, question)
    if answer.span is None or not (answer.marked or answer.rule == "opening"):
        return nothing("looping", body)
    if answer.span[0] > start:
        earlier = _found(body[: max(start, body.rfind("\n", 0, answer.span[0]))].rstrip(), kind, choices, question)
        if earlier.marked and earlier.span and earlier.span[0] > start and earlier.text != answer.text:
            return nothing("looping", body)
    return answer


def _checked_for_an_end(
    answer: Answer, body: str, kind: Kind, finish_reason: str | None, *, truncated: bool, ran_on: bool
) -> Answer:
    """Without a marker, only a response that reached its end has a conclusion."""
    if answer.span and (answer.marked or answer.rule in ("opening", "statement")):
        # "The answer is 12" at the very end of a cut response may have been going to say 125.
        is_whole = answer.span[1] < len(body) or kind == "choice" or not truncated
        return answer if is_whole else nothing("cut_off", body)
    if answer.rule != "bare" and states.is_looping(body):
        return nothing("looping", body)
    if truncated:
        return nothing("cut_off", body)
    if finish_reason in states.FILTERED:
        return nothing("refused", body)
    # Prose tends to answer first and explain after, so losing its end loses little.
    concludes_last = kind in ("number", "math") or (kind == "choice" and answer.rule != "line")
    is_end_unknown = not finish_reason and not ran_on and answer.rule != "bare" and answer.state != "refused"
    if concludes_last and is_end_unknown and states.looks_cut_off(body.lstrip()):
        return nothing("cut_off", body)
    return answer


def _marked(body: str, kind: Kind, question: str) -> Answer | None:
    fallback = None
    for mark in islice(marks(body), _MAX_TRIES):
        if mark.end < 0:
            # An unclosed box is an answer cut short. An earlier, whole one still stands if this began to repeat it.
            fallback = nothing("cut_off", body)
            continue
        answer = _from_mark(body, mark, kind, question)
        if answer is None:
            continue
        if fallback and fallback.state == "cut_off":
            begun = body[body.rfind("box") :].partition("{")[2]
            return answer if answer.text.startswith(begun.strip()) else fallback
        if mark.rule not in FIRM and _is_talk(answer.text, kind):
            fallback = fallback or answer
            continue
        if fallback and mark.rule not in FIRM and kind not in _VALUE_KINDS:
            break
        after = mark.outer_end if mark.rule in FIRM or not answer.span else answer.span[1]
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
            return nothing("refused", body)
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
        return from_boxes(body, mark, kind)
    if end - start > 20 and "?" in body[start:end] and body[start:end].strip() in question:
        return replace(nothing("no_final_answer", body), note="the question is echoed")
    if mark.text is not None:
        return committed(mark.text, Span(start, end), mark.rule, body, kind)
    if mark.rule != "tag" and body.find("\n", start, end - 1) >= 0 and _BULLET.match(body, start):
        parts = [unwrap(part) for part in _BULLET.split(body[start:end]) if part.strip()]
        return committed(", ".join(parts), Span(start, end), mark.rule, body, kind)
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
        if span:
            return _with_parts(committed(body[span.start : span.end], span, mark.rule, body, kind), start, end, kind)
    elif mark.rule == "phrase" and kind != "exact":
        end = prose.before_reason(body, start, end)
    return committed(body[start:end], Span(start, end), mark.rule, body, kind)


def _with_parts(answer: Answer, start: int, end: int, kind: Kind) -> Answer:
    """A sentence may state several values, which a reference with several parts wants together."""
    if kind != "math" or answer.state != "answered" or end - start < len(answer.text) + 12:
        return answer
    parts = prose.stated_values(answer.body, start, end)
    return replace(answer, parts=tuple(parts)) if len(parts) > 1 else answer


def _value(body: str, span: Span, kind: Kind, question: str, *, marked: bool) -> Span | None:
    text = body[span.start : span.end]
    if not prose.has_prose(text) and "<<" not in text:
        return prose.result_of(body, span) if kind == "number" else span
    if marked and (parse_moment(text) if kind == "date" else parse_number(text)):
        return span
    picked = prose.pick_value(body, *span, kind, question, marked=marked)
    return prose.result_of(body, picked) if picked and kind == "number" else picked


def _unmarked(body: str, kind: Kind, question: str) -> Answer:
    whole = Span(len(body) - len(body.lstrip()), len(body))
    text = body[whole.start :]
    if kind == "exact":
        return Answer(text, "answered", "bare", whole, body=body)
    if kind not in _VALUE_KINDS:
        if states.only_refuses(text):
            return replace(nothing("refused", body), text=text)
        return committed(text, whole, "bare" if len(text) < 40 else "whole", body, kind, marked=False)
    if len(text) > prose.CONCLUSION_CHARS and not re.search(r"[^\W\d]{3}|\s", text):
        return Answer(text, "answered", "bare", whole, body=body)
    if "\n" not in text and len(text) <= prose.CONCLUSION_CHARS:
        is_value = parse_moment(text) if kind == "date" else not prose.has_prose(text) or parse_number(text)
        if is_value and markers.sentence_end(text, 0, len(text)) >= len(text) - 1:
            span = prose.result_of(body, whole) if kind == "number" else whole
            return committed(body[span.start : span.end], span, "bare", body, kind, marked=False)
    return _conclusion(body, kind, question)


def _conclusion(body: str, kind: Kind, question: str) -> Answer:
    for sentence in islice(prose.closing_sentences(body), 12):
        text = body[sentence.start : sentence.end]
        if states.declines(text):
            return nothing("refused", body)
        if body[sentence.end : sentence.end + 1] == "?" or not re.search(r"\w", text):
            continue
        span = _value(body, sentence, kind, question, marked=False)
        if span and (kind != "date" or parse_moment(body[span.start : span.end])):
            answer = committed(body[span.start : span.end], span, "conclusion", body, kind, marked=False)
            return _with_parts(answer, *sentence, kind)
    return nothing("no_final_answer", body)
