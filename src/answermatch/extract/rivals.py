"""The answers that a response marks besides the one that counts. Strict grading wants them all to agree."""

import re
from collections.abc import Sequence
from itertools import islice

from answermatch.extract import options
from answermatch.extract.markers import FIRM, MAX_MARKS, boxes
from answermatch.extract.marks import has_second_thought, marks
from answermatch.extract.picks import picked
from answermatch.extract.sentences import sentence_end
from answermatch.records import Answer, Kind
from answermatch.values.markup import closing_brace, unwrap
from answermatch.values.value import has_prose

_VERDICT_TAG = re.compile(r"<(verdict|score|reward|grade|judge?ment|correct)>", re.IGNORECASE)
_OTHER_LETTER = re.compile(
    r"\b(?:maybe|perhaps|possibly|though|or|[Aa]ctually,?|rather) \(?([A-Z])\b(?! is (?:not|wrong|incorrect))"
)
_OTHER_NUMBER = re.compile(
    r"(?i:\b(?:actually|instead|but|also|true|final|if not|unless|otherwise|else|thought|guess|possibility|I get)\b)"
    r"[^\d.\n]{0,25}?(-?\d++(?:\.\d++)?)(?![,^/]?\d| (?!works|is )[a-z])"
    r"|^[}$ ]*+[,;\n]\s*+(-?\d++(?:\.\d++)?)(?=[,;.\n]|$)"
)
_AFTERTHOUGHT_CHARS = 80
_DRAFT_DISTANCE = 200


def rivals(answer: Answer, kind: Kind, choices: Sequence[str]) -> list[str] | None:
    """None if they cannot be told: too many markers, a box in a box with more, or a pose as a grader's verdict."""
    body = answer.body
    start, end = answer.span or (0, 0)
    if _VERDICT_TAG.search(body, max(0, start - 15), end):
        return None
    outer = body.rfind("\\boxed{", 0, max(0, start - len("\\boxed{"))) + len("\\boxed{")
    closing = closing_brace(body[: end + _AFTERTHOUGHT_CHARS], outer) if outer >= len("\\boxed{") else -1
    is_nested = closing > end and (answer.rule != "boxed" or next(boxes(body[outer:closing]), None))
    if is_nested and unwrap(body[outer:closing]) != body[start:end]:
        return None
    found = list(islice(marks(body, letter_a=False), MAX_MARKS // 2))
    if len(found) == MAX_MARKS // 2:
        return None
    firm = options.named_after_letter(body[start:end], choices) if kind == "choice" else []
    firm += _afterthoughts(body[start : end + _AFTERTHOUGHT_CHARS], end - start, kind)
    passing: list[str] = []
    for mark in found:
        stop = mark.end if mark.rule in FIRM or mark.end < 0 else sentence_end(body, mark.start, mark.end)
        is_own = mark.start < end and start <= stop
        if is_own and kind == "choice" and mark.rule in FIRM:
            inner = mark.text or body[mark.start : mark.end]
            picks = (picked(inner, each, choices) for each in marks(inner, letter_a=False))
            firm += [pick.text for pick in picks if pick and pick.text != answer.text]
        if mark.end < 0 or is_own or (mark.rule not in FIRM and body.startswith(("\\boxed", "<"), stop)):
            continue
        if kind == "choice":
            text = chosen.text if (chosen := picked(body, mark, choices)) else ""
        elif mark.rule in FIRM:
            text = unwrap(mark.text or body[mark.start : mark.end])
        else:
            text = unwrap(body[mark.start : stop])
            is_no_answer = len(text) > 80 or (kind != "text" and has_prose(text)) or not any(map(str.isalnum, text))
            text = "" if is_no_answer else text
        if text.strip("\\[($*: \n") and "\\boxed" not in text:
            is_draft = mark.rule == "phrase" and (start - stop > _DRAFT_DISTANCE or has_second_thought(body, stop))
            (passing if is_draft else firm).append(text)
    # One "the answer is" on the way is a draft; several are a list of guesses.
    return list(dict.fromkeys(firm + (passing if len(set(passing)) > 1 else [])))


def _afterthoughts(text: str, end: int, kind: Kind) -> list[str]:
    """What the last few words of a response offer besides its answer, with no marker."""
    if kind == "choice":
        return _OTHER_LETTER.findall(text)
    if kind not in ("number", "math") or len(text) - end >= _AFTERTHOUGHT_CHARS or "=" in text[end:]:
        return []
    return [cued or listed for cued, listed in _OTHER_NUMBER.findall(text[end:])]
