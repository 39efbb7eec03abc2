"""Telling one answer from several offered side by side."""

import re

from answermatch.records import Answer, Kind
from answermatch.values.equivalence import same_answer
from answermatch.values.markup import unwrap

_OR = re.compile(
    r"\\text\s*\{,? ?or ?\}|,? ?\(?\b(?:or|oder|ou)\b,?"
    r"(?: (?:maybe|perhaps|possibly|else|equivalently|approximately|about))?"
    r"|,? (?:maybe|perhaps|possibly) |或者?",
    re.IGNORECASE,
)
_MAY_HEDGE = re.compile("o(?:r|der|u|ssibly)|maybe|perhaps|或")
_EITHER = re.compile(r"^(?:it (?:is|could be|might be) )?(?:either|maybe|perhaps|possibly)? ?", re.IGNORECASE)
_BOUND = re.compile(r"\s*(?:more|less|fewer|so|equal|greater|higher|lower|later|earlier|not|above|below)\b")
_FALSE_CHAIN = re.compile(r"\d{1,30}(?: ?= ?\d{1,30}){1,9}")
_OR_ELSE = re.compile(
    r"[\s.,$})\]\\*(]{1,12}+or,? ((?:maybe |perhaps |possibly )?[^\n]{1,20}?)[\s.?)]*$", re.IGNORECASE
)
_MAX_GUESS_WORDS = 4


def with_afterthought(answer: Answer, kind: Kind) -> Answer:
    """An answer is a hedge if the response then ends with "Or maybe 55"."""
    other = _OR_ELSE.match(answer.body, answer.span[1]) if answer.span and answer.state == "answered" else None
    if other is None or answer.span is None or len(other[1].split()) > 3:
        return answer
    text = f"{answer.text} or {other[1]}"
    offered = alternatives(text, kind)
    if len(offered) < 2 or (kind != "text" and not re.search(r"\d|\b[A-Z]\b", offered[-1])):
        return answer
    span = answer.span[0], other.end(1)
    return Answer(text, "hedged", answer.rule, span, True, tuple(offered), answer.body, "several answers are offered")


def alternatives(text: str, kind: Kind) -> list[str]:
    """The different answers that "41 or 42" offers. "1/2 or 0.5" offers one, and so does a sentence with an "or"."""
    if "=" in text and _FALSE_CHAIN.fullmatch(text):
        return list(dict.fromkeys(side.strip() for side in text.split("=")))
    if len(text) == 10 and text.lower() in ("yes and no", "no and yes"):
        return text.lower().split(" and ")
    if len(text) > 600 or not _MAY_HEDGE.search(text.lower()):
        return [text]
    pieces = _OR.split(_EITHER.sub("", unwrap(text)))
    if len(pieces) < 2 or not all(piece.strip() for piece in pieces) or _BOUND.match(pieces[-1]):
        return [text]
    if text.count("(or") and pieces[-1].rstrip().endswith(")"):
        pieces[-1] = pieces[-1].rstrip()[:-1]
    if kind == "text":
        # "Sodium chloride, or table salt" and "DNA (or deoxyribonucleic acid)" rename one thing.
        renames = len(pieces) == 2 and ("(or" in text or (text.count(",") == 1 and ", or" in text))
        if renames or any(len(guess.split()) > _MAX_GUESS_WORDS for piece in pieces for guess in piece.split(",")):
            return [text]
    pieces = [piece.strip() for piece in pieces]
    return pieces[:1] if len(pieces) <= 4 and all(same_answer(pieces[0], piece) for piece in pieces[1:]) else pieces
