"""The part of an unmarked response that gives its answer, found without looking at the reference."""

import re
from itertools import islice

from answermatch.extract import prose
from answermatch.match.estimate.passage import Passage
from answermatch.records import Answer

_DELIBERATES = re.compile(
    r"\A\W*(?:let(?:'s| us| me (?!know))|to (?:solve|find|determine|assess|answer(?! your)|calculate|compute)"
    r"|first,|okay|we (?:need|are))|\bstep \d",
    re.IGNORECASE,
)
_CALCULATES = re.compile(r"=|\d ?[+×*÷] ?\$?\d|\b(?:divid|multiply|multiplied|subtract)\w* (?!into)")
CONCLUDES = re.compile(
    r"(?:^|(?<=[.,;:!?] ))\W{0,3}(?:so|therefore|thus|hence|in conclusion)\b", re.IGNORECASE | re.MULTILINE
)
_FIGURE_FOLLOWS = re.compile(r"[^\d\n.]{0,200}+\d")
_LONG_CHARS = 2_500
_SCAN_CHARS = 3_000
_CLOSING_SENTENCES = 4


def focus(answer: Answer, question: Passage, *, wants_value: bool) -> tuple[str, bool]:
    """The text to match, and whether it is the end of a longer argument.

    Working names many things on its way, so only its conclusion counts, with its first sentence if that is no step.
    """
    text = answer.text
    if answer.marked:
        return text, False
    head, tail = text[:_SCAN_CHARS], text[-_SCAN_CHARS:]
    deliberates = _DELIBERATES.search(head) is not None
    concludes = any(_FIGURE_FOLLOWS.match(tail, found.end()) for found in islice(CONCLUDES.finditer(tail), 20))
    calculates = wants_value and (concludes or _CALCULATES.search(head) is not None)
    if not (deliberates or calculates or len(text) > _LONG_CHARS):
        return text, False
    closing = [text[start:end] for start, end in islice(prose.closing_sentences(text), _CLOSING_SENTENCES)]
    for sentence in closing:
        if concluding := list(CONCLUDES.finditer(sentence)):
            return sentence[concluding[-1].start() :], True
    opening = [head[start:end] for start, end in prose.sentences(head, 0, len(head))[:1]]
    if deliberates or not opening or _CALCULATES.search(opening[0]):
        opening = []
    if wants_value and (with_figures := [each for each in closing + opening if any(map(str.isdigit, each))]):
        return max(with_figures, key=lambda sentence: _restates(sentence, question)), True
    return "\n".join(dict.fromkeys(opening + closing[:1])), True


def _restates(sentence: str, question: Passage) -> int:
    """How many of the question's words a sentence takes up, other than its figures."""
    asked = {question.stems[at] for at in question.content if question.words[at].isalpha()}
    return len(asked.intersection(Passage(sentence).stems))
