"""Reading which options a response chooses, and what leaves that in doubt."""

import re
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from answermatch.extract import options, states
from answermatch.extract.apart import set_apart
from answermatch.extract.boxes import side_by_side
from answermatch.extract.markers import FIRM, Mark, boxes
from answermatch.extract.marks import corrections, has_second_thought, marks
from answermatch.extract.picks import LINE_LETTER, MAX_TRIES, chosen_letters, picked
from answermatch.extract.sentences import CONCLUSION_CHARS, conclusion, sentence_end
from answermatch.extract.unmarked_choice import (
    OPENS_WITH_OPTION,
    USUAL_COUNT,
    Claims,
    implied,
    mentioned,
    named_by_text,
    opening,
    stated_choice,
)
from answermatch.records import Answer
from answermatch.values.language import ENGLISH, Language
from answermatch.values.markup import CROSSES, as_sentence, unwrap

_RESOLVED = re.compile(r"\b(?:but|so|and)\b.{0,200}\b(?:choose|go with|pick|select)\b.{0,60}?\(([A-Z])\)\W*$")
_OR_MAYBE = re.compile(r"[\n.] ?Or,? (?:maybe |perhaps |possibly )?\(?([A-Z])\)?[.?]?$")
_CALLED_WRONG = ENGLISH.pattern(
    rf"\W{{0,3}}(?:option )?\(?[A-Z][)*]*+ ?(?:is (?:<wrong>|not (?:correct|right))|[{CROSSES}])"
)
_FIRST_CHOICE = re.compile(r"\W*+(?:(?i:(?:the )?(?:correct )?answer(?: is)?)\W++|(?![AI]))([A-Z])[.)\n]")
_LEADS_TO_A_LETTER = re.compile(r"(?:[^\W\dA-Z]{1,12}[ '’]){1,3}(?=\(?[A-Z]\b)")
_FEWEST_LISTED = 4


def read_choice(body: str, choices: Sequence[str], language: Language, claims: Claims | None) -> Answer:
    count = len(choices) or options.MAX_OPTIONS
    unmapped = listing = None
    for mark in islice((each for each in marks(body, letter_a=False) if each.end >= 0), MAX_TRIES):
        answer = picked(body, mark, choices, count) or _past_its_noun(body, mark, choices, language)
        if mark.rule not in FIRM and answer and _lists_them_all(answer, choices):
            listing = listing or answer
            continue
        if mark.rule in FIRM and claims and (told := _told(body, mark, choices, language, answer)):
            return told
        if answer:
            if mark.rule == "boxed":
                answer = _with_boxes_beside(body, answer, choices, count)
            elif answer.state == "hedged" and (resolved := _RESOLVED.search(body[mark.start : mark.end][:400])):
                answer = chosen_letters(body, [resolved[1]], mark.rule, (mark.start, mark.start + resolved.end()))
            if other := _OR_MAYBE.search(body, max(mark.start, len(body) - 30)):
                answer = chosen_letters(
                    body,
                    list(dict.fromkeys([*answer.text.split(" or "), other[1]])),
                    mark.rule,
                    answer.span or other.span(),
                    either=True,
                )
            for correction in corrections(body, mark.end if mark.rule in ("boxed", "tag") else mark.start):
                answer = picked(body, correction, choices, count) or answer
            return answer
        unmapped = unmapped or mark
    if unmapped and unmapped.outer_start <= 1 and unmapped.outer_end >= len(body) - 2 and unmapped.rule == "boxed":
        return _none_of_them(body, unmapped)
    answer = opening(body, choices, count) or stated_choice(body, choices, count)
    may_go_on = answer is None or (answer.rule == "opening" and not LINE_LETTER.match(body.lstrip()))
    if may_go_on and (apart := set_apart(body, 0, len(body), language)):
        answer = picked(body, Mark(*apart, "statement", *apart), choices, count) or answer
    if answer := answer or implied(body, choices, claims) or listing:
        return listing if listing and answer.state == "hedged" else answer
    if states.is_refusal(body, language):
        return Answer("", "refused", body=body, note="the response declines to choose")
    return (
        _none_of_them(body, unmapped)
        if unmapped
        else Answer("", "no_final_answer", body=body, note="no option is chosen")
    )


