"""Questions that offer their own answers: "Betty or Veronica?", "proved, disproved or unknown?"."""

from itertools import pairwise
from typing import Literal

from answermatch.match.estimate import mentions as said
from answermatch.match.estimate.case import Case
from answermatch.match.estimate.passage import Passage

Choice = Literal["reference", "rival", "both"]

_MAX_ITEM_WORDS = 3
_LAST_WORDS = 20


def _rivals(question: Passage, alias: Passage) -> set[str]:
    """A word of each other item, in every list with an "or" that has the reference as an item."""
    wanted = {alias.stems[at] for at in alias.content}
    found: set[str] = set()
    for at in [at for at, word in enumerate(question.words) if word == "or"][-10:]:
        items = _items_around(question, at)
        if not wanted.isdisjoint(items):
            found |= items
    return found - wanted


def _items_around(question: Passage, at: int) -> set[str]:
    """The words that touch the "or" and the commas before it. Where the outer items end cannot be told."""
    after = [place for place in question.content if at < place <= at + 3][:1]
    before = [place for place in reversed(question.content) if at - 20 < place < at]
    ends = before[:1]
    for place in before[1:]:
        if ends[-1] - place > _MAX_ITEM_WORDS or question.sentences[place] != question.sentences[at]:
            break
        if "," in question.gaps[place + 1]:
            ends.append(place)
    return {question.stems[place] for place in ends + after}


def choice_made(case: Case) -> Choice | None:
    """Which of the offered answers is named first, or "both" if they are only set side by side."""
    answer = case.answer
    for alias in case.aliases[:10]:
        if not alias.content or not said.is_echo(case, alias) or not (rivals := _rivals(case.question, alias)):
            continue
        wanted = {alias.stems[at] for at in alias.content}
        named = [at for at in answer.content if answer.stems[at] in wanted | rivals][:20]
        named = [at for at in named if not said.is_negated(case, at, at + 1)]
        if named:
            return _first_alone(answer, named, wanted)
    return None


def _first_alone(answer: Passage, named: list[int], wanted: set[str]) -> Choice:
    paired: set[int] = set()
    for one, other in pairwise(named):
        differ = (answer.stems[one] in wanted) != (answer.stems[other] in wanted)
        if differ and other - one < 6 and ({"or", "and"} & set(answer.words[one:other]) or other == one + 1):
            paired |= {one, other}
    first = next((at for at in named if at not in paired), None)
    return "both" if first is None else "reference" if answer.stems[first] in wanted else "rival"


def picks_other_words(case: Case, alias: Passage) -> bool:
    """Whether a bare answer only takes words from a question with an "or", and not those that the reference takes."""
    is_new = any(case.answer.stems[at] not in alias.stems for at in case.news)
    if not case.is_bare or is_new or "or" not in case.question.words[-_LAST_WORDS:]:
        return False
    wanted, given = ({text.stems[at] for at in text.content} & case.asked for text in (alias, case.answer))
    return bool(wanted - given and given - wanted)
