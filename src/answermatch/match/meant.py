"""What a reference may stand for: the option behind a letter or a number, or the words for a stored value."""

import re
from collections.abc import Sequence

from rapidfuzz.fuzz import token_sort_ratio

from answermatch.extract import options
from answermatch.extract.inputs import UnusableError
from answermatch.extract.reader import Reading
from answermatch.extract.states import finds_no_answer, lacks_evidence
from answermatch.match.references import Target, targets
from answermatch.match.stored import as_said
from answermatch.records import Reference
from answermatch.values.finding import Terms
from answermatch.values.text import normalise
from answermatch.values.value import Value

_MAY_NUMBER_OPTIONS = re.compile(r"3[.):] ")
_NUMBER = re.compile(r"\(?([1-9])\)?")
_MAX_CHARS, _FEWEST_NUMBERED = 1_000, 3


def as_meant(reference: Reference, reading: Reading, terms: Terms) -> Sequence[Target]:
    if reference.kind == "choice":
        texts = _option_text(reference, reading)
    elif option := _as_numbered_option(reference.text, terms.question):
        return [option]
    else:
        texts = as_said(reference.text, reading, terms)
    try:
        return targets(texts, "auto", terms.question, ()) if texts else ()
    except UnusableError:  # a piece of a sound reference may be none
        return ()


def _option_text(reference: Reference, reading: Reading) -> list[str]:
    """What is none of the options may be the right one in other words: it is most like that, or both decline."""
    answer = reading.commitment("choice", reference.choices).answer
    if answer.state not in ("wrong_mode", "refused", "no_final_answer") or not reference.choices:
        return []
    declining = [at for at, each in enumerate(reference.choices) if finds_no_answer(each)]
    is_right_to_decline = [*map(options.letter, declining)] == [reference.text]
    if is_right_to_decline and lacks_evidence(answer.text or reading.body, reading.language):
        return [reference.choices[declining[0]]]
    if answer.state != "wrong_mode":
        return []
    likeness = [token_sort_ratio(answer.text[:_MAX_CHARS], each, processor=normalise) for each in reference.choices]
    nearest = likeness.index(most := max(likeness))
    is_the_right_one = likeness.count(most) == 1 and options.letter(nearest) == reference.text
    return [reference.choices[nearest]] if is_the_right_one else []


def _as_numbered_option(stored: str, question: str) -> Target | None:
    """By its number or its text. What a question numbers may as well be its parts, or statements to count."""
    listed = options.options_in(question, "123456789") if _MAY_NUMBER_OPTIONS.search(question) else []
    if len(listed) < _FEWEST_NUMBERED:
        return None
    number = _NUMBER.fullmatch(stored)
    index = int(number[1]) - 1 if number else options.option_equal_to(stored, listed)
    if index is None or index >= len(listed):
        return None
    return Target(Reference(options.letter(index), "choice", question, listed), Value(stored))
