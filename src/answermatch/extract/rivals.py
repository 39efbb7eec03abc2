"""The answers that a response marks besides the one that counts. Strict grading wants them all to agree."""

from collections.abc import Sequence
from itertools import islice

from answermatch.extract import prose
from answermatch.extract.choice import picked
from answermatch.extract.markers import FIRM, MAX_MARKS, sentence_end
from answermatch.extract.marks import marks
from answermatch.records import Answer, Kind
from answermatch.values.markup import unwrap


def rivals(answer: Answer, kind: Kind, choices: Sequence[str]) -> list[str] | None:
    """None if there are too many markers to look at them all."""
    body = answer.body
    found = list(islice(marks(body, letter_a=False), MAX_MARKS // 2))
    if len(found) == MAX_MARKS // 2:
        return None
    firm: list[str] = []
    passing: list[str] = []
    for mark in found:
        is_own = answer.span and mark.start < answer.span[1] and answer.span[0] < mark.end
        if mark.end < 0 or is_own or (mark.rule not in FIRM and body.startswith(("\\boxed", "<"), mark.end)):
            continue
        if kind == "choice":
            text = chosen.text if (chosen := picked(body, mark, choices)) else ""
        elif mark.rule in FIRM:
            text = unwrap(mark.text or body[mark.start : mark.end])
        else:
            text = unwrap(body[mark.start : sentence_end(body, mark.start, mark.end)])
            text = "" if len(text) > 80 or (kind != "text" and prose.has_prose(text)) else text
        if text and "\\boxed" not in text:
            (passing if mark.rule == "phrase" else firm).append(text)
    # One "the answer is" on the way is a draft; several are a list of guesses.
    return list(dict.fromkeys(firm + (passing if len(set(passing)) > 1 else [])))