def _past_its_noun(body: str, mark: Mark, choices: Sequence[str], language: Language) -> Answer | None:
    """As in "la opción B". English has such words listed, so that "vitamin C" is no option."""
    lead = None if language is ENGLISH else _LEADS_TO_A_LETTER.match(body, mark.start, mark.end)
    if lead is None or mark.text or language.finds("<not>", lead[0]):
        return None
    return picked(body, mark._replace(start=lead.end()), choices)


def _lists_them_all(answer: Answer, choices: Sequence[str]) -> bool:
    """As "The possible answers are" does, before the response goes on to choose."""
    return answer.text.startswith("A, B, C") and answer.text.count(",") + 1 >= (len(choices) or _FEWEST_LISTED)


def _told(body: str, mark: Mark, choices: Sequence[str], language: Language, pick: Answer | None) -> Answer | None:
    """Prose within a marker is read as a response is, unless it opens with an option and marks no other."""
    text = mark.text or body[mark.start : mark.end]
    if text.count(" ") < 2 or (pick and not next(marks(text, letter_a=False), None)):
        return None
    prose = as_sentence(unwrap(text) if text.lstrip().startswith(("\\", "$")) else text)
    answer = read_choice(prose, choices, language, None)
    if not answer.span or answer.state not in ("answered", "hedged"):
        return None
    at = body.find(prose, mark.start, mark.end)
    span = (at + answer.span[0], at + answer.span[1]) if at >= 0 else (mark.start, mark.end)
    return replace(answer, span=span, body=body, rule=mark.rule if answer.marked else answer.rule)


def _none_of_them(body: str, mark: Mark) -> Answer:
    text = body[mark.start : sentence_end(body, mark.start, mark.end)].strip()
    span = mark.start, mark.start + len(text)
    return Answer(text, "wrong_mode", mark.rule, span, True, body=body, note="the answer is none of the options")


def _with_boxes_beside(body: str, last: Answer, choices: Sequence[str], count: int) -> Answer:
    found = [box for box in boxes(body) if box.end > box.start]
    together, either = side_by_side(body, found, ENGLISH)
    picks = [picked(body, box, choices, count) for box in found[:together]] if together > 1 else []
    letters = dict.fromkeys(name for pick in picks if pick for name in re.findall("[A-Z]", pick.text))
    if len(letters) < 2:
        return last
    return chosen_letters(body, list(letters), "boxed", (found[together - 1].start, found[0].end), either=either)


def has_rival(answer: Answer, choices: Sequence[str]) -> bool:
    """Whether its letter has another option's text, or it was inferred in prose that names another too."""
    if not answer.span:
        return False
    start = answer.span[0]
    if answer.rule != "conclusion":
        line = answer.body[start : start + 200].partition("\n")[0]
        is_left = answer.rule == "phrase" and _leaves_one_standing(answer, start, line, choices)
        return is_left or bool(options.named_after_letter(line, choices))
    lead = answer.body[max(0, start - CONCLUSION_CHARS) : start]
    if OPENS_WITH_OPTION.match(answer.body, start):
        return any(name not in answer.text for name in mentioned(lead, len(choices) or USUAL_COUNT))
    if lead[-1:].isalpha() or lead.endswith(", "):  # only a clause was read
        return True
    has_letter = mentioned(answer.body[slice(*answer.span)], len(choices))
    said = conclusion(answer.body[answer.span[1] :], ENGLISH) if has_letter else answer.body[-CONCLUSION_CHARS:]
    named = options.options_named(said, choices) if said else []
    return any(options.letter(index) not in answer.text for index in named)


def _leaves_one_standing(answer: Answer, start: int, line: str, choices: Sequence[str]) -> bool:
    """Whether its sentence turns to another option, or the response opened with one that it does not take back."""
    if turn := line.partition(". ")[0].partition(", but ")[2]:
        named = mentioned(turn, options.MAX_OPTIONS) or named_by_text(turn, choices)
        if any(name not in answer.text for name in named):
            return True
    first = _FIRST_CHOICE.match(answer.body, 0, start)
    return bool(first and first[1] not in answer.text and not has_second_thought(answer.body, first.end(), start))


def may_be_disowned(answer: Answer, question: str) -> bool:
    """As in "B is wrong", unless the question may ask for what is."""
    is_said = answer.span and _CALLED_WRONG.match(answer.body, answer.span[0])
    return bool(is_said) and not ENGLISH.finds("<wrong>|<not>|except|error|invalid|untrue", question or "not")
