"""Telling the answer mode from the candidates alone, since the reference that would tell it is out of reach."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from answermatch.candidates.diagnosis import PLACEHOLDER
from answermatch.candidates.pool import Mode
from answermatch.extract import options
from answermatch.extract.reader import read
from answermatch.match.references import detect_kind

_LOOKED_AT = 8
_AGREEMENT = 0.9
_OPENING_LETTER = re.compile(r"\(?[A-Z](?:\)|[.:] |$)")
_SENTENCE_WORDS = 15
_FIGURE = re.compile(r"\d[\d,./]*")
_COUNTING = re.compile(r"\bhow (?:many|much)\b", re.IGNORECASE)
_WANTS_VALUE = re.compile(rf"{_COUNTING.pattern}|\d ?[-+*/×^=] ?\d|\\[a-z]{{2}}|\$", re.IGNORECASE)


def mode_of(texts: Sequence[str], question: str = "") -> Mode | None:
    """The mode in which most of a pool's candidates answer, or None if they do not show one."""
    listed = len(options.options_in(question)) > 1
    marked: Counter[Mode] = Counter()
    unmarked: Counter[Mode] = Counter()
    for text in texts[:_LOOKED_AT]:
        found = read(text, kind="text", question=question)
        if found.text and PLACEHOLDER.fullmatch(found.text):
            continue
        if found.text and (found.marked or found.rule == "bare"):
            marked[_of_answer(text, found.text, question, listed)] += 1
        elif mode := _of_prose(text, question, listed):
            unmarked[mode] += 1
    modes = marked or unmarked
    return _commonest(modes) if 2 * modes["math"] > modes["number"] else max(modes, key=modes.__getitem__, default=None)


def _of_answer(text: str, answer: str, question: str, listed: bool) -> Mode:
    if listed and _OPENING_LETTER.match(answer):
        return "choice"
    kind = detect_kind(answer, question)
    if kind in ("number", "math", "choice", "date"):
        return kind
    # "It makes 18 in all" and "18 eggs are left" are sentences round a value; "Apollo 11" is not.
    words, figures = len(answer.split()), len(_FIGURE.findall(answer))
    holds_one_value = words <= _SENTENCE_WORDS and figures == 1
    is_round_a_value = words > 2 and (listed or holds_one_value or "=" in answer or _COUNTING.search(question))
    return (is_round_a_value and _of_prose(text, question, listed)) or "text"


def _of_prose(text: str, question: str, listed: bool) -> Mode | None:
    if listed:
        return "choice"
    if re.search(r"\bdate\b|^when\b", question, re.IGNORECASE) and read(text, kind="date").state == "answered":
        return "date"
    if not (_WANTS_VALUE.search(question) or "=" in text or (not question and re.search(r"\d", text))):
        return None
    return "math" if "\\" in text else "number"


def _commonest(modes: Counter[Mode]) -> Mode | None:
    if modes["math"]:
        # Math reads numbers too.
        modes["math"] += modes.pop("number", 0)
    return max(modes, key=modes.__getitem__, default=None)


def locked_mode(modes: Iterable[Mode | None]) -> Mode | None:
    """The one mode of a benchmark whose pools show these, or None if it mixes several."""
    counts = Counter(mode for mode in modes if mode)
    if counts["number"] >= 0.97 * counts.total() > 0:
        return "number"
    total = counts.total()
    mode = _commonest(counts)
    # In any other mode, a pool of words or dates would lose all of its candidates. Math takes whatever is marked.
    return mode if mode and counts[mode] >= (_AGREEMENT if mode in ("math", "text") else 0.97) * total else None
