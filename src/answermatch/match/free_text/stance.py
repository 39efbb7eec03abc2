"""Whether a text says yes or no, and whether it declines to say."""

import re

from answermatch.match.free_text.case import Case
from answermatch.match.free_text.lexicon import NEGATIONS
from answermatch.values.text import yes_or_no

_SOFTENER = re.compile(r"^(?:typically|generally|usually|probably|in general|mostly|based on [^,]{1,80}),? ", re.I)
_CLOSED_QUESTION = re.compile(
    r"(?:^|[.?] )(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should)\b[^.?]*(?:\?|$)", re.IGNORECASE
)
_DECLINES = re.compile(
    r"\b(?:sorry|unknown|unclear|not (?:\w+ )?(?:clear|sure|able|possible|known|enough|find|determine|provided?|specif\w+"
    r"|available|include|contain|have (?:access|enough|the|any))|unable|no (?:\w+ )?information|please (?:provide|specify)"
    r"|more (?:context|information|details)|insufficient)\b",
    re.IGNORECASE,
)


def polarity(text: str) -> bool | None:
    """The yes or no that a text opens with."""
    return yes_or_no(_SOFTENER.sub("", text[:200]))


def polarities(case: Case) -> tuple[bool, bool | None] | None:
    """The reference's yes or no, and the answer's. None if the reference has neither."""
    wanted = polarity(case.aliases[0].text)
    return None if wanted is None else (wanted, polarity(case.answer.text))


def implied_polarity(case: Case) -> bool | None:
    """ "You do not need one" is a no, where the first sentence takes up a yes-or-no question."""
    answer = case.answer
    opening = [at for at, sentence in enumerate(answer.sentences[:60]) if sentence == 0]
    if sum(answer.stems[at] in case.asked for at in answer.content if at < len(opening)) < 2 or declines(case):
        return None
    return NEGATIONS.isdisjoint(answer.words[: len(opening)])


def declines(case: Case) -> bool:
    return _DECLINES.search(case.answer.text, 0, 300) is not None
